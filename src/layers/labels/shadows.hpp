#pragma once

#include "core/phase.hpp"
#include "layers/labels/outline.hpp"

namespace texwrap {

/// An edge at which the lit surface ends or turns away, so that a shadow may start behind it.
struct Silhouette {
    glm::vec3 from;
    glm::vec3 to;
    /// The mesh's triangle that it belongs to.
    std::uint32_t source;
};

/// Cuts the pieces along the shadows' edges, so that each is wholly lit or wholly dark. `hair` is a distance
/// that is more than rounding. Returns the tags of those that an edge crossed.
std::vector<std::uint32_t> cut_along_shadows(Cutter& cutter, const Adjacency& adjacency,
                                             const Outline& outline, std::span<const Silhouette> silhouettes,
                                             double hair, Pieces& pieces, const Phase& phase);

}  // namespace texwrap
