#pragma once

#include <texwrap/scene.hpp>

namespace texwrap {

/// As in TEXTURE.exe.
inline constexpr double radians_per_step = 0.04;

UpAxis up_axis_of(const Scene& scene);
/// The object after the view's steps, and the eye.
Pose pose_of(const Scene& scene);
/// True if turning the object or moving the eye changes a coordinate.
bool depends_on_view(const Scene& scene);

/// A scene's eye for a picture of some size. Pixels count from the top left corner. Unlike the Pose, it
/// includes the view's object scale.
class Camera {
public:
    Camera(const Scene& scene, glm::vec2 size);

    glm::vec2 size() const { return size_; }
    /// From the mesh's coordinates to the eye's, in radii of the object so that any size is drawn alike.
    const glm::dmat4& model_to_eye() const { return model_to_eye_; }
    const glm::dmat4& eye_to_clip() const { return eye_to_clip_; }

    /// The eye's ray through a pixel, in the mesh's coordinates, with a unit direction.
    Ray ray_through(glm::vec2 pixel) const;
    glm::vec2 to_pixel(glm::vec3 point) const;
    /// The length in model units that one pixel covers at the point. Not positive behind the eye.
    double pixel_size_at(glm::vec3 point) const;

private:
    glm::vec2 size_;
    glm::dmat4 model_to_eye_;
    glm::dmat4 eye_to_clip_;
    double units_per_radius_;
};

}  // namespace texwrap
