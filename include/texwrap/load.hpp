#pragma once

#include <cstdint>
#include <filesystem>
#include <span>
#include <string_view>
#include <vector>

#include <texwrap/error.hpp>
#include <texwrap/mesh.hpp>
#include <texwrap/progress.hpp>

namespace texwrap {

/// What a load and its caller tell each other, besides the file and the result.
struct LoadLog {
    Notices notices;
    /// Every file that was read, material libraries and textures too. Pass it to SaveOptions::inputs.
    std::vector<std::filesystem::path> files;
    Progress* progress = nullptr;
    /// A mesh may name files in or below its own folder, a `textures` or `maps` folder beside that, or these.
    std::vector<std::filesystem::path> allowed_folders;
};

/// Reads a mesh with its materials and textures. Throws Error, naming the file, the place and the cause.
Mesh load_mesh(const std::filesystem::path& path, LoadLog* log = nullptr);
/// The same from memory. `path` gives the format, the name in messages and the folder of companion files.
Mesh decode_mesh(std::span<const std::uint8_t> bytes, const std::filesystem::path& path,
                 LoadLog* log = nullptr);

/// Whether a bitmap's colour profile converts it to sRGB. `ignore` gives the stored values, as normal maps,
/// other data and the images of a glTF need.
enum class Profile { apply, ignore };

/// Reads a bitmap, whose format is known by its content. Throws Error like load_mesh.
Image load_image(const std::filesystem::path& path, LoadLog* log = nullptr, Profile profile = Profile::apply);
/// The same from memory, without notices. `path` only names the bitmap.
Image decode_image(std::span<const std::uint8_t> bytes, const std::filesystem::path& path,
                   Profile profile = Profile::apply);

/// True if the file starts as a bitmap that load_image knows, whatever its name. Never throws.
bool is_image_file(const std::filesystem::path& path);

/// In lower case, with the dot.
std::span<const std::string_view> mesh_extensions();
std::span<const std::string_view> image_extensions();

}  // namespace texwrap
