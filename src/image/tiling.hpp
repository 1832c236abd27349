#pragma once

#include <texwrap/image.hpp>

namespace texwrap {

/// True for a material: a picture that meets itself at all four edges, and looks there as it does within.
bool tiles(const Image& image);

}  // namespace texwrap
