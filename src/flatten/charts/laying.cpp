// One piece as a chart: projected along its mean normal or, where that stretches it, relaxed.

#include <map>
#include <numbers>
#include <tuple>
#include <utility>

#include "flatten/charts/pieces.hpp"
#include "flatten/patch.hpp"
#include "image/raster.hpp"

namespace texwrap {
namespace {

constexpr double usual_stretch = 1.22;
constexpr double most_stretch = 3;
/// A piece with more triangles is quicker to split than to relax.
constexpr std::size_t most_relaxed = 1500;

/// Adds up a chart's triangles, to tell whether it is true enough to the surface.
class StretchGauge {
public:
    explicit StretchGauge(double texel) : negligible_(1e-3 * texel * texel) {}

    /// `stretch` is negative for a triangle that is folded over.
    void add(double area, double stretch) {
        whole_ += area;
        if (stretch > 0 && stretch <= usual_stretch) return;
        stretched_ += area;
        is_spoilt_ = is_spoilt_ || (area > negligible_ && !(stretch > 0 && stretch <= most_stretch));
    }
    bool passes() const { return !is_spoilt_ && stretched_ <= 0.045 * whole_; }

private:
    double negligible_;
    double whole_ = 0;
    double stretched_ = 0;
    bool is_spoilt_ = false;
};

/// Takes points of the mesh to a plane, in chart units.
struct Plane {
    glm::dvec2 operator()(glm::dvec3 point) const { return (point - origin) * axes; }

