#pragma once

#include "layers/stack.hpp"
#include "mesh/sites.hpp"

/// Cutting a label into the surface. Each of these chooses the groups that the label then has, and throws
/// Error, with the rest of a sentence that starts with the label's name, if it cannot be there.
namespace texwrap {

/// Bits in the kinds of a label's groups, as in PartLook.
enum LabelKind : int { on_back = 1, maybe_behind = 2 };

/// A flat or cylinder label, on what its beams meet first. It leaves the coordinates to the caller.
void cut_projected_label(LayerStack& stack, const Projection& label, const SiteFinder& sites,
                         const Phase& phase);

struct CutSticker {
    TriangleList triangles;
    /// For each of them.
    std::vector<glm::mat3x2> uvs;
    /// As in Stuck.
    double error = 0;
    double coverage = 0;
};
CutSticker cut_sticker(LayerStack& stack, const Projection& sticker, const SiteFinder& sites,
                       const Phase& phase);
/// Gives it vertices of its own, with its coordinates.
void apply_sticker(Cutter& cutter, const CutSticker& sticker);

/// Moves the triangles into groups of their own, by their LabelKind, and chooses those. It renumbers them.
void group_label(LayerStack& stack, TriangleList& triangles, std::span<const int> kinds);

}  // namespace texwrap
