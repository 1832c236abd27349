#pragma once

#include <vector>

#include <texwrap/mesh.hpp>

namespace texwrap {

/// For each triangle, whether its normal points into the object. A closed piece's volume tells which side is
/// out; on an open one, most of the area is taken to be right.
std::vector<bool> wound_inward(const Mesh& mesh);

}  // namespace texwrap
