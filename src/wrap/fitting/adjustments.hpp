#pragma once

#include "mesh/sites.hpp"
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

/// Keeps the `given` values of a sticker, and fits the others. Its direction is the way that it is looked
/// for, unless its origin is given.
Wrap fit_sticker(Wrap sticker, const Values& given, const Target& target);
/// The label at Target::printed_width, if it has one and fits at that size. If `may_stick`, one that is not
/// exact at that size becomes a sticker.
std::optional<Wrap> at_printed_size(const Wrap& label, bool may_stick, const Target& target);
/// The unit normal about a site, evened out over a share of a sticker of this width.
glm::dvec3 steady_normal(const Site& site, double width, const SiteFinder& sites);

}  // namespace texwrap
