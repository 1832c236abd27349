#pragma once

#include "image/color_space.hpp"

namespace texwrap {

/// The pixels and the name.
Image resized(const Image& image, int width, int height, Encoding encoding = Encoding::color);
/// The next mipmap level. Each pixel is the mean of the area that it covers, for odd sizes too.
Image halved(const Image& image, Encoding encoding = Encoding::color);

}  // namespace texwrap
