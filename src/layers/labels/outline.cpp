#include "layers/labels/outline.hpp"

#include <numbers>

#include "wrap/label.hpp"
#include "wrap/scalar_math.hpp"
#include "wrap/wrap_types.hpp"

namespace texwrap {
namespace {

constexpr double tau = 2 * std::numbers::pi;

}  // namespace

Outline::Outline(const Projection& projection)
    : projection_(projection),
      origin_(projection.origin),
      direction_(glm::transpose(projection.basis)[2]),
      is_round_(emitter_of(projection.wrap) == Emitter::axis) {
    const glm::dmat3 axes = glm::transpose(projection.basis);
    const glm::dvec2 middle = raw_pair_at(projection, {0.5, 0.5});
    const glm::dvec2 half = glm::max(glm::abs(raw_pair_at(projection, {0, 0}) - middle),
                                     glm::abs(raw_pair_at(projection, {1, 0}) - middle));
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

double Outline::height_of(glm::dvec3 point) const {
    return glm::dot(point - origin_, glm::dvec3(toward_projector(point)));
}

FlatTriangle Outline::uvs_of(const glm::mat3& corners) const {
    const scalar::Formula formula(projection_);
    const auto pair_at = [&](glm::vec3 point) {
        return to_glm(raw_pair_of(formula.settings, formula.point(scalar::from_glm(point)), 0));
    };
    const float middle = is_round_ ? pair_at(corners * glm::vec3(1 / 3.0F)).x : 0;
    FlatTriangle uvs;
    for (int k = 0; k < 3; ++k) {
        glm::dvec2 pair = pair_at(corners[k]);
        if (is_round_) pair.x += std::abs(pair.x - middle) <= 0.5 ? 0 : pair.x < middle ? 1 : -1;
        pair =
            pair * glm::dvec2(projection_.wrap.texture_scale) - glm::dvec2(projection_.wrap.texture_origin);
        uvs[k] = glm::dmat3x2(projection_.turn) * glm::dvec3(pair, 1);
    }
    return uvs;
}

void Outline::cut(Cutter& cutter, const Adjacency& adjacency, Pieces& pieces) const {
    const PatchedMesh patched = cutter.patched();
    const auto corners_of = [&](std::uint32_t t) { return patched.positions(patched.corners(t)); };
    // Most lie wholly within, and are not looked at again.
    std::vector<bool> is_crossed(pieces.tags.empty() ? 0 : std::ranges::max(pieces.tags) + 1);
    for (std::size_t i = 0; i < pieces.size(); ++i) {
        const glm::mat3 corners = corners_of(pieces.triangles[i]);
        const glm::dvec4 least =
            glm::min(glm::min(depths(corners[0]), depths(corners[1])), depths(corners[2]));
        if (std::min({least.x, least.y, least.z, least.w}) < 0) is_crossed[pieces.tags[i]] = true;
    }
    const auto middle_depths = [&](std::size_t i) {
        return is_crossed[pieces.tags[i]]
                   ? depths(glm::dmat3(corners_of(pieces.triangles[i])) * glm::dvec3(1 / 3.0))
                   : glm::dvec4(1);
    };
    for (int wall = 0; wall < 4; ++wall) {
        for (std::size_t i = 0; i < pieces.size(); ++i) {
            if (!is_crossed[pieces.tags[i]]) continue;
            const glm::dmat3 corners = corners_of(pieces.triangles[i]);
            mark_crossings(cutter, pieces.triangles[i], corners,
                           {depths(corners[0])[wall], depths(corners[1])[wall], depths(corners[2])[wall]}, 1,
                           height_);
        }
        cutter.split(&adjacency, pieces.triangles, &pieces.tags);
        if (wall < 2 || (wall == 2 && !is_wide_))
            pieces.keep([&](std::size_t i) { return middle_depths(i)[wall] >= 0; });
    }
    pieces.keep([&](std::size_t i) { return !is_outside(middle_depths(i)); });
    if (projection_.turn == UvTransform(1)) return;
    cut_along_picture(cutter, adjacency, pieces,
                      [&](std::uint32_t, std::uint32_t t) { return uvs_of(corners_of(t)); });
    pieces.keep(
        [&](std::size_t i) { return Rectangle().holds(middle_of(uvs_of(corners_of(pieces.triangles[i])))); });
}

}  // namespace texwrap
