#pragma once

#include <texwrap/fit.hpp>

namespace texwrap {

/// Upward and backward in a wrap's frame.
Upright upright_in(Frame frame, const Target& target);

/// The unit up, perpendicular to the unit direction, that keeps a flat picture upright. Seen from above, the
/// picture's top is at the back.
glm::dvec3 upright_up(glm::dvec3 direction, const Upright& upright);

/// The unit up, perpendicular to the unit axis, that puts a round wrap's seam at the back, or else
/// underneath.
glm::dvec3 hidden_seam(glm::dvec3 axis, const Upright& upright);

/// The coordinate axis that a unit direction is within `tolerance` radians of, or else the direction.
glm::dvec3 snapped(glm::dvec3 direction, double tolerance = 0.004);

/// A direction or its opposite: whichever goes with `wanted`, or, being square to that, with `otherwise`.
glm::dvec3 going_with(glm::dvec3 direction, glm::dvec3 wanted, glm::dvec3 otherwise);

/// Narrows a vector to one of a wrap's values: in range, and without the -0 and rounding dust that would
/// puzzle whoever reads it.
glm::vec3 tidy(glm::dvec3 vector);

}  // namespace texwrap
