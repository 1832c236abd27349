#pragma once

#include "wrap/repair.hpp"

namespace texwrap {

/// Gives triangles their coordinates, copying each vertex that has others. They may come in any order, and
/// more than once. The other triangles of their polygons follow them across a seam. `whitens` is as in
/// GroupWrap.
void set_corner_uvs(Cutter& cutter, const Repairer& repairer, std::vector<UnwrappedTriangle> triangles,
                    bool whitens);

}  // namespace texwrap
