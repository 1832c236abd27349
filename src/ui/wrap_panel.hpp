#pragma once

#include "ui/actions.hpp"

namespace texwrap {

/// The left panel: the files, the current wrap's values, and the rarer settings folded away.
class WrapPanel {
public:
    void draw(Workspace& space, const Actions& actions);

private:
    void draw_size(Workspace& space);

    /// Measuring the picture looks at the mesh, so it is done only when the wrap has changed.
    SceneWrap measured_wrap_;
    std::weak_ptr<const Mesh> measured_mesh_;
    glm::vec2 picture_size_{0};
    bool keeps_shape_ = true;
};

}  // namespace texwrap
