#pragma once

#include <texwrap/layer.hpp>

namespace texwrap {

struct WrappedVertex {
    glm::vec3 position;
    glm::vec3 normal;
    glm::vec2 uv;
};

/// Numbers past the mesh's own vertices count on through the patch's added ones.
inline WrappedVertex vertex_of(const WrappedMesh& wrapped, std::size_t number) {
    const Mesh& mesh = *wrapped.mesh;
    if (number < mesh.positions.size()) {
        return {mesh.positions[number], mesh.normals[number], wrapped.wrapping.uvs[number]};
    }
    const AddedVertex& added = wrapped.wrapping.added_vertices[number - mesh.positions.size()];
    return {added.position, added.normal, added.uv};
}

}  // namespace texwrap
