#pragma once

#include "io/image/decode.hpp"

/// Orientations as TIFF and EXIF number them, from 1 (upright) to 8.
namespace texwrap::bitmap {

struct Exif {
    int orientation = 1;
    /// 0 where it is not stated.
    double pixels_a_metre = 0;
};

/// The data may start with JPEG's "Exif" or without.
Exif read_exif(Bytes exif);
void turn_upright(Image& image, int orientation);

}  // namespace texwrap::bitmap
