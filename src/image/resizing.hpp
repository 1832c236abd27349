#pragma once

#include <texwrap/image.hpp>

namespace texwrap {

/// The pixels and the name, filtered in linear light.
Image resized(const Image& image, int width, int height);
/// The next mipmap level. Colours are weighted by their alpha, so that unseen ones do not bleed in.
Image halved(const Image& image);

}  // namespace texwrap
