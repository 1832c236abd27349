#pragma once

#include <glm/glm.hpp>

#include <texwrap/layer.hpp>

namespace texwrap {

enum class ViewMode { scene, compare, uv, texture, grid };
/// Which findings colour the surface.
enum class Overlay { none, faults, stretch, density, error };
/// Ways of showing the surface that no export carries.
enum class Axis { x, y, z };

/// How a scene is looked at. Only `steps` and the camera can change a result, and only of a wrap in the world
/// or camera frame.
struct View {
    ViewMode mode = ViewMode::scene;
    /// The wrap that is being edited and explained, counted from 1.
    int wrap = 1;

    /// How far the animation has run. Whole while it is halted.
    double steps = 0;
    bool turning = true;
    /// Degrees that the eye has moved to the right and upward from the front.
    glm::vec2 orbit{0};
    /// At 1 the object just fits.
    float zoom = 1;
    /// The object's shift to the right and upward, in its radii.
    glm::vec2 pan{0};
    float object_scale = 1;

    /// Brightness of the bitmap behind the object; 0 hides it.
    float background = 0.25F;
    bool wireframe = false;
    bool gizmo = false;
    bool per_pixel = false;
    bool mipmap_tint = false;
    Overlay overlay = Overlay::none;
    Effect effect = Effect::none;

    /// Shows a slice through the wrap's solid of colour.
    bool solid = false;
    Axis slice_axis = Axis::z;
    /// From -1 to 1 across the object.
    float slice = 0;

    /// How far the UV view's middle has moved from that of the triangles, in u and v.
    glm::vec2 uv_pan{0};
    float uv_zoom = 1;

    bool operator==(const View&) const = default;
};

}  // namespace texwrap
