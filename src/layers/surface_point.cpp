#include "layers/surface_point.hpp"

#include "image/look.hpp"
#include "image/maps.hpp"
#include "image/resizing.hpp"
#include "mesh/triangle.hpp"

namespace texwrap {
namespace {

glm::dmat2 edges_of(const glm::mat3x2& corners) {
    return {glm::dvec2(corners[1]) - glm::dvec2(corners[0]), glm::dvec2(corners[2]) - glm::dvec2(corners[0])};
}

/// The unit directions in space of a picture's right and top, at right angles, as a glTF tangent gives them.
glm::mat2x3 tangent_frame(const glm::mat3& positions, const glm::mat3x2& coordinates) {
    const glm::dmat2x3 edges(positions[1] - positions[0], positions[2] - positions[0]);
    const glm::dmat2x3 slopes = edges * glm::inverse(edges_of(coordinates));
    const glm::vec3 right = unit_or(slopes[0], glm::vec3(0));
    const glm::vec3 across = glm::cross(unit_or(face_normal(positions), glm::vec3(0)), right);
    return {right, glm::dot(glm::dvec3(across), slopes[1]) > 0 ? -across : across};
}

}  // namespace

SurfacePoint over(const SurfacePoint& top, const SurfacePoint& under) {
    if (top.color.a <= 0) return under;
    const float alpha = top.color.a + under.color.a * (1 - top.color.a);
    const float share = top.color.a / alpha;
    return {{glm::mix(glm::vec3(under.color), glm::vec3(top.color), share), alpha},
            glm::mix(under.emissive, top.emissive, share),
            glm::mix(under.normal, top.normal, share),
            glm::mix(under.occlusion, top.occlusion, share),
            glm::mix(under.roughness, top.roughness, share),
            glm::mix(under.metallic, top.metallic, share)};
}

const Image& Mipmaps::level_for(const ImagePtr& image, Encoding encoding, float step) {
    std::deque<ImagePtr>& levels = levels_[{image, encoding}];
    if (levels.empty()) levels.push_back(image);
    std::size_t level = 0;
    // The margin keeps a picture that matches the pixels, but for rounding, as it is.
    for (; step > 1.2F && levels[level]->pixels.size() > 1; step /= 2) {
        if (++level < levels.size()) continue;
        levels.push_back(std::make_shared<const Image>(halved(*levels.back(), encoding)));
    }
    return *levels[level];
}

glm::vec2 texels_a_pixel(const Image& image, const glm::mat3x2& uvs, const glm::mat3x2& pixels) {
    const glm::dmat2 steps = edges_of(uvs) * glm::inverse(edges_of(pixels));
    const glm::dvec2 size(image.width, image.height);
    return {glm::length(steps[0] * size), glm::length(steps[1] * size)};
}

FacetLook::FacetLook(const Material& material, const glm::mat3x2& uvs, const Facet& facet, Mipmaps& mipmaps)
    : material_(&material),
      plain_{.color = to_linear(material.color),
             .emissive = to_linear(material.emissive),
             .roughness = material.roughness,
             .metallic = material.metallic},
      colors_(facet.colors) {
    for (int k = 0; k < 3; ++k) colors_[k] = material.is_label ? plain_.color : plain_.color * colors_[k];
    const auto lookup = [&](const ImagePtr& image, Encoding encoding, const glm::mat3x2& corners) {
        const glm::vec2 steps = texels_a_pixel(*image, corners, facet.pixels);
        return Lookup{&mipmaps.level_for(image, encoding, std::max(steps.x, steps.y)), corners};
    };
    if (material.texture) texture_ = lookup(material.texture, Encoding::color, uvs);
    for (const Slot slot : all_slots) {
        const Map& map = material.maps[slot];
        if (!map.image || slot > Slot::emissive) continue;
        const glm::mat3x2& set = map.is_on_second_uvs ? facet.second_uvs : uvs;
        glm::mat3x2 corners;
        for (int k = 0; k < 3; ++k) corners[k] = map.transform * glm::vec3(set[k], 1);
        maps_.emplace_back(slot, lookup(map.image, encoding_of(slot), corners));
        if (slot != Slot::normal) continue;
        turn_ = glm::transpose(tangent_frame(facet.positions, facet.pixels)) *
                tangent_frame(facet.positions, corners) * map.strength;
    }
}

glm::vec4 FacetLook::color_at(glm::vec3 weights) const {
    const Material& material = *material_;
    const ByteCodec& codec = ByteCodec::of(Encoding::color);
    glm::vec4 color = colors_ * weights;
    if (texture_.image != nullptr) {
        const Rgba texel = sample(*texture_.image, material.sampling, texture_.uvs * weights);
        color =
            material.combine == Combine::modulate
                ? color * codec.value(texel)
                : codec.value(to_pixel(combined(material, to_color(codec.pixel(color)), to_color(texel))));
    }
    if (material.alpha_mode == AlphaMode::mask) color.a = color.a >= material.alpha_cutoff ? 1 : 0;
    if (material.alpha_mode == AlphaMode::opaque) color.a = 1;
    return color;
}

SurfacePoint FacetLook::at(glm::vec3 weights) const {
    SurfacePoint point = plain_;
    point.color = color_at(weights);
    for (const auto& [slot, lookup] : maps_) {
        const Map& map = material_->maps[slot];
        const glm::vec3 value =
            ByteCodec::of(encoding_of(slot)).value(sample(*lookup.image, map.sampling, lookup.uvs * weights));
        if (slot == Slot::normal) point.normal = {turn_ * (2.0F * glm::vec2(value) - 1.0F), 2 * value.z - 1};
        if (slot == Slot::roughness) point.roughness *= value.g;
        if (slot == Slot::metallic) point.metallic *= value.b;
        if (slot == Slot::occlusion) point.occlusion = glm::mix(1.0F, value.r, map.strength);
        if (slot == Slot::emissive) point.emissive *= value;
    }
    return point;
}

}  // namespace texwrap
