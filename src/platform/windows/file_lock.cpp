#include "platform/file_lock.hpp"

#include "platform/windows/win32.hpp"

namespace texwrap::os {

FileLock::FileLock(std::filesystem::path path)
    : path_(std::move(path)),
      handle_(as_number(CreateFileW(long_form(path_).c_str(), GENERIC_WRITE, 0, nullptr, OPEN_ALWAYS,
                                    FILE_FLAG_DELETE_ON_CLOSE, nullptr))),
      is_held_(as_handle(handle_) != INVALID_HANDLE_VALUE) {}

FileLock::~FileLock() {
    if (is_held_) CloseHandle(as_handle(handle_));
}

}  // namespace texwrap::os
