#pragma once

#include "editor/gizmo.hpp"
#include "explain/label_shape.hpp"

/// Taking hold of a label itself with the mouse. Pixels are the Camera's.
namespace texwrap {

/// Knobs on the label's edge that size it, and one on a stalk that turns it, where the eye sees them.
std::vector<Handle> handles_on(const LabelShape& shape, const Camera& camera, float scale);

/// One drag of a label, by a handle or, with none, over the surface. Each position is measured from the
/// start.
class LabelDrag {
public:
    LabelDrag(std::optional<Handle> handle, glm::vec2 mouse, const Scene& scene, const Camera& camera);

    const std::optional<Handle>& handle() const { return handle_; }
    /// Snapping goes by 15 degrees, and by round sizes.
    void apply(glm::vec2 mouse, bool snaps, Scene& scene) const;

private:
    std::optional<Handle> handle_;
    glm::vec2 start_;
    SceneWrap wrap_;
    Camera camera_;
    /// The label's.
    glm::vec2 center_;
};

}  // namespace texwrap
