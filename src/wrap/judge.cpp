#include "wrap/judge.hpp"

#include <algorithm>
#include <numbers>

#include <glm/gtc/matrix_access.hpp>

namespace texwrap {
namespace {

constexpr float pole_degrees = 2;
/// A triangle whose picture is pulled this many times further one way than the projector's shape would pull
/// it is streaked.
constexpr double streak_stretch = 1000;
constexpr double most_stretch = 1e6;
/// In turns.
constexpr float beside_seam = 2e-4F;

/// How a linear map distorts: its larger singular value over its smaller.
double stretch_of(const glm::dmat2& map) {
    const double area = std::abs(glm::determinant(map));
    const double mean = (glm::dot(map[0], map[0]) + glm::dot(map[1], map[1])) / 2;
    if (2 * mean >= most_stretch * area) return most_stretch;
    const double ratio = mean / area;
    return ratio + std::sqrt(std::max(0.0, ratio * ratio - 1));
}

glm::dmat2 with_rows_scaled(const glm::dmat2& map, glm::dvec2 factors) {
    return {map[0] * factors, map[1] * factors};
}

/// True if whole turns could bring the angles closer together. Those round a pole cannot be.
bool goes_the_long_way(glm::vec3 angles) {
    const auto [low, high] = std::minmax({angles.x, angles.y, angles.z});
    if (high - low <= 0.5F + beside_seam) return false;
    const float middle = angles.x + angles.y + angles.z - low - high;
    return 1 - std::max(middle - low, high - middle) < high - low - beside_seam;
}

glm::vec3 radii_of(const glm::mat3& entities) {
    return {glm::length(glm::vec2(entities[0])), glm::length(glm::vec2(entities[1])),
            glm::length(glm::vec2(entities[2]))};
}

}  // namespace

TriangleJudge::TriangleJudge(const Mesh& mesh, const Projection& projection)
    : projection_(projection),
      deviation_(mesh, projection, pole_degrees),
      seams_(seams_of(projection.wrap)),
      emitter_(emitter_of(projection.wrap)),
      sides_(side_count(projection.wrap)),
      follows_normals_(follows_normals(projection.wrap)),
      is_laid_(is_laid(projection.wrap)),
      is_blended_(is_blended(projection.wrap)),
      is_turned_(projection.turn != UvTransform(1)),
      turn_back_(glm::inverse(glm::mat3(projection.turn))),
      right_reading_(mesh.handedness == Handedness::left ? 1 : -1) {}

Facet TriangleJudge::facet_of(const WrappedTriangle& triangle, glm::vec2 texels) const {
    Facet facet{.normals = triangle.normals, .uvs = triangle.uvs, .texels = texels};
    for (int k = 0; k < 3; ++k) {
        if (is_turned_) facet.uvs[k] = turn_back_ * glm::vec3(facet.uvs[k], 1);
        facet.points[k] = deviation_.point(triangle.positions[k]);
        if (follows_normals_) facet.normals[k] = deviation_.direction(triangle.normals[k]);
    }
    if (sides_ > 1) facet.side = projection_.side(face_normal(triangle.source));
    for (int k = 0; k < 3 && is_blended_; ++k)
        facet.uvs[k] = projection_.to_uv(projection_.raw_pair(facet.points[k], facet.side), facet.side);
    return facet;
}

glm::mat3x2 TriangleJudge::unscaled_steps(const Facet& facet, const glm::mat3& entities,
                                          glm::vec2 scale) const {
    const glm::mat3x2& uvs = facet.uvs;
    glm::mat3x2 steps(glm::vec2(0), uvs[1] - uvs[0], uvs[2] - uvs[0]);
    const glm::bvec2 lacks_digits =
        glm::lessThan(glm::max(glm::abs(steps[1]), glm::abs(steps[2])), 1e-4F * glm::abs(uvs[0]));
    for (int axis = 0; axis < 2; ++axis) {
        for (int k = 1; k < 3; ++k) steps[k][axis] = scale[axis] == 0 ? 0 : steps[k][axis] / scale[axis];
    }
    if (!glm::any(lacks_digits) || !has_formula(projection_.wrap)) return steps;

    // A tiny scale beside a large offset has rounded the steps away, so they are projected again.
    Projection unscaled = projection_;
    unscaled.wrap.texture_origin = glm::vec2(0);
    unscaled.wrap.texture_scale = glm::vec2(1);
    glm::mat3x2 pairs;
    for (int k = 0; k < 3; ++k) {
        pairs[k] = unscaled.to_uv(unscaled.raw_pair(entities[k], facet.side), facet.side);
    }
    const glm::bvec2 mended =
        seams_ && glm::bvec2(facet.side == 0 && projection_.wrap.seams == Seams::repair);
    const auto step = [&](int from, int to, int axis) {
        const float difference = pairs[to][axis] - pairs[from][axis];
        return mended[axis] ? std::remainder(difference, 1.0F) : difference;
    };
    const glm::vec3 radii = radii_of(entities);
    for (int k = 0; k < 3 && mended.x; ++k) {
        const int next = (k + 1) % 3;
        if (radii[k] < 1e-3F * radii[next]) pairs[k].x = pairs[next].x + step(next, (k + 2) % 3, 0) / 2;
    }
    for (int axis = 0; axis < 2; ++axis) {
        for (int k = 1; k < 3 && lacks_digits[axis] && scale[axis] != 0; ++k) {
            steps[k][axis] = step(0, k, axis);
        }
    }
    return steps;
}

glm::vec2 TriangleJudge::metric(const glm::mat3& entities, int side) const {
    if (!seams_.x || side != 0) return glm::vec2(1);
    const glm::vec3 mean(1 / 3.0F);
    const glm::vec3 radii = radii_of(entities);
    const float radius = glm::dot(radii, mean);
    if (emitter_ == Emitter::axis) return {2 * std::numbers::pi_v<float> * radius, 1};
    const float height = (entities * mean).z;
    if (!seams_.y) return {2 * radius, glm::length(glm::vec2(radius, height))};
    const glm::vec3 heights(entities[0].z, entities[1].z, entities[2].z);
    const glm::vec3 outward = radii - projection_.wrap.radius;
    return {radius, glm::dot(glm::sqrt(outward * outward + heights * heights), mean)};
}

[[gnu::flatten]] Judgement TriangleJudge::inspect(const WrappedTriangle& triangle, glm::vec2 texels,
                                                  bool measures_error) const {
    const glm::dmat3 positions(triangle.positions);
    const glm::dvec3 first = positions[1] - positions[0];
    const glm::dvec3 second = positions[2] - positions[0];
    const double doubled_area = glm::length(glm::cross(first, second));
    const double longest = std::max(glm::dot(first, first), glm::dot(second, second));
    // No float can tell which way a thinner triangle faces.
    if (doubled_area <= 1e-6 * longest) return {};
    // Nor which way a sticker reads on one that is only a few roundings wide.
    if (is_laid_ && doubled_area <= 1e-6 * std::sqrt(longest * glm::dot(positions[0], positions[0])))
        return {};

    const Wrap& wrap = projection_.wrap;
    const Facet facet = facet_of(triangle, texels);
    glm::mat3 entities;
    for (int k = 0; k < 3; ++k) entities[k] = deviation_.entity(facet.points[k], facet.normals[k]);
    const bool is_cap = wrap.caps && facet.side != 0;
    const glm::vec2 scale =
        is_cap ? glm::vec2(std::max(std::abs(wrap.texture_scale.x), 1.0F)) : wrap.texture_scale;
    const glm::mat3x2 steps = unscaled_steps(facet, entities, scale);

    Judgement result{.finding = {.judged = true}, .area = static_cast<float>(doubled_area / 2)};
    TriangleFinding& finding = result.finding;
    for (int axis = 0; axis < 2; ++axis) {
        if (!seams_[axis] || is_cap || scale[axis] == 0) continue;
        const bool is_smeared = goes_the_long_way(glm::row(steps, axis));
        const glm::vec3 turns = (glm::row(facet.uvs, axis) + wrap.texture_origin[axis]) / scale[axis];
        const auto [low, high] = std::minmax({turns.x, turns.y, turns.z});
        finding.smeared = finding.smeared || is_smeared;
        result.at_seam[axis] = is_smeared || low < beside_seam || high > 1 - beside_seam;
    }

    // From a plane that lies in the triangle, seen from the side of its normal, to the unscaled coordinates.
    const double base = glm::length(first);
    const glm::dvec2 along = glm::dvec2(steps[1]) / base;
    const glm::dmat2 map(along,
                         (glm::dvec2(steps[2]) * base - along * glm::dot(first, second)) / doubled_area);
    const glm::dmat2 to_texels = with_rows_scaled(map, glm::dvec2(scale) * glm::dvec2(texels));
    const double texel_area = glm::determinant(to_texels);
    finding.streaked = stretch_of(with_rows_scaled(map, metric(entities, facet.side))) > streak_stretch;
    finding.mirrored = !finding.streaked && !finding.smeared &&
                       texel_area * (triangle.is_seen_from_back ? -right_reading_ : right_reading_) < 0;
    finding.stretch = static_cast<float>(stretch_of(to_texels));
    finding.density = static_cast<float>(std::min(std::sqrt(std::abs(texel_area)), 1e38));
    if (!measures_error || deviation_.is_linear(facet.side)) return result;
    const Deviation::Estimate estimate = deviation_.estimate(facet, negligible_error);
    result.is_estimate = estimate.is_tame;
    finding.error = estimate.is_tame ? estimate.error : std::max(estimate.error, deviation_.search(facet));
    return result;
}

float TriangleJudge::exact_error(const WrappedTriangle& triangle, glm::vec2 texels) const {
    return deviation_.search(facet_of(triangle, texels));
}

}  // namespace texwrap
