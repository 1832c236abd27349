#include "layers/outline.hpp"

#include <numbers>

#include "layers/stack.hpp"
#include "wrap/wrap_types.hpp"

namespace texwrap {
namespace {

constexpr double tau = 2 * std::numbers::pi;

}  // namespace

Wrap label_wrap(const Wrap& wrap, Handedness handedness) {
    validate(wrap);
    if (!row_of(wrap).takes_label || wrap.source != Source::position) {
        throw Error("a label needs the type flat or cylinder, and the source position");
    }
    Wrap label = wrap;
    label.caps = false;
    label.seams = Seams::repair;
    const double repeats = wrap.texture_scale.x;
    if (emitter_of(wrap) == Emitter::plane || repeats == 0) return label;
    const double angle = tau * std::remainder((0.5 + wrap.texture_origin.x) / repeats - 0.5, 1);
    if (angle == 0) return label;
    const glm::dmat3 axes = wrap_axes(wrap, handedness);
    label.up = axes[0] * std::sin(angle) + axes[1] * std::cos(angle);
    label.texture_origin.x = static_cast<float>(0.5 * repeats - 0.5);
    return label;
}

Outline::Outline(const Projection& projection)
    : origin_(projection.origin),
      direction_(glm::transpose(projection.basis)[2]),
      is_round_(emitter_of(projection.wrap) == Emitter::axis) {
    const glm::dmat3 axes = glm::transpose(projection.basis);
    const glm::dvec2 scale(projection.wrap.texture_scale);
    const glm::dvec2 middle = (0.5 + glm::dvec2(projection.wrap.texture_origin)) / scale;
    const glm::dvec2 half = 0.5 / glm::abs(scale);
    height_ = 2 * half.y;
    const glm::dvec3 along = axes[is_round_ ? 2 : 1];
    walls_ = {{{along, half.y - middle.y},
               {-along, half.y + middle.y},
               {axes[0], half.x - middle.x},
               {-axes[0], half.x + middle.x}}};
    if (!is_round_) return;
    // The label's middle lies toward -y.
    const double angle = tau * std::min(half.x, 0.5);
    is_wide_ = half.x > 0.25;
    walls_[2] = {-axes[0] * std::cos(angle) - axes[1] * std::sin(angle), 0};
    walls_[3] = {axes[0] * std::cos(angle) - axes[1] * std::sin(angle), 0};
}

glm::vec3 Outline::toward_projector(glm::vec3 point) const {
    if (!is_round_) return -direction_;
    const glm::vec3 offset = point - glm::vec3(origin_);
    return unit_or(offset - direction_ * glm::dot(offset, direction_), glm::vec3(0));
}

float Outline::facing(const glm::mat3& corners) const {
    return glm::dot(unit_or(face_normal(corners), glm::vec3(0)),
                    toward_projector(corners * glm::vec3(1 / 3.0F)));
}

glm::dvec4 Outline::depths(glm::dvec3 point) const {
    const glm::dvec4 offset(point - origin_, 1);
    return {glm::dot(walls_[0], offset), glm::dot(walls_[1], offset), glm::dot(walls_[2], offset),
            glm::dot(walls_[3], offset)};
}

bool Outline::is_outside(glm::dvec4 depths) const {
    return std::min({depths.x, depths.y,
                     is_wide_ ? std::max(depths.z, depths.w) : std::min(depths.z, depths.w)}) < 0;
}

bool Outline::may_meet(const glm::mat3& corners) const {
    return !is_outside(glm::max(glm::max(depths(corners[0]), depths(corners[1])), depths(corners[2])));
}

bool Outline::may_meet(const Bounds& box) const {
    const glm::dvec3 half = (glm::dvec3(box.max) - glm::dvec3(box.min)) / 2.0;
    glm::dvec4 deepest = depths(glm::dvec3(box.min) + half);
    for (int wall = 0; wall < 4; ++wall) {
        deepest[wall] += (1 + 1e-6) * glm::dot(glm::abs(glm::dvec3(walls_[wall])), half);
    }
    return !is_outside(deepest);
}

void Outline::mark_crossing(Cutter& cutter, std::uint32_t triangle, const EdgeKey& edge, int wall) const {
    const glm::dvec3 from(edge.from);
    const glm::dvec3 to(edge.to);
    const double start = depths(from)[wall];
    const double end = depths(to)[wall];
    if ((start < 0) == (end < 0)) return;
    // An end this near to the wall is on it, which spares the mesh slivers that rounding could turn over.
    const double near =
        1e-5 * std::min(glm::distance(from, to), height_) +
        2e-7 * glm::dot(glm::abs(glm::dvec3(walls_[wall])), glm::max(glm::abs(from), glm::abs(to)));
    if (std::min(std::abs(start), std::abs(end)) <= near) return;
    cutter.mark(triangle, edge, from + (to - from) * (start / (start - end)));
}

TriangleList Outline::cut(Cutter& cutter, const Adjacency& adjacency, TriangleList triangles) const {
    const PatchedMesh patched = cutter.patched();
    const auto corners_of = [&](std::uint32_t t) { return patched.positions(patched.corners(t)); };
    const auto middle_depths = [&](std::uint32_t t) {
        return depths(glm::dmat3(corners_of(t)) * glm::dvec3(1 / 3.0));
    };
    for (int wall = 0; wall < 4; ++wall) {
        for (const std::uint32_t t : triangles) {
            const glm::mat3 corners = corners_of(t);
            const glm::bvec3 outside(depths(corners[0])[wall] < 0, depths(corners[1])[wall] < 0,
                                     depths(corners[2])[wall] < 0);
            for (int k = 0; k < 3; ++k) {
                if (outside[k] != outside[(k + 1) % 3]) {
                    mark_crossing(cutter, t, {corners[k], corners[(k + 1) % 3]}, wall);
                }
            }
        }
        cutter.split(&adjacency, triangles);
        if (wall < 2 || (wall == 2 && !is_wide_)) {
            std::erase_if(triangles, [&](std::uint32_t t) { return middle_depths(t)[wall] < 0; });
        }
    }
    std::erase_if(triangles, [&](std::uint32_t t) { return is_outside(middle_depths(t)); });
    return triangles;
}

}  // namespace texwrap
