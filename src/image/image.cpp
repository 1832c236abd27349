#include <texwrap/image.hpp>

#include <algorithm>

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

}  // namespace texwrap
