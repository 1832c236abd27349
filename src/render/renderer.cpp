#include "render/renderer.hpp"

#include "render/palette.hpp"
#include "render/passes.hpp"
#include "render/uv_view.hpp"
#include "wrap/wrap_types.hpp"

namespace texwrap {

void Renderer::draw(const Shot& shot, RenderTarget& target) {
    painter_.textures.collect(shot.wrapped.get());
    if (shot.wrapped) painter_.mesh.update(shot.wrapped);
    target.begin(shot.size, shot.smooth_edges);
    painter_.canvas.begin(shot.size, shot.scale);
    const glm::vec4 backdrop = glm::vec4(palette::backdrop) / 255.0F;
    glClearColor(backdrop.r, backdrop.g, backdrop.b, 1);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    glDepthFunc(GL_LEQUAL);
    // The picture stays opaque whatever is drawn on it.
    glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);

    switch (shot.scene.view.mode) {
        case ViewMode::scene: draw_scene(shot); break;
        case ViewMode::compare: draw_compare_view(painter_, shot); break;
        case ViewMode::uv:
        case ViewMode::texture: draw_uv_view(painter_, shot); break;
        case ViewMode::grid:
            if (shot.wrapped) grid_.draw(painter_, shot);
            break;
    }
    painter_.canvas.flush();
    glBindSampler(0, 0);
    target.end();
}

void Renderer::draw_scene(const Shot& shot) {
    const View& view = shot.scene.view;
    const Stage stage(shot, {{0, 0}, shot.size});
    draw_background(painter_, stage, shot.picture);
    if (!shot.wrapped) return;
    draw_surface(painter_, stage);
    if (view.overlay != Overlay::none && shot.findings) overlay_.draw(painter_, stage);
    if (shot.draft && shot.draft->is_drawn) draw_draft(painter_, stage);
    if (view.gizmo && shot.scene.current().label) draw_label_outline(painter_, stage);
    if (shot.projection && has_formula(shot.projection->wrap)) {
        if (view.solid) draw_slice(painter_, stage);
        if (view.solid) draw_beams(painter_, stage);
        if (view.gizmo && shot.shows_projector) draw_projector(painter_, stage);
    }
    if (shot.probe) draw_probe(painter_, stage);
    draw_legend(painter_.canvas, stage);
}

}  // namespace texwrap
