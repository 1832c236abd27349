#pragma once

#include <array>
#include <optional>
#include <span>

#include "mesh/triangle.hpp"

/// Geometry in the plane that a surface is laid out in.
namespace texwrap {

/// Columns are corners. It runs anticlockwise unless it is folded over.
using FlatTriangle = glm::dmat3x2;

inline double cross(glm::dvec2 one, glm::dvec2 other) {
    return one.x * other.y - one.y * other.x;
}

/// Negative for a clockwise one.
inline double area_of(const FlatTriangle& corners) {
    return cross(corners[1] - corners[0], corners[2] - corners[0]) / 2;
}

/// From corner k to the next.
inline glm::dvec2 edge_of(const FlatTriangle& corners, int k) {
    return corners[(k + 1) % 3] - corners[k];
}

inline FlatTriangle corners_at(std::span<const glm::dvec2> points, Triangle vertices) {
    return {points[vertices.x], points[vertices.y], points[vertices.z]};
}

inline glm::dvec2 middle_of(const FlatTriangle& corners) {
    return (corners[0] + corners[1] + corners[2]) / 3.0;
}

/// A turn is a cosine and a sine, and multiplies as a complex number does.
inline glm::dvec2 turned(glm::dvec2 point, glm::dvec2 turn) {
    return {point.x * turn.x - point.y * turn.y, point.x * turn.y + point.y * turn.x};
}

inline FlatTriangle turned(const FlatTriangle& corners, glm::dvec2 turn) {
    return {turned(corners[0], turn), turned(corners[1], turn), turned(corners[2], turn)};
}

inline FlatTriangle shifted(const FlatTriangle& corners, glm::dvec2 shift) {
    return {corners[0] + shift, corners[1] + shift, corners[2] + shift};
}

/// The turn from one vector to the other, times both lengths. Sums of these give a mean turn.
inline glm::dvec2 turn_between(glm::dvec2 from, glm::dvec2 to) {
    return {glm::dot(from, to), cross(from, to)};
}

/// No turn for a zero sum.
inline glm::dvec2 unit_turn(glm::dvec2 sum) {
    const double length = glm::length(sum);
    return length > 0 ? sum / length : glm::dvec2(1, 0);
}

inline glm::dvec2 turn_between(const FlatTriangle& from, const FlatTriangle& to) {
    glm::dvec2 sum(0);
    for (int k = 0; k < 3; ++k) sum += turn_between(edge_of(from, k), edge_of(to, k));
    return unit_turn(sum);
}

inline FlatTriangle turned_like(const FlatTriangle& shape, const FlatTriangle& other) {
    return turned(shape, turn_between(shape, other));
}

/// A unit tangent, after the least turn that takes its unit normal to another.
inline glm::dvec3 carried(glm::dvec3 tangent, glm::dvec3 from, glm::dvec3 to) {
    return unit(
        across(tangent - (from + to) * (glm::dot(tangent, to) / std::max(1 + glm::dot(from, to), 0.01)), to));
}

/// A triangle of space in its true size. One with next to no height gets a millionth of its length.
FlatTriangle true_shape(const glm::dmat3& corners);

/// The most and the least that a map lengthens anything. The least is negative where it folds.
glm::dvec2 scales_of(const FlatTriangle& from, const FlatTriangle& to);

/// How far lengths are from true: the larger of the most stretch and the most shrinkage, as a share.
inline double scale_error(glm::dvec2 scales) {
    return scales.y > 0 ? std::max(scales.x, 1 / scales.y) - 1 : infinity;
}

/// A scale error, and the area that has it.
using Strain = std::pair<float, float>;
/// The error that 95% of the area stays within.
double usual_error(std::span<Strain> strains);

/// What is left of a triangle after a few straight cuts.
class ConvexPolygon {
public:
    explicit ConvexPolygon(const FlatTriangle& corners) : corners_{corners[0], corners[1], corners[2]} {}

    /// Keeps the side where dot(normal, point) + offset is not negative. Up to nine cuts fit.
    void clip(glm::dvec2 normal, double offset);
    std::span<const glm::dvec2> corners() const { return std::span(corners_).first(count_); }
    /// Negative for a clockwise one.
    double area() const;
    /// A point within it, if it has corners.
    glm::dvec2 middle() const;

private:
    std::array<glm::dvec2, 12> corners_;
    std::size_t count_ = 3;
};

struct Rectangle {
    glm::dvec2 min{0};
    glm::dvec2 max{1};

    glm::dvec2 size() const { return max - min; }
    double area() const { return size().x * size().y; }
    Rectangle grown(glm::dvec2 margin) const { return {min - margin, max + margin}; }
    bool holds(glm::dvec2 point) const {
        return point.x >= min.x && point.x <= max.x && point.y >= min.y && point.y <= max.y;
    }
    bool holds(const FlatTriangle& corners) const {
        return holds(corners[0]) && holds(corners[1]) && holds(corners[2]);
    }
    /// From where to where a segment lies within it, as shares of its length.
    std::optional<glm::dvec2> span_of(glm::dvec2 from, glm::dvec2 to) const;
    ConvexPolygon clip(const FlatTriangle& corners) const;
    /// Negative for a clockwise triangle.
    double area_within(const FlatTriangle& corners) const {
        return holds(corners) ? area_of(corners) : clip(corners).area();
    }
};

/// The share of each corner in a point. The triangle must have an area.
inline glm::dvec3 weights_of(glm::dvec2 point, const FlatTriangle& corners) {
    const glm::dvec2 shares = glm::dvec2(cross(point - corners[0], corners[2] - corners[0]),
                                         cross(corners[1] - corners[0], point - corners[0])) /
                              (2 * area_of(corners));
    return {1 - shares.x - shares.y, shares};
}

}  // namespace texwrap
