#pragma once

#include <texwrap/fit.hpp>

namespace texwrap {

/// What a target spans along a wrap's axes, measured from the origin of the wrap's frame.
struct Extent {
    glm::dvec3 min{0};
    glm::dvec3 max{0};
    /// The least and greatest distance of a vertex from the line along z through the centre. They are
    /// measured only for cylinder and torus.
    double inner_radius = 0;
    double outer_radius = 1;

    glm::dvec3 size() const { return max - min; }
    glm::dvec3 center() const { return (min + max) / 2.0; }
};

/// Uses the wrap's type, frame, direction and up.
Extent measure(const Target& target, const Wrap& wrap);

}  // namespace texwrap
