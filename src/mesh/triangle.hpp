#pragma once

#include <algorithm>
#include <limits>
#include <vector>

#include <texwrap/mesh.hpp>

namespace texwrap {

inline constexpr float infinity = std::numeric_limits<float>::infinity();

/// The three corners' values as columns, so that `corner_values(...) * weights` interpolates.
template <glm::length_t Size>
glm::mat<3, Size, float> corner_values(const std::vector<glm::vec<Size, float>>& values, Triangle corners) {
    return {values[corners.x], values[corners.y], values[corners.z]};
}

/// Points outward, and is twice the triangle's area long.
inline glm::vec3 face_normal(const glm::mat3& corners) {
    return glm::cross(corners[1] - corners[0], corners[2] - corners[0]);
}

/// Zero stays zero. In double precision no product of floats overflows or vanishes.
inline glm::dvec3 unit(glm::dvec3 vector) {
    const double length = glm::length(vector);
    return length > 0 ? vector / length : vector;
}

/// The unit vector along `vector`, or `otherwise` where it has no length.
inline glm::vec3 unit_or(glm::vec3 vector, glm::vec3 otherwise) {
    const glm::dvec3 precise(vector);
    const double length = glm::length(precise);
    return length > 0 && std::isfinite(length) ? glm::vec3(precise / length) : otherwise;
}

/// The share of each corner in the point of a triangle's plane that lies nearest to `point`. The triangle
/// must have an area.
inline glm::dvec3 weights_of(glm::dvec3 point, const glm::dmat3& corners) {
    const glm::dvec3 first = corners[1] - corners[0];
    const glm::dvec3 second = corners[2] - corners[0];
    const glm::dvec3 normal = glm::cross(first, second);
    const glm::dvec3 across = glm::cross(point - corners[0], normal) / glm::dot(normal, normal);
    const glm::dvec2 shares(-glm::dot(across, second), glm::dot(across, first));
    return {1 - shares.x - shares.y, shares};
}

/// How far along a segment, from 0 to 1, it comes nearest to the point.
template <class Point>
double nearest_share(Point point, Point from, Point to) {
    const double square = glm::dot(to - from, to - from);
    return square > 0 ? std::clamp(glm::dot(point - from, to - from) / square, 0.0, 1.0) : 0;
}

template <class Point>
double distance_to_segment(Point point, Point from, Point to) {
    return glm::distance(
        point, from + (to - from) * static_cast<typename Point::value_type>(nearest_share(point, from, to)));
}

/// Zero inside.
inline double distance_to(const Bounds& box, glm::dvec3 point) {
    return glm::distance(point, glm::clamp(point, glm::dvec3(box.min), glm::dvec3(box.max)));
}

/// The part of a vector that is perpendicular to a unit direction.
inline glm::dvec3 across(glm::dvec3 vector, glm::dvec3 direction) {
    return vector - glm::dot(vector, direction) * direction;
}

/// Some unit vector that is perpendicular to a unit direction.
inline glm::dvec3 any_across(glm::dvec3 direction) {
    return unit(across(std::abs(direction.x) < 0.6 ? glm::dvec3(1, 0, 0) : glm::dvec3(0, 1, 0), direction));
}

/// Points that fill the unit square evenly, however many are taken: Roberts's R2 sequence (2018).
inline glm::dvec2 even_point(int number) {
    return glm::fract(0.3 + static_cast<double>(number) * glm::dvec2(0.7548776662466927, 0.5698402909980532));
}

}  // namespace texwrap
