#pragma once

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

}  // namespace texwrap
