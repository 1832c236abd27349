#pragma once

#include <array>
#include <vector>

#include <texwrap/mesh_index.hpp>

#include "wrap/scalar_math.hpp"

namespace texwrap {

struct PieceCorner {
    glm::vec3 position;
    /// The share of each corner of the source triangle.
    glm::vec3 weights;
    /// The raw pair, a whole turn further where the seam needs it.
    glm::vec2 raw;
};

/// A triangle of the mesh, or a part of one, with coordinates that are right for it.
struct Piece {
    std::uint32_t source;
    int side;
    std::array<PieceCorner, 3> corners;
};

/// Finds the triangles for which one coordinate a vertex is not enough, and what must replace them.
class Repairer {
public:
    /// `cut_seam` is as in WrapOptions.
    Repairer(const Mesh& mesh, const Projection& projection, glm::bvec2 cut_seam);

    /// False if no triangle can need it.
    bool has_work() const { return has_sides_ || mends_.x; }
    /// False only if no triangle within the span needs repair.
    bool may_need_repair(const MeshIndex::Span& span) const;
    /// No triangle whose corners all lie further than this to one side of a seam needs repair there.
    float widest_tolerance() const;
    /// Appends the pieces that replace the triangle, if it needs repair.
    void repair(std::uint32_t triangle, std::vector<Piece>& pieces) const;
    /// The triangle with the plain formula's raw pairs.
    Piece unrepaired(std::uint32_t triangle) const;

private:
    /// A corner while its triangle is being cut. `point` is what the shape is fed, in wrap space.
    struct Corner {
        glm::vec3 position;
        glm::vec3 weights;
        glm::vec3 point;
    };
    using Corners = std::array<Corner, 3>;

    Corners corners_of(Triangle vertices) const;
    int side_of(glm::vec3 normal) const;
    glm::vec2 raw_pair(glm::vec3 point, int side) const;
    /// The point in a plane where seam 0 (of a) or 1 (of b) is the half-line x = 0, y > 0.
    glm::vec2 seam_plane(glm::vec3 point, int seam) const;
    /// How near to the axis or a seam a point counts as on it, for a triangle that reaches so far from it.
    float tolerance(float reach, glm::vec3 position) const;
    bool is_clear_of_seams(const Corners& corners) const;

    bool split_at_axis(const Corners& corners, Corner& point, int& edge) const;
    bool split_at_seam(const Corners& corners, Corner& point, int& edge) const;
    void divide(const Corners& corners, Piece piece, int depth, std::vector<Piece>& pieces) const;
    /// Fills in the piece's corners. True if any differs from the plain formula.
    bool unwrap(const Corners& corners, Piece& piece) const;

    const Mesh& mesh_;
    const Projection& projection_;
    scalar::Formula formula_;
    bool has_sides_;
    bool follows_normals_;
    glm::bvec2 mends_;
    glm::bvec2 cuts_;
};

}  // namespace texwrap
