#pragma once

#include "io/image/color.hpp"

namespace texwrap::bitmap {

/// Relative colorimetric with black point compensation, as Photoshop converts by default. Empty if the
/// profile is sRGB in effect. Throws Error, with the reason, if it is damaged or is for another model.
ToSrgb icc_conversion(Bytes bytes, ColorModel model);

}  // namespace texwrap::bitmap
