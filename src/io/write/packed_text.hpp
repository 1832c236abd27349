#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "io/write/stream.hpp"

namespace texwrap::writing {

struct Deflated {
    /// A bare Deflate stream, or a stretch of one.
    std::string packed;
    /// The length and the CRC-32 of what it unpacks to.
    std::uint64_t size = 0;
    std::uint32_t checksum = 0;
};

/// Text that is deflated as it comes, in pieces that threads pack side by side, as pigz does.
class PackedText {
public:
    /// `expected_items` is how many all calls of items() will write, for the progress.
    PackedText(Progress* progress, std::size_t expected_items)
        : progress_(progress), expected_items_(expected_items) {}

    void text(std::string_view text);
    /// Calls put(chunk, i) for each of [0, count), on several threads.
    template <class Put>
    void items(std::size_t count, const Put& put) {
        blocks(count, [&](Chunk& chunk, std::size_t begin, std::size_t end) {
            for (std::size_t i = begin; i < end; ++i) put(chunk, i);
        });
    }
    /// Must end the writing.
    Deflated finish();

private:
    static Deflated pack(std::string_view text, bool is_last = false);
    void blocks(std::size_t count, const Stream::Fill& fill);
    void pack_pending(bool is_last = false);

    Progress* progress_;
    std::size_t expected_items_;
    std::size_t done_items_ = 0;
    Chunk pending_;
    std::vector<Deflated> pieces_;
};

}  // namespace texwrap::writing
