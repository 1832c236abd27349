#pragma once

#include "ui/workspace.hpp"

namespace texwrap {

/// A rectangle of the window that shows a shot. It draws again only when the shot has changed.
class PictureView {
public:
    /// Takes up the room, as an item that the mouse can hover and drag. Call it first in each frame.
    void lay_out(Workspace& space, const std::string& name, glm::vec2 size);
    /// Fills the room. Input may have changed the scene since lay_out.
    void show(Workspace& space, Shot shot);

    const Rect& rect() const { return rect_; }
    bool is_hovered() const { return is_hovered_; }
    bool is_held() const { return is_held_; }
    /// From the top left corner.
    glm::vec2 mouse() const { return glm::vec2(ImGui::GetIO().MousePos) - rect_.min; }

    /// Pans and zooms the UV view with the mouse, and sets the spot under it.
    void navigate_uv(Workspace& space, const Shot& shot) const;

private:
    Rect rect_;
    bool is_hovered_ = false;
    bool is_held_ = false;
    RenderTarget target_;
    std::optional<Shot> drawn_;
};

}  // namespace texwrap
