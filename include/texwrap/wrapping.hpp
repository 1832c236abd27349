#pragma once

#include <span>

#include <texwrap/patch.hpp>
#include <texwrap/projection.hpp>

namespace texwrap {

struct WrapOptions {
    /// Of the same mesh. Saves time; the result is the same without it.
    const MeshIndex* index = nullptr;
    /// For a and b: cut triangles along the seam, because the picture does not carry on across it.
    glm::bvec2 cut_seam{false};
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

/// How well one triangle carries its picture. findings.hpp gathers these.
struct TriangleFinding {
    /// False for a triangle that the patch replaces, that no wrap touches or that has no area.
    bool judged = false;
    /// It crosses the seam the long way.
    bool smeared = false;
    /// It has next to no area in the texture.
    bool streaked = false;
    /// It reads backwards from outside. A streaked or smeared triangle is not also mirrored.
    bool mirrored = false;
    /// It lies at a seam where the repeats do not meet, or at a tear.
    bool at_open_seam = false;
    /// A texel's longer side on the surface over its shorter: 1 where texels are square.
    float stretch = 1;
    /// Texels along one model unit.
    float density = 0;
    /// The largest distance from the exact projection, in texels, outside 2 degrees of the poles.
    float error = 0;
};

}  // namespace texwrap
