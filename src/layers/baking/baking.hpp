#pragma once

#include "core/phase.hpp"
#include "layers/baking/palette.hpp"

/// Working the look into an atlas or into vertex colours. In both, `pieces` has the number in PatchedMesh of
/// each of the baked mesh's triangles, and each of its parts is one group.
namespace texwrap {

/// Gives the chosen parts coordinates in one atlas, and returns its material. Fills in the rest of `baked`.
Material bake_atlas(Palette& palette, std::span<const std::uint32_t> pieces, const std::vector<bool>& parts,
                    int size, Baked& baked, const Phase& phase);

/// Takes the mesh's materials and coordinates away. `pieces` follows the triangles that are split.
void bake_vertex_colors(Palette& palette, std::vector<std::uint32_t>& pieces, Baked& baked,
                        const Phase& phase);

}  // namespace texwrap
