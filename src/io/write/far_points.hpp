#pragma once

#include "io/write/plan.hpp"

namespace texwrap::writing {

/// Mesh::origin in the format's handedness.
inline glm::dvec3 origin_of(const Plan& plan) {
    const glm::dvec3& origin = plan.mesh.origin;
    return {origin.x, origin.y, plan.mirrored ? 0 - origin.z : origin.z};
}

/// A vertex in the file's coordinates, in the format's handedness.
inline glm::dvec3 exact_position(const Plan& plan, std::size_t vertex) {
    return origin_of(plan) + glm::dvec3(plan.position(vertex));
}

}  // namespace texwrap::writing
