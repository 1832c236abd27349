#pragma once

#include <texwrap/wrapping.hpp>

#include "mesh/patched_mesh.hpp"
#include "wrap/deviation.hpp"

namespace texwrap {

/// Smaller errors, in texels, are not worth a closer look.
inline constexpr float negligible_error = 0.02F;

/// One of a wrapped mesh's triangles, in the mesh's coordinates. Columns are corners.
struct WrappedTriangle {
    WrappedTriangle(const PatchedMesh& patched, std::size_t triangle, bool from_back = false)
        : positions(patched.positions(patched.corners(triangle))),
          normals(patched.normals(patched.corners(triangle))),
          uvs(patched.uvs(patched.corners(triangle))),
          source(patched.source_positions(triangle)),
          is_seen_from_back(from_back) {}

    glm::mat3 positions;
    glm::mat3 normals;
    glm::mat3x2 uvs;
    /// The positions of the triangle that it is a piece of, which gives it its side.
    glm::mat3 source;
    bool is_seen_from_back;
};

struct Judgement {
    TriangleFinding finding;
    float area = 0;
    /// True if the finding's error is only Deviation::estimate.
    bool is_estimate = false;
    /// For a and b: it touches or crosses that seam.
    glm::bvec2 at_seam{false};
};

/// Judges the triangles that one layer has wrapped.
class TriangleJudge {
public:
    TriangleJudge(const Mesh& mesh, const Projection& projection);

    /// `texels` is the size of the bitmap. It leaves `at_open_seam` to the caller.
    Judgement inspect(const WrappedTriangle& triangle, glm::vec2 texels, bool measures_error = true) const;
    float exact_error(const WrappedTriangle& triangle, glm::vec2 texels) const;

private:
    Facet facet_of(const WrappedTriangle& triangle, glm::vec2 texels) const;
    /// The corners' coordinates as a scale of 1 would give them, less those of the first corner.
    glm::mat3x2 unscaled_steps(const Facet& facet, const glm::mat3& entities, glm::vec2 scale) const;
    /// The lengths that a step of 1 in a and in b has on the projector's own shape, up to a common factor.
    glm::vec2 metric(const glm::mat3& entities, int side) const;

    Projection projection_;
    Deviation deviation_;
    glm::bvec2 seams_;
    Emitter emitter_;
    int sides_;
    bool follows_normals_;
    bool is_laid_;
    bool is_blended_;
    bool is_turned_;
    UvTransform turn_back_;
    /// The sign of the area in the bitmap of a triangle that reads rightly.
    double right_reading_;
};

}  // namespace texwrap
