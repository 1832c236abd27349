#pragma once

#include "ui/picture_view.hpp"

namespace texwrap {

/// The right pane's UV layout, with the probe or else the findings under it.
class Inspector {
public:
    void take_input(Workspace& space);
    /// Call it in the same window as take_input, once the editor has rewrapped and the probe is set.
    void show(Workspace& space);

private:
    PictureView layout_;
};

}  // namespace texwrap
