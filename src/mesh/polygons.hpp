#pragma once

#include <span>

#include <texwrap/mesh.hpp>

namespace texwrap {

/// Gives `result` those polygons of `source` that came through whole. `source_triangles` names, for each of
/// the result's triangles, the source triangle that it is or is a part of. A polygon is whole if its
/// triangles still follow each other one for one, with their corners in the same order, in one part, and
/// agree on each corner.
void carry_polygons(const Mesh& source, std::span<const std::uint32_t> source_triangles, Mesh& result);

}  // namespace texwrap
