#pragma once

#include "flatten/charts.hpp"

namespace texwrap {

/// Moves, turns and scales the charts into a square of `size` pixels, in which each has a margin of `gutter`
/// pixels to itself. Returns the pixels to a chart unit, or 0 if they are too many, and then changes nothing.
double pack_charts(std::span<Chart> charts, int size, double gutter, const Phase& phase);

}  // namespace texwrap
