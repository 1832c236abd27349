#include "wrap/repair.hpp"

#include <algorithm>

#include "wrap/wrap_types.hpp"

namespace texwrap {
namespace {

using scalar::from_glm;

/// A point nearer to the axis than this share of its triangle's reach is a pole. Text files round that much.
constexpr float pole_share = 1e-4F;
/// The rounding of a float coordinate after a few operations, relative to its size.
constexpr float float_noise = 3e-7F;
/// An angle this near to a whole turn lies on the seam.
constexpr float seam_width = 1e-4F;
/// The cutter's planes are those of wrap space where x, y or z is zero.
enum Plane : Cutter::Planes { zero_x = 1, zero_y = 2, zero_z = 4 };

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

/// Of a sheet, a capped cylinder or a box, by their number of sides.
bool may_span_sides(int sides, const Box& normals) {
    const glm::vec3 least = glm::abs(normals.center) - normals.half - 1e-5F;
    const glm::vec3 most = glm::abs(normals.center) + normals.half + 1e-5F;
    if (sides == 2) return least.z <= 0;
    if (sides == 6) {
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

Repairer::Repairer(const Cutter& cutter, const Projection& projection, glm::bvec2 cut_seam)
    : cutter_(cutter),
      patched_(cutter.patched()),
      projection_(projection),
      formula_(projection),
      sides_(is_blended(projection.wrap) ? 1 : side_count(projection.wrap)),
      projects_(projects(projection.wrap)),
      follows_normals_(follows_normals(projection.wrap)),
      mends_(projection.wrap.seams == Seams::repair ? seams_of(projection.wrap) : glm::bvec2(false)),
      cuts_(mends_ && cut_seam) {}

[[gnu::flatten]] bool Repairer::may_need_repair(const MeshIndex::Span& span) const {
    const glm::mat3& basis = projection_.basis;
    if (sides_ > 1 && may_span_sides(sides_, turned(span.normals, basis, glm::vec3(0)))) {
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
    const Bounds bounds =
        follows_normals_ ? Bounds{glm::vec3(-1), glm::vec3(1)} : bounds_of(patched_.mesh.positions);
    return tolerance_within(
        turned(bounds, projection_.basis, follows_normals_ ? glm::vec3(0) : projection_.origin), bounds);
}

Repairer::Corners Repairer::corners_of(Triangle vertices) const {
    Corners corners;
    for (int k = 0; k < 3; ++k) {
        const glm::vec3 position = patched_.position(vertices[k]);
        scalar::Vector point = formula_.point(from_glm(position));
        if (follows_normals_) {
            point = entity_of(formula_.settings, point,
                              formula_.direction(from_glm(patched_.normal(vertices[k]))));
        }
        const Cutter::Planes planes = cutter_.planes(vertices[k]);
        corners[k] = {position,
                      {(planes & zero_x) != 0 ? 0 : point.x, (planes & zero_y) != 0 ? 0 : point.y,
                       (planes & zero_z) != 0 ? 0 : point.z}};
    }
    return corners;
}

int Repairer::side_of(glm::vec3 normal) const {
    return static_cast<int>(scalar::side_of(formula_.settings, formula_.direction(from_glm(normal))));
}

int Repairer::side_of(std::uint32_t triangle) const {
    return sides_ > 1 ? side_of(face_normal(patched_.source_positions(triangle))) : 0;
}

glm::vec2 Repairer::raw_pair(glm::vec3 point, int side) const {
    // Rays from the centroid keep their length until here, so that triangles stay flat while they are cut.
    const bool to_unit = projection_.wrap.source == Source::centroid;
    return to_glm(raw_pair_of(formula_.settings, to_unit ? unit(from_glm(point)) : from_glm(point),
                              static_cast<float>(side)));
}

glm::vec2 Repairer::seam_plane(glm::vec3 point, Obstacle seam) const {
    if (seam == seam_of_a) return {point.x, point.y};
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

/// Where an edge is to be split. That depends on the edge alone, so all its triangles agree to the bit.
std::optional<glm::vec3> Repairer::crossing(const Corners& corners, int edge, Obstacle obstacle) const {
    Corner p = corners[edge];
    Corner q = corners[(edge + 1) % 3];
    if (EdgeKey(p.position, q.position).from != p.position) std::swap(p, q);
    const glm::dvec2 from = obstacle == axis ? glm::vec2(p.point) : seam_plane(p.point, obstacle);
    const glm::dvec2 to = obstacle == axis ? glm::vec2(q.point) : seam_plane(q.point, obstacle);
    if (obstacle == axis ? glm::dot(from, to) >= 0 : !cuts_[obstacle] || from.x * to.x >= 0) return {};
    const double length = glm::distance(from, to);
    const double near =
        tolerance(static_cast<float>(length), glm::max(glm::abs(p.position), glm::abs(q.position)));
    const double share =
        obstacle == axis ? glm::dot(from, from - to) / (length * length) : from.x / (from.x - to.x);
    const bool crosses = obstacle == axis ? std::min(glm::length(from), glm::length(to)) > near &&
                                                std::abs(cross(from, to)) <= near * length
                                          : std::min(std::abs(from.x), std::abs(to.x)) > near &&
                                                glm::mix(from.y, to.y, share) > near;
    if (!crosses) return {};
    return glm::dvec3(p.position) + (glm::dvec3(q.position) - glm::dvec3(p.position)) * share;
}

/// The corners' shares in the point where the axis pierces the triangle, unless that is on its border.
std::optional<glm::dvec3> Repairer::axis_inside(const Corners& corners) const {
    glm::dvec3 opposite_area;
    for (int k = 0; k < 3; ++k) {
        opposite_area[(k + 2) % 3] =
            cross(glm::dvec2(corners[k].point), glm::dvec2(corners[(k + 1) % 3].point));
    }
    if (!glm::all(glm::greaterThan(opposite_area * glm::sign(opposite_area.x), glm::dvec3(0)))) return {};
    for (int k = 0; k < 3; ++k) {
        const Corner& p = corners[k];
        const Corner& q = corners[(k + 1) % 3];
        const glm::dvec2 from(p.point);
        const glm::dvec2 to(q.point);
        const double near = tolerance(static_cast<float>(glm::distance(from, to)),
                                      glm::max(glm::abs(p.position), glm::abs(q.position)));
        if (std::min(glm::length(from), glm::length(to)) <= near || crossing(corners, k, axis)) return {};
    }
    return opposite_area / (opposite_area.x + opposite_area.y + opposite_area.z);
}

bool Repairer::is_crossed(const Corners& corners) const {
    if (follows_normals_) return false;
    for (int edge = 0; edge < 3; ++edge) {
        if (crossing(corners, edge, axis) || crossing(corners, edge, seam_of_a) ||
            crossing(corners, edge, seam_of_b)) {
            return true;
        }
    }
    return axis_inside(corners).has_value();
}

bool Repairer::is_crossed(std::uint32_t triangle) const {
    if (!mends_.x) return false;
    const Corners corners = corners_of(patched_.corners(triangle));
    return !is_clear_of_seams(corners) && is_crossed(corners);
}

void Repairer::cut(Cutter& cutter, TriangleList crossed, const std::vector<bool>& chosen) const {
    // No cut makes an edge that crosses what was cut before, so each is needed once.
    for (const Obstacle obstacle : {axis, seam_of_a, seam_of_b}) {
        for (const std::uint32_t t : TriangleList(crossed)) {
            // A cap has no pole, but its rim is cut where the wall is.
            if (!chosen[patched_.group(t)] || (obstacle == axis && side_of(t) != 0)) continue;
            const Corners corners = corners_of(patched_.corners(t));
            const Cutter::Planes planes = std::array<int, 3>{zero_x, zero_z, zero_x | zero_y}[obstacle];
            for (int edge = 0; edge < 3; ++edge) {
                if (const std::optional<glm::vec3> point = crossing(corners, edge, obstacle)) {
                    cutter.mark(t, {corners[edge].position, corners[(edge + 1) % 3].position}, *point,
                                planes);
                }
            }
            if (const std::optional<glm::dvec3> shares =
                    obstacle == axis ? axis_inside(corners) : std::nullopt) {
                std::size_t piece = patched_.triangle_count();
                cutter.pierce(t, *shares, planes);
                for (; piece < patched_.triangle_count(); ++piece) crossed.push_back(piece);
            }
        }
        std::erase_if(crossed, [&](std::uint32_t t) { return cutter.is_replaced(t); });
        cutter.split(nullptr, crossed);
    }
}

bool Repairer::unwrap(const Corners& corners, UnwrappedTriangle& result) const {
    glm::vec3 radius;
    for (int k = 0; k < 3; ++k) {
        result.raw[k] = raw_pair(corners[k].point, result.side);
        radius[k] = from_axis(from_glm(corners[k].point));
    }
    if (result.side != 0 || !mends_.x) return false;

    glm::bvec3 on_axis;
    for (int k = 0; k < 3; ++k) {
        on_axis[k] = radius[k] <= 1.01F * tolerance(largest(radius), corners[k].position);
    }
    auto& [first, second, third] = result.raw;
    bool changed = gather_angles({&first.x, &second.x, &third.x}, on_axis);
    if (mends_.y) changed |= gather_angles({&first.y, &second.y, &third.y}, glm::bvec3(false));
    if (!glm::any(on_axis)) return changed;

    const glm::vec3 counted = glm::all(on_axis) ? glm::vec3(1, 0, 0) : glm::vec3(glm::not_(on_axis));
    const float midway =
        glm::dot(counted, {first.x, second.x, third.x}) / (counted.x + counted.y + counted.z);
    for (int k = 0; k < 3; ++k) {
        if (on_axis[k]) result.raw[k].x = midway;
    }
    return true;
}

[[gnu::noinline, gnu::flatten]] UnwrappedTriangle Repairer::unwrapped(std::uint32_t triangle) const {
    const Triangle vertices = patched_.corners(triangle);
    UnwrappedTriangle result{triangle, side_of(triangle), {}};
    if (projects_) {
        unwrap(corners_of(vertices), result);
        return result;
    }
    for (int k = 0; k < 3; ++k) {
        const AddedVertex* const added = patched_.added_vertex(vertices[k]);
        result.raw[k] = added != nullptr ? corner_values(patched_.mesh.uvs, added->corners) * added->weights
                                         : patched_.mesh.uvs[vertices[k]];
    }
    return result;
}

[[gnu::flatten]] void Repairer::inspect(std::uint32_t triangle, Repairs& repairs) const {
    const Triangle vertices = patched_.corners(triangle);
    const int side = side_of(triangle);
    if (mends_.x) {
        if (const Corners corners = corners_of(vertices); !is_clear_of_seams(corners)) {
            UnwrappedTriangle result{triangle, side, {}};
            if (is_crossed(corners)) repairs.crossed.push_back(triangle);
            if (unwrap(corners, result)) return repairs.unwrapped.push_back(result);
        }
    }
    // The kernel gave each vertex the side of its own normal.
    for (int k = 0; sides_ > 1 && k < 3; ++k) {
        if (side_of(patched_.normal(vertices[k])) != side) {
            return repairs.unwrapped.push_back(unwrapped(triangle));
        }
    }
}

}  // namespace texwrap
