#pragma once

#include <vector>

#include <glm/vec4.hpp>

#include "io/write/plan.hpp"

namespace texwrap::writing {

/// For each vertex, in the format's handedness: the unit direction of growing u, across the normal, and in w
/// the sign that turns normal x tangent toward the top of the bitmap. The mesh must have normals and uvs.
std::vector<glm::vec4> tangents_of(const Plan& plan);

}  // namespace texwrap::writing
