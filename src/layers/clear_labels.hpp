#pragma once

#include "layers/baking/palette.hpp"
#include "layers/stack.hpp"

/// The two ways in which bake gives up a label that lets the surface show through. See ClearLabels.
namespace texwrap {

/// Numbers of triangles as in PatchedMesh. They lie under one label, and none before another.
using LabelTriangles = std::span<const std::uint32_t>;

/// True if one material can look just as the label does over what lies beneath it.
bool composites_exactly(const WrappedMesh& wrapped, LabelTriangles triangles);
/// That material, on the label's coordinates.
Material composite(const WrappedMesh& wrapped, Palette& palette, LabelTriangles triangles,
                   const Phase& phase);

/// Adds a sheet for the label of each of the groups, and for each label beneath that one.
/// `source_triangles` grows with the mesh's triangles. `index_of` numbers a material in the mesh.
void add_sheets(const WrappedMesh& wrapped, const std::vector<bool>& groups,
                const std::function<int(const Material&)>& index_of, Mesh& baked,
                std::vector<std::uint32_t>& source_triangles);

}  // namespace texwrap
