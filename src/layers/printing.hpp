#pragma once

#include <texwrap/layer.hpp>

#include "core/phase.hpp"
#include "flatten/plane.hpp"

namespace texwrap {

/// A label, or one piece of it, as it must be printed to come out right once it is stuck on. Lengths are in
/// model units from the top left of its box, with y running down.
struct PrintedPiece {
    /// Closed loops: the outside, and any holes.
    std::vector<std::vector<glm::dvec2>> cut_lines;
    glm::dvec2 size{0};
    /// Clear beyond the bleed.
    Image picture;
    Rectangle picture_box;
    /// The scale error that 95% of it stays within once it is stuck on. 0 where the surface unrolls.
    double error = 0;
    /// Its share of the label's area.
    double share = 1;
};

/// The pieces of one layer's label, the largest first and without crumbs. `bleed` is how far the picture runs
/// on past the cut line, and `pixel_size` the coarsest that its pixels should be.
std::vector<PrintedPiece> printed_pieces(const WrappedMesh& wrapped, int layer, double bleed,
                                         double pixel_size, const Phase& phase);

}  // namespace texwrap
