#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include <glm/ext/vector_uint4_sized.hpp>
#include <glm/glm.hpp>

namespace texwrap {

/// Red, green, blue (sRGB) and straight alpha.
using Rgba = glm::u8vec4;

enum class RowOrder { top_down, bottom_up };
enum class ImageFormat { none, bmp, pnm, png, jpeg, tga, webp, tiff, gif, psd, hdr };

struct Image {
    int width = 0;
    int height = 0;
    /// The upright picture, top row first. The top row lies at v = 0.
    std::vector<Rgba> pixels;

    /// The file's name without its folder, in UTF-8. Exports name their bitmaps after it.
    std::string name;
    ImageFormat format = ImageFormat::none;
    /// The order of the rows in the file that the picture came from.
    RowOrder stored_rows = RowOrder::top_down;
    /// The PNG or JPEG file without its metadata, where other programs decode it to `pixels`, so that an
    /// export need not encode again. Whoever changes the pixels must clear it.
    std::vector<std::uint8_t> encoded;
    /// How wide it is printed, in metres, by the resolution that its file states. 0 where there is none.
    double printed_width = 0;

    Rgba& at(int x, int y) { return pixels[static_cast<std::size_t>(y) * width + x]; }
    const Rgba& at(int x, int y) const { return pixels[static_cast<std::size_t>(y) * width + x]; }
};

using ImagePtr = std::shared_ptr<const Image>;

/// True if some pixel is not fully opaque.
bool has_transparency(const Image& image);

/// Turns the picture upside down.
void flip_rows(Image& image);

}  // namespace texwrap
