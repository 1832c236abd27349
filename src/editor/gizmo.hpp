#pragma once

#include "scene/camera.hpp"

/// Taking hold of the projector with the mouse. Pixels are the Camera's.
namespace texwrap {

/// What a drag in the view does.
enum class Tool { look, move, turn, scale, place };

struct Handle {
    enum class Kind { move, turn, scale, slice, spin };
    /// For the handle in the middle, which moves across the view or scales both ways.
    static constexpr int no_axis = 3;

    Kind kind;
    /// Of wrap space. A label's own handles count on from no_axis.
    int axis = no_axis;
    /// The line to draw and to pick. A knob sits on the last point, unless it is a ring.
    std::vector<glm::vec2> path;
};

/// The tool's handles for the scene's current wrap, and the slice's. `scale` is pixels to a point.
std::vector<Handle> handles_for(Tool tool, const Scene& scene, const Projection& projection,
                                const Camera& camera, float scale);
/// Null if none is within reach of the mouse.
const Handle* handle_at(glm::vec2 mouse, const std::vector<Handle>& handles, float scale);

/// One drag of a handle. Each position is measured from the start, so errors do not add up.
class Drag {
public:
    Drag(const Handle& handle, glm::vec2 mouse, const Scene& scene, const Projection& projection,
         const Camera& camera, float scale);

    const Handle& handle() const { return handle_; }
    /// Gives the scene's current wrap, or its slice, the values for this mouse position. Snapping goes by 15
    /// degrees, by tenths of the size, and by a round length that suits the mesh.
    void apply(glm::vec2 mouse, bool snaps, Scene& scene) const;

private:
    /// How far the mouse has gone along a line through the pivot, in lengths of `along`.
    float distance_along(glm::vec3 along, glm::vec2 mouse) const;
    Wrap moved(glm::vec2 mouse, float step) const;
    Wrap turned(glm::vec2 mouse, bool snaps) const;
    Wrap scaled(glm::vec2 mouse, bool snaps) const;

    Handle handle_;
    glm::vec2 start_;
    Scene scene_;
    Projection projection_;
    Camera camera_;
    float scale_;
    glm::vec3 pivot_;
    /// The handle's axis in the mesh's coordinates.
    glm::vec3 axis_;
};

}  // namespace texwrap
