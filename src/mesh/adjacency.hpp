#pragma once

#include <cstdint>
#include <vector>

#include <texwrap/mesh.hpp>

namespace texwrap {

/// Which triangles share each edge. Edges are told by their ends' positions, so the seams of normals and
/// coordinates are no gaps. Half-edge 3 * t + k runs from corner k of triangle t to the next corner.
class Adjacency {
public:
    explicit Adjacency(const Mesh& mesh);

    /// The half-edges of one edge form a ring: one at a border, two inside a surface, more where sheets meet.
    std::uint32_t next_in_ring(std::uint32_t half_edge) const { return next_[half_edge]; }

private:
    std::vector<std::uint32_t> next_;
};

}  // namespace texwrap
