#include <atomic>
#include <charconv>
#include <string>
#include <vector>

#include <fmt/core.h>

#include "core/parallel.hpp"
#include "io/image/samples.hpp"
#include "io/image/stb.hpp"

// Radiance's format. stb_image unpacks the pixels, once the header and the length are settled here.
namespace texwrap::bitmap {
namespace {

struct HdrHeader {
    std::int64_t width = 0;
    std::int64_t height = 0;
    bool bottom_up = false;
    std::size_t size = 0;
};

/// Takes `axis` and the number after it off the line.
bool take_side(std::string_view& line, std::string_view axis, std::int64_t& side) {
    if (!line.starts_with(axis)) return false;
    const auto [end, error] = std::from_chars(line.data() + axis.size(), line.data() + line.size(), side);
    line.remove_prefix(end - line.data());
    return error == std::errc();
}

HdrHeader read_header(Bytes file) {
    const std::string_view text = as_chars(file);
    const std::size_t blank = text.find("\n\n");
    const std::size_t end = blank == std::string_view::npos ? blank : text.find('\n', blank + 2);
    if (end == std::string_view::npos) require_length(file, file.size() + 1, "header");
    if (text.substr(0, blank).find("FORMAT=32-bit_rle_xyze") != std::string_view::npos) {
        throw Error("header: an HDR in XYZ is not supported; save it in RGB");
    }
    std::string_view line = text.substr(blank + 2, end - blank - 2);
    HdrHeader header{.bottom_up = line.starts_with('+'), .size = end + 1};
    if (!take_side(line, header.bottom_up ? "+Y " : "-Y ", header.height) ||
        !take_side(line, " +X ", header.width)) {
        throw Error(fmt::format("byte {}: the HDR's size is not given as \"-Y height +X width\"", blank + 2));
    }
    checked_area(header.width, header.height);
    return header;
}

void require_all_pixels(Bytes file, const HdrHeader& header) {
    const auto starts_runs = [&](std::size_t at) {
        require_length(file, at + 4, "pixels");
        return header.width >= 8 && header.width < 0x8000 && file[at] == 2 && file[at + 1] == 2 &&
               file[at + 2] < 0x80;
    };
    std::size_t at = header.size;
    if (!starts_runs(at)) return require_length(file, at + 4 * header.width * header.height, "pixels");
    const auto fail = [&] { throw Error(fmt::format("byte {}: the HDR's runs are damaged", at)); };
    for (std::int64_t y = 0; y < header.height; ++y) {
        if (!starts_runs(at) || big_endian(file, at + 2, 2) != header.width) fail();
        at += 4;
        for (int channel = 0; channel < 4; ++channel) {
            for (std::int64_t left = header.width; left > 0;) {
                require_length(file, at + 1, "pixels");
                const bool repeats = file[at] > 128;
                const int count = file[at] - (repeats ? 128 : 0);
                if (count > left) fail();
                left -= count;
                at += 1 + (repeats ? 1 : count);
            }
        }
    }
    require_length(file, at, "pixels");
}

}  // namespace

bool is_hdr(Bytes file) {
    return as_chars(file).starts_with("#?RADIANCE\n") || as_chars(file).starts_with("#?RGBE\n");
}

Image decode_hdr(Bytes file, Reading& reading) {
    const HdrHeader header = read_header(file);
    require_all_pixels(file, header);
    // stb_image takes only one spelling of the header, and must see the size that was checked.
    std::string plain =
        fmt::format("#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y {} +X {}\n", header.height, header.width);
    const auto lights = unpack_floats_with_stb(as_bytes(plain.append(as_chars(file), header.size)), "HDR");

    const ColorConverter converter({.is_linear = true}, reading);
    Image image = blank_image(header.width, header.height);
    std::atomic<bool> clipped = false;
    parallel_blocks(image.pixels.size(), 8192, [&](std::size_t begin, std::size_t end) {
        std::vector<DeepPixel> pixels(end - begin, opaque_black);
        const auto* const samples = reinterpret_cast<const std::uint8_t*>(&lights[3 * begin]);
        for (int channel = 0; channel < 3; ++channel) {
            if (read_samples(samples, {32, true}, channel, 3, pixels, channel)) clipped = true;
        }
        converter.convert(pixels, &image.pixels[begin]);
    });
    if (clipped) reading.notice_clipping();
    if (header.bottom_up) {
        flip_rows(image);
        image.stored_rows = RowOrder::bottom_up;
    }
    return image;
}

}  // namespace texwrap::bitmap
