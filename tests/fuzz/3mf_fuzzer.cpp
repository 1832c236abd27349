// Any bytes give an Error, or a mesh that keeps its promises. Checksums would stop nearly every change to an
// archive, so an input that is none is packed first: it is the model, and "\n@NAME\n" starts a further entry.

#include <iostream>

#include <texwrap/load.hpp>

#include "core/text.hpp"
#include "support/mesh_promises.hpp"
#include "support/zip.hpp"

namespace {

std::string packed(std::string_view text) {
    std::vector<texwrap::test::ZipEntry> entries;
    for (std::string_view name = "3D/3dmodel.model";;) {
        const std::size_t end = text.find("\n@");
        const std::size_t next = end == std::string_view::npos ? end : text.find('\n', end + 1);
        entries.push_back({std::string(name), std::string(text.substr(0, end))});
        if (next == std::string_view::npos) return texwrap::test::zipped(entries, {.is_deflated = false});
        name = text.substr(end + 2, next - end - 2);
        text.remove_prefix(next + 1);
    }
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace texwrap;
    const std::string_view input = as_chars({data, size});
    try {
        const Mesh mesh =
            decode_mesh(as_bytes(input.starts_with("PK") ? std::string(input) : packed(input)), "input.3mf");
        if (const std::string_view broken = test::broken_promise(mesh); !broken.empty()) {
            std::cerr << "The mesh breaks a promise: " << broken << '\n';
            std::abort();
        }
    } catch (const Error&) {
    }
    return 0;
}
