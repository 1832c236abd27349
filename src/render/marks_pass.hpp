#pragma once

#include "render/painter.hpp"

/// Lines in space that explain the wrap. Where the object hides them they show faintly.
namespace texwrap {

void draw_projector(Painter& painter, const Stage& stage);
/// The slice's frame, and some beams through it in their own colours.
void draw_beams(Painter& painter, const Stage& stage);
/// The probed point, its triangle and its beam.
void draw_probe(Painter& painter, const Stage& stage);

}  // namespace texwrap
