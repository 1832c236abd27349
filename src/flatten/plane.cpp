#include "flatten/plane.hpp"

#include <algorithm>

namespace texwrap {

FlatTriangle true_shape(const glm::dmat3& corners) {
    const glm::dmat3 edges(corners[1] - corners[0], corners[2] - corners[1], corners[0] - corners[2]);
    const glm::dvec3 squares(glm::dot(edges[0], edges[0]), glm::dot(edges[1], edges[1]),
                             glm::dot(edges[2], edges[2]));
    const int base = squares.x >= std::max(squares.y, squares.z) ? 0 : squares.y >= squares.z ? 1 : 2;
    const int apex = (base + 2) % 3;
    const double length = std::sqrt(squares[base]);
    FlatTriangle shape(0);
    shape[(base + 1) % 3].x = length;
    shape[apex] = {-glm::dot(edges[apex], edges[base]) / length,
                   std::max(glm::length(glm::cross(edges[apex], edges[base])) / length, 1e-6 * length)};
    return shape;
}

glm::dvec2 scales_of(const FlatTriangle& from, const FlatTriangle& to) {
    const glm::dmat2 map = glm::dmat2(to[1] - to[0], to[2] - to[0]) *
                           glm::inverse(glm::dmat2(from[1] - from[0], from[2] - from[0]));
    // A map is the sum of one that turns and one that mirrors.
    const double turning = glm::length(glm::dvec2(map[0].x + map[1].y, map[0].y - map[1].x));
    const double mirroring = glm::length(glm::dvec2(map[0].x - map[1].y, map[0].y + map[1].x));
    return glm::dvec2(turning + mirroring, turning - mirroring) / 2.0;
}

double usual_error(std::span<Strain> strains) {
    double spared = 0;
    for (const auto& [error, area] : strains) spared += 0.05 * area;
    std::make_heap(strains.begin(), strains.end());
    for (auto end = strains.end(); end != strains.begin(); --end) {
        spared -= strains.front().second;
        if (spared < 0) return strains.front().first;
        std::pop_heap(strains.begin(), end);
    }
    return 0;
}

void ConvexPolygon::clip(glm::dvec2 normal, double offset) {
    const ConvexPolygon whole = *this;
    count_ = 0;
    const auto add = [&](glm::dvec2 corner) {
        if (count_ < corners_.size()) corners_[count_++] = corner;
    };
    for (std::size_t k = 0; k < whole.count_; ++k) {
        const glm::dvec2 from = whole.corners_[k];
        const glm::dvec2 to = whole.corners_[(k + 1) % whole.count_];
        const double start = glm::dot(normal, from) + offset;
        const double end = glm::dot(normal, to) + offset;
        if (start >= 0) add(from);
        if ((start < 0) != (end < 0)) add(from + (to - from) * (start / (start - end)));
    }
}

double ConvexPolygon::area() const {
    double sum = 0;
    for (std::size_t k = 2; k < count_; ++k) sum += area_of({corners_[0], corners_[k - 1], corners_[k]});
    return sum;
}

glm::dvec2 ConvexPolygon::middle() const {
    glm::dvec2 sum(0);
    for (const glm::dvec2 corner : corners()) sum += corner / static_cast<double>(count_);
    return sum;
}

std::optional<glm::dvec2> Rectangle::span_of(glm::dvec2 from, glm::dvec2 to) const {
    glm::dvec2 span(0, 1);
    if (holds(from) && holds(to)) return span;
    for (int axis = 0; axis < 2; ++axis) {
        const double step = to[axis] - from[axis];
        if (step == 0 && (from[axis] < min[axis] || from[axis] > max[axis])) return {};
        if (step == 0) continue;
        span.x = std::max(span.x, ((step > 0 ? min : max)[axis] - from[axis]) / step);
        span.y = std::min(span.y, ((step > 0 ? max : min)[axis] - from[axis]) / step);
    }
    return span.x <= span.y ? std::optional(span) : std::nullopt;
}

ConvexPolygon Rectangle::clip(const FlatTriangle& corners) const {
    ConvexPolygon polygon(corners);
    for (int axis = 0; axis < 2; ++axis) {
        const glm::dvec2 normal(1 - axis, axis);
        polygon.clip(normal, -min[axis]);
        polygon.clip(-normal, max[axis]);
    }
    return polygon;
}

}  // namespace texwrap
