#pragma once

#include <texwrap/mesh_index.hpp>

#include "layers/workpiece.hpp"

/// The steps that work one layer into a workpiece. Each acts on the parts whose group is not 0, and keeps the
/// surface's shape and its closed edges.
namespace texwrap {

/// The wrap that gives a label its coordinates. Throws Error for one that cannot carry a label.
Wrap label_wrap(const Wrap& wrap, Handedness handedness);

/// What can hide a surface from a label's projector.
struct Obstacles {
    const MeshIndex& index;
    /// One for each part of the index's mesh.
    std::vector<bool> parts;
};

/// The groups of a label's parts. Those in front can share a picture, since none lies over another.
inline constexpr Group label_in_front = 1;
inline constexpr Group label_partly_hidden = 2;

/// Cuts a label's outline into the surface and leaves only what is within it chosen. False, with the
/// workpiece unchanged, if that is nothing.
bool cut_label(Workpiece& workpiece, const Projection& projection, const Obstacles& obstacles,
               const Phase& phase);

/// Splits the chosen parts into the groups 1 + Projection::side.
void group_by_side(Workpiece& workpiece, const Projection& projection);

/// Splits triangles until wrapping them errs by at most `tolerance` texels. The parts stay the same; `looks`
/// has the size of each one's new bitmap.
void refine(Workpiece& workpiece, std::span<const PartLook> looks, const Projection& projection,
            glm::bvec2 cut_seam, float tolerance, const Phase& phase);

inline Material bare_material() {
    return {.name = "default", .color = default_color};
}

/// If the label has transparency, lays it over the workpiece's looks and puts the results into `looks`.
void composite(const Workpiece& workpiece, const Material& label, const Projection& projection,
               std::span<PartLook> looks, const Phase& phase);

/// Gives the chosen parts new coordinates, and white vertex colours if `whiten`.
void rewrap(Workpiece& workpiece, const Projection& projection, glm::bvec2 cut_seam, bool whiten,
            const Phase& phase);

}  // namespace texwrap
