
#include <algorithm>

#include <stb_image_resize.h>

#include "core/parallel.hpp"
#include "image/resizing.hpp"

namespace texwrap {

bool has_transparency(const Image& image) {
    return std::ranges::any_of(image.pixels, [](Rgba pixel) { return pixel.a != 255; });
}

void flip_rows(Image& image) {
    for (int y = 0; y < image.height / 2; ++y) {
        std::swap_ranges(&image.at(0, y), &image.at(0, y) + image.width, &image.at(0, image.height - 1 - y));
    }
    image.encoded.clear();
}

Image resized(const Image& image, int width, int height) {
    Image result{width, height, {}, image.name};
    if (width == image.width && height == image.height) {
        result.pixels = image.pixels;
        return result;
    }
    result.pixels.resize(static_cast<std::size_t>(width) * height);
    if (stbir_resize_uint8_srgb(&image.pixels[0].r, image.width, image.height, 0, &result.pixels[0].r, width,
                                height, 0, 4, 3, 0) == 0) {
        throw std::bad_alloc();
    }
    return result;
}

Image halved(const Image& image) {
    Image half{std::max(image.width / 2, 1), std::max(image.height / 2, 1)};
    half.pixels.resize(static_cast<std::size_t>(half.width) * half.height);
    const int right = image.width > 1 ? 1 : 0;
    const int down = image.height > 1 ? 1 : 0;
    parallel_blocks(half.height, 512, [&](std::size_t begin, std::size_t end) {
        for (int y = static_cast<int>(begin); y < static_cast<int>(end); ++y) {
            for (int x = 0; x < half.width; ++x) {
                const Rgba* const above = &image.at(2 * x, 2 * y);
                const Rgba* const below = &image.at(2 * x, 2 * y + down);
                glm::vec4 sum(0);
                for (const Rgba pixel : {above[0], above[right], below[0], below[right]}) {
                    sum += glm::vec4(pixel.r, pixel.g, pixel.b, 1) * (static_cast<float>(pixel.a) + 0.01F);
                }
                half.at(x, y) = {glm::vec3(sum) / sum.a + 0.5F, sum.a / 4 + 0.5F};
            }
        }
    });
    return half;
}

}  // namespace texwrap
