#pragma once

#include <glm/common.hpp>

#include <texwrap/material.hpp>

/// The colour of a surface, as the view draws it before lighting. Channels run from 0 to 1.
namespace texwrap {

inline glm::vec4 to_color(Rgba pixel) {
    return glm::vec4(pixel) * (1 / 255.0F);
}

inline Rgba to_pixel(glm::vec4 color) {
    return {glm::clamp(color, 0.0F, 1.0F) * 255.0F + 0.5F};
}

/// The row or column that a whole coordinate shows.
inline int texel_at(float coordinate, int size, Edge edge) {
    const int place = static_cast<int>(std::min(1e9F, std::max(-1e9F, coordinate)));
    if (place >= 0 && place < size) return place;
    if (edge == Edge::clamp) return place < 0 ? 0 : size - 1;
    const int period = edge == Edge::mirror ? 2 * size : size;
    const int rest = place % period;
    const int wrapped = rest < 0 ? rest + period : rest;
    return wrapped < size ? wrapped : period - 1 - wrapped;
}

/// The magnified picture at a point. `read` turns a pixel into the colour that is filtered.
template <class Read>
glm::vec4 sample(const Image& image, const Sampling& sampling, glm::vec2 uv, const Read& read) {
    const bool is_nearest = sampling.mag_filter == MagFilter::nearest;
    const glm::vec2 place = uv * glm::vec2(image.width, image.height) - (is_nearest ? 0 : 0.5F);
    const glm::vec2 whole = glm::floor(place);
    const int left = texel_at(whole.x, image.width, sampling.edge_u);
    const int top = texel_at(whole.y, image.height, sampling.edge_v);
    if (is_nearest) return read(image.at(left, top));
    const int right = texel_at(whole.x + 1, image.width, sampling.edge_u);
    const int bottom = texel_at(whole.y + 1, image.height, sampling.edge_v);
    const glm::vec2 share = place - whole;
    return glm::mix(glm::mix(read(image.at(left, top)), read(image.at(right, top)), share.x),
                    glm::mix(read(image.at(left, bottom)), read(image.at(right, bottom)), share.x), share.y);
}

inline glm::vec4 combined(const Material& material, glm::vec4 surface, glm::vec4 texel) {
    if (material.combine == Combine::modulate) return surface * texel;
    if (material.combine == Combine::decal)
        return {glm::mix(glm::vec3(surface), glm::vec3(texel), texel.a), surface.a};
    return {glm::mix(glm::vec3(surface), material.blend_color, glm::vec3(texel)), surface.a * texel.a};
}

}  // namespace texwrap
