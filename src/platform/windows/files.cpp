#include <algorithm>
#include <cwctype>

#include "platform/windows/win32.hpp"

namespace texwrap::os {
namespace {

constexpr std::wstring_view long_start = LR"(\\?\)";
constexpr std::wstring_view long_share_start = LR"(\\?\UNC\)";
constexpr std::wstring_view device_start = LR"(\\.\)";

/// For calls that take a buffer and give the length of their text, or the room that it needs.
template <class Call>
std::wstring text_from(const Call& call) {
    std::wstring text(call(nullptr, 0), L'\0');
    text.resize(std::min<std::size_t>(call(text.data(), static_cast<DWORD>(text.size())), text.size()));
    return text;
}

std::wstring short_form(std::wstring path) {
    if (path.starts_with(long_share_start)) return path.replace(0, long_share_start.size(), LR"(\\)");
    return path.starts_with(long_start) ? path.substr(long_start.size()) : path;
}

/// Absolute, with backslashes, and with no dots for folders.
std::wstring full_form(const Path& path) {
    const std::wstring given = path.empty() ? L"." : short_form(Path(path).make_preferred().native());
    return text_from(
        [&](wchar_t* text, DWORD room) { return GetFullPathNameW(given.c_str(), room, text, nullptr); });
}

/// For asking about it. Null where it is missing.
Handle opened(const Path& path, Links links = Links::follow) {
    const DWORD flags =
        FILE_FLAG_BACKUP_SEMANTICS | (links == Links::keep ? FILE_FLAG_OPEN_REPARSE_POINT : 0);
    HANDLE file = CreateFileW(long_form(path).c_str(), FILE_READ_ATTRIBUTES, share_all, nullptr,
                              OPEN_EXISTING, flags, nullptr);
    return Handle(file != INVALID_HANDLE_VALUE ? file : nullptr);
}

bool is_on_share(const Path& path) {
    return Path(path).make_preferred().native().starts_with(LR"(\\)");
}

/// "C:" or "\\server\share", in capitals.
std::wstring volume_of(const Path& path) {
    std::wstring text = Path(path).make_preferred().native();
    text = text.substr(0, is_on_share(path) ? text.find('\\', text.find('\\', 2) + 1) : 2);
    std::ranges::transform(text, text.begin(), std::towupper);
    return text;
}

}  // namespace

std::wstring long_form(const Path& path) {
    std::wstring full = full_form(path);
    if (full.starts_with(device_start)) return full;
    return is_on_share(full) ? full.replace(0, 2, long_share_start) : full.insert(0, long_start);
}

std::error_code last_error() {
    switch (const DWORD code = GetLastError()) {
        case ERROR_FILE_NOT_FOUND:
        case ERROR_PATH_NOT_FOUND: return std::make_error_code(std::errc::no_such_file_or_directory);
        case ERROR_ACCESS_DENIED: return std::make_error_code(std::errc::permission_denied);
        case ERROR_DISK_FULL: return std::make_error_code(std::errc::no_space_on_device);
        default: return {static_cast<int>(code), std::system_category()};
    }
}

FileKind kind_at(const Path& path, Links links) {
    if (path.empty()) return FileKind::none;
    // Such as NUL, or COM1, which even opening could disturb.
    if (full_form(path).starts_with(device_start)) return FileKind::other;
    const Handle file = opened(path, links);
    BY_HANDLE_FILE_INFORMATION facts{};
    if (!file || GetFileInformationByHandle(file.get(), &facts) == FALSE) return FileKind::none;
    // OneDrive's files are reparse points too, but stand for no other name.
    FILE_ATTRIBUTE_TAG_INFO tag{};
    if ((facts.dwFileAttributes & FILE_ATTRIBUTE_REPARSE_POINT) != 0 && links == Links::keep) {
        GetFileInformationByHandleEx(file.get(), FileAttributeTagInfo, &tag, sizeof tag);
    }
    if (IsReparseTagNameSurrogate(tag.ReparseTag) != 0) return FileKind::other;
    return (facts.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY) != 0 ? FileKind::folder : FileKind::regular;
}

bool is_same_file(const Path& one, const Path& other) {
    const auto learn = [](const Path& path, BY_HANDLE_FILE_INFORMATION& facts) {
        return kind_at(path) != FileKind::other &&
               GetFileInformationByHandle(opened(path).get(), &facts) != FALSE;
    };
    BY_HANDLE_FILE_INFORMATION a{};
    BY_HANDLE_FILE_INFORMATION b{};
    if (!learn(one, a) || !learn(other, b)) return false;
    // Some network drives number no file.
    if (a.nFileIndexLow == 0 && a.nFileIndexHigh == 0) return real_path(one) == real_path(other);
    return a.dwVolumeSerialNumber == b.dwVolumeSerialNumber && a.nFileIndexLow == b.nFileIndexLow &&
           a.nFileIndexHigh == b.nFileIndexHigh;
}

std::vector<FolderEntry> entries_of(const Path& folder, std::error_code& error) {
    std::vector<FolderEntry> entries;
    WIN32_FIND_DATAW found{};
    HANDLE search = FindFirstFileW(long_form(folder / "*").c_str(), &found);
    // The top of an empty drive has no entry at all.
    error = search != INVALID_HANDLE_VALUE || GetLastError() == ERROR_FILE_NOT_FOUND ? std::error_code()
                                                                                     : last_error();
    if (search == INVALID_HANDLE_VALUE) return entries;
    do {
        const std::wstring_view name = found.cFileName;
        if (name != L"." && name != L"..")
            entries.push_back({name, (found.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY) != 0});
    } while (FindNextFileW(search, &found) != FALSE);
    FindClose(search);
    return entries;
}

std::vector<Path> drives() {
    std::vector<Path> tops;
    const DWORD present = GetLogicalDrives();
    for (int drive = 0; drive < 26; ++drive) {
        if ((present >> drive & 1) != 0)
            tops.emplace_back(static_cast<char>('A' + drive) + std::string(":\\"));
    }
    return tops;
}

void make_folders(const Path& folder) {
    if (!folder.has_relative_path() || is_there(folder)) return;
    make_folders(folder.parent_path());
    CreateDirectoryW(long_form(folder).c_str(), nullptr);
}

void remove_file(const Path& path) {
    DeleteFileW(long_form(path).c_str());
}

bool is_absolute(const Path& path) {
    return path.is_absolute() || is_on_share(path);
}

Path real_path(const Path& path) {
    Path full = full_form(path);
    if (full.native().starts_with(device_start)) return full;
    const Handle file = opened(full);
    if (!file) {
        const bool is_top = !full.has_relative_path() || full.native().size() <= volume_of(full).size() + 1;
        return is_top ? full : real_path(full.parent_path()) / full.filename();
    }
    const std::wstring real = text_from(
        [&](wchar_t* text, DWORD room) { return GetFinalPathNameByHandleW(file.get(), text, room, 0); });
    return real.empty() ? full : Path(short_form(real));
}

Path way_from(const Path& folder, const Path& file) {
    if (volume_of(folder) != volume_of(file)) return {};
    return file.relative_path().lexically_relative(folder.relative_path());
}

}  // namespace texwrap::os
