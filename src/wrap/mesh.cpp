#include <texwrap/mesh.hpp>

#include <glm/common.hpp>

namespace texwrap {

Bounds bounds_of(std::span<const glm::vec3> points) {
    if (points.empty()) return {};
    Bounds bounds{points[0], points[0]};
    for (const glm::vec3& point : points) {
        bounds.min = glm::min(bounds.min, point);
        bounds.max = glm::max(bounds.max, point);
    }
    return bounds;
}

}  // namespace texwrap
