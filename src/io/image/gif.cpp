#include <optional>
#include <vector>

#include <fmt/core.h>

#include "io/image/decode.hpp"
#include "io/image/stb.hpp"

// stb_image unpacks the first frame. The length, and what lies around the frame, are settled here.
namespace texwrap::bitmap {
namespace {

enum Field { screen_width = 6, screen_height = 8, screen_flags = 10, background = 11, header_size = 13 };
enum Block { extension = 0x21, frame = 0x2C, graphic_control = 0xF9 };

struct Frame {
    std::uint32_t left = 0;
    std::uint32_t top = 0;
    std::uint32_t width = 0;
    std::uint32_t height = 0;
    bool has_transparency = false;
    /// In the file.
    std::size_t end = 0;
};

std::size_t palette_size(std::uint32_t flags) {
    return (flags & 0x80) != 0 ? 6 << (flags & 7) : 0;
}

std::size_t end_of_sub_blocks(Bytes file, std::size_t at, std::string_view part) {
    for (;; at += file[at] + 1) {
        require_length(file, at + 1, part);
        if (file[at] == 0) return at + 1;
    }
}

/// The next frame from `at` on. Nothing at the trailer, which many writers leave out.
std::optional<Frame> next_frame(Bytes file, std::size_t at) {
    bool has_transparency = false;
    for (; at < file.size() && file[at] == extension; at = end_of_sub_blocks(file, at + 2, "extensions")) {
        if (little_endian(file, at + 1, 1) != graphic_control) continue;
        has_transparency = (little_endian(file, at + 3, 1) & 1) != 0;
    }
    if (at >= file.size() || file[at] != frame) return {};
    const auto field = [&](int index) { return little_endian(file, at + 1 + 2 * index, 2); };
    const std::size_t codes = at + 11 + palette_size(little_endian(file, at + 9, 1));
    return Frame{field(0), field(1),         field(2),
                 field(3), has_transparency, end_of_sub_blocks(file, codes, "pixels")};
}

/// Pixels that the codes never reached are still clear.
void require_painted(const Image& image, const Frame& first) {
    if (first.has_transparency) return;
    for (std::uint32_t y = first.top; y < first.top + first.height; ++y) {
        if (image.at(first.left + first.width - 1, y).a != 0) continue;
        throw Error(fmt::format("byte {}: the GIF's pixels end too soon", first.end));
    }
}

}  // namespace

bool is_gif(Bytes file) {
    return as_chars(file).starts_with("GIF87a") || as_chars(file).starts_with("GIF89a");
}

Image decode_gif(Bytes file, Reading& reading) {
    const std::uint32_t width = little_endian(file, screen_width, 2);
    const std::uint32_t height = little_endian(file, screen_height, 2);
    // A code of 12 bits stands for at most 4096 pixels.
    require_packable(width, height, file, 4096 * 8 / 12);
    const std::size_t start = header_size + palette_size(little_endian(file, screen_flags, 1));
    require_length(file, start + 1, "header or palette");
    const std::optional<Frame> first = next_frame(file, start);
    if (!first)
        throw Error(fmt::format("byte {}: the GIF is cut off or damaged before its first frame", start));
    checked_area(first->width, first->height);
    if (first->left + first->width > width || first->top + first->height > height) {
        throw Error(
            fmt::format("header: the GIF's first frame leaves its picture of {} x {}", width, height));
    }
    int frames = 0;
    for (std::optional<Frame> each = first; each; each = next_frame(file, each->end)) ++frames;
    reading.notice_first_of(frames, "frames");

    // Browsers leave clear what the frame does not cover. So does stb_image, if the background is colour 0;
    // any other it paints with red and blue swapped.
    std::vector<std::uint8_t> still(file.data(), file.data() + first->end);
    still[background] = 0;
    Image image = unpack_with_stb(still, "GIF");
    require_painted(image, *first);
    return image;
}

}  // namespace texwrap::bitmap
