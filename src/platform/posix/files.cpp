#include "platform/files.hpp"

namespace texwrap::os {

namespace fs = std::filesystem;

FileKind kind_at(const Path& path, Links links) {
    std::error_code missing;
    const fs::file_status status =
        links == Links::follow ? fs::status(path, missing) : fs::symlink_status(path, missing);
    if (!fs::exists(status)) return FileKind::none;
    return fs::is_regular_file(status) ? FileKind::regular
           : fs::is_directory(status)  ? FileKind::folder
                                       : FileKind::other;
}

bool is_same_file(const Path& one, const Path& other) {
    std::error_code missing;
    return fs::equivalent(one, other, missing);
}

std::vector<FolderEntry> entries_of(const Path& folder, std::error_code& error) {
    std::vector<FolderEntry> entries;
    for (fs::directory_iterator entry(folder, error), end; !error && entry != end; entry.increment(error)) {
        std::error_code dangling;
        entries.push_back({entry->path().filename(), entry->is_directory(dangling)});
    }
    return entries;
}

std::vector<Path> drives() {
    return {};
}

void make_folders(const Path& folder) {
    std::error_code ignored;
    fs::create_directories(folder, ignored);
}

void remove_file(const Path& path) {
    std::error_code ignored;
    fs::remove(path, ignored);
}

bool is_absolute(const Path& path) {
    return path.is_absolute();
}

Path real_path(const Path& path) {
    std::error_code error;
    const Path whole = fs::absolute(path.empty() ? "." : path, error);
    Path real = fs::weakly_canonical(whole, error);
    return error ? whole : real;
}

Path way_from(const Path& folder, const Path& file) {
    return file.lexically_relative(folder);
}

}  // namespace texwrap::os
