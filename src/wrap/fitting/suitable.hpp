#pragma once

#include <optional>

#include "wrap/fitting/sample.hpp"

namespace texwrap {

/// What the user has settled already. Vectors are of unit length.
struct Wishes {
    std::optional<glm::dvec3> direction;
    std::optional<glm::dvec3> up;
    /// Only a cylinder has caps.
    bool caps = false;
    /// A label is flat or on a cylinder.
    bool label = false;
};

/// A projector, in the coordinates of the sample.
struct Suitable {
    WrapType type = WrapType::flat;
    glm::dvec3 direction{0};
    glm::dvec3 up{0};
    /// A ball's centre, or a point of the axis.
    std::optional<glm::dvec3> hub;
    bool caps = false;
};

/// The projector whose normals agree with the surface's. Where none does it is the box, which never streaks.
Suitable suitable_projector(const Sample& sample, const Wishes& wishes, const Upright& upright);

/// That one, and then each other kind as it would stand upright on the surface. The box is the last.
std::vector<Suitable> candidate_projectors(const Sample& sample, const Wishes& wishes,
                                           const Upright& upright);

}  // namespace texwrap
