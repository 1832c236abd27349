#pragma once

#include <texwrap/fit.hpp>

/// Steps that place a picture. Each returns the changed wrap. Points and vectors are in the file's own
/// coordinates, whatever the wrap's frame.
namespace texwrap {

/// The size of one picture on the surface, in model units. Round a cylinder, sphere or torus it is measured
/// along the arc, at the radius of the target's outer wall. A label's is true at its centre.
glm::vec2 picture_size(const Wrap& wrap, const Target& target);
/// Sets that size about the picture's centre. A zero component follows the bitmap's aspect.
Wrap with_picture_size(const Wrap& wrap, glm::vec2 size, const Target& target);
/// Makes one picture span so many degrees round the axis, about its centre, with the bitmap's aspect.
Wrap with_picture_degrees(const Wrap& wrap, float degrees, const Target& target);
/// Multiplies the picture's width and height, about its centre.
Wrap with_picture_scaled(const Wrap& wrap, glm::vec2 factor);
/// Changes the picture's height so that its texels are square.
Wrap with_bitmap_aspect(const Wrap& wrap, const Target& target);
/// Rounds the scale so that the picture meets itself at each seam.
Wrap with_whole_repeats(const Wrap& wrap);

/// The same label, in the same place and size, as a sticker, a flat wrap or a cylinder.
Wrap label_as(WrapType type, const Wrap& label, const Target& target);

/// Moves the projector to the middle of the target. This and the next two take a sticker to the calmest area
/// that is then in view.
Wrap centered(const Wrap& wrap, const Target& target);
/// Points the projector along `direction`, with its up as near to `up` as can be; a zero `up` keeps the
/// picture upright. The picture's centre and size stay.
Wrap aligned(const Wrap& wrap, glm::vec3 direction, glm::vec3 up, const Target& target);
/// Aligns the projector so that the eye of Target::pose sees the picture straight on and upright.
Wrap aligned_to_view(const Wrap& wrap, const Target& target);
/// A cylinder cannot put a label on a lid. For a label on a face that looks along the axis, this gives a flat
/// wrap that faces it; otherwise the wrap as it is.
Wrap suited_to(const Wrap& wrap, glm::vec3 normal, const Target& target);
/// Puts the picture's centre on a point of the surface. A flat, sheet or box projector also turns to face it;
/// a round one keeps its axis. A label keeps its size. The point of a vertex is its position plus
/// Mesh::origin.
Wrap placed_at(const Wrap& wrap, glm::dvec3 point, glm::vec3 normal, const Target& target);

/// Mirrors the picture about its centre, along u, v or both.
Wrap flipped(const Wrap& wrap, glm::bvec2 axes);
/// Turns the projector about its direction by quarter turns, clockwise for one who looks along it.
Wrap quarter_turned(const Wrap& wrap, int quarters, const Target& target);

}  // namespace texwrap
