#include "platform/file_lock.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

namespace texwrap::os {

FileLock::FileLock(std::filesystem::path path)
    : path_(std::move(path)),
      handle_(::open(path_.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0600)),
      is_held_(handle_ >= 0 && ::flock(handle_, LOCK_EX | LOCK_NB) == 0) {}

FileLock::~FileLock() {
    if (is_held_) ::unlink(path_.c_str());
    if (handle_ >= 0) ::close(handle_);
}

}  // namespace texwrap::os
