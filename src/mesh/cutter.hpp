#pragma once

#include <cstdint>
#include <vector>

#include "mesh/adjacency.hpp"
#include "mesh/patched_mesh.hpp"

namespace texwrap {

/// Numbers of triangles as in PatchedMesh, ascending.
using TriangleList = std::vector<std::uint32_t>;

/// An edge told by its ends' positions, so the same for all faces that meet there, whatever their vertices.
struct EdgeKey {
    EdgeKey(glm::vec3 one, glm::vec3 other);

    bool operator==(const EdgeKey&) const = default;

    /// In the order of their coordinates.
    glm::vec3 from;
    glm::vec3 to;
};

/// Cuts a mesh by building a patch over it, so that the cost follows the cuts. An edge is split in every
/// triangle that has it, so no T-junction appears. One of the mesh's own triangles that changes gives way to
/// an added one; an added one changes in place.
class Cutter {
public:
    /// Bits for the planes that a new vertex was put on, which its rounded position misses. The caller says
    /// which planes those are. A point between two vertices is on the planes that both are on.
    using Planes = std::uint8_t;

    /// Starts with no cuts and with the coordinates in `storage`, whose other memory is used again.
    Cutter(const Mesh& mesh, Wrapping storage);

    PatchedMesh patched() const { return {*mesh_, patch_}; }
    /// Of the mesh's own vertices.
    std::vector<glm::vec2>& uvs() { return patch_.uvs; }
    glm::vec2& added_uv(std::uint32_t vertex) {
        return patch_.added_vertices[vertex - mesh_->positions.size()].uv;
    }
    bool is_replaced(std::size_t triangle) const {
        return triangle < is_replaced_.size() && is_replaced_[triangle];
    }
    Planes planes(std::uint32_t vertex) const {
        return vertex < mesh_->positions.size() ? 0 : planes_[vertex - mesh_->positions.size()];
    }
    void forget_planes() { planes_.assign(planes_.size(), 0); }
    /// The triangles that are not replaced.
    std::size_t piece_count() const { return patched().triangle_count() - replaced_count_; }
    /// `chosen` has one for each group.
    TriangleList triangles_in(const std::vector<bool>& chosen) const;

    /// Adds a level of Wrapping::covered_uvs with the coordinates as they are now, and returns its number.
    std::size_t remember_uvs();
    std::uint32_t copy_vertex(std::uint32_t vertex, glm::vec2 uv);
    void change(std::uint32_t triangle, Triangle corners, std::uint32_t group);
    /// Makes three triangles about the point with these shares of the corners. The new ones come last.
    void pierce(std::uint32_t triangle, glm::dvec3 shares, Planes planes);

    /// Notes where to split one of the triangle's edges, unless that is an end. An edge's first mark holds.
    void mark(std::uint32_t triangle, const EdgeKey& edge, glm::vec3 point, Planes planes = 0);
    /// Marks the middle of the edge that leaves a corner, unless floats are too coarse there to keep the
    /// shape.
    void mark_middle(std::uint32_t triangle, int corner);
    /// Splits the marked edges, and puts the pieces of the `followed` triangles in their place. Without an
    /// adjacency those must be all that have a marked edge. Returns the triangles that are new or changed.
    /// `tags` has one for each followed triangle, which its pieces inherit.
    TriangleList split(const Adjacency* adjacency, TriangleList& followed,
                       std::vector<std::uint32_t>* tags = nullptr);

    Wrapping finish() &&;

private:
    struct Mark {
        EdgeKey edge;
        glm::vec3 point;
        Planes planes = 0;
        /// The vertex last made here, and the two that it lies between.
        std::uint32_t vertex = 0;
        glm::uvec2 ends{0};
    };

    /// The vertex is that blend of these.
    std::uint32_t add_vertex(const AddedVertex& vertex, Triangle vertices, glm::vec3 shares, Planes planes);
    std::uint32_t add_blend(std::uint32_t triangle, Triangle vertices, glm::vec3 shares, glm::vec3 position,
                            Planes planes);
    void add_piece(std::uint32_t triangle, Triangle corners);
    std::uint32_t& slot_of(const EdgeKey& edge);
    TriangleList triangles_near_marks(const Adjacency& adjacency);
    std::uint32_t vertex_between(std::uint32_t triangle, std::uint32_t one, std::uint32_t other);
    void divide(std::uint32_t triangle, Triangle middles);
    void drop_unused_vertices();

    const Mesh* mesh_;
    Wrapping patch_;
    std::vector<bool> is_replaced_;
    std::size_t replaced_count_ = 0;
    /// For each added vertex.
    std::vector<Planes> planes_;
    bool has_split_ = false;
    std::vector<Mark> marks_;
    /// An open-addressed table of indices into marks_, filled for each split.
    std::vector<std::uint32_t> slots_;
    /// The sources of the triangles that were marked.
    TriangleList marked_;
};

}  // namespace texwrap
