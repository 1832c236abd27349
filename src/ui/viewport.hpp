#pragma once

#include "editor/label_handles.hpp"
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
    /// From the eye through a pixel of the window. Empty unless that shows the object's view.
    std::optional<Ray> ray_at(const Workspace& space, glm::vec2 pixel) const;

private:
    std::vector<Handle> handles(const Workspace& space) const;
    void begin_gesture(Workspace& space);
    /// The wrap whose label is under the mouse, if one is.
    std::optional<int> label_under_mouse(const Workspace& space) const;
    void move_eye(Workspace& space) const;
    /// Puts the picture on the surface under the mouse. False if there is none.
    bool place_picture(Workspace& space) const;
    void probe(Workspace& space) const;
    void draw_handles(const Workspace& space) const;

    PictureView view_;
    std::optional<Drag> drag_;
    std::optional<LabelDrag> label_drag_;
    bool is_placing_ = false;
    /// Drags in which the mouse has rested need not be applied again.
    std::optional<glm::vec2> applied_at_;
};

}  // namespace texwrap
