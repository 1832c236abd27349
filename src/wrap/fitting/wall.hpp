#pragma once

#include "wrap/fitting/axis.hpp"
#include "wrap/fitting/sample.hpp"

namespace texwrap {

/// The main outer wall round an axis: a mug's without its handle, a bottle's without its neck.
struct Wall {
    double radius = 1;
    /// Heights along the axis.
    double bottom = -0.5;
    double top = 0.5;
};

Wall wall_of(const Sample& sample, const Axis& axis);

/// The usual distance of the surface from a ring about the axis's point.
double tube_radius(const Sample& sample, const Axis& axis, double ring_radius);

/// The same for the outer surface and a point.
double ball_radius(const Sample& sample, glm::dvec3 center);

/// A spot's distance from the axis and its height along it, as on the round surface that it stands for.
inline glm::dvec2 profile_of(const Spot& spot, const Axis& axis) {
    return spot.blend([&](glm::dvec3 corner) { return axis.profile(corner); });
}

}  // namespace texwrap