    glm::dvec3 origin;
    glm::dmat2x3 axes;
};

/// Corners are as JoinedSurface winds them. Empty if the piece does not lie flat.
std::vector<glm::mat3x2> relaxed(const JoinedSurface& surface, const Piece& piece, const Plane& plane,
                                 double texel) {
    std::map<std::uint32_t, std::uint32_t> numbers;
    std::vector<glm::dvec3> positions;
    std::vector<glm::dvec2> points;
    std::vector<Triangle> triangles;
    for (const std::uint32_t t : piece.triangles) {
        Triangle& corners = triangles.emplace_back(surface.places(t));
        for (int k = 0; k < 3; ++k) {
            const auto [entry, is_new] = numbers.try_emplace(corners[k], positions.size());
            if (is_new) {
                const glm::dvec3 position = surface.mesh().positions[corners[k]];
                positions.push_back((position - plane.origin) * piece.wish.density);
                points.push_back(plane(position));
            }
            corners[k] = entry->second;
        }
        if (corners.x == corners.y || corners.y == corners.z || corners.z == corners.x) return {};
    }
    const std::vector<FlatPatch> patches = flatten_patches(positions, triangles, points, {});
    if (patches.size() != 1) return {};
    for (std::size_t at = 0; at < patches[0].vertices.size(); ++at)
        points[patches[0].vertices[at]] = patches[0].points[at];
    StretchGauge gauge(texel);
    std::vector<glm::mat3x2> laid;
    for (const Triangle at : triangles) {
        const FlatTriangle shape = true_shape({positions[at.x], positions[at.y], positions[at.z]});
        const glm::dvec2 scales = scales_of(shape, laid.emplace_back(corners_at(points, at)));
        gauge.add(area_of(shape), std::max(scales.x, 1.0) / std::min(scales.y, std::max(scales.x, 1.0)));
    }
    if (!gauge.passes()) return {};
    return laid;
}

Rectangle box_of(std::span<const glm::dvec2> points, glm::dvec2 turn) {
    Rectangle box{glm::dvec2(infinity), glm::dvec2(-infinity)};
    for (const glm::dvec2 point : points)
        box = {glm::min(box.min, turned(point, turn)), glm::max(box.max, turned(point, turn))};
    return box;
}

/// Turns the chart so that its box is small, and moves that to the origin. Returns the box's size.
glm::dvec2 square_up(Chart& chart) {
    std::vector<glm::dvec2> points;
    glm::dvec2 longest(0);
    for (const std::uint32_t number : chart.rim) {
        const glm::dmat2 edge = chart.edge(number);
        points.insert(points.end(), {edge[0], edge[1]});
        if (glm::distance(edge[0], edge[1]) > glm::length(longest)) longest = edge[1] - edge[0];
    }
    constexpr int steps = 18;
    glm::dvec2 best(1, 0);
    Rectangle box{glm::dvec2(0), glm::dvec2(infinity)};
    for (int step = 0; step < steps; ++step) {
        const double angle = step * std::numbers::pi / 2 / steps - std::atan2(longest.y, longest.x);
        const glm::dvec2 turn(std::cos(angle), std::sin(angle));
        const Rectangle other = box_of(points, turn);
        if (other.area() < 0.999 * box.area()) std::tie(best, box) = std::pair(turn, other);
    }
    for (glm::mat3x2& corners : chart.corners)
        corners = shifted(turned(FlatTriangle(corners), best), -box.min);
    return box.size();
}

bool overlaps_itself(const Chart& chart, glm::dvec2 size, double texel) {
    const glm::ivec2 cells = glm::min(size / texel, 512.0) + 1.0;
    // Irrational, so that no point lies on an edge of a regular mesh.
    const glm::dvec2 to_cells = glm::dvec2(cells) / glm::max(size, texel) * glm::dvec2(0.9993147, 0.9987731);
    std::vector<std::uint8_t> is_covered(static_cast<std::size_t>(cells.x) * cells.y);
    bool overlaps = false;
    for (const glm::dmat3x2 corners : chart.corners) {
        if (area_of(corners) == 0) continue;
        for_each_pixel({corners[0] * to_cells, corners[1] * to_cells, corners[2] * to_cells}, {0, 0}, cells,
                       [&](int x, int y, glm::dvec3 weights) {
                           if (std::min({weights.x, weights.y, weights.z}) < 1e-4) return;
                           overlaps = std::exchange(is_covered[y * cells.x + x], 1) != 0 || overlaps;
                       });
    }
    return overlaps;
}

}  // namespace

std::optional<Chart> lay_flat(const JoinedSurface& surface, const Piece& piece, double texel) {
    glm::dvec3 sum(0);
    for (const std::uint32_t t : piece.triangles) sum += surface.normal(t);
    const glm::dvec3 normal = unit(sum) == glm::dvec3(0) ? glm::dvec3(0, 0, 1) : unit(sum);
    const Plane plane{
        surface.corners(piece.triangles.front())[0],
        glm::dmat2x3(any_across(normal), glm::cross(normal, any_across(normal))) * piece.wish.density};
    StretchGauge gauge(texel / piece.wish.density);
    double area = 0;
    for (const std::uint32_t t : piece.triangles) {
        const glm::dvec3 own = surface.normal(t);
        area += glm::length(own);
        gauge.add(glm::length(own), glm::length(own) / glm::dot(own, normal));
    }
    Chart chart;
    if (gauge.passes()) {
        chart.corners.reserve(piece.triangles.size());
        for (const std::uint32_t t : piece.triangles) {
            const glm::dmat3 at = surface.corners(t);
            chart.corners.emplace_back(plane(at[0]), plane(at[1]), plane(at[2]));
        }
    } else if (piece.triangles.size() <= most_relaxed && glm::length(sum) > 0.5 * area) {
        chart.corners = relaxed(surface, piece, plane, texel);
    }
    if (chart.corners.empty()) return {};
    chart.triangles = piece.triangles;
    const glm::mat2 rows_down(1, 0, 0, surface.mesh().handedness == Handedness::right ? -1 : 1);
    for (std::uint32_t at = 0; at < chart.triangles.size(); ++at) {
        chart.corners[at] = rows_down * surface.wound(chart.triangles[at], chart.corners[at]);
        chart.area += std::abs(area_of(chart.corners[at]));
        for (int k = 0; k < 3; ++k) {
            if (surface.is_rim(chart.triangles[at], k)) chart.rim.push_back(3 * at + k);
        }
    }
    if (chart.rim.empty()) return {};
    const glm::dvec2 size = square_up(chart);
    if (chart.triangles.size() > 2 && overlaps_itself(chart, size, texel)) return {};
    return chart;
}

}  // namespace texwrap
