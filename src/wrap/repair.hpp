#pragma once

#include <array>
#include <optional>
#include <vector>

#include <texwrap/mesh_index.hpp>

#include "mesh/cutter.hpp"
#include "wrap/scalar_math.hpp"

namespace texwrap {

/// A triangle with raw pairs that are right for it: a whole turn further where the seam needs it.
struct UnwrappedTriangle {
    std::uint32_t triangle;
    int side;
    std::array<glm::vec2, 3> raw;
};

/// The triangles for which one coordinate a vertex is not enough.
struct Repairs {
    /// The axis or an open seam runs through these, so they must be cut first.
    TriangleList crossed;
    std::vector<UnwrappedTriangle> unwrapped;
};

/// Mends the seams, poles and sides of one projection on a cutter's triangles.
class Repairer {
public:
    /// `cut_seam` is as in WrapOptions.
    Repairer(const Cutter& cutter, const Projection& projection, glm::bvec2 cut_seam);

    const Projection& projection() const { return projection_; }
    /// For a and b: true where there is a seam and it is repaired.
    glm::bvec2 mends() const { return mends_; }
    /// False if no triangle can need repair.
    bool has_work() const { return sides_ > 1 || mends_.x; }
    /// False only if no triangle within the span needs repair.
    bool may_need_repair(const MeshIndex::Span& span) const;
    /// No triangle whose corners all lie further than this to one side of a seam needs repair there.
    float widest_tolerance() const;

    /// Adds the triangle to the repairs, if it needs any.
    void inspect(std::uint32_t triangle, Repairs& repairs) const;
    /// True if the triangle must be cut first.
    bool is_crossed(std::uint32_t triangle) const;
    /// For any triangle that needs no cut.
    UnwrappedTriangle unwrapped(std::uint32_t triangle) const;
    /// Cuts the crossed triangles of the chosen groups at the axis and along open seams. The list must hold
    /// those of the other groups too, which may share their edges. `cutter` is the constructor's.
    void cut(Cutter& cutter, TriangleList crossed, const std::vector<bool>& chosen) const;

private:
    /// `point` is what the shape is fed, in wrap space.
    struct Corner {
        glm::vec3 position;
        glm::vec3 point;
    };
    using Corners = std::array<Corner, 3>;
    enum Obstacle { seam_of_a, seam_of_b, axis };

    Corners corners_of(Triangle vertices) const;
    int side_of(glm::vec3 normal) const;
    int side_of(std::uint32_t triangle) const;
    glm::vec2 raw_pair(glm::vec3 point, int side) const;
    /// The point in a plane where the seam is the half-line x = 0, y > 0.
    glm::vec2 seam_plane(glm::vec3 point, Obstacle seam) const;
    /// How near to the axis or a seam a point counts as on it, for a triangle that reaches so far from it.
    float tolerance(float reach, glm::vec3 position) const;
    bool is_clear_of_seams(const Corners& corners) const;
    std::optional<glm::vec3> crossing(const Corners& corners, int edge, Obstacle obstacle) const;
    std::optional<glm::dvec3> axis_inside(const Corners& corners) const;
    bool is_crossed(const Corners& corners) const;
    /// Fills in the raw pairs. True if any differs from the plain formula's.
    bool unwrap(const Corners& corners, UnwrappedTriangle& result) const;

    const Cutter& cutter_;
    PatchedMesh patched_;
    const Projection& projection_;
    scalar::Formula formula_;
    int sides_;
    bool projects_;
    bool follows_normals_;
    glm::bvec2 mends_;
    glm::bvec2 cuts_;
};

/// Gives triangles their coordinates, copying each vertex that has others. They may come in any order, and
/// more than once. The other triangles of their polygons follow them across a seam. `detaches` is as in
/// GroupWrap.
/// If the projection `takes_all` triangles, added vertices need no copy for their first coordinates.
void set_corner_uvs(Cutter& cutter, const Repairer& repairer, std::vector<UnwrappedTriangle> triangles,
                    bool detaches, bool takes_all);

}  // namespace texwrap
