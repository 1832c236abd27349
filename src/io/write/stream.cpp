#include "io/write/stream.hpp"

#include <charconv>

#include <fmt/compile.h>

#include "core/parallel.hpp"

namespace texwrap::writing {
namespace {

constexpr std::size_t block_size = 4096;
constexpr std::size_t blocks_a_round = 24;
/// Texts shorter than this are gathered, to save system calls.
constexpr std::size_t least_write = 32 << 10;
/// Enough for the smallest float without an exponent.
constexpr std::size_t longest_number = 64;

}  // namespace

void Chunk::integer(std::uint32_t value) {
    grow_to(fmt::format_to(room(longest_number), FMT_COMPILE("{}"), value));
}

void Chunk::number(float value) {
    grow_to(fmt::format_to(room(longest_number), FMT_COMPILE("{}"), value));
}

void Chunk::number(double value) {
    grow_to(fmt::format_to(room(longest_number), FMT_COMPILE("{}"), value));
}

void Chunk::decimal(float value) {
    char* const start = room(longest_number);
    char* const end = std::to_chars(start, start + longest_number, value, std::chars_format::fixed).ptr;
    grow_to(end);
    if (std::find(start, end, '.') == end) text(".0");
}

void Stream::text(std::string_view text) {
    if (pending_.view().size() + text.size() < least_write) return pending_.text(text);
    flush();
    file_.write(text);
}

void Stream::flush() {
    file_.write(pending_.view());
    pending_.clear();
}

void Stream::blocks(std::size_t count, const Fill& fill) {
    filling_.resize(blocks_a_round);
    filled_.resize(blocks_a_round);
    std::size_t filled_count = 0;
    const auto write_filled = [&] {
        for (std::size_t i = 0; i < filled_count; ++i) text(filled_[i].view());
    };
    for (std::size_t first = 0; first < count; first += block_size * blocks_a_round) {
        report(progress_, std::min(1.0F, static_cast<float>(done_items_ + first) / expected_items_));
        const std::size_t round = std::min(blocks_a_round, block_count(count - first, block_size));
        // One task writes the last round while the others fill this one.
        const std::size_t writers = filled_count > 0 ? 1 : 0;
        parallel_each(writers + round, [&](std::size_t task) {
            if (task < writers) return write_filled();
            Chunk& chunk = filling_[task - writers];
            const std::size_t begin = first + (task - writers) * block_size;
            chunk.clear();
            fill(chunk, begin, std::min(count, begin + block_size));
        });
        filling_.swap(filled_);
        filled_count = round;
    }
    write_filled();
    done_items_ += count;
}

}  // namespace texwrap::writing
