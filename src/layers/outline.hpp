#pragma once

#include <texwrap/projection.hpp>

#include "mesh/cutter.hpp"

namespace texwrap {

/// The solid that a label's projector fills with one copy of the picture: a shaft, or a slice of a cake.
/// Points are in the mesh's coordinates.
class Outline {
public:
    /// Of a wrap from label_wrap, with no zero in its scale.
    explicit Outline(const Projection& projection);

    /// The unit vector from a point back along its beam.
    glm::vec3 toward_projector(glm::vec3 point) const;
    /// The cosine between a triangle's normal and its beam: 1 where it looks straight at the projector.
    float facing(const glm::mat3& corners) const;
    /// False only if the triangle lies wholly outside.
    bool may_meet(const glm::mat3& corners) const;

    bool may_meet(const Bounds& box) const;

    /// Cuts the outline into some triangles. Returns their pieces within it.
    TriangleList cut(Cutter& cutter, const Adjacency& adjacency, TriangleList triangles) const;

private:
    /// How far within each of the four walls a point is. Negative is outside.
    glm::dvec4 depths(glm::dvec3 point) const;
    bool is_outside(glm::dvec4 depths) const;
    void mark_crossing(Cutter& cutter, std::uint32_t triangle, const EdgeKey& edge, int wall) const;

    glm::dvec3 origin_;
    glm::vec3 direction_;
    bool is_round_;
    /// More than half a turn, so that a point need be within only one of the last two walls.
    bool is_wide_ = false;
    /// The two for v, then the two for u, measured from the origin.
    std::array<glm::dvec4, 4> walls_{};
    double height_ = 0;
};

}  // namespace texwrap
