#pragma once

#include "render/painter.hpp"

namespace texwrap {

/// The current picture as a .bmp and as a .ppm, side by side under the 1997 rule for rows.
void draw_compare_view(Painter& painter, const Shot& shot);

}  // namespace texwrap
