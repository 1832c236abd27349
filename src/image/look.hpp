#pragma once

#include <algorithm>
#include <cmath>

#include <texwrap/material.hpp>

#include "image/color_space.hpp"

namespace texwrap {
namespace look {
using namespace glm;
using Coordinate = double;
#define LOOK_FUNCTION inline
#include "image/look.glsl"
#include "image/solids.glsl"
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

/// The magnified picture at a point, as the codec's values. Colours are weighted by their alpha if
/// `weighs_alpha`, so that those of clear texels do not bleed in.
inline glm::vec4 sample(const Image& image, const ByteCodec& codec, const Sampling& sampling, glm::vec2 uv,
                        bool weighs_alpha = false) {
    // In 256ths of a texel. The bias makes the conversion round down.
    const auto place = [](float coordinate, int size) {
        constexpr std::int64_t bias = 1LL << 44;
        return static_cast<std::int64_t>(256.0 * size * std::min(1e6F, std::max(-1e6F, coordinate)) +
                                         (bias + 0.5)) -
               bias;
    };
    const bool is_nearest = sampling.mag_filter == MagFilter::nearest;
    const std::int64_t x = place(uv.x, image.width) - (is_nearest ? 0 : 128);
    const std::int64_t y = place(uv.y, image.height) - (is_nearest ? 0 : 128);
    const int left = texel_at(x >> 8, image.width, sampling.edge_u);
    const int top = texel_at(y >> 8, image.height, sampling.edge_v);
    if (is_nearest || ((x | y) & 255) == 0) return codec.value(image.at(left, top));
    const int right = texel_at((x >> 8) + 1, image.width, sampling.edge_u);
    const int bottom = texel_at((y >> 8) + 1, image.height, sampling.edge_v);
    const std::array texels{image.at(left, top), image.at(right, top), image.at(left, bottom),
                            image.at(right, bottom)};
    if (std::ranges::count(texels, texels[0]) == 4) return codec.value(texels[0]);
    const glm::vec2 past = glm::vec2(x & 255, y & 255) * (1 / 256.0F);
    const std::array shares{(1 - past.x) * (1 - past.y), past.x * (1 - past.y), (1 - past.x) * past.y,
                            past.x * past.y};
    glm::vec4 sum(0);
    for (std::size_t at = 0; at < texels.size(); ++at) {
        const glm::vec4 value = codec.value(texels[at]);
        sum += shares[at] * (weighs_alpha ? glm::vec4(glm::vec3(value) * value.a, value.a) : value);
    }
    return weighs_alpha && sum.a > 0 ? glm::vec4(glm::vec3(sum) * (1 / sum.a), sum.a) : sum;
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
