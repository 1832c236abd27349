// Any bytes give an Error, or a mesh that keeps its promises. EXTENSION picks the reader.

#include <iostream>

#include <texwrap/load.hpp>

#include "support/mesh_promises.hpp"
#include "support/scratch.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace texwrap;
    static const test::Scratch folder;
    // An OBJ input holds its own material library, from the first "newmtl" on.
    const std::string_view text(reinterpret_cast<const char*>(data), size);
    const std::size_t library =
        std::string_view(EXTENSION) == ".obj" ? text.find("newmtl") : std::string_view::npos;
    if (library < size) folder.write("input.mtl", text.substr(library));
    try {
        const Mesh mesh = decode_mesh({data, std::min(size, library)}, folder / ("input" EXTENSION));
        if (const std::string_view broken = test::broken_promise(mesh); !broken.empty()) {
            std::cerr << "The mesh breaks a promise: " << broken << '\n';
            std::abort();
        }
    } catch (const Error&) {
    }
    if (library < size) std::filesystem::remove(folder / "input.mtl");
    return 0;
}
