#pragma once

#include <cstdint>
#include <span>

#include <texwrap/mesh.hpp>

namespace texwrap::read {

/// Cuts a polygon, convex or not, into outline.size() - 2 triangles that keep its winding. Holes may be
/// joined to the rim by doubled edges. Returns false where the outline is too tangled to cut in reasonable
/// time; it then gets triangles all the same.
bool triangulate(std::span<const glm::vec3> positions, std::span<const std::uint32_t> outline,
                 std::span<Triangle> triangles);

}  // namespace texwrap::read
