#include "io/image/decode.hpp"

#include <algorithm>

#include <fmt/core.h>

#include <texwrap/limits.hpp>

namespace texwrap::bitmap {

void Reading::notice_first_of(std::size_t count, std::string_view things) {
    if (count > 1) notices.push_back(fmt::format("only the first of its {} {} is used", count, things));
}

void Reading::notice_unused_channels(int count) {
    if (count == 0) return;
    notices.push_back(fmt::format("{} left out, being neither colour nor transparency",
                                  count == 1 ? "a channel was" : fmt::format("{} channels were", count)));
}

void Reading::notice_clipping() {
    notices.emplace_back("its values beyond black and white were clipped");
}

void require_length(Bytes file, std::uint64_t length, std::string_view part) {
    if (file.size() >= length) return;
    throw Error(fmt::format("byte {}: the file is cut off in its {}", file.size(), part));
}

std::uint32_t little_endian(Bytes file, std::uint64_t offset, int size) {
    require_length(file, offset + size, "header");
    std::uint32_t value = 0;
    for (int i = size - 1; i >= 0; --i) value = value << 8 | file[offset + i];
    return value;
}

std::uint32_t big_endian(Bytes file, std::uint64_t offset, int size) {
    require_length(file, offset + size, "header");
    std::uint32_t value = 0;
    for (int i = 0; i < size; ++i) value = value << 8 | file[offset + i];
    return value;
}

std::uint64_t checked_area(std::int64_t width, std::int64_t height) {
    if (width <= 0 || height <= 0) {
        throw Error(fmt::format("header: a picture of {} x {} has no pixels", width, height));
    }
    if (width > limits::image_side || height > limits::image_side) {
        throw Error(fmt::format("header: {} x {} is past the limit of {} pixels a side", width, height,
                                limits::image_side));
    }
    return width * height;
}

void require_packable(std::int64_t width, std::int64_t height, Bytes data, std::uint64_t most_pixels_a_byte) {
    // Rare codings beat the usual bound on an empty picture, so pictures that cost little memory pass.
    constexpr std::uint64_t harmless_area = 1024 * 1024;
    if (checked_area(width, height) <= std::max(harmless_area, data.size() * most_pixels_a_byte)) return;
    throw Error(fmt::format("header: {} bytes cannot hold {} x {} pixels; the file is cut off or damaged",
                            data.size(), width, height));
}

Image blank_image(std::int64_t width, std::int64_t height) {
    return {static_cast<int>(width), static_cast<int>(height),
            std::vector<Rgba>(checked_area(width, height))};
}

void set_resolution(Image& image, double pixels_a_metre) {
    // Programs write 1 dpi for no resolution.
    if (pixels_a_metre > 200 && pixels_a_metre < 1e6) image.printed_width = image.width / pixels_a_metre;
}

void mirror_left_to_right(Image& image) {
    for (int y = 0; y < image.height; ++y) std::reverse(&image.at(0, y), &image.at(0, y) + image.width);
}

void make_opaque(std::span<Rgba> pixels) {
    for (Rgba& pixel : pixels) pixel.a = 255;
}

void make_opaque_if_invisible(std::span<Rgba> pixels) {
    if (std::ranges::all_of(pixels, [](Rgba pixel) { return pixel.a == 0; })) make_opaque(pixels);
}

}  // namespace texwrap::bitmap
