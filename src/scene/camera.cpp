#include "scene/camera.hpp"

#include <algorithm>

#include <glm/ext/matrix_clip_space.hpp>
#include <glm/ext/matrix_transform.hpp>

#include "wrap/wrap_types.hpp"

namespace texwrap {
namespace {

/// Across the picture's shorter side.
constexpr double field_of_view = glm::radians(30.0);
/// From the eye to the object's centre at zoom 1, in the object's radii.
constexpr double fitting_distance = 4.6;
const glm::dmat4 identity(1);

/// From the mesh's coordinates to left-handed ones about its centre: x right, y up, z to the back.
glm::dmat4 to_upright(const Scene& scene) {
    const Handedness handedness = scene.mesh.data ? scene.mesh.data->handedness : Handedness::left;
    const Upright upright = upright_of(handedness, up_axis_of(scene));
    const glm::dmat3 axes = wrap_axes({.direction = upright.backward, .up = upright.upward}, handedness);
    return glm::translate(glm::dmat4(glm::transpose(axes)), -glm::dvec3(scene.mesh.bounds.center()));
}

}  // namespace

UpAxis up_axis_of(const Scene& scene) {
    if (scene.up_axis == UpAxisChoice::file && scene.mesh.data) return scene.mesh.data->up_axis;
    return scene.up_axis == UpAxisChoice::z ? UpAxis::z : UpAxis::y;
}

Pose pose_of(const Scene& scene) {
    const View& view = scene.view;
    const glm::dmat4 upright = to_upright(scene);
    Pose pose;
    if (view.steps != 0) {
        const glm::dmat4 turned = glm::rotate(identity, radians_per_step * view.steps, {1.1, 0.3, 0});
        pose.object_to_world = glm::inverse(upright) * turned * upright;
    }
    glm::dmat4 eye =
        glm::translate(identity, scene.mesh.radius * glm::dvec3(view.pan, fitting_distance / view.zoom));
    eye = glm::rotate(eye, -glm::radians<double>(view.orbit.y), {1, 0, 0});
    eye = glm::rotate(eye, glm::radians<double>(view.orbit.x), {0, 1, 0});
    pose.world_to_camera = eye * upright;
    return pose;
}

bool depends_on_view(const Scene& scene) {
    return std::ranges::any_of(scene.wraps, [](const SceneWrap& each) {
        return each.wrap.frame != Frame::object && projects(each.wrap);
    });
}

Camera::Camera(const Scene& scene, glm::vec2 size)
    : size_(glm::max(size, 1.0F)), units_per_radius_(scene.mesh.radius / scene.view.object_scale) {
    const glm::dvec3 center(scene.mesh.bounds.center());
    const double scale = scene.view.object_scale;
    const glm::dmat4 enlarged =
        glm::translate(glm::scale(glm::translate(identity, center), glm::dvec3(scale)), -center);
    model_to_eye_ = glm::scale(identity, glm::dvec3(1 / scene.mesh.radius)) *
                    pose_of(scene).object_to(Frame::camera) * enlarged;

    const double distance = fitting_distance / scene.view.zoom;
    const double near = std::max(distance - 4 * scale, 0.02 * distance);
    const glm::dvec2 half =
        near * std::tan(field_of_view / 2) * glm::dvec2(size_ / std::min(size_.x, size_.y));
    eye_to_clip_ = glm::frustumLH_NO(-half.x, half.x, -half.y, half.y, near, distance + 8 * scale);
}

Ray Camera::ray_through(glm::vec2 pixel) const {
    const glm::dvec2 clip = glm::dvec2(pixel / size_ * 2.0F - 1.0F) * glm::dvec2(1, -1);
    const glm::dmat4 to_model = glm::inverse(model_to_eye_);
    const glm::dvec4 along(clip.x / eye_to_clip_[0][0], clip.y / eye_to_clip_[1][1], 1, 0);
    return {to_model[3], glm::normalize(to_model * along)};
}

glm::vec2 Camera::to_pixel(glm::vec3 point) const {
    const glm::dvec4 clip = eye_to_clip_ * (model_to_eye_ * glm::dvec4(point, 1));
    return (glm::vec2(clip.x / clip.w, -clip.y / clip.w) + 1.0F) * size_ / 2.0F;
}

double Camera::pixel_size_at(glm::vec3 point) const {
    const double depth = (model_to_eye_ * glm::dvec4(point, 1)).z;
    return units_per_radius_ * depth * 2 / (eye_to_clip_[1][1] * size_.y);
}

}  // namespace texwrap
