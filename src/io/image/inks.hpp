#pragma once

#include "io/image/color.hpp"

/// Two ways from CMYK to sRGB that need no profile. Each is a ToSrgb.
namespace texwrap::bitmap {

/// As a SWOP press prints on coated paper.
void inks_as_printed(std::span<const DeepPixel> stored, Rgba* shown);
/// Each ink takes away its own channel and no other, so data comes back as it was before its separation.
void inks_as_filters(std::span<const DeepPixel> stored, Rgba* shown);

}  // namespace texwrap::bitmap
