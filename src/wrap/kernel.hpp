#pragma once

#include <cstddef>

#include <texwrap/projection.hpp>

#include "wrap/wrap_types.hpp"

namespace texwrap {

inline bool needs_normals(const Wrap& wrap) {
    return side_count(wrap) > 1 || follows_normals(wrap);
}

/// Bits that say on which sides of the seams a vertex lies, by more than a margin. A triangle whose
/// corners share one of the first three does not meet the seam of a, nor that of b if they share one of the
/// last two.
enum Clearance : std::uint8_t {
    right_of_seam = 1,
    left_of_seam = 2,
    opposite_seam = 4,
    above_ring = 8,
    below_ring = 16
};

/// Where the kernel reads and writes. Each array has an item for each vertex.
struct VertexArrays {
    const glm::vec3* positions = nullptr;
    /// Read only if needs_normals().
    const glm::vec3* normals = nullptr;
    glm::vec2* uvs = nullptr;
    /// Optional.
    std::uint8_t* clearances = nullptr;
    float margin = 0;
};

/// Projects `count` vertices with the widest vectors that this CPU has, taking each one's normal for its
/// face's.
void project_vertices(const Projection& projection, const VertexArrays& arrays, std::size_t count);

}  // namespace texwrap
