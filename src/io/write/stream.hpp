#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstring>
#include <functional>
#include <string_view>
#include <vector>

#include <texwrap/progress.hpp>

#include "platform/staged_file.hpp"

namespace texwrap::writing {

static_assert(std::endian::native == std::endian::little,
              "binary files are written as the values lie in memory");

/// A stretch of a file in memory. Each has its own cache line, as threads fill neighbouring ones.
class alignas(64) Chunk {
public:
    /// Where up to `size` more bytes can go. Follow with grow_to.
    char* room(std::size_t size) {
        if (size_ + size > bytes_.size()) bytes_.resize(2 * (size_ + size));
        return bytes_.data() + size_;
    }
    void grow_to(const char* end) { size_ = end - bytes_.data(); }

    void text(std::string_view text) { grow_to(std::ranges::copy(text, room(text.size())).out); }
    template <class Value>
    void binary(const Value& value) {
        std::memcpy(room(sizeof value), &value, sizeof value);
        size_ += sizeof value;
    }
    void integer(std::uint32_t value);
    /// The shortest text that reads back as the same number, in any locale.
    void number(float value);
    void number(double value);
    /// The same, always with a point and never with an exponent.
    void decimal(float value);

    std::string_view view() const { return {bytes_.data(), size_}; }
    void clear() { size_ = 0; }

private:
    std::vector<char> bytes_;
    std::size_t size_ = 0;
};

/// Writes a file from front to back, holding only a few megabytes of it.
class Stream {
public:
    using Fill = std::function<void(Chunk& chunk, std::size_t begin, std::size_t end)>;

    Stream(os::StagedFile& file, Progress* progress) : file_(file), progress_(progress) {}

    /// How many items all calls of blocks() will write, for the progress.
    void expect_items(std::size_t count) { expected_items_ = count; }

    void text(std::string_view text);
    /// Has `fill` turn ranges of [0, count) into bytes, on several threads, and writes those in order.
    void blocks(std::size_t count, const Fill& fill);
    /// The same, with a call of put(chunk, i) for each item.
    template <class Put>
    void items(std::size_t count, const Put& put) {
        blocks(count, [&](Chunk& chunk, std::size_t begin, std::size_t end) {
            for (std::size_t i = begin; i < end; ++i) put(chunk, i);
        });
    }
    /// Must end the writing.
    void flush();

private:
    os::StagedFile& file_;
    Progress* progress_;
    Chunk pending_;
    std::vector<Chunk> filling_;
    std::vector<Chunk> filled_;
    std::size_t expected_items_ = 1;
    std::size_t done_items_ = 0;
};

}  // namespace texwrap::writing
