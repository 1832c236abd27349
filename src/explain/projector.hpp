#pragma once

#include <texwrap/scene.hpp>

/// A projector as something to draw and to take hold of. Everything is in the mesh's coordinates.
namespace texwrap {

struct Stroke {
    enum class Role { outline, seam, up, direction };
    Role role;
    std::vector<glm::vec3> points;
};

/// The plane, cylinder, sphere, box or torus that carries one picture, with its seam, up and direction.
std::vector<Stroke> projector_strokes(const Scene& scene, const Projection& projection);
/// The point that the projector is turned about.
glm::vec3 projector_pivot(const Scene& scene, const Projection& projection);

struct Beam {
    glm::vec3 from;
    glm::vec3 to;
};
/// The line of one colour that passes through the point, from the projector to beyond the object. Where
/// normals drive the wrap, it is the ray that leaves the point. Empty for the type `mesh`.
std::optional<Beam> beam_through(const Scene& scene, const Projection& projection, glm::vec3 point,
                                 glm::vec3 normal);

/// The view's slice through wrap space: a square about `center`.
struct Slice {
    glm::vec3 center;
    /// From the centre to the middle of two sides.
    glm::vec3 across;
    glm::vec3 along;
    /// How far the centre moves when View::slice grows by 1.
    glm::vec3 travel;
};
Slice slice_of(const Scene& scene, const Projection& projection);

}  // namespace texwrap
