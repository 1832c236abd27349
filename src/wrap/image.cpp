#include <texwrap/image.hpp>

#include <algorithm>

namespace texwrap {

bool has_transparency(const Image& image) {
    return std::any_of(image.pixels.begin(), image.pixels.end(), [](Rgba pixel) { return pixel.a != 255; });
}

}  // namespace texwrap
