#include "render/font.hpp"

#include <cmath>

#include <stb_truetype.h>

#include "embedded/embedded_interface.hpp"

namespace texwrap {

Font::Font(float pixel_height) : height(pixel_height) {
    // Ten rows of ten letters fit with room to spare.
    const int side = 11 * static_cast<int>(std::ceil(pixel_height)) + 16;
    std::vector<unsigned char> coverage(static_cast<std::size_t>(side) * side);
    std::array<stbtt_bakedchar, std::tuple_size_v<decltype(glyphs)>> baked{};
    stbtt_BakeFontBitmap(find_embedded(embedded_interface(), "Inter-Regular.otf").bytes().data(), 0,
                         pixel_height, coverage.data(), side, side, ' ', baked.size(), baked.data());
    for (std::size_t i = 0; i < baked.size(); ++i) {
        const stbtt_bakedchar& each = baked[i];
        glyphs[i] = {{each.x0, each.y0},
                     {each.x1 - each.x0, each.y1 - each.y0},
                     {each.xoff, each.yoff},
                     each.xadvance};
    }
    coverage[0] = 255;
    Image image{side, side};
    for (const unsigned char alpha : coverage) image.pixels.emplace_back(255, 255, 255, alpha);
    atlas = std::make_shared<const Image>(std::move(image));
}

}  // namespace texwrap
