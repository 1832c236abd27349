#pragma once

#include <cstdint>
#include <vector>

#include <texwrap/image.hpp>

/// Filling the pixels that are never meant to show, but that filtering reaches.
namespace texwrap {

/// Gives each pixel that is 0 in `known` the value of a near one that is not.
void pad(Image& image, std::vector<std::uint8_t> known);

/// The picture with the colours of its visible pixels spread over the clear ones, so that a viewer that
/// filters without regard to alpha draws no fringe. It is the same object where nothing changes.
ImagePtr without_fringe(const ImagePtr& image);

}  // namespace texwrap
