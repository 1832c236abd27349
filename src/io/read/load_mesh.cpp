#include <array>

#include <fmt/format.h>

#include <texwrap/load.hpp>

#include "core/lists.hpp"
#include "core/text.hpp"
#include "io/common/foreign_formats.hpp"
#include "io/read/faces.hpp"
#include "io/read/mesh_formats.hpp"

namespace texwrap {
namespace {

struct Format {
    std::string_view extension;
    Mesh (*read)(read::Source& source);
    /// Given only the start of a large file and its size, refuses one that says it is past the limits.
    void (*check_start)(read::Source& start, std::uint64_t size) = nullptr;
};

constexpr std::array formats{
    Format{".obj", read::read_obj},
    Format{".x", read::read_x},
    Format{".stl", read::read_stl, read::check_stl_start},
    Format{".ply", read::read_ply, read::check_ply_start},
    Format{".gltf", read::read_gltf},
    Format{".glb", read::read_gltf},
    Format{".3mf", read::read_3mf},
    Format{".fbx", read::read_with_assimp},
    Format{".dae", read::read_with_assimp},
    Format{".3ds", read::read_with_assimp},
};
constexpr auto extensions = extensions_of(formats);

const Format& format_of(const read::Source& source) {
    const auto index = index_in(extensions, lower_extension(source.path()));
    if (index) return formats[*index];
    if (const auto advice = foreign_format_advice(as_bytes(source.content()), source.path()))
        source.fail(*advice);
    source.fail("its name ends in none of the mesh formats {}", fmt::join(extensions, " "));
}

Mesh read_mesh(read::Source source) {
    const Format& format = format_of(source);
    if (source.content().empty()) source.fail("it is empty, so it has no faces to wrap");
    try {
        Mesh mesh = format.read(source);
        source.drop_content();
        // An original records the finished mesh, so its reader has done this.
        if (!mesh.original) read::finish_mesh(mesh, source);
        report(source.log().progress, 1);
        return mesh;
    } catch (const std::bad_alloc&) {
        source.fail("there is not enough memory for it");
    }
}

}  // namespace

Mesh load_mesh(const std::filesystem::path& path, LoadLog* log) {
    LoadLog unread;
    if (log == nullptr) log = &unread;
    constexpr std::size_t start_size = 1 << 20;
    os::InputFile file(path);
    log->files.push_back(path);
    read::Source start(file.read(start_size), path, *log);
    const Format& format = format_of(start);
    if (format.check_start != nullptr && file.size() > start_size) format.check_start(start, file.size());
    return read_mesh({file.read(), path, *log, &file});
}

Mesh decode_mesh(std::span<const std::uint8_t> bytes, const std::filesystem::path& path, LoadLog* log) {
    LoadLog unread;
    return read_mesh({bytes, path, log != nullptr ? *log : unread});
}

std::span<const std::string_view> mesh_extensions() {
    return extensions;
}

}  // namespace texwrap
