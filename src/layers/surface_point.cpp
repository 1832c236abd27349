#include "layers/surface_point.hpp"

#include "image/look.hpp"
#include "image/maps.hpp"
#include "image/resizing.hpp"
#include "wrap/scalar_math.hpp"
#include "wrap/wrap_types.hpp"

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

const Image& Pyramid::level_for(float step) {
    std::size_t level = 0;
    // The margin keeps a picture that matches the pixels, but for rounding, as it is.
    for (; step > 1.2F && levels_[level]->pixels.size() > 1; step /= 2) {
        if (++level < levels_.size()) continue;
        levels_.push_back(std::make_shared<const Image>(halved(*levels_.back(), encoding_)));
    }
    return *levels_[level];
}

Pyramid* PaintMaker::pyramid_of(const ImagePtr& image, Encoding encoding) {
    return image ? &pyramids_.try_emplace({image, encoding}, image, encoding).first->second : nullptr;
}

Paint PaintMaker::paint_of(const Material& material) {
    Paint paint{.material = &material,
                .plain = {.color = to_linear(material.color),
                          .emissive = to_linear(material.emissive),
                          .roughness = material.roughness,
                          .metallic = material.metallic},
                .texture = pyramid_of(material.texture, Encoding::color)};
    for (std::size_t slot = 0; slot < paint.maps.size(); ++slot)
        paint.maps[slot] = pyramid_of(material.maps[all_slots[slot]].image, encoding_of(all_slots[slot]));
    return paint;
}

bool Paint::is_blended() const {
    return projection != nullptr && texwrap::is_blended(projection->wrap);
}

glm::vec2 texels_a_pixel(const Image& image, const glm::mat3x2& uvs, const glm::mat3x2& pixels) {
    const glm::dmat2 steps = edges_of(uvs) * glm::inverse(edges_of(pixels));
    const glm::dvec2 size(image.width, image.height);
    return {glm::length(steps[0] * size), glm::length(steps[1] * size)};
}

FacetLook::FacetLook(const Paint& paint, const glm::mat3x2& uvs, const Facet& facet)
    : paint_(&paint), facet_(&facet), is_blended_(paint.is_blended()) {
    const Material& material = *paint.material;
    const auto add_beam = [&](int side, const glm::mat3x2& corners) {
        beams_[side].uvs = corners;
        const Map& normals = material.maps[Slot::normal];
        if (!normals.image) return;
        beams_[side].turn = glm::transpose(tangent_frame(facet.positions, facet.pixels)) *
                            tangent_frame(facet.positions, uvs_of(normals, corners)) * normals.strength;
        // Viewers reverse the slopes on a back face.
        if (is_blended_ && facet.is_wound_inward) beams_[side].turn *= -1.0F;
    };
    int main_beam = 0;
    if (is_blended_) {
        const scalar::Formula formula(*paint.projection);
        normals_ = paint.projection->basis * facet.normals;
        const glm::vec3 front =
            facet.is_wound_inward ? -face_normal(facet.positions) : face_normal(facet.positions);
        if (glm::dot(facet.normals * glm::vec3(1), front) < 0) normals_ = -normals_;
        std::array<bool, 6> is_reached{};
        std::array<scalar::Vector, 3> points{};
        for (int k = 0; k < 3; ++k) {
            const glm::ivec3 sides = scalar::to_glm(scalar::sides_along(scalar::from_glm(normals_[k])));
            is_reached[sides.x] = is_reached[sides.y] = is_reached[sides.z] = true;
            points[k] = formula.point(scalar::from_glm(facet.positions[k]));
        }
        for (int side = 0; side < 6; ++side) {
            const auto uv = [&, number = static_cast<float>(side)](int k) {
                return scalar::to_glm(
                    uv_of(formula.settings, raw_pair_of(formula.settings, points[k], number), number));
            };
            if (is_reached[side]) add_beam(side, {uv(0), uv(1), uv(2)});
        }
        const glm::vec3 lean = glm::abs(normals_[0]);
        const int axis = lean.x > std::max(lean.y, lean.z) ? 0 : lean.y > lean.z ? 1 : 2;
        main_beam =
            static_cast<int>(scalar::to_glm(scalar::sides_along(scalar::from_glm(normals_[0])))[axis]);
    } else {
        add_beam(0, uvs);
    }
    const glm::mat3x2& main_uvs = beams_[main_beam].uvs;
    const auto level = [&](Pyramid& pyramid, const Image& image, const glm::mat3x2& corners) {
        const glm::vec2 steps = texels_a_pixel(image, corners, facet.pixels);
        return &pyramid.level_for(std::max(steps.x, steps.y));
    };
    if (paint.texture != nullptr) texture_ = level(*paint.texture, *material.texture, main_uvs);
    for (std::size_t slot = 0; slot < maps_.size(); ++slot) {
        const Map& map = material.maps[all_slots[slot]];
        if (map.image) maps_[slot] = level(*paint.maps[slot], *map.image, uvs_of(map, main_uvs));
    }
}

