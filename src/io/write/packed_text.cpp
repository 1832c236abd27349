#include "io/write/packed_text.hpp"

#include <atomic>
#include <memory>
#include <new>

#include <libdeflate.h>
#include <zlib.h>

#include "core/parallel.hpp"

namespace texwrap::writing {
namespace {

constexpr std::size_t block_size = 8192;
constexpr std::size_t most_pending = 1 << 19;
/// Packing harder saves little and costs most of the time.
constexpr int level = Z_BEST_SPEED;

}  // namespace

Deflated PackedText::pack(std::string_view text, bool is_last) {
    // deflateBound leaves out the empty block that ends a piece on a whole byte.
    constexpr std::size_t flush_size = 16;
    z_stream stream{};
    if (deflateInit2(&stream, level, Z_DEFLATED, -MAX_WBITS, 8, Z_DEFAULT_STRATEGY) != Z_OK) {
        throw std::bad_alloc();
    }
    const std::unique_ptr<z_stream, int (*)(z_stream*)> ender(&stream, deflateEnd);
    std::string room(deflateBound(&stream, text.size()) + flush_size, '\0');
    stream.next_in = reinterpret_cast<Bytef*>(const_cast<char*>(text.data()));
    stream.avail_in = text.size();
    stream.next_out = reinterpret_cast<Bytef*>(room.data());
    stream.avail_out = room.size();
    deflate(&stream, is_last ? Z_FINISH : Z_SYNC_FLUSH);
    return {room.substr(0, stream.total_out), text.size(), libdeflate_crc32(0, text.data(), text.size())};
}

void PackedText::pack_pending(bool is_last) {
    pieces_.push_back(pack(pending_.view(), is_last));
    pending_.clear();
}

void PackedText::text(std::string_view text) {
    pending_.text(text);
    if (pending_.view().size() > most_pending) pack_pending();
}

void PackedText::blocks(std::size_t count, const Stream::Fill& fill) {
    const auto report_after = [&](std::size_t items) {
        report(progress_, std::min(1.0F, static_cast<float>(done_items_ + items) / expected_items_));
    };
    if (count < block_size) {
        report_after(0);
        fill(pending_, 0, count);
        if (pending_.view().size() > most_pending) pack_pending();
    } else {
        pack_pending();
        const std::size_t first = pieces_.size();
        pieces_.resize(first + block_count(count, block_size));
        std::atomic<std::size_t> begun = 0;
        parallel_blocks(count, block_size, [&](std::size_t begin, std::size_t end) {
            report_after(begun.fetch_add(end - begin));
            Chunk chunk;
            fill(chunk, begin, end);
            pieces_[first + begin / block_size] = pack(chunk.view());
        });
    }
    done_items_ += count;
}

Deflated PackedText::finish() {
    pack_pending(true);
    std::size_t packed_size = 0;
    for (const Deflated& piece : pieces_) packed_size += piece.packed.size();
    Deflated whole;
    whole.packed.reserve(packed_size);
    for (const Deflated& piece : pieces_) {
        whole.packed += piece.packed;
        whole.size += piece.size;
        whole.checksum = crc32_combine(whole.checksum, piece.checksum, static_cast<z_off_t>(piece.size));
    }
    pieces_.clear();
    return whole;
}

}  // namespace texwrap::writing
