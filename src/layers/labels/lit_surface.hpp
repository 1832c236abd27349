#pragma once

#include "core/sparse_indices.hpp"
#include "layers/labels/shadows.hpp"
#include "layers/stack.hpp"
#include "mesh/sites.hpp"

namespace texwrap {

enum class Exposure : std::uint8_t { hidden, in_front, partly_hidden };

/// One of the mesh's triangles within a label's outline, seen from the projector however it is wound.
struct LitFace {
    std::uint32_t source;
    /// Of unit length, on the projector's side.
    glm::vec3 normal;
    /// The cosine between that and its beam.
    float facing;
    /// That side is its back.
    bool is_back;
    /// Its share of the picture.
    float shadow;
    /// A bit for each edge beyond which the lit surface goes on.
    std::uint8_t carried_edges = 0;
    /// Tells its patch: smooth, connected surface, which is judged as a whole.
    std::uint32_t patch = 0;
    Exposure exposure = Exposure::hidden;
};

/// The surface within a label's outline, and which of it the projector sees.
struct LitSurface {
    LitSurface(const LayerStack& stack, const Outline& outline, const SiteFinder& sites, const Phase& phase);

    /// Ordered by source.
    std::vector<LitFace> faces;
    /// The chosen triangles of those that are not hidden. A tag is an index into `faces`.
    Pieces pieces;
    std::vector<Silhouette> silhouettes;
    /// Some surface lies within the outline, if only edge-on.
    bool meets_surface = false;
};

}  // namespace texwrap
