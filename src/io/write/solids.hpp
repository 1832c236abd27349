#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include <texwrap/mesh.hpp>

namespace texwrap::writing {

/// Triangles that a slicer must take together, with one vertex at each position.
struct Solid {
    /// Those of one name lie together.
    std::vector<Part> runs;
    /// Each edge is run along as often in one direction as in the other.
    bool is_closed = false;
    /// It is closed, and its faces look inward.
    bool is_inside_out = false;
};

/// A mesh as a printer needs it. Each part that encloses a volume by itself is a solid, so that parts which
/// touch stay manifold. All others make one solid together, as do all parts if one is a cavity.
class Solids {
public:
    Solids() = default;
    /// The mesh must outlast the result. Throws Error if all its triangles are lines or points.
    static Solids of(const Mesh& mesh, const std::vector<Part>& parts);

    const std::vector<Solid>& all() const { return solids_; }
    bool are_closed() const;
    /// They are closed only because positions that differ by rounding count as one.
    bool were_mended() const { return were_mended_; }

    /// For each corner, the first vertex at its position.
    Triangle points_of(std::size_t triangle) const {
        const Triangle& corners = mesh_->triangles[triangle];
        return first_equal_.empty()
                   ? corners
                   : Triangle(first_equal_[corners.x], first_equal_[corners.y], first_equal_[corners.z]);
    }

    /// Leaving these out opens no hole.
    bool is_collapsed(std::size_t triangle) const {
        const Triangle points = points_of(triangle);
        return points.x == points.y || points.y == points.z || points.z == points.x;
    }

private:
    struct Measure;

    /// Vertices whose `positions` are equal count as one.
    Solids(const Mesh& mesh, const std::vector<Part>& parts, std::span<const glm::vec3> positions);
    Measure measure(const std::vector<Part>& runs) const;

    const Mesh* mesh_ = nullptr;
    std::vector<std::uint32_t> first_equal_;
    std::vector<Solid> solids_;
    bool were_mended_ = false;
};

}  // namespace texwrap::writing
