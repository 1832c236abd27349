#pragma once

#include "render/painter.hpp"

namespace texwrap {

/// Departures from the wrapped mesh's own look, for views that show it several ways.
struct SurfaceStyle {
    /// Shown on every part, in place of its own.
    ImagePtr picture;
    bool rows_flipped = false;
    /// Drawn per pixel on every part, in place of its own.
    const Projection* projection = nullptr;
};

/// Fills the stage with a picture, at the view's background brightness.
void draw_background(Painter& painter, const Stage& stage, const ImagePtr& picture,
                     bool rows_flipped = false);
/// The lit, textured mesh, and its wireframe if the view asks for it.
void draw_surface(Painter& painter, const Stage& stage, const SurfaceStyle& style = {});
/// The plane through the current wrap's solid of colour.
void draw_slice(Painter& painter, const Stage& stage);

}  // namespace texwrap
