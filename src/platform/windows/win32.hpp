#pragma once

#include <windows.h>

#include <memory>
#include <string>

#include "platform/files.hpp"

namespace texwrap::os {

struct HandleCloser {
    void operator()(HANDLE handle) const { CloseHandle(handle); }
};
using Handle = std::unique_ptr<void, HandleCloser>;

inline HANDLE as_handle(std::intptr_t number) {
    return reinterpret_cast<HANDLE>(number);
}
inline std::intptr_t as_number(HANDLE handle) {
    return reinterpret_cast<std::intptr_t>(handle);
}

inline constexpr DWORD share_all = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;

/// The path in the form \\?\C:\folder\file, which may be longer than 260 letters.
std::wstring long_form(const Path& path);
/// GetLastError, in the words of the other systems where they have the same error.
std::error_code last_error();

inline void require(bool succeeded) {
    if (!succeeded) throw std::system_error(last_error());
}

/// In units of 100 ns.
inline std::int64_t ticks_of(FILETIME time) {
    return std::int64_t{time.dwHighDateTime} << 32 | time.dwLowDateTime;
}

}  // namespace texwrap::os
