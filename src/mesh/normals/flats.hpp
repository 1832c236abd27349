#pragma once

#include <cstdint>
#include <vector>

#include "mesh/normals/fans.hpp"
#include "mesh/smoothing.hpp"

namespace texwrap::shading {

/// A fillet is tangent to the flat face beside it, so the normal where they meet is the flat face's own. This
/// finds the corners of narrow facets that lie within the crease angle of a much wider plane of triangles.
/// Gives a mark for each corner (3 * triangle + k), or nothing where there is none.
std::vector<std::uint8_t> corners_beside_flats(const Mesh& mesh, const FaceNormals& faces,
                                               const Smoothing& smoothing, float crease_cosine);

}  // namespace texwrap::shading
