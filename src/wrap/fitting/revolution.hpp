#pragma once

#include <optional>

#include "wrap/fitting/axis.hpp"
#include "wrap/fitting/sample.hpp"

/// The normal lines of a surface of revolution all meet its axis, and those of a ball its centre.
namespace texwrap {

/// The axis that most normal lines meet, so that a handle or a spout does not move it. The search sets out
/// along each of the unit `starts`; of axes that suit alike, the earliest wins.
Axis axis_of_revolution(const Sample& sample, const std::vector<glm::dvec3>& starts);

/// The same for a known unit direction.
Axis axis_along(const Sample& sample, glm::dvec3 direction);

/// True if most of the surface round the axis faces toward it or away: a hexagon does, a square does not.
bool is_round_about(const Sample& sample, const Axis& axis);

/// A point of axis_along, where the surface is round about it.
std::optional<glm::dvec3> hub_along(const Sample& sample, glm::dvec3 direction);

/// The point nearest to the normal lines.
glm::dvec3 ball_center(const Sample& sample);

}  // namespace texwrap
