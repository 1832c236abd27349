#pragma once

#include <unordered_map>

#include "layers/workpiece.hpp"

namespace texwrap {

/// An edge told by its ends' positions, so the same for all faces that meet there, whatever their vertices.
struct EdgeKey {
    EdgeKey(glm::vec3 one, glm::vec3 other);
    std::uint64_t hash() const;
    bool operator==(const EdgeKey&) const = default;

    /// In the order of their coordinates.
    glm::vec3 from;
    glm::vec3 to;
};

/// Cuts a copy of a workpiece's mesh. An edge is split in every triangle that has it, so no T-junction
/// appears.
class Cutter {
public:
    explicit Cutter(const Workpiece& workpiece);

    /// Only its vertices and triangles are kept up. A triangle's first piece keeps its number.
    Mesh& mesh() { return mesh_; }
    /// The workpiece's triangle that this one is, or is a piece of.
    std::uint32_t source(std::size_t triangle) const { return sources_[triangle]; }

    std::uint32_t add_vertex(glm::vec3 position, glm::vec3 normal, glm::vec2 uv, Rgba color);
    void add_triangle(Triangle corners, std::uint32_t source);

    /// Notes a point at which to split an edge. False if it is one of the ends. An edge's first mark holds.
    bool mark(const EdgeKey& edge, glm::vec3 point);
    /// Splits the marked edges. Returns the triangles that are new or changed.
    std::vector<std::uint32_t> split();

    /// Puts the result into the workpiece that it came from. Given a group for each triangle, it splits the
    /// parts by group; otherwise they stay the same.
    void finish(Workpiece& workpiece, std::span<const Group> groups = {}) &&;

private:
    struct Mark {
        glm::vec3 point;
        /// The vertex last made here, and the two that it lies between.
        std::uint32_t vertex = 0;
        glm::uvec2 ends{0};
    };
    struct Hash {
        std::size_t operator()(const EdgeKey& edge) const noexcept { return edge.hash(); }
    };

    std::vector<std::uint32_t> triangles_near_marks() const;
    std::uint32_t vertex_between(std::uint32_t one, std::uint32_t other);
    void divide(std::uint32_t triangle, Triangle middles);

    Mesh mesh_;
    std::vector<std::uint32_t> sources_;
    /// How long each normal was before it was made a unit, so that repeated splits follow the first blend.
    std::vector<float> normal_lengths_;
    std::unordered_map<EdgeKey, Mark, Hash> marks_;
};

}  // namespace texwrap
