#include "platform/open_file.hpp"

#include <algorithm>

#include "platform/windows/win32.hpp"

namespace texwrap::os {
namespace {

constexpr std::size_t largest_transfer = 1 << 24;

/// Empty where the file system keeps none.
std::vector<char> access_rules_of(const std::wstring& path) {
    DWORD size = 0;
    GetFileSecurityW(path.c_str(), DACL_SECURITY_INFORMATION, nullptr, 0, &size);
    std::vector<char> rules(size);
    if (GetFileSecurityW(path.c_str(), DACL_SECURITY_INFORMATION, rules.data(), size, &size) == FALSE)
        rules.clear();
    return rules;
}

}  // namespace

OpenFile::~OpenFile() {
    if (handle_ != closed) CloseHandle(as_handle(handle_));
}

void OpenFile::open_to_read(const Path& path) {
    handle_ = as_number(
        CreateFileW(long_form(path).c_str(), GENERIC_READ, share_all, nullptr, OPEN_EXISTING, 0, nullptr));
    require(handle_ != closed);
}

void OpenFile::create(const Path& path, const Path& replaced) {
    const std::wstring old = long_form(replaced);
    const DWORD attributes = GetFileAttributesW(old.c_str());
    const bool replaces = attributes != INVALID_FILE_ATTRIBUTES;
    require(replaces || GetLastError() != ERROR_INVALID_NAME);
    if (replaces && (attributes & FILE_ATTRIBUTE_READONLY) != 0) {
        throw std::system_error(std::make_error_code(std::errc::permission_denied));
    }
    std::vector<char> rules = replaces ? access_rules_of(old) : std::vector<char>();
    SECURITY_ATTRIBUTES security{sizeof security, rules.empty() ? nullptr : rules.data(), FALSE};
    handle_ =
        as_number(CreateFileW(long_form(path).c_str(), GENERIC_WRITE, 0, &security, CREATE_NEW, 0, nullptr));
    require(handle_ != closed);
}

FileVersion OpenFile::version() const {
    BY_HANDLE_FILE_INFORMATION facts{};
    GetFileInformationByHandle(as_handle(handle_), &facts);
    return {ticks_of(facts.ftLastWriteTime), std::uint64_t{facts.nFileSizeHigh} << 32 | facts.nFileSizeLow};
}

std::size_t OpenFile::read_at(std::uint64_t offset, std::span<std::uint8_t> bytes) const {
    OVERLAPPED place{};
    place.Offset = static_cast<DWORD>(offset);
    place.OffsetHigh = static_cast<DWORD>(offset >> 32);
    DWORD got = 0;
    require(ReadFile(as_handle(handle_), bytes.data(), std::min(bytes.size(), largest_transfer), &got,
                     &place) != FALSE ||
            GetLastError() == ERROR_HANDLE_EOF);
    return got;
}

void OpenFile::write(std::string_view bytes) const {
    for (DWORD written = 0; !bytes.empty(); bytes.remove_prefix(written)) {
        require(WriteFile(as_handle(handle_), bytes.data(), std::min(bytes.size(), largest_transfer),
                          &written, nullptr) != FALSE);
    }
}

void OpenFile::close() {
    if (handle_ != closed) require(CloseHandle(as_handle(std::exchange(handle_, closed))) != FALSE);
}

std::error_code rename_over(const Path& from, const Path& to) {
    for (int tries = 10;; --tries) {
        if (MoveFileExW(long_form(from).c_str(), long_form(to).c_str(), MOVEFILE_REPLACE_EXISTING) != FALSE)
            return {};
        // Virus scanners and indexers hold a new file open for a moment.
        const bool is_held =
            GetLastError() == ERROR_SHARING_VIOLATION || GetLastError() == ERROR_ACCESS_DENIED;
        if (!is_held || tries == 0) return last_error();
        Sleep(50);
    }
}

}  // namespace texwrap::os
