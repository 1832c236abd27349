#pragma once

#include <cstdint>
#include <vector>

#include <texwrap/image.hpp>

namespace texwrap {

/// The pixels as an 8-bit RGBA PNG file, packed for speed. Throws Error if there are none.
std::vector<std::uint8_t> encode_png(const Image& image);

}  // namespace texwrap
