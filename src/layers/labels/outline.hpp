#pragma once

#include <texwrap/projection.hpp>

#include "layers/labels/pieces.hpp"

namespace texwrap {

/// The solid that a label's projector fills with one copy of the picture: a shaft, or a slice of a cake.
/// For a turned picture on a cylinder, it is the slice that holds it.
/// Points are in the mesh's coordinates.
class Outline {
public:
    /// Of a projection from label_projection, with no zero in its scale.
    explicit Outline(const Projection& projection);

    /// The unit vector from a point back along its beam.
    glm::vec3 toward_projector(glm::vec3 point) const;
    /// The cosine between a triangle's normal and its beam: 1 where it looks straight at the projector.
    float facing(const glm::mat3& corners) const;
    /// How far toward the projector a point stands.
    double height_of(glm::dvec3 point) const;
    /// The coordinates of a triangle's corners, all on the side of the seam that its middle is on.
    FlatTriangle uvs_of(const glm::mat3& corners) const;
    /// False only if the triangle lies wholly outside.
    bool may_meet(const glm::mat3& corners) const;

    bool may_meet(const Bounds& box) const;

    /// Cuts the outline into the pieces, and keeps those within it.
    void cut(Cutter& cutter, const Adjacency& adjacency, Pieces& pieces) const;

private:
    /// How far within each of the four walls a point is. Negative is outside.
    glm::dvec4 depths(glm::dvec3 point) const;
    bool is_outside(glm::dvec4 depths) const;

    Projection projection_;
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
