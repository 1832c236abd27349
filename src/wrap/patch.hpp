#pragma once

#include <texwrap/wrapping.hpp>

#include "wrap/repair.hpp"

namespace texwrap {

/// Turns the pieces, which may come in any order of source triangles, into the wrapping's added vertices and
/// triangles. Its `uvs` must be done. `parts` is as in WrapOptions.
void build_patch(const Mesh& mesh, const Projection& projection, const Repairer& repairer,
                 const std::vector<std::vector<Piece>>& found, const std::vector<bool>& parts,
                 Wrapping& wrapping);

}  // namespace texwrap
