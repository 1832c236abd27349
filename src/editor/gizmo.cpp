#include "editor/gizmo.hpp"

#include <glm/ext/matrix_transform.hpp>

#include <texwrap/placing.hpp>

#include "explain/projector.hpp"
#include "mesh/triangle.hpp"
#include "wrap/wrap_types.hpp"

namespace texwrap {
namespace {

// In points.
constexpr float arm_length = 84;
constexpr float reach = 9;
constexpr int ring_segments = 48;

glm::vec3 axis_of(const Projection& projection, int axis) {
    return glm::transpose(projection.basis)[axis % 3];
}

/// A point of the ring about an axis, from the pivot.
glm::vec3 ring_point(const Projection& projection, int axis, int segment, float radius) {
    const float angle = glm::radians(360.0F) * static_cast<float>(segment) / ring_segments;
    return radius * (std::cos(angle) * axis_of(projection, axis + 1) +
                     std::sin(angle) * axis_of(projection, axis + 2));
}

/// The axes of wrap space along which the picture's width and height grow.
glm::ivec2 picture_axes(const Wrap& wrap) {
    return {0, seams_of(wrap).x ? 2 : 1};
}

/// Where the ray meets the plane through `point`, from that point.
glm::dvec3 on_plane(const Ray& ray, glm::vec3 point, glm::dvec3 normal) {
    const glm::dvec3 offset = glm::dvec3(ray.origin) - glm::dvec3(point);
    const glm::dvec3 direction(ray.direction);
    return offset - direction * glm::dot(offset, normal) / glm::dot(direction, normal);
}

float snapped(float value, float step) {
    return step > 0 ? std::round(value / step) * step : value;
}

/// Zeroes what is only rounding, so that the panel shows 0 and not 4e-08.
glm::vec3 tidy(glm::dvec3 vector, double size) {
    return glm::mix(vector, glm::dvec3(0), glm::lessThan(glm::abs(vector), glm::dvec3(3e-7 * size)));
}

}  // namespace

std::vector<Handle> handles_for(Tool tool, const Scene& scene, const Projection& projection,
                                const Camera& camera, float scale) {
    std::vector<Handle> handles;
    if (!has_formula(projection.wrap)) return handles;
    if (scene.view.solid) {
        const Slice slice = slice_of(scene, projection);
        const glm::vec3 corner = slice.center + slice.across + slice.along;
        if (camera.pixel_size_at(corner) > 0) {
            handles.push_back(
                {Handle::Kind::slice, static_cast<int>(scene.view.slice_axis), {camera.to_pixel(corner)}});
        }
    }
    const glm::vec3 pivot = projector_pivot(scene, projection);
    const auto arm = static_cast<float>(camera.pixel_size_at(pivot)) * arm_length * scale;
    if (!(arm > 0) || tool == Tool::look || tool == Tool::place) return handles;
    const glm::vec2 middle = camera.to_pixel(pivot);
    const Handle::Kind kind = tool == Tool::move   ? Handle::Kind::move
                              : tool == Tool::turn ? Handle::Kind::turn
                                                   : Handle::Kind::scale;
    for (int axis = 0; axis < 3; ++axis) {
        Handle handle{kind, axis, {middle, camera.to_pixel(pivot + arm * axis_of(projection, axis))}};
        if (kind == Handle::Kind::turn) {
            handle.path.clear();
            for (int i = 0; i <= ring_segments; ++i) {
                handle.path.push_back(camera.to_pixel(pivot + ring_point(projection, axis, i, arm)));
            }
        } else if (glm::distance(handle.path[0], handle.path[1]) < 2 * reach * scale) {
            continue;  // It points at the eye.
        }
        if (kind != Handle::Kind::scale ||
            glm::any(glm::equal(picture_axes(projection.wrap), glm::ivec2(axis)))) {
            handles.push_back(handle);
        }
    }
    if (kind != Handle::Kind::turn) handles.push_back({kind, Handle::no_axis, {middle}});
    return handles;
}

const Handle* handle_at(glm::vec2 mouse, const std::vector<Handle>& handles, float scale) {
    const Handle* nearest = nullptr;
    float least = reach * scale;
    for (const Handle& handle : handles) {
        // A lone knob wins over the lines that leave it.
        if ((handle.path.size() == 1 || handle.kind == Handle::Kind::spin) &&
            glm::distance(mouse, handle.path.back()) < 1.3F * reach * scale) {
            return &handle;
        }
        for (std::size_t i = 1; i < handle.path.size(); ++i) {
            const auto distance =
                static_cast<float>(distance_to_segment(mouse, handle.path[i - 1], handle.path[i]));
            if (distance >= least) continue;
            least = distance;
            nearest = &handle;
        }
    }
    return nearest;
}

Drag::Drag(const Handle& handle, glm::vec2 mouse, const Scene& scene, const Projection& projection,
           const Camera& camera, float scale)
    : handle_(handle),
      start_(mouse),
      scene_(scene),
      projection_(projection),
      camera_(camera),
      scale_(scale),
      pivot_(projector_pivot(scene, projection)),
      axis_(axis_of(projection, handle.axis)) {}

void Drag::apply(glm::vec2 mouse, bool snaps, Scene& scene) const {
    if (handle_.kind == Handle::Kind::slice) {
        const float distance = distance_along(slice_of(scene_, projection_).travel, mouse);
        scene.view.slice = glm::clamp(scene_.view.slice + snapped(distance, snaps ? 0.1F : 0), -1.0F, 1.0F);
        return;
    }
    const auto step = static_cast<float>(std::pow(10, std::round(std::log10(scene_.mesh.radius / 15))));
    scene.current() = scene_.current();
    if (mouse == start_) return;
    place(scene.current(), handle_.kind == Handle::Kind::move   ? moved(mouse, snaps ? step : 0)
                           : handle_.kind == Handle::Kind::turn ? turned(mouse, snaps)
                                                                : scaled(mouse, snaps));
}

float Drag::distance_along(glm::vec3 along, glm::vec2 mouse) const {
    // In the plane that holds the line and faces the eye best.
    const glm::dvec3 line(along);
    const glm::dvec3 view(camera_.ray_through(camera_.to_pixel(pivot_)).direction);
    const glm::dvec3 normal = glm::cross(glm::normalize(line), glm::cross(view, glm::normalize(line)));
    // A line that points at the eye follows the mouse up and down.
    if (glm::length(normal) < 0.1) return (start_.y - mouse.y) / (2 * arm_length * scale_);
    const glm::dvec3 shift = on_plane(camera_.ray_through(mouse), pivot_, normal) -
                             on_plane(camera_.ray_through(start_), pivot_, normal);
    return static_cast<float>(glm::dot(shift, line) / glm::dot(line, line));
}

Wrap Drag::moved(glm::vec2 mouse, float step) const {
    glm::vec3 shift = axis_ * snapped(distance_along(axis_, mouse), step);
    if (handle_.axis == Handle::no_axis) {
        const glm::dvec3 view(camera_.ray_through(camera_.size() / 2.0F).direction);
        shift = on_plane(camera_.ray_through(mouse), pivot_, view) -
                on_plane(camera_.ray_through(start_), pivot_, view);
        shift = {snapped(shift.x, step), snapped(shift.y, step), snapped(shift.z, step)};
    }
    Wrap wrap = scene_.current().wrap;
    const Mesh& mesh = *scene_.mesh.data;
    shift = tidy(pose_of(scene_).object_to(wrap.frame) * glm::dvec4(shift, 0), glm::length(shift));
    set_posed_origin(wrap, glm::vec3(posed_origin(wrap, mesh)) + shift, mesh);
    return wrap;
}

Wrap Drag::turned(glm::vec2 mouse, bool snaps) const {
    const glm::dvec3 axis(axis_);
    const glm::dvec3 view(camera_.ray_through(camera_.to_pixel(pivot_)).direction);
    double angle = 0;
    if (std::abs(glm::dot(axis, view)) > 0.35) {
        const glm::dvec3 from = on_plane(camera_.ray_through(start_), pivot_, axis);
        const glm::dvec3 to = on_plane(camera_.ray_through(mouse), pivot_, axis);
        angle = std::atan2(glm::dot(glm::cross(from, to), axis), glm::dot(from, to));
    } else {
        // A ring seen edge-on rolls with its near side under the mouse.
        angle = distance_along(glm::normalize(glm::cross(view, axis)) * camera_.pixel_size_at(pivot_) *
                                   static_cast<double>(arm_length * scale_),
                               mouse);
    }
    angle = glm::radians<double>(snapped(static_cast<float>(glm::degrees(angle)), snaps ? 15 : 0));

    Wrap wrap = scene_.current().wrap;
    const glm::dmat4 to_frame = pose_of(scene_).object_to(wrap.frame);
    const glm::dmat3 turn(to_frame * glm::rotate(glm::dmat4(1), angle, axis) * glm::inverse(to_frame));
    const glm::dmat3 axes = wrap_axes(wrap, scene_.mesh.data->handedness);
    if (handle_.axis != 2) wrap.direction = tidy(turn * axes[2], 1);
    if (handle_.axis != 1) wrap.up = tidy(turn * axes[1], 1);
    if (has_six_sides(wrap) && source_of(wrap) == Source::position) {
        const glm::dvec3 pivot(to_frame * glm::dvec4(pivot_, 1));
        const Mesh& mesh = *scene_.mesh.data;
        set_posed_origin(wrap, tidy(pivot + turn * (posed_origin(wrap, mesh) - pivot), scene_.mesh.radius),
                         mesh);
    }
    return wrap;
}

Wrap Drag::scaled(glm::vec2 mouse, bool snaps) const {
    const glm::vec2 shift = mouse - start_;
    const bool is_uniform = handle_.axis == Handle::no_axis;
    const glm::vec2 outward =
        glm::normalize(is_uniform ? glm::vec2(1, -1) : handle_.path[1] - handle_.path[0]);
    const float growth = std::exp2(glm::dot(shift, outward) / (arm_length * scale_));
    const float factor = snaps ? std::max(snapped(growth, 0.1F), 0.1F) : growth;
    const glm::bvec2 grows = glm::equal(picture_axes(projection_.wrap), glm::ivec2(handle_.axis));
    return with_picture_scaled(scene_.current().wrap,
                               {is_uniform || grows.x ? factor : 1, is_uniform || grows.y ? factor : 1});
}

}  // namespace texwrap
