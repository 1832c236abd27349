#include "image/resizing.hpp"

#include <algorithm>
#include <new>

#include <stb_image_resize.h>

#include "core/parallel.hpp"

namespace texwrap {
namespace {

/// The rows or columns that one of the next level covers: two or, of an odd number, parts of three.
struct Taps {
    int count = 0;
    std::array<float, 3> shares{};
};

Taps taps_at(int place, int size) {
    if (size == 1) return {1, {1}};
    if (size % 2 == 0) return {2, {0.5F, 0.5F}};
    const int half = size / 2;
    const glm::vec3 shares = glm::vec3(half - place, half, place + 1) / static_cast<float>(size);
    return {3, {shares.x, shares.y, shares.z}};
}

}  // namespace

Image resized(const Image& image, int width, int height, Encoding encoding) {
    Image result{width, height, {}, image.name};
    if (width == image.width && height == image.height) {
        result.pixels = image.pixels;
        return result;
    }
    result.pixels.resize(static_cast<std::size_t>(width) * height);
    const std::uint8_t* const from = &image.pixels[0].r;
    std::uint8_t* const to = &result.pixels[0].r;
    const int done =
        encoding == Encoding::color
            ? stbir_resize_uint8_srgb(from, image.width, image.height, 0, to, width, height, 0, 4, 3, 0)
            : stbir_resize_uint8(from, image.width, image.height, 0, to, width, height, 0, 4);
    if (done == 0) throw std::bad_alloc();
    return result;
}

Image halved(const Image& image, Encoding encoding) {
    // Lets wholly clear areas keep their colour.
    constexpr float least_weight = 1e-5F;
    const ByteCodec& codec = ByteCodec::of(encoding);
    Image half{std::max(image.width / 2, 1), std::max(image.height / 2, 1)};
    half.pixels.resize(static_cast<std::size_t>(half.width) * half.height);
    parallel_blocks(half.height, 128, [&](int begin, int end) {
        // Colour times weight, and the weight.
        std::vector<glm::vec4> row(image.width);
        for (int y = begin; y < end; ++y) {
            std::ranges::fill(row, glm::vec4(0));
            const Taps down = taps_at(y, image.height);
            for (int tap = 0; tap < down.count; ++tap) {
                const Rgba* const pixels = &image.at(0, 2 * y + tap);
                for (int x = 0; x < image.width; ++x) {
                    const glm::vec4 value = codec.value(pixels[x]);
                    const float weight = encoding == Encoding::color ? value.a + least_weight : 1;
                    row[x] += glm::vec4(glm::vec3(value), 1) * (weight * down.shares[tap]);
                }
            }
            for (int x = 0; x < half.width; ++x) {
                const Taps across = taps_at(x, image.width);
                glm::vec4 sum(0);
                for (int tap = 0; tap < across.count; ++tap) sum += row[2 * x + tap] * across.shares[tap];
                half.at(x, y) = codec.pixel({glm::vec3(sum) * (1 / sum.a), sum.a});
            }
        }
    });
    return half;
}

}  // namespace texwrap
