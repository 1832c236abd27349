#pragma once

#include "wrap/fitting/extent.hpp"
#include "wrap/fitting/sample.hpp"

namespace texwrap {

/// Where a pole of a fitted sphere wrap falls badly between a ball's vertices, a triangle beside it turns
/// over in the picture. Gives the nearest direction, less than an edge away, for which none does; or else the
/// wrap's own.
glm::vec3 direction_with_clean_poles(const Wrap& wrap, const Sample& sample, const Target& target);

/// Gives a fitted flat or cylinder wrap the origin and scale of a label: in the bitmap's aspect, and in the
/// middle of the wall or of the face that looks at the projector.
void fit_label(Wrap& wrap, const Sample& sample, const Extent& extent, const Target& target);

}  // namespace texwrap
