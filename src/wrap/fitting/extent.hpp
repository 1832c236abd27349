#pragma once

#include <optional>

#include <texwrap/fit.hpp>

namespace texwrap {

/// What a target spans along a wrap's axes, measured from the origin of the wrap's frame.
struct Extent {
    glm::dvec3 min{0};
    glm::dvec3 max{0};
    /// Where the wrap's origin belongs.
    glm::dvec3 center{0};
    /// The least and greatest distance of a vertex from the line along z through the centre. They are
    /// measured only for cylinder and torus.
    double inner_radius = 0;
    double outer_radius = 1;

    glm::dvec3 size() const { return max - min; }
};

/// Uses the wrap's type, frame, direction and up. The centre is the middle of the bounds, unless the surface
/// has a `hub` of its own: a point of the frame that is a ball's centre, or else lies on the axis.
Extent measure(const Target& target, const Wrap& wrap, const std::optional<glm::dvec3>& hub = {});

}  // namespace texwrap
