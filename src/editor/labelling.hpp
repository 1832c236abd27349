#pragma once

#include <texwrap/projection.hpp>
#include <texwrap/scene.hpp>

#include "mesh/sites.hpp"

/// Adding labels, and putting them in place. As in commands.hpp, these go through Editor::edit.
namespace texwrap {

/// What a ray from the eye meets first, of the parts that the current wrap covers.
std::optional<Site> site_along(const Scene& scene, const Ray& ray);
/// The site's point in the file's coordinates.
glm::dvec3 file_point(const Scene& scene, const Site& site);

inline bool has_labels(const Scene& scene) {
    return std::ranges::any_of(scene.wraps, &SceneWrap::label);
}

/// A new one over all other wraps, on the calmest area in view.
void add_label(Scene& scene);

/// True for a picture that is clear all round its edge, and so no covering for a whole mesh.
bool is_logo(const Image& image);
/// Sticks it on where the ray meets the mesh, or else in view. Beside the mesh, it takes the place of the
/// current label's artwork. A wrap that has no picture yet is used, and no other is changed.
void drop_logo(Scene& scene, const SceneBitmap& logo, const std::optional<Ray>& ray);

/// A place on a shape that is turned about an axis.
struct TurnedPlace {
    /// From the bottom.
    float height = 0;
    /// From the front, to the right.
    float degrees = 0;
};
/// Of the current label's centre. `axis` is from turning_axis.
std::optional<TurnedPlace> turned_place(const Scene& scene, const Projection& axis);
/// Does nothing where there is no surface.
void set_turned_place(Scene& scene, const Projection& axis, TurnedPlace place);

}  // namespace texwrap
