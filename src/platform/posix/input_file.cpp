#include "platform/input_file.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <system_error>

#include <fmt/core.h>

#include <texwrap/error.hpp>

#include "core/parallel.hpp"
#include "core/text.hpp"
#include "platform/large_vector.hpp"

namespace texwrap::os {
namespace {

constexpr std::size_t reading_block = 8 << 20;
constexpr std::string_view changed = "another program changed it while it was being read; try again";

}  // namespace

InputFile::InputFile(std::filesystem::path path) : path_(std::move(path)) {
    struct stat status {};
    if (::stat(path_.c_str(), &status) != 0) fail(std::generic_category().message(errno));
    if (!S_ISREG(status.st_mode)) {
        fail(S_ISDIR(status.st_mode) ? "it is a folder" : "it is not a regular file");
    }
    // Should it have become a named pipe meanwhile, O_NONBLOCK keeps this from waiting for a writer.
    descriptor_ = ::open(path_.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (descriptor_ < 0) fail(std::generic_category().message(errno));
    version_ = current_version();
}

InputFile::~InputFile() {
    ::close(descriptor_);
}

InputFile::Version InputFile::current_version() const {
    struct stat status {};
    ::fstat(descriptor_, &status);
    return {static_cast<std::uint64_t>(status.st_size),
            status.st_mtim.tv_sec * 1'000'000'000 + status.st_mtim.tv_nsec};
}

std::span<const std::uint8_t> InputFile::read(std::uint64_t most) {
    const std::size_t count = std::min(most, size());
    bytes_.reset(new (std::nothrow) std::uint8_t[count]);
    if (!bytes_) fail("there is not enough memory for it");
    prefer_huge_pages(bytes_.get(), count);
    parallel_blocks(count, reading_block, [&](std::size_t begin, std::size_t end) {
        while (begin < end) {
            const ssize_t got = ::pread(descriptor_, &bytes_[begin], end - begin, static_cast<off_t>(begin));
            if (got == 0) fail(changed);
            if (got < 0 && errno != EINTR) fail(std::generic_category().message(errno));
            begin += std::max<ssize_t>(got, 0);
        }
    });
    if (current_version() != version_) fail(changed);
    return {bytes_.get(), count};
}

std::string_view InputFile::read_text(std::uint64_t most) {
    return as_chars(read(most));
}

void InputFile::fail(std::string_view cause) const {
    throw Error(fmt::format("{}: cannot be read: {}", path_.string(), cause));
}

}  // namespace texwrap::os
