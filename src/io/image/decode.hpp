#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include <texwrap/error.hpp>
#include <texwrap/image.hpp>
#include <texwrap/load.hpp>

#include "core/text.hpp"

/// One reader a format. Each fills in the size, the upright sRGB pixels, `stored_rows` and `encoded`, and
/// throws Error with the place and the cause; decode_image adds the file's name.
namespace texwrap::bitmap {

/// What a reader and its caller tell each other, besides the file and the picture.
struct Reading {
    Profile profile = Profile::apply;
    /// Without the file's name.
    Notices notices;

    /// Each of these two adds nothing if nothing was left out. `things` is such as "frames".
    void notice_first_of(std::size_t count, std::string_view things);
    void notice_unused_channels(int count);
    void notice_clipping();
};

bool is_bmp(Bytes file);
bool is_gif(Bytes file);
bool is_hdr(Bytes file);
bool is_jpeg(Bytes file);
bool is_png(Bytes file);
bool is_pnm(Bytes file);
bool is_psd(Bytes file);
bool is_tiff(Bytes file);
bool is_webp(Bytes file);
/// TGA has no signature, so ask this last.
bool is_tga(Bytes file);

Image decode_bmp(Bytes file, Reading& reading);
Image decode_gif(Bytes file, Reading& reading);
Image decode_hdr(Bytes file, Reading& reading);
Image decode_jpeg(Bytes file, Reading& reading);
Image decode_png(Bytes file, Reading& reading);
Image decode_pnm(Bytes file, Reading& reading);
Image decode_psd(Bytes file, Reading& reading);
Image decode_tga(Bytes file, Reading& reading);
Image decode_tiff(Bytes file, Reading& reading);
Image decode_webp(Bytes file, Reading& reading);

/// Throws the error for a cut-off file unless it has `length` bytes.
void require_length(Bytes file, std::uint64_t length, std::string_view part);
/// Unsigned numbers of one to four bytes. They throw where the file ends too soon.
std::uint32_t little_endian(Bytes file, std::uint64_t offset, int size);
std::uint32_t big_endian(Bytes file, std::uint64_t offset, int size);

/// The number of pixels. Throws for a size that is empty or past the limit.
std::uint64_t checked_area(std::int64_t width, std::int64_t height);
/// Throws if compressed data is too short for so large a picture, however well it were packed.
void require_packable(std::int64_t width, std::int64_t height, Bytes data, std::uint64_t most_pixels_a_byte);
/// Transparent black. Check the size against the file's length first.
Image blank_image(std::int64_t width, std::int64_t height);

/// Scales 0..maximum to 0..255.
inline std::uint8_t to_byte(std::uint64_t value, std::uint64_t maximum) {
    return static_cast<std::uint8_t>((value * 255 + maximum / 2) / maximum);
}

/// Sets Image::printed_width from a stated resolution, unless that is zero or past belief.
void set_resolution(Image& image, double pixels_a_metre);
inline constexpr double inches_a_metre = 1 / 0.0254;

void mirror_left_to_right(Image& image);
void make_opaque(std::span<Rgba> pixels);
/// Many programs leave a fourth channel that they do not use at zero.
void make_opaque_if_invisible(std::span<Rgba> pixels);

}  // namespace texwrap::bitmap
