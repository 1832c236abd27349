#include "wrap/repair.hpp"

#include <algorithm>
#include <optional>
#include <tuple>

#include <glm/common.hpp>
#include <glm/vector_relational.hpp>

#include "mesh/triangle.hpp"
#include "wrap/kernel.hpp"

namespace texwrap {
namespace {

using scalar::from_glm;

/// A point nearer to the axis than this share of its triangle's reach is a pole. Text files round that much.
constexpr float pole_share = 1e-4F;
/// The rounding of a float coordinate after a few operations, relative to its size.
constexpr float float_noise = 3e-7F;
/// An angle this near to a whole turn lies on the seam.
constexpr float seam_width = 1e-4F;
/// One triangle meets the axis and two seams in fewer steps; this only bounds degenerate ones.
constexpr int deepest_division = 8;

float largest(glm::vec3 values) {
    return std::max(std::max(values.x, values.y), values.z);
}

double cross(glm::dvec2 p, glm::dvec2 q) {
    return p.x * q.y - p.y * q.x;
}

/// A box in wrap space.
struct Box {
    glm::vec3 center;
    glm::vec3 half;
};

Box turned(const Bounds& bounds, const glm::mat3& basis, glm::vec3 origin) {
    const glm::vec3 half = bounds.max * 0.5F - bounds.min * 0.5F;
    return {basis * (bounds.center() - origin),
            glm::abs(basis[0]) * half.x + glm::abs(basis[1]) * half.y + glm::abs(basis[2]) * half.z};
}

/// More than the tolerance of any triangle within the bounds, which lie in `box`.
float tolerance_within(const Box& box, const Bounds& bounds) {
    return 4 * (pole_share * largest(glm::abs(box.center) + box.half) +
                float_noise * largest(glm::max(-bounds.min, bounds.max)));
}

bool may_span_sides(WrapType type, const Box& normals) {
    const glm::vec3 least = glm::abs(normals.center) - normals.half - 1e-5F;
    const glm::vec3 most = glm::abs(normals.center) + normals.half + 1e-5F;
    if (type == WrapType::sheet) return least.z <= 0;
    if (type == WrapType::box) {
        return least.x <= std::max(most.y, most.z) && least.y <= std::max(most.x, most.z) &&
               least.z <= std::max(most.x, most.y);
    }
    return least.z <= glm::length(glm::vec2(most)) && glm::length(glm::max(glm::vec2(least), 0.0F)) <= most.z;
}

/// Moves angles by a whole turn so that those not `ignored` lie as close together as they can.
bool gather_angles(std::array<float*, 3> angles, glm::bvec3 ignored) {
    float low = 1;
    float high = 0;
    for (int k = 0; k < 3; ++k) {
        if (ignored[k]) continue;
        low = std::min(low, *angles[k]);
        high = std::max(high, *angles[k]);
    }
    if (high - low <= 0.5F) return false;
    float middle = low;
    for (int k = 0; k < 3; ++k) {
        if (!ignored[k] && *angles[k] > low && *angles[k] < high) middle = *angles[k];
    }
    // The turn is opened at its widest gap between corners.
    if (low + 1 - high >= std::max(middle - low, high - middle)) return false;
    const float first_kept = middle - low > high - middle ? middle : high;
    for (float* const angle : angles) {
        // Corners that only rounding put at the end of the turn go back to its start.
        if (first_kept > 1 - seam_width) {
            if (*angle >= first_kept) *angle -= 1;
        } else if (*angle < first_kept) {
            *angle += 1;
        }
    }
    return true;
}

}  // namespace

Repairer::Repairer(const Mesh& mesh, const Projection& projection, glm::bvec2 cut_seam)
    : mesh_(mesh),
      projection_(projection),
      formula_(projection),
      has_sides_(has_sides(projection.wrap)),
      follows_normals_(follows_normals(projection.wrap)),
      mends_(projection.wrap.seams == Seams::repair ? seams_of(projection.wrap) : glm::bvec2(false)),
      cuts_(mends_ && cut_seam) {}

[[gnu::flatten]] bool Repairer::may_need_repair(const MeshIndex::Span& span) const {
    const glm::mat3& basis = projection_.basis;
    if (has_sides_ && may_span_sides(projection_.wrap.type, turned(span.normals, basis, glm::vec3(0)))) {
        return true;
    }
    if (!mends_.x) return false;
    if (follows_normals_) return true;
    const Box box = turned(span.points, basis, projection_.origin);
    const glm::vec3 half = box.half + tolerance_within(box, span.points);
    // Written so that a value that is not a number keeps the span.
    const bool clear_of_a = std::abs(box.center.x) > half.x || box.center.y < -half.y;
    return !clear_of_a || (mends_.y && !(std::abs(box.center.z) > half.z));
}

float Repairer::widest_tolerance() const {
    const Bounds bounds = follows_normals_ ? Bounds{glm::vec3(-1), glm::vec3(1)} : bounds_of(mesh_.positions);
    return tolerance_within(
        turned(bounds, projection_.basis, follows_normals_ ? glm::vec3(0) : projection_.origin), bounds);
}

Repairer::Corners Repairer::corners_of(Triangle vertices) const {
    Corners corners;
    for (int k = 0; k < 3; ++k) {
        const glm::vec3 position = mesh_.positions[vertices[k]];
        scalar::Vector point = formula_.point(from_glm(position));
        if (follows_normals_) {
            point =
                entity_of(formula_.settings, point, formula_.direction(from_glm(mesh_.normals[vertices[k]])));
        }
        corners[k] = {position, {k == 0, k == 1, k == 2}, to_glm(point)};
    }
    return corners;
}

int Repairer::side_of(glm::vec3 normal) const {
    return static_cast<int>(scalar::side_of(formula_.settings, formula_.direction(from_glm(normal))));
}

glm::vec2 Repairer::raw_pair(glm::vec3 point, int side) const {
    // Rays from the centroid keep their length until here, so that triangles stay flat while they are cut.
    const bool to_unit = projection_.wrap.source == Source::centroid;
    return to_glm(raw_pair_of(formula_.settings, to_unit ? unit(from_glm(point)) : from_glm(point),
                              static_cast<float>(side)));
}

glm::vec2 Repairer::seam_plane(glm::vec3 point, int seam) const {
    if (seam == 0) return {point.x, point.y};
    const float scale = projection_.wrap.source == Source::centroid ? glm::length(point) : 1;
    return {point.z, projection_.wrap.radius * scale - from_axis(from_glm(point))};
}

float Repairer::tolerance(float reach, glm::vec3 position) const {
    return pole_share * reach + float_noise * (follows_normals_ ? 1 : largest(glm::abs(position)));
}

bool Repairer::is_clear_of_seams(const Corners& corners) const {
    const glm::vec3 low = glm::min(glm::min(corners[0].point, corners[1].point), corners[2].point);
    const glm::vec3 high = glm::max(glm::max(corners[0].point, corners[1].point), corners[2].point);
    const glm::vec3 far = glm::max(-low, high);
    const glm::vec3 size =
        glm::abs(corners[0].position) + glm::abs(corners[1].position) + glm::abs(corners[2].position);
    const float margin = tolerance(2 * std::max(far.x, far.y), size);
    if (!(low.x > margin || high.x < -margin || high.y < -margin)) return false;
    return !mends_.y || low.z > 0 || high.z < 0;
}

namespace {

/// The ends of an edge in an order that both of its triangles agree on, so that both get the same bits.
template <class Corner>
std::pair<const Corner&, const Corner&> ends_of(const std::array<Corner, 3>& corners, int edge) {
    const Corner& p = corners[edge];
    const Corner& q = corners[(edge + 1) % 3];
    if (std::tie(p.position.x, p.position.y, p.position.z) <
        std::tie(q.position.x, q.position.y, q.position.z)) {
        return {p, q};
    }
    return {q, p};
}

template <class Corner>
Corner between(const Corner& p, const Corner& q, double share) {
    const auto blend = [share](glm::dvec3 from, glm::dvec3 to) {
        return glm::vec3(from + (to - from) * share);
    };
    return {blend(p.position, q.position), blend(p.weights, q.weights), blend(p.point, q.point)};
}

}  // namespace

/// Finds where the axis pierces an edge, or else the inside (edge -1). Whether an edge is split depends on
/// that edge alone, so its other triangle is split alike.
bool Repairer::split_at_axis(const Corners& corners, Corner& point, int& edge) const {
    glm::dvec3 opposite_area;
    bool has_pole = false;
    for (edge = 0; edge < 3; ++edge) {
        const auto [p, q] = ends_of(corners, edge);
        const glm::dvec2 from(p.point);
        const glm::dvec2 to(q.point);
        const double length = glm::distance(from, to);
        const double near =
            tolerance(static_cast<float>(length), glm::max(glm::abs(p.position), glm::abs(q.position)));
        opposite_area[(edge + 2) % 3] =
            cross(glm::dvec2(corners[edge].point), glm::dvec2(corners[(edge + 1) % 3].point));
        if (std::min(glm::length(from), glm::length(to)) <= near) {
            has_pole = true;
        } else if (glm::dot(from, to) < 0 && std::abs(cross(from, to)) <= near * length) {
            point = between(p, q, glm::dot(from, from - to) / (length * length));
            point.point.x = point.point.y = 0;
            return true;
        }
    }
    const bool inside = glm::all(glm::greaterThan(opposite_area, glm::dvec3(0))) ||
                        glm::all(glm::lessThan(opposite_area, glm::dvec3(0)));
    if (has_pole || !inside) return false;
    const glm::dvec3 shares = opposite_area / (opposite_area.x + opposite_area.y + opposite_area.z);
    point = between(between(corners[0], corners[1], shares.y / (shares.x + shares.y)), corners[2], shares.z);
    point.point.x = point.point.y = 0;
    edge = -1;
    return true;
}

/// Finds an edge that crosses a seam along which the mesh is to be cut.
bool Repairer::split_at_seam(const Corners& corners, Corner& point, int& edge) const {
    for (int seam = 0; seam < 2; ++seam) {
        for (edge = 0; cuts_[seam] && edge < 3; ++edge) {
            const auto [p, q] = ends_of(corners, edge);
            const glm::dvec2 from(seam_plane(p.point, seam));
            const glm::dvec2 to(seam_plane(q.point, seam));
            const double near = tolerance(static_cast<float>(glm::distance(from, to)),
                                          glm::max(glm::abs(p.position), glm::abs(q.position)));
            if (std::min(from.x, to.x) >= -near || std::max(from.x, to.x) <= near) continue;
            const double share = from.x / (from.x - to.x);
            if (glm::mix(from.y, to.y, share) <= near) continue;
            point = between(p, q, share);
            point.point[seam == 0 ? 0 : 2] = 0;
            return true;
        }
    }
    return false;
}

[[gnu::noinline, gnu::flatten]] void Repairer::divide(const Corners& corners, Piece piece, int depth,
                                                      std::vector<Piece>& pieces) const {
    Corner point{};
    int edge = 0;
    const bool may_split = !follows_normals_ && depth < deepest_division;
    // A cap has no pole, but its rim is cut where the wall is.
    if (may_split &&
        ((piece.side == 0 && split_at_axis(corners, point, edge)) || split_at_seam(corners, point, edge))) {
        for (int k = 0; k < 3; ++k) {
            if (k != edge) divide({corners[k], corners[(k + 1) % 3], point}, piece, depth + 1, pieces);
        }
    } else if (unwrap(corners, piece) || depth > 0) {
        pieces.push_back(piece);
    }
}

bool Repairer::unwrap(const Corners& corners, Piece& piece) const {
    glm::vec3 radius;
    for (int k = 0; k < 3; ++k) {
        piece.corners[k] = {corners[k].position, corners[k].weights, raw_pair(corners[k].point, piece.side)};
        radius[k] = from_axis(from_glm(corners[k].point));
    }
    if (piece.side != 0) return false;
    glm::bvec3 on_axis;
    for (int k = 0; k < 3; ++k) {
        on_axis[k] = radius[k] <= 1.01F * tolerance(largest(radius), corners[k].position);
    }
    auto& [first, second, third] = piece.corners;
    bool changed = gather_angles({&first.raw.x, &second.raw.x, &third.raw.x}, on_axis);
    if (mends_.y) changed |= gather_angles({&first.raw.y, &second.raw.y, &third.raw.y}, glm::bvec3(false));
    if (!glm::any(on_axis)) return changed;

    const glm::vec3 counted = glm::all(on_axis) ? glm::vec3(1, 0, 0) : glm::vec3(glm::not_(on_axis));
    const float midway =
        glm::dot(counted, {first.raw.x, second.raw.x, third.raw.x}) / (counted.x + counted.y + counted.z);
    for (int k = 0; k < 3; ++k) {
        if (on_axis[k]) piece.corners[k].raw.x = midway;
    }
    return true;
}

Piece Repairer::unrepaired(std::uint32_t triangle) const {
    const Triangle vertices = mesh_.triangles[triangle];
    const Corners corners = corners_of(vertices);
    Piece piece{triangle, side_of(face_normal(corner_values(mesh_.positions, vertices))), {}};
    for (int k = 0; k < 3; ++k) {
        piece.corners[k] = {corners[k].position, corners[k].weights, raw_pair(corners[k].point, piece.side)};
    }
    return piece;
}

[[gnu::flatten]] void Repairer::repair(std::uint32_t triangle, std::vector<Piece>& pieces) const {
    const Triangle vertices = mesh_.triangles[triangle];
    const int side = has_sides_ ? side_of(face_normal(corner_values(mesh_.positions, vertices))) : 0;
    if (mends_.x) {
        const Corners corners = corners_of(vertices);
        const std::size_t before = pieces.size();
        if (!is_clear_of_seams(corners)) divide(corners, {triangle, side, {}}, 0, pieces);
        if (pieces.size() > before) return;
    }
    // The kernel gave each vertex the side of its own normal.
    for (int k = 0; has_sides_ && k < 3; ++k) {
        if (side_of(mesh_.normals[vertices[k]]) != side) return pieces.push_back(unrepaired(triangle));
    }
}

}  // namespace texwrap
