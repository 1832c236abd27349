#pragma once

#include "ui/actions.hpp"

namespace texwrap {

/// The left panel: the files, the current wrap's values, and the rarer settings folded away.
class WrapPanel {
public:
    void draw(Workspace& space, const Actions& actions);

private:
    void draw_size(Workspace& space);
    void draw_turned_place(Workspace& space);

    /// Measuring the picture looks at the mesh, so it is done only when the wrap has changed.
    SceneWrap measured_wrap_;
    std::weak_ptr<const Mesh> measured_mesh_;
    glm::vec2 picture_size_{0};
    /// The axis that the current wrap's parts are turned about, and what it was found from.
    std::optional<Projection> axis_;
    std::tuple<const Mesh*, UpAxisChoice, std::vector<std::string>> axis_source_;
    bool keeps_shape_ = true;
};

}  // namespace texwrap
