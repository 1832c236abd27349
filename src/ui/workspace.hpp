#pragma once

#include "editor/editor.hpp"
#include "editor/gizmo.hpp"
#include "render/renderer.hpp"
#include "ui/dialogs.hpp"

namespace texwrap {

/// What the parts of the window share.
struct Workspace {
    Workspace(Editor& edited, Gui& gui) : editor(edited), widgets(gui), dialogs(edited) {}

    const Scene& scene() const { return editor.scene(); }
    /// Any tool but looking halts the object and shows the projector.
    void choose_tool(Tool chosen);
    /// True while the mouse works on the current label itself, and not on its projector.
    bool holds_label() const;
    void ask_to_quit() {
        dialogs.with_changes_settled([this] { quits = true; });
    }
    /// What a view of this size, in pixels, would show now.
    Shot shot_for(glm::vec2 size) const;

    Editor& editor;
    Widgets widgets;
    Dialogs dialogs;
    Renderer renderer;

    Tool tool = Tool::look;
    bool snaps = false;
    bool shows_inspector = false;
    bool quits = false;
    /// True once nothing has moved for a moment.
    bool is_resting = false;
    /// What the mouse is over: a point of the object, or coordinates in the UV layout.
    std::optional<Probe> probe;
    std::optional<glm::vec2> spot;
};

}  // namespace texwrap
