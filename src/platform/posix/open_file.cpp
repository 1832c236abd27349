#include "platform/open_file.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>

namespace texwrap::os {
namespace {

[[noreturn]] void fail() {
    throw std::system_error(errno, std::generic_category());
}

}  // namespace

OpenFile::~OpenFile() {
    if (handle_ != closed) ::close(handle_);
}

void OpenFile::open_to_read(const Path& path) {
    // Should it have become a named pipe meanwhile, O_NONBLOCK keeps this from waiting for a writer.
    handle_ = ::open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (handle_ == closed) fail();
}

void OpenFile::create(const Path& path, const Path& replaced) {
    struct stat status {};
    const bool replaces = ::stat(replaced.c_str(), &status) == 0;
    if (replaces ? ::access(replaced.c_str(), W_OK) != 0 : errno != ENOENT) fail();
    const mode_t mode = replaces ? status.st_mode & 0777 : 0666;
    handle_ = ::open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
    if (handle_ == closed) fail();
    // Gives back the bits that the umask took. File systems without permissions refuse, which does no harm.
    if (replaces) ::fchmod(handle_, mode);
}

FileVersion OpenFile::version() const {
    struct stat status {};
    ::fstat(handle_, &status);
#ifdef __APPLE__
    const timespec written = status.st_mtimespec;
#else
    const timespec written = status.st_mtim;
#endif
    return {std::int64_t{written.tv_sec} * 1'000'000'000 + written.tv_nsec,
            static_cast<std::uint64_t>(status.st_size)};
}

std::size_t OpenFile::read_at(std::uint64_t offset, std::span<std::uint8_t> bytes) const {
    while (true) {
        const ssize_t got = ::pread(handle_, bytes.data(), bytes.size(), static_cast<off_t>(offset));
        if (got >= 0) return got;
        if (errno != EINTR) fail();
    }
}

void OpenFile::write(std::string_view bytes) const {
    while (!bytes.empty()) {
        const ssize_t written = ::write(handle_, bytes.data(), bytes.size());
        if (written < 0 && errno != EINTR) fail();
        if (written > 0) bytes.remove_prefix(written);
    }
}

void OpenFile::close() {
    if (handle_ != closed && ::close(std::exchange(handle_, closed)) != 0) fail();
}

std::error_code rename_over(const Path& from, const Path& to) {
    std::error_code error;
    std::filesystem::rename(from, to, error);
    return error;
}

}  // namespace texwrap::os
