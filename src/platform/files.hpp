#pragma once

#include <cstdint>
#include <filesystem>
#include <system_error>
#include <vector>

/// Asking the file system. Use these and not std::filesystem's functions, which in MinGW know nothing of
/// links, network shares or long paths. None throws.
namespace texwrap::os {

using Path = std::filesystem::path;

/// `other` is a pipe, a device, or a link that was not followed.
enum class FileKind { none, regular, folder, other };
enum class Links { follow, keep };

FileKind kind_at(const Path& path, Links links = Links::follow);
inline bool is_there(const Path& path) {
    return kind_at(path) != FileKind::none;
}
inline bool is_folder(const Path& path) {
    return kind_at(path) == FileKind::folder;
}
/// Under whatever names or links. False if either is missing.
bool is_same_file(const Path& one, const Path& other);

struct FolderEntry {
    Path name;
    bool is_folder = false;
};
/// In no order.
std::vector<FolderEntry> entries_of(const Path& folder, std::error_code& error);
/// The tops of the file system, where it has several.
std::vector<Path> drives();

/// With the folders above it. A failure shows when a file is made there.
void make_folders(const Path& folder);
void remove_file(const Path& path);

bool is_absolute(const Path& path);
/// An absolute `path` stays as it is.
inline Path joined(const Path& folder, const Path& path) {
    return is_absolute(path) ? path : folder / path;
}
/// Absolute, with the links resolved as far as it exists.
Path real_path(const Path& path);
/// The relative path from a folder to a file, by their names alone. Empty between drives or shares.
Path way_from(const Path& folder, const Path& file);
/// True if the file exists in or below the folder, once the links of both are resolved.
inline bool lies_within(const Path& file, const Path& folder) {
    const Path way = is_there(file) ? way_from(real_path(folder / "."), real_path(file)) : Path();
    return !way.empty() && *way.begin() != "..";
}

}  // namespace texwrap::os
