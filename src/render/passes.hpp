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
/// Shot::draft, just over the surface.
void draw_draft(Painter& painter, const Stage& stage);

void draw_label_outline(Painter& painter, const Stage& stage);
void draw_projector(Painter& painter, const Stage& stage);
/// The slice's frame, and some beams through it in their own colours.
void draw_beams(Painter& painter, const Stage& stage);
/// The probed point, its triangle and its beam.
void draw_probe(Painter& painter, const Stage& stage);

/// The current picture as a .bmp and as a .ppm, side by side under the 1997 rule for rows.
void draw_compare_view(Painter& painter, const Shot& shot);

}  // namespace texwrap
