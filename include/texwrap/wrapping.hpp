#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include <texwrap/projection.hpp>

namespace texwrap {

/// A copy of one of the mesh's vertices, or a new point on one of its triangles.
struct AddedVertex {
    glm::vec3 position{0};
    glm::vec3 normal{0};
    glm::vec2 uv{0};
    /// The vertices that it is blended from, and the share of each.
    Triangle corners{0};
    glm::vec3 weights{0};
};

/// The vertex's blend of the mesh's colours, which must not be empty.
Rgba color_of(const AddedVertex& vertex, const Mesh& mesh);

struct AddedTriangle {
    /// Numbers past the mesh's own vertices count on through Wrapping::added_vertices.
    Triangle corners{0};
    /// The mesh's triangle that this one replaces, wholly or in part.
    std::uint32_t source = 0;

    bool operator==(const AddedTriangle&) const = default;
};

/// A coordinate for each of a mesh's vertices, and a small patch where one is not enough.
struct Wrapping {
    std::vector<glm::vec2> uvs;
    std::vector<AddedVertex> added_vertices;
    /// Ordered by source.
    std::vector<AddedTriangle> added_triangles;
};

struct WrapOptions {
    /// Saves time; the result is the same without it.
    const MeshIndex* index = nullptr;
    /// For a and b: cut triangles along the seam, because the picture does not carry on across it.
    glm::bvec2 cut_seam{false};
    /// One for each of the mesh's parts: those to patch. Empty means all.
    std::vector<bool> parts;
};

/// Computes every coordinate and repairs seams and poles. `result` is overwritten; its memory is used again.
/// The bytes do not depend on the CPU or the number of threads. Throws Error if the type is `mesh` and the
/// mesh has no coordinates.
void wrap_mesh(const Mesh& mesh, const Projection& projection, Wrapping& result,
               const WrapOptions& options = {});

/// The plain formula on a caller's own arrays, with no repair, as IDirect3DRMWrap::Apply did. `normals` may
/// be empty where the wrap needs none; they stand in for the face normals of sheet, box and caps. Throws
/// Error if the lengths differ, or for the type `mesh` or the source `centroid`, which need a Mesh.
void wrap_points(const Wrap& wrap, Handedness handedness, std::span<const glm::vec3> positions,
                 std::span<const glm::vec3> normals, std::span<glm::vec2> uvs, const Pose& pose = {});

}  // namespace texwrap
