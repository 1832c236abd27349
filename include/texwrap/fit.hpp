#pragma once

#include <set>
#include <string>
#include <vector>

#include <texwrap/mesh.hpp>
#include <texwrap/wrap.hpp>

namespace texwrap {

class MeshIndex;

/// The members of a Wrap that can be fitted.
enum class Value {
    type,
    frame,
    origin,
    direction,
    up,
    texture_origin,
    texture_scale,
    caps,
    radius,
    two_sided
};
using Values = std::set<Value>;

/// A mesh's upward and front-to-back unit vectors, in its own coordinates.
struct Upright {
    glm::vec3 upward;
    glm::vec3 backward;
};
Upright upright_of(Handedness handedness, UpAxis up_axis);

/// A material tiles, and must be even everywhere. A picture must stand upright and face the front.
enum class Artwork { none, picture, material };

/// What a wrap is fitted or placed on.
struct Target {
    const Mesh* mesh = nullptr;
    UpAxis up_axis = UpAxis::y;
    Pose pose;
    /// Names of the parts that count. Empty means all.
    std::vector<std::string> parts;
    /// The bitmap's width over its height.
    float picture_aspect = 1;
    /// True for one copy of the picture on a part of the surface.
    bool label = false;
    /// Of the same mesh. It saves much time for a label; the result is the same without it.
    const MeshIndex* index = nullptr;
    /// The width in model units at which a label's artwork is meant to be printed, or 0.
    float printed_width = 0;
    /// With none, Auto fits one copy of any shape to the whole.
    Artwork artwork = Artwork::none;
};

/// Keeps the `given` values exactly and fits the others, so that a wholly fitted wrap shows one upright,
/// unmirrored picture with its seam at the back. Fitted values follow a given type, direction and up, and
/// never make up for a given origin, texture origin or scale. Where the type is not given, the projector that
/// measures best is chosen, with its axes, caps and sides, and keeps the artwork's aspect. A label keeps the
/// bitmap's aspect, and is centred on the front at any scale. A sticker takes the calmest large area there. A
/// label with no given value is a sticker, unless a flat or cylinder one is exact. Throws Error where
/// validate() would.
Wrap fit(const Wrap& wrap, const Values& given, const Target& target);

}  // namespace texwrap
