#pragma once

#include <algorithm>
#include <bit>
#include <cmath>

#include <texwrap/material.hpp>

namespace texwrap {
namespace look {
using namespace glm;
using Coordinate = double;
#define LOOK_FUNCTION inline
#include "image/look.glsl"
#undef LOOK_FUNCTION
static_assert(edge_clamp == static_cast<int>(Edge::clamp) &&
              combine_decal == static_cast<int>(Combine::decal));
}  // namespace look

// The colour of a surface, as the view draws it before lighting. Channels run from 0 to 1.

inline glm::vec4 to_color(Rgba pixel) {
    return glm::vec4(pixel) * (1 / 255.0F);
}

inline Rgba to_pixel(glm::vec4 color) {
    return {glm::clamp(color, 0.0F, 1.0F) * 255.0F + 0.5F};
}

/// The row or column that a whole coordinate shows.
inline int texel_at(std::int64_t place, int size, Edge edge) {
    if (place >= 0 && place < size) return static_cast<int>(place);
    return std::min(size - 1, static_cast<int>(size * look::folded((static_cast<double>(place) + 0.5) / size,
                                                                   static_cast<int>(edge))));
}

/// The point of the picture, from 0 to 1, that the coordinates show.
inline glm::vec2 fold(glm::vec2 uv, const Sampling& sampling) {
    const auto folded = [](float value, Edge edge) {
        return std::isfinite(value) ? look::folded(value, static_cast<int>(edge)) : 0;
    };
    return {folded(uv.x, sampling.edge_u), folded(uv.y, sampling.edge_v)};
}

/// A pixel with 16 bits for each channel, so that one multiplication scales all four.
using WidePixel = std::uint64_t;
inline constexpr WidePixel low_bytes = 0x00FF00FF00FF00FF;

inline WidePixel widened(Rgba pixel) {
    const WidePixel bits = std::bit_cast<std::uint32_t>(pixel);
    return (bits | bits << 24) & low_bytes;
}

inline Rgba narrowed(WidePixel pixel) {
    return std::bit_cast<Rgba>(static_cast<std::uint32_t>(pixel | pixel >> 24));
}

/// `share` runs from 0 to 256.
inline WidePixel mixed(WidePixel from, WidePixel to, unsigned share) {
    return (from * (256 - share) + to * share + 0x0080008000800080) >> 8 & low_bytes;
}

/// The magnified picture at a point.
inline Rgba sample(const Image& image, const Sampling& sampling, glm::vec2 uv) {
    // In 256ths of a texel. The bias makes the conversion round down.
    const auto place = [](float coordinate, int size) {
        constexpr std::int64_t bias = 1LL << 44;
        return static_cast<std::int64_t>(256.0 * size * std::min(1e6F, std::max(-1e6F, coordinate)) + bias) -
               bias;
    };
    const bool is_nearest = sampling.mag_filter == MagFilter::nearest;
    const std::int64_t x = place(uv.x, image.width) - (is_nearest ? 0 : 128);
    const std::int64_t y = place(uv.y, image.height) - (is_nearest ? 0 : 128);
    const int left = texel_at(x >> 8, image.width, sampling.edge_u);
    const int top = texel_at(y >> 8, image.height, sampling.edge_v);
    if (is_nearest) return image.at(left, top);
    const int right = texel_at((x >> 8) + 1, image.width, sampling.edge_u);
    const int bottom = texel_at((y >> 8) + 1, image.height, sampling.edge_v);
    const auto across = [&](int row) {
        return mixed(widened(image.at(left, row)), widened(image.at(right, row)), x & 255);
    };
    return narrowed(mixed(across(top), across(bottom), y & 255));
}

inline glm::vec4 combined(const Material& material, glm::vec4 surface, glm::vec4 texel) {
    return look::combined(static_cast<int>(material.combine), surface, texel, material.blend_color);
}

/// True if the picture looks the same so many repeats further on.
inline bool carries_on(float repeats, Edge edge) {
    if (edge == Edge::clamp) return repeats == 0;
    return std::abs(std::remainder(repeats, edge == Edge::mirror ? 2.0F : 1.0F)) < 1e-5F;
}

}  // namespace texwrap
