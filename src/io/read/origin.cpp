#include "io/read/origin.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace texwrap::read {
namespace {

/// A mesh that is fewer than so many of its own sizes away would gain little.
constexpr double least_remoteness = 8;

double largest_of(glm::dvec3 vector) {
    return std::max({std::abs(vector.x), std::abs(vector.y), std::abs(vector.z)});
}

bool is_finite(glm::dvec3 point) {
    return std::isfinite(point.x + point.y + point.z);
}

}  // namespace

bool is_near_zero(glm::dvec3 point) {
    return largest_of(point) < far_coordinate / 2;
}

glm::dvec3 origin_for(glm::dvec3 min, glm::dvec3 max) {
    const glm::dvec3 center = (min + max) / 2.0;
    const double size = largest_of(max - min);
    const double distance = largest_of(center);
    // Further out doubles lose the shape too, and no wrap could stand there.
    constexpr double farthest = 1e14;
    if (!is_finite(center) || distance < far_coordinate || distance > farthest ||
        distance < least_remoteness * size) {
        return glm::dvec3(0);
    }
    glm::dvec3 origin(0);
    for (int i = 0; i < 3; ++i) {
        if (std::abs(center[i]) < std::max(far_coordinate / 2, size)) continue;
        const double float_step = std::abs(center[i]) * std::numeric_limits<float>::epsilon();
        const double step = std::exp2(std::ceil(std::log2(std::max(size / 16, float_step))));
        origin[i] = std::round(center[i] / step) * step;
    }
    return origin;
}

glm::dvec3 origin_for(const Mesh& mesh) {
    glm::dvec3 min(std::numeric_limits<double>::infinity());
    glm::dvec3 max = -min;
    for (const Triangle& triangle : mesh.triangles) {
        for (const std::uint32_t vertex : {triangle.x, triangle.y, triangle.z}) {
            if (vertex >= mesh.positions.size() || !is_finite(mesh.positions[vertex])) continue;
            const glm::dvec3 position = mesh.positions[vertex];
            if (is_near_zero(position)) return glm::dvec3(0);
            min = glm::min(min, position);
            max = glm::max(max, position);
        }
    }
    return origin_for(min, max);
}

}  // namespace texwrap::read
