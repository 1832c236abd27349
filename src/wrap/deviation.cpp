#include "wrap/deviation.hpp"

#include <algorithm>
#include <array>
#include <limits>
#include <span>

namespace texwrap {
namespace {

using scalar::from_glm;

/// Steps along an edge in the search's first look.
constexpr int grid = 8;
constexpr float third = 1 / 3.0F;

/// Values of coarseness() under which a facet's error is close to a cubic, and to a quadratic.
constexpr float tame_size = 1 / 9.0F;
constexpr float fine_size = 1 / 1600.0F;

/// With the corners, these fix a quadratic, and the next a cubic.
constexpr std::array<glm::vec3, 3> middles{{{0.5F, 0.5F, 0}, {0, 0.5F, 0.5F}, {0.5F, 0, 0.5F}}};
constexpr std::array<glm::vec3, 7> thirds{{{third, third, third},
                                           {2 * third, third, 0},
                                           {third, 2 * third, 0},
                                           {0, 2 * third, third},
                                           {0, third, 2 * third},
                                           {third, 0, 2 * third},
                                           {2 * third, 0, third}}};

template <class Vector>
float squared(Vector vector) {
    return glm::dot(vector, vector);
}

/// The square of the longest side over the first corner's distance from the origin.
template <class Vector>
float apparent_size(Vector a, Vector b, Vector c) {
    return std::max(std::max(squared(b - a), squared(c - b)), squared(a - c)) / std::max(squared(a), 1e-37F);
}

}  // namespace

Deviation::Deviation(const Mesh& mesh, const Projection& projection, float pole_degrees)
    : formula_(projection),
      emitter_(emitter_of(projection.wrap)),
      follows_normals_(follows_normals(projection.wrap)),
      periods_(projection.wrap.texture_scale * glm::vec2(seams_of(projection.wrap))),
      pole_slope_(std::tan(glm::radians(pole_degrees))),
      cone_length_(std::numeric_limits<float>::max()) {
    for (int axis = 0; axis < 2; ++axis) {
        if (std::isnormal(periods_[axis])) per_period_[axis] = 1 / periods_[axis];
    }
    if (is_linear(0)) return;
    float reach = 0;
    for (const glm::vec3 position : mesh.positions) {
        reach = std::max(reach, squared(glm::vec2(point(position))));
    }
    reach = std::sqrt(reach);
    least_radius_ = 1e-4F * reach;
    // Otherwise the cone would swallow the wall of a long pipe.
    if (emitter_ != Emitter::point && projection.wrap.source == Source::position) cone_length_ = reach;
}

bool Deviation::is_linear(int side) const {
    if (emitter_ == Emitter::none) return true;
    if (formula_.settings.source != scalar::source_position) return false;
    return side != 0 || emitter_ == Emitter::plane;
}

bool Deviation::is_near_pole(glm::vec3 entity) const {
    if (emitter_ == Emitter::plane || (emitter_ == Emitter::disc && entity.z < 0)) return false;
    const float from_axis = squared(glm::vec2(entity));
    const float least = formula_.settings.source == scalar::source_position ? least_radius_ : 0;
    if (from_axis <= squared(std::max(least, pole_slope_ * std::min(std::abs(entity.z), cone_length_)))) {
        return true;
    }
    const float radius = formula_.settings.radius;
    return emitter_ == Emitter::ring && squared(glm::vec2(std::sqrt(from_axis) - radius, entity.z)) <=
                                            squared(0.1F * pole_slope_ * radius);
}

float Deviation::at(const Facet& facet, glm::vec3 weights) const {
    const scalar::Settings& settings = formula_.settings;
    glm::vec3 fed = facet.points * weights;
    if (settings.source != scalar::source_position) {
        const glm::vec3 normal = follows_normals_ ? facet.normals * weights : glm::vec3(1);
        // A vector with next to no length has no direction.
        if (squared(normal) < squared(pole_slope_)) return -1;
        if (settings.source != scalar::source_normal && squared(fed) <= squared(least_radius_)) return -1;
        fed = entity(fed, normal);
    }
    if (facet.side == 0 && is_near_pole(fed)) return -1;
    const auto side = static_cast<float>(facet.side);
    glm::vec2 miss =
        facet.uvs * weights - to_glm(uv_of(settings, raw_pair_of(settings, from_glm(fed), side), side));
    for (int axis = 0; axis < 2; ++axis) {
        const float turns = miss[axis] * per_period_[axis];
        if (facet.side == 0 && std::abs(turns) > 0.5F) miss[axis] -= std::round(turns) * periods_[axis];
    }
    return static_cast<float>(glm::length(glm::dvec2(miss * facet.texels)));
}

float Deviation::coarseness(const Facet& facet) const {
    glm::mat3 fed = facet.points;
    float size = 0;
    const auto include = [&size](auto a, auto b, auto c) { size = std::max(size, apparent_size(a, b, c)); };
    if (formula_.settings.source != scalar::source_position) {
        if (formula_.settings.source != scalar::source_normal) include(fed[0], fed[1], fed[2]);
        if (follows_normals_) include(facet.normals[0], facet.normals[1], facet.normals[2]);
        for (int k = 0; k < 3; ++k) fed[k] = entity(fed[k], facet.normals[k]);
    }
    if (emitter_ == Emitter::ring) {
        const auto from_core = [&](glm::vec3 p) {
            return glm::vec2(glm::length(glm::vec2(p)) - formula_.settings.radius, p.z);
        };
        include(from_core(fed[0]), from_core(fed[1]), from_core(fed[2]));
    }
    if (emitter_ != Emitter::axis) include(fed[0], fed[1], fed[2]);
    if (emitter_ == Emitter::plane) return size;
    include(glm::vec2(fed[0]), glm::vec2(fed[1]), glm::vec2(fed[2]));
    return is_near_pole(fed[0]) || is_near_pole(fed[1]) || is_near_pole(fed[2]) ? 1 : size;
}

[[gnu::flatten]] Deviation::Estimate Deviation::estimate(const Facet& facet, float negligible) const {
    const float size = coarseness(facet);
    Estimate result{.is_tame = size < tame_size};
    // An angle's second derivative is at most 1 over the distance squared, and b runs over half a turn.
    const glm::vec2 texels = to_glm(formula_.settings.texture_scale) * facet.texels;
    if (size < fine_size && formula_.settings.source == scalar::source_position &&
        squared(0.07F * size * texels) < squared(negligible)) {
        result.error = std::max(0.0F, at(facet, glm::vec3(third)));
        return result;
    }
    using Samples = std::span<const glm::vec3>;
    for (const glm::vec3 weights : size < fine_size ? Samples(middles) : Samples(thirds)) {
        result.error = std::max(result.error, at(facet, weights));
    }
    return result;
}

/// Walks uphill along the directions of the edges, in ever shorter steps.
float Deviation::climb(const Facet& facet, glm::vec3 weights, float error) const {
    float step = 0.5F / grid;
    for (int round = 0; round < 24 && step > 0.004F; ++round) {
        const glm::vec3 start = weights;
        for (int move = 0; move < 6; ++move) {
            const int from = move / 2;
            const float moved = std::min(step, start[from]);
            if (moved <= 0) continue;
            glm::vec3 next = start;
            next[from] -= moved;
            next[(from + 1 + move % 2) % 3] += moved;
            if (const float found = at(facet, next); found > error) {
                error = found;
                weights = next;
            }
        }
        if (weights == start) step /= 3;
    }
    return error;
}

float Deviation::search(const Facet& facet) const {
    const int steps = coarseness(facet) < tame_size ? grid / 2 : grid;
    glm::vec3 best(third);
    float error = at(facet, best);
    bool meets_pole = false;
    for (int i = 0; i <= steps; ++i) {
        for (int j = 0; i + j <= steps; ++j) {
            const glm::vec3 weights = glm::vec3(i, j, steps - i - j) / static_cast<float>(steps);
            const float found = at(facet, weights);
            meets_pole = meets_pole || found < 0;
            if (found > error) {
                error = found;
                best = weights;
            }
        }
    }
    if (error < 0) return 0;
    error = climb(facet, best, error);
    // A corner may stick out of what is left out by less than a step of the grid.
    for (int k = 0; meets_pole && k < 3; ++k) {
        const glm::vec3 corner(k == 0, k == 1, k == 2);
        if (const float found = at(facet, corner); found >= 0) {
            error = std::max(error, climb(facet, corner, found));
        }
    }
    return error;
}

}  // namespace texwrap
