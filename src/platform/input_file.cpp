#include "platform/input_file.hpp"

#include <algorithm>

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
    const FileKind kind = kind_at(path_);
    if (kind == FileKind::folder) fail("it is a folder");
    if (kind == FileKind::other) fail("it is not a regular file");
    try {
        file_.open_to_read(path_);
    } catch (const std::system_error& error) {
        fail(error.code().message());
    }
    version_ = file_.version();
}

std::span<const std::uint8_t> InputFile::read(std::uint64_t most) try {
    const std::size_t count = std::min<std::uint64_t>({most, size(), PTRDIFF_MAX});
    bytes_.reset(new (std::nothrow) std::uint8_t[count]);
    if (!bytes_) fail("there is not enough memory for it");
    prefer_huge_pages(bytes_.get(), count);
    parallel_blocks(count, reading_block, [&](std::size_t begin, std::size_t end) {
        while (begin < end) {
            const std::size_t got = file_.read_at(begin, {&bytes_[begin], end - begin});
            if (got == 0) fail(changed);
            begin += got;
        }
    });
    if (file_.version() != version_) fail(changed);
    return {bytes_.get(), count};
} catch (const std::system_error& error) {
    fail(error.code().message());
}

std::string_view InputFile::read_text(std::uint64_t most) {
    return as_chars(read(most));
}

void InputFile::fail(std::string_view cause) const {
    throw Error(fmt::format("{}: cannot be read: {}", to_utf8(path_), cause));
}

}  // namespace texwrap::os
