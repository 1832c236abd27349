#include "io/image/encode.hpp"

#include <algorithm>
#include <memory>
#include <new>
#include <span>
#include <string_view>

#include <libdeflate.h>

#include <texwrap/error.hpp>

namespace texwrap {
namespace {

using Buffer = std::vector<std::uint8_t>;

void append_big_endian(Buffer& out, std::uint32_t value) {
    for (int shift = 24; shift >= 0; shift -= 8) out.push_back(static_cast<std::uint8_t>(value >> shift));
}

void append_chunk(Buffer& out, std::string_view type, std::span<const std::uint8_t> data) {
    append_big_endian(out, data.size());
    const std::size_t start = out.size();
    out.insert(out.end(), type.begin(), type.end());
    out.insert(out.end(), data.begin(), data.end());
    append_big_endian(out, libdeflate_crc32(0, &out[start], out.size() - start));
}

/// Each row as its difference from the row above. Trying every filter saves little and costs most of the
/// time.
Buffer filtered_rows(const Image& image) {
    constexpr std::uint8_t up_filter = 2;
    const std::size_t row_size = image.width * sizeof(Rgba);
    const Buffer zeros(row_size);
    Buffer rows((row_size + 1) * image.height);
    const std::uint8_t* above = zeros.data();
    for (int y = 0; y < image.height; ++y) {
        const auto* row = reinterpret_cast<const std::uint8_t*>(&image.at(0, y));
        std::uint8_t* out = &rows[(row_size + 1) * y];
        *out++ = up_filter;
        for (std::size_t i = 0; i < row_size; ++i) out[i] = row[i] - above[i];
        above = row;
    }
    return rows;
}

}  // namespace

std::vector<std::uint8_t> encode_png(const Image& image) {
    if (image.width <= 0 || image.height <= 0 ||
        image.pixels.size() != static_cast<std::size_t>(image.width) * image.height) {
        throw Error("the bitmap '" + image.name + "' does not have the pixels that its size calls for");
    }
    const Buffer rows = filtered_rows(image);
    const std::unique_ptr<libdeflate_compressor, void (*)(libdeflate_compressor*)> packer(
        libdeflate_alloc_compressor(1), libdeflate_free_compressor);
    if (!packer) throw std::bad_alloc();
    const std::size_t room = libdeflate_zlib_compress_bound(packer.get(), rows.size());
    // Left uninitialised, the room that is not needed is never paged in.
    const auto packed = std::make_unique_for_overwrite<std::uint8_t[]>(room);
    const std::size_t size =
        libdeflate_zlib_compress(packer.get(), rows.data(), rows.size(), packed.get(), room);

    Buffer header;
    append_big_endian(header, image.width);
    append_big_endian(header, image.height);
    // 8 bits a channel, RGBA, and no interlacing.
    for (const std::uint8_t field : {8, 6, 0, 0, 0}) header.push_back(field);

    Buffer file{0x89, 'P', 'N', 'G', '\r', '\n', 0x1A, '\n'};
    append_chunk(file, "IHDR", header);
    constexpr std::size_t chunk_size = 1U << 20;
    for (std::size_t at = 0; at < size; at += chunk_size) {
        append_chunk(file, "IDAT", {&packed[at], std::min(chunk_size, size - at)});
    }
    append_chunk(file, "IEND", {});
    return file;
}

}  // namespace texwrap
