#pragma once

#include "io/read/gltf_file.hpp"
#include "io/read/nodes.hpp"

namespace texwrap::gltf {

/// What a glTF's default scene shows.
struct NodeTree {
    /// The file's nodes, a node for each of its meshes, the root, and a node for each of `instances`.
    read::NodeGraph graph;
    std::uint32_t first_mesh = 0;
    std::uint32_t root = 0;
    std::vector<Instance> instances;

    /// The numbers of the meshes that hang below the root, ascending.
    std::vector<std::size_t> placed_meshes() const;
};

/// The graph gets no geometries. `left_out` is as in Mesh.
NodeTree read_nodes(File& file, std::vector<std::string>& left_out);

}  // namespace texwrap::gltf
