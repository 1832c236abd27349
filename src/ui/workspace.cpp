#include "ui/workspace.hpp"

#include "editor/commands.hpp"
#include "image/look.hpp"

namespace texwrap {

void Workspace::choose_tool(Tool chosen) {
    tool = chosen;
    if (tool == Tool::look) return;
    step_by(editor.view(), 0);
    editor.view().gizmo = true;
    editor.view().mode = ViewMode::scene;
}

Shot Workspace::shot_for(glm::vec2 size) const {
    Shot shot = editor.live().shot(scene());
    shot.probe = probe;
    if (spot) shot.spot = fold(*spot, scene().current().material.sampling);
    shot.size = glm::max(glm::round(size), 1.0F);
    shot.scale = widgets.points(100) / 100;
    return shot;
}

}  // namespace texwrap
