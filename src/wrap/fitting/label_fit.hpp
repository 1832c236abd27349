#pragma once

#include "wrap/fitting/extent.hpp"
#include "wrap/fitting/sample.hpp"

namespace texwrap {

/// Gives a fitted flat or cylinder wrap the origin and scale of a label: in the bitmap's aspect, and in the
/// middle of the wall or of the face that looks at the projector.
void fit_label(Wrap& wrap, const Sample& sample, const Extent& extent, const Target& target);

}  // namespace texwrap