glm::mat3x2 FacetLook::uvs_of(const Map& map, const glm::mat3x2& uvs) const {
    const glm::mat3x2& set = map.is_on_second_uvs ? facet_->second_uvs : uvs;
    return map.transform * glm::mat3(glm::vec3(set[0], 1), glm::vec3(set[1], 1), glm::vec3(set[2], 1));
}

[[gnu::flatten]] glm::vec4 FacetLook::texel_at(const Mix& mix, glm::vec3 weights) const {
    const Material& material = *paint_->material;
    glm::vec4 sum(0);
    for (int k = 0; k < 3; ++k) {
        if (mix.shares[k] == 0) continue;
        sum += mix.shares[k] * sample(*texture_, *colors_codec_, material.sampling,
                                      beams_[mix.beams[k]].uvs * weights,
                                      material.alpha_mode != AlphaMode::opaque);
    }
    return sum;
}

glm::vec4 FacetLook::color_at(const Mix& mix, glm::vec3 weights, glm::vec3 inside) const {
    const Material& material = *paint_->material;
    const ByteCodec& codec = *colors_codec_;
    glm::vec4 color =
        material.is_label ? paint_->plain.color : paint_->plain.color * (facet_->colors * inside);
    glm::vec4 texel(1);
    if (paint_->is_solid()) {
        const glm::vec3 point =
            paint_->projection->to_wrap_space(facet_->positions * weights) / paint_->radius;
        texel = codec.value(
            to_pixel({paint_->effect == Effect::marble ? look::marble(point) : look::wood(point), 1}));
    } else if (texture_ != nullptr) {
        texel = paint_->effect == Effect::bump ? glm::vec4(glm::vec3(look::bump_grey), 1)
                                               : texel_at(mix, weights);
    }
    const auto levels = [&](glm::vec4 light) { return to_color(codec.pixel(light)); };
    color = material.combine == Combine::modulate || texture_ == nullptr
                ? color * texel
                : codec.value(to_pixel(combined(material, levels(color), levels(texel))));
    if (material.alpha_mode == AlphaMode::mask) color.a = color.a >= material.alpha_cutoff ? 1 : 0;
    if (material.alpha_mode == AlphaMode::opaque) color.a = 1;
    return color;
}

/// The tilt by the slope of the picture's brightness.
glm::vec3 FacetLook::bump_at(const Mix& mix, glm::vec3 weights) const {
    const glm::mat2 steps = glm::inverse(edges_of(facet_->pixels));
    glm::vec2 slope(0);
    for (int axis = 0; axis < 2; ++axis) {
        const glm::vec3 half = 0.5F * glm::vec3(-steps[axis].x - steps[axis].y, steps[axis]);
        const auto height = [&](glm::vec3 at) {
            return look::brightness(to_color(colors_codec_->pixel(texel_at(mix, at))));
        };
        slope[axis] = (height(weights + half) - height(weights - half)) * paint_->radius /
                      glm::length(glm::dmat3(facet_->positions) *
                                  glm::dvec3(-2.0 * half.y - 2.0 * half.z, 2.0 * half.y, 2.0 * half.z));
    }
    return {-look::bump_height * slope.x, look::bump_height * slope.y, 0};
}

SurfacePoint FacetLook::at(glm::vec3 weights) const {
    const glm::vec3 kept = glm::max(weights, 0.0F);
    const glm::vec3 inside = kept == weights ? kept : kept / (kept.x + kept.y + kept.z);
    Mix mix;
    if (is_blended_) {
        const scalar::Vector normal = scalar::from_glm(normals_ * inside);
        mix = {scalar::to_glm(scalar::sides_along(normal)),
               scalar::to_glm(scalar::blend_weights(normal, paint_->projection->wrap.blend))};
    }
    SurfacePoint point = paint_->plain;
    point.color = color_at(mix, weights, inside);
    for (std::size_t number = 0; number < maps_.size(); ++number) {
        if (maps_[number] == nullptr) continue;
        const Slot slot = all_slots[number];
        const Map& map = paint_->material->maps[slot];
        glm::vec3 value(0);
        for (int k = 0; k < 3; ++k) {
            if (mix.shares[k] == 0) continue;
            const Beam& beam = beams_[mix.beams[k]];
            const glm::vec2 uv = (map.is_on_second_uvs ? facet_->second_uvs : beam.uvs) * weights;
            glm::vec3 one = sample(*maps_[number], slot == Slot::emissive ? *colors_codec_ : *data_codec_,
                                   map.sampling, map.transform * glm::vec3(uv, 1));
            if (slot == Slot::normal) one = {beam.turn * (2.0F * glm::vec2(one) - 1.0F), 2 * one.z - 1};
            value += mix.shares[k] * one;
        }
        if (slot == Slot::normal) point.normal = value;
        if (slot == Slot::roughness) point.roughness *= value.g;
        if (slot == Slot::metallic) point.metallic *= value.b;
        if (slot == Slot::occlusion) point.occlusion = glm::mix(1.0F, value.r, map.strength);
        if (slot == Slot::emissive) point.emissive *= value;
    }
    if (paint_->effect == Effect::bump) point.normal += bump_at(mix, weights);
    return point;
}

}  // namespace texwrap
