#include "ui/workspace.hpp"

#include "editor/commands.hpp"
#include "image/look.hpp"
#include "wrap/wrap_types.hpp"

namespace texwrap {

void Workspace::choose_tool(Tool chosen) {
    tool = chosen;
    if (tool == Tool::look) return;
    step_by(editor.view(), 0);
    editor.view().gizmo = true;
    editor.view().mode = ViewMode::scene;
}

bool Workspace::holds_label() const {
    const SceneWrap& wrap = scene().current();
    return wrap.label && scene().mesh.data && scene().view.mode == ViewMode::scene &&
           (tool == Tool::place || (tool != Tool::look && is_laid(wrap.wrap)));
}

Shot Workspace::shot_for(glm::vec2 size) const {
    Shot shot = editor.live().shot(scene());
    shot.probe = probe;
    shot.shows_projector = !holds_label();
    // The same artwork, much larger, would draw the eye from the label.
    if (holds_label()) shot.scene.view.background = 0;
    if (spot) shot.spot = fold(*spot, scene().current().material.sampling);
    shot.size = glm::max(glm::round(size), 1.0F);
    shot.scale = widgets.points(100) / 100;
    return shot;
}

}  // namespace texwrap
