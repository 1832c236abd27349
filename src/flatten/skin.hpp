#pragma once

#include <optional>

#include <texwrap/mesh_index.hpp>

#include "mesh/cutter.hpp"

namespace texwrap {

/// One side of a triangle. Its corners run anticlockwise about the normal that leaves that side, so those of
/// a back are the triangle's in the order 0, 2, 1. Edge k runs from corner k to the next.
struct Face {
    /// Numbered as in PatchedMesh.
    std::uint32_t triangle = 0;
    bool is_back = false;
};

struct FaceEdge {
    Face face;
    int edge = 0;
};

/// Some of a cutter's triangles, as a surface that one can walk on from face to face without changing sides.
/// It does not depend on their winding, or on their sharing vertices.
class Skin {
public:
    /// `chosen` has one for each group. Walks must stay within `radius` of `center`. The cutter must not
    /// change while the skin is in use.
    Skin(const Cutter& cutter, const std::vector<bool>& chosen, const MeshIndex& index, glm::dvec3 center,
         double radius);

    glm::dmat3 corners(Face face) const;
    /// The piece of one of the mesh's triangles that holds a point. Empty if that is not chosen.
    std::optional<std::uint32_t> piece_at(std::uint32_t source, glm::dvec3 point) const;
    /// The face that goes on beyond an edge, and its edge there. Empty where the surface ends.
    std::optional<FaceEdge> beyond(FaceEdge from) const;
    /// Likewise beyond a T-junction or a crack no wider than `width`, at this share of the edge's length.
    std::optional<FaceEdge> beyond_crack(FaceEdge from, double share, double width) const;

private:
    /// Calls visit(triangle, edge as it is wound) for the others that have the same two ends.
    template <class Visit>
    void for_edges_like(FaceEdge edge, const EdgeKey& key, const Visit& visit) const;
    std::vector<std::uint32_t> pieces_of(std::uint32_t source) const;
    bool is_chosen(std::uint32_t triangle) const;

    const Cutter& cutter_;
    PatchedMesh patched_;
    const std::vector<bool>& chosen_;
    bool is_all_chosen_;
    const MeshIndex& index_;
    const Adjacency& adjacency_;
    /// The chosen added triangles nearby, in the lower half. Ordered by the upper, which is their source.
    std::vector<std::uint64_t> pieces_;
    /// Their edges (3 * triangle + k), ordered by a hash of the ends in the upper half.
    std::vector<std::uint64_t> edges_;
};

}  // namespace texwrap
