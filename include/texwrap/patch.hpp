#pragma once

#include <cstdint>
#include <vector>

#include <texwrap/mesh.hpp>

namespace texwrap {

/// A copy of one of the mesh's vertices, or a new point on one of its triangles.
struct AddedVertex {
    glm::vec3 position{0};
    glm::vec3 normal{0};
    glm::vec2 uv{0};
    /// The mesh's vertices that it is blended from, and the share of each.
    Triangle corners{0};
    glm::vec3 weights{0};
};

/// The vertex's blend, in linear light, of the mesh's colours, which must not be empty.
Rgba color_of(const AddedVertex& vertex, const Mesh& mesh);

struct AddedTriangle {
    /// Numbers past the mesh's own vertices count on through Wrapping::added_vertices.
    Triangle corners{0};
    /// The mesh's triangle that this one replaces, wholly or in part.
    std::uint32_t source = 0;
    /// As in TriangleRun.
    std::uint32_t group = 0;
};

/// Consecutive triangles. Numbers past the mesh's own count on through Wrapping::added_triangles.
struct TriangleRun {
    std::uint32_t first = 0;
    std::uint32_t count = 0;
    /// Triangles that look alike form a group. Each of the mesh's parts is the group of its number, and
    /// groups that were cut out of them follow.
    std::uint32_t group = 0;
};

/// A coordinate for each of a mesh's vertices, and a patch where one is not enough or the mesh was cut.
struct Wrapping {
    std::vector<glm::vec2> uvs;
    std::vector<AddedVertex> added_vertices;
    /// A level for each label that lets the surface show through, with the coordinates that each added vertex
    /// had before that label. Such a label has only added vertices.
    std::vector<std::vector<glm::vec2>> covered_uvs;
    std::vector<AddedTriangle> added_triangles;
    /// The result: every added triangle, and each of the mesh's that none replaces. Like the added triangles,
    /// they are ordered by group, and then by source.
    std::vector<TriangleRun> runs;
};

}  // namespace texwrap
