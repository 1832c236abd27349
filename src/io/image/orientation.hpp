#pragma once

#include "io/image/decode.hpp"

/// Orientations as TIFF and EXIF number them, from 1 (upright) to 8.
namespace texwrap::bitmap {

/// Upright, if the EXIF data does not say. It may start with JPEG's "Exif" or without.
int exif_orientation(Bytes exif);
void turn_upright(Image& image, int orientation);

}  // namespace texwrap::bitmap
