#pragma once

#include "wrap/scalar_math.hpp"
#include "wrap/wrap_types.hpp"

namespace texwrap {

/// A wrapped triangle. Columns are corners; points and normals are in wrap space.
struct Facet {
    glm::mat3 points;
    /// Needed only where the wrap follows the normals.
    glm::mat3 normals;
    glm::mat3x2 uvs;
    int side = 0;
    /// The size of its bitmap.
    glm::vec2 texels;
};

/// Measures, in texels, how far interpolated coordinates stray from the exact projection. It leaves out the
/// surroundings of the places where the projection has no one value, which no triangle can follow: the poles,
/// the axis of a cylinder or torus, the core of a torus, and the rim of a matcap.
class Deviation {
public:
    /// `pole_degrees` is the radius of what is left out.
    Deviation(const Mesh& mesh, const Projection& projection, float pole_degrees);

    /// True where interpolation is exact.
    bool is_linear(int side) const;
    /// These carry the mesh's points and directions into wrap space.
    glm::vec3 point(glm::vec3 position) const { return to_glm(formula_.point(scalar::from_glm(position))); }
    glm::vec3 direction(glm::vec3 normal) const {
        return to_glm(formula_.direction(scalar::from_glm(normal)));
    }
    /// What the shape is fed.
    glm::vec3 entity(glm::vec3 point, glm::vec3 normal) const {
        return to_glm(entity_of(formula_.settings, scalar::from_glm(point), scalar::from_glm(normal)));
    }

    /// At the point with these shares of the corners. Negative where it is left out.
    float at(const Facet& facet, glm::vec3 weights) const;

    /// A quick look at a few points.
    struct Estimate {
        float error = 0;
        /// True if the facet is small beside its distance from the poles. Its error is then smooth, and under
        /// `estimate_margin` times this one.
        bool is_tame = false;
    };
    static constexpr float estimate_margin = 1.6F;
    /// An error that is surely under `negligible` is read at the centre alone, and the margin does not hold.
    Estimate estimate(const Facet& facet, float negligible) const;
    /// The largest error in the facet.
    float search(const Facet& facet) const;

private:
    bool is_near_pole(glm::vec3 entity) const;
    /// The square of the facet's size over its distance from the poles.
    float coarseness(const Facet& facet) const;
    float climb(const Facet& facet, glm::vec3 weights, float error) const;

    scalar::Formula formula_;
    Emitter emitter_;
    bool follows_normals_;
    /// For u and v: what a whole turn adds, or 0.
    glm::vec2 periods_;
    glm::vec2 per_period_{0};
    float pole_slope_;
    /// How far the pole's cone widens, along the axis.
    float cone_length_;
    /// Left out around the origin, where the cone has no width.
    float least_radius_ = 0;
};

}  // namespace texwrap
