#pragma once

#include <filesystem>
#include <span>
#include <string_view>
#include <vector>

#include <texwrap/error.hpp>
#include <texwrap/mesh.hpp>
#include <texwrap/progress.hpp>

namespace texwrap {

struct SaveOptions {
    /// Files that must not be overwritten, under any name or link.
    std::vector<std::filesystem::path> inputs;
    Progress* progress = nullptr;
};

/// Writes the mesh, with material and bitmap files beside it where the format needs them. The extension picks
/// the format. Of those it replaces only what belongs to the old output alone, and else takes free names.
/// Either every file is replaced or none is. Returns what the format could not carry; throws Error.
Notices save_mesh(const Mesh& mesh, const std::filesystem::path& path, const SaveOptions& options = {});

/// The files that save_mesh would write, `path` first, for asking before they are replaced.
std::vector<std::filesystem::path> files_written(const Mesh& mesh, const std::filesystem::path& path,
                                                 const SaveOptions& options = {});

/// Writes the pixels as an RGBA PNG, atomically. Throws Error.
void save_png(const Image& image, const std::filesystem::path& path, const SaveOptions& options = {});

/// In lower case, with the dot.
std::span<const std::string_view> export_extensions();

}  // namespace texwrap
