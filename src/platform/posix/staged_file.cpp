#include "platform/staged_file.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <random>
#include <system_error>
#include <utility>

#include <fmt/core.h>

#include <texwrap/error.hpp>

namespace texwrap::os {
namespace {

std::filesystem::path hidden_name_beside(const std::filesystem::path& path) {
    std::random_device random;
    return path.parent_path() / fmt::format(".texwrap-{:08x}{:08x}", random(), random());
}

}  // namespace

StagedFile::StagedFile(std::filesystem::path path) : path_(std::move(path)) {
    std::error_code error;
    target_ = std::filesystem::weakly_canonical(path_, error);
    if (error) fail(error.message());
    struct stat status {};
    const bool exists = ::stat(target_.c_str(), &status) == 0;
    if (exists && S_ISDIR(status.st_mode)) fail("it is a folder");
    if (exists && !S_ISREG(status.st_mode)) fail("it is not a regular file");
    // Renaming would replace a write-protected file without a word.
    if (exists && ::access(target_.c_str(), W_OK) != 0) fail_with_errno();

    staged_ = hidden_name_beside(target_);
    const mode_t mode = exists ? status.st_mode & 0777 : 0666;
    descriptor_ = ::open(staged_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
    if (descriptor_ < 0 && errno == ENOENT) fail("its folder does not exist");
    if (descriptor_ < 0) fail_with_errno();
    // Gives back the bits that the umask took. File systems without permissions refuse, which does no harm.
    if (exists) ::fchmod(descriptor_, mode);
}

StagedFile::~StagedFile() {
    if (descriptor_ >= 0) ::close(descriptor_);
    if (!committed_) ::unlink(staged_.c_str());
    if (!old_.empty()) ::unlink(old_.c_str());
}

void StagedFile::write(std::string_view bytes) {
    while (!bytes.empty()) {
        const ssize_t written = ::write(descriptor_, bytes.data(), bytes.size());
        if (written < 0 && errno != EINTR) fail_with_errno();
        if (written > 0) bytes.remove_prefix(written);
    }
}

void StagedFile::close() {
    if (descriptor_ >= 0 && ::close(std::exchange(descriptor_, -1)) != 0) fail_with_errno();
}

void StagedFile::commit() {
    close();
    if (std::rename(staged_.c_str(), target_.c_str()) != 0) fail_with_errno();
    committed_ = true;
}

void StagedFile::commit_undoably() {
    const std::filesystem::path aside = hidden_name_beside(target_);
    if (std::rename(target_.c_str(), aside.c_str()) == 0) {
        old_ = aside;
    } else if (errno != ENOENT) {
        fail_with_errno();
    }
    commit();
}

void StagedFile::undo() noexcept {
    if (!old_.empty()) {
        // Should even this fail, the old content survives under its hidden name.
        std::rename(old_.c_str(), target_.c_str());
        old_.clear();
    } else if (committed_) {
        ::unlink(target_.c_str());
    }
}

void StagedFile::fail(std::string_view cause) const {
    throw Error(fmt::format("{}: cannot be written: {}", path_.string(), cause));
}

void StagedFile::fail_with_errno() const {
    fail(std::generic_category().message(errno));
}

}  // namespace texwrap::os
