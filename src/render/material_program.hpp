#pragma once

#include "render/painter.hpp"

namespace texwrap {

/// What one draw of surface.frag shows.
struct Look {
    Material material;
    /// Null where no wrap gave the coordinates.
    const Projection* projection = nullptr;
    bool per_pixel = false;
    bool rows_flipped = false;
    bool has_spot = false;
    /// It is the plane through the colour solid.
    bool is_slice = false;
};

/// True if what lies behind shows through it, so that it must be drawn later.
bool is_blended(Painter& painter, const Material& material);

/// Makes the variant of surface.frag for the look the current program, with its values and pictures.
void use_look(Painter& painter, const Stage& stage, const Look& look);

}  // namespace texwrap
