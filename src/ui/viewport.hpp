#pragma once

#include "ui/picture_view.hpp"

namespace texwrap {

/// The main view, and what the mouse does in it: orbiting, the projector's handles, placing and probing.
class Viewport {
public:
    /// Lays the view out and takes the mouse.
    void take_input(Workspace& space, glm::vec2 size);
    /// Call it once the editor has rewrapped.
    void show(Workspace& space);

    const Rect& rect() const { return view_.rect(); }

private:
    std::vector<Handle> handles(const Workspace& space) const;
    void begin_gesture(Workspace& space);
    void move_eye(Workspace& space) const;
    /// Puts the picture on the surface under the mouse. False if there is none.
    bool place_picture(Workspace& space) const;
    void probe(Workspace& space) const;
    void draw_handles(const Workspace& space) const;

    PictureView view_;
    std::optional<Drag> drag_;
    bool is_placing_ = false;
    /// Drags in which the mouse has rested need not be applied again.
    std::optional<glm::vec2> applied_at_;
};

}  // namespace texwrap
