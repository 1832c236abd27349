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

/// Narrows a vector to one of a wrap's values: in range, and without the -0 and rounding dust that would
/// puzzle whoever reads it.
glm::vec3 tidy(glm::dvec3 vector);

}  // namespace texwrap
