#pragma once

#include <string>
#include <vector>

#include "io/read/faces.hpp"

namespace texwrap::read {

struct Node {
    /// Names the parts that have no name of their own, here and below.
    std::string name;
    /// To the parent's coordinates, for column vectors.
    glm::dmat4 transform{1};
    /// Indices into NodeGraph::geometries and NodeGraph::nodes.
    std::vector<std::uint32_t> geometries;
    std::vector<std::uint32_t> children;
};

struct Geometry {
    /// From build_mesh. It may have an origin of its own. Its parts' materials are those of the whole.
    Mesh mesh;
    /// The file already winds it inside out, to be right once a node has mirrored it.
    bool wound_for_mirror = false;
};

/// A file's frames or nodes. A node or a geometry may be placed many times.
struct NodeGraph {
    std::vector<Node> nodes;
    std::vector<Geometry> geometries;
};

/// One use of a geometry.
struct Placement {
    /// In the whole.
    std::uint32_t first_triangle = 0;
    std::uint32_t triangle_count = 0;
    std::uint32_t geometry = 0;
    /// The parent of the node that has the geometry.
    std::uint32_t holder = 0;
    /// From the geometry's positions to those of the whole, so with Mesh::origin taken off.
    glm::dmat4 transform{1};
};

/// Fills the geometry, origin and parts of `whole` with all that hangs below the root. Refuses loops, and
/// counts the result against the limits before making it.
std::vector<Placement> place_instances(NodeGraph graph, std::uint32_t root, Mesh& whole, Source& source);

}  // namespace texwrap::read
