#pragma once

#include <vector>

#include "core/phase.hpp"
#include "flatten/plane.hpp"

namespace texwrap {

/// Triangles that hang together by their edges, laid flat.
struct FlatPatch {
    /// Their corners count through `vertices` and `points`.
    std::vector<Triangle> triangles;
    /// The caller's numbers.
    std::vector<std::uint32_t> vertices;
    std::vector<glm::dvec2> points;
    /// Each runs once round the outside or a hole.
    std::vector<std::vector<std::uint32_t>> rims;
    double area = 0;
    /// The scale error that 95% of it stays within.
    double error = 0;
};

/// Lays each connected patch flat, as true to its lengths as can be, and turned like `guess`. That has a
/// point for each position, at which the triangles run anticlockwise. A patch must not close on itself.
std::vector<FlatPatch> flatten_patches(std::span<const glm::dvec3> positions,
                                       std::span<const Triangle> triangles, std::span<const glm::dvec2> guess,
                                       const Phase& phase);

}  // namespace texwrap
