#pragma once

#include "render/grid_view.hpp"
#include "render/overlay_pass.hpp"
#include "render/render_target.hpp"

namespace texwrap {

/// Draws shots, for the window and for `render` alike. It needs a current OpenGL 3.3 context all its life.
class Renderer {
public:
    void draw(const Shot& shot, RenderTarget& target);

private:
    void draw_scene(const Shot& shot);

    Painter painter_;
    OverlayPass overlay_;
    GridView grid_;
};

}  // namespace texwrap
