#pragma once

#include <optional>

#include "flatten/charts.hpp"
#include "mesh/adjacency.hpp"

namespace texwrap {

/// Triangles of one part that hang together.
struct Piece {
    std::vector<std::uint32_t> triangles;
    PartWish wish;
};

/// A mesh whose triangles are joined across the edges that a chart may span: those between just two faces of
/// one part, with no sharp crease. Pieces that share no triangle may be worked on at the same time.
class JoinedSurface {
public:
    explicit JoinedSurface(const Mesh& mesh);

    const Mesh& mesh() const { return mesh_; }
    /// The places of the corners, wound like the triangle's neighbours.
    Triangle places(std::uint32_t triangle) const { return wound(triangle, places_.of_triangle(triangle)); }
    /// Swaps two corners of a triangle that is wound against its neighbours.
    template <class Corners>
    Corners wound(std::uint32_t triangle, Corners corners) const {
        if (is_flipped_[triangle]) std::swap(corners[1], corners[2]);
        return corners;
    }
    glm::dmat3 corners(std::uint32_t triangle) const {
        return corner_values(mesh_.positions, wound(triangle, mesh_.triangles[triangle]));
    }
    /// As long as the triangle's area.
    glm::dvec3 normal(std::uint32_t triangle) const {
        const glm::dmat3 at = corners(triangle);
        return glm::cross(at[1] - at[0], at[2] - at[0]) / 2.0;
    }
    /// The edge leaves corner k as the mesh has it.
    bool is_rim(std::uint32_t triangle, int k) const;

    /// Parts the triangles where their sides differ, and returns what still hangs together. Unless
    /// `least_share` is 0, the border is straightened, and islands with less than `least_share` of the area
    /// change sides first.
    std::vector<Piece> split(const Piece& piece, const std::vector<bool>& sides, double least_share);

private:
    void wind_alike();
    void straighten_border(const Piece& piece);
    std::vector<Piece> islands_of(const Piece& piece);

    const Mesh& mesh_;
    Places places_;
    /// Across each edge, or no_index.
    std::vector<Triangle> neighbours_;
    std::vector<bool> is_flipped_;
    /// Scratch for split.
    std::vector<std::uint8_t> sides_;
    std::vector<std::uint8_t> is_taken_;
};

/// The piece as one chart, if it lies flat well enough. Overlaps are looked for at points `texel` apart, and
/// triangles far smaller than that may lie as they will.
std::optional<Chart> lay_flat(const JoinedSurface& surface, const Piece& piece, double texel);

}  // namespace texwrap
