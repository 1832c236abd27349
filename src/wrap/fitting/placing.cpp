#include <texwrap/placing.hpp>

#include <numbers>

#include <texwrap/projection.hpp>

#include "wrap/fitting/adjustments.hpp"
#include "wrap/fitting/extent.hpp"
#include "wrap/fitting/orientation.hpp"
#include "wrap/fitting/revolution.hpp"
#include "wrap/fitting/wall.hpp"
#include "wrap/label.hpp"
#include "wrap/wrap_types.hpp"

namespace texwrap {
namespace {

constexpr double pi = std::numbers::pi;

bool is_planar(const Wrap& wrap) {
    return emitter_of(wrap) == Emitter::plane;
}
bool is_round(const Wrap& wrap) {
    return seams_of(wrap).x;
}
bool from_position(const Wrap& wrap) {
    return source_of(wrap) == Source::position;
}

bool is_projected_label(const Wrap& wrap, const Target& target) {
    return target.label && row_of(wrap).takes_label && !is_laid(wrap) && from_position(wrap);
}

glm::dmat3 axes_of(const Wrap& wrap, const Target& target) {
    return wrap_axes(wrap, target.mesh->handedness);
}

/// Carries directions from the mesh's coordinates into the wrap's frame.
glm::dmat3 turn_to_frame(const Wrap& wrap, const Target& target) {
    return target.pose.object_to(wrap.frame);
}

float in_range(double value) {
    return static_cast<float>(std::clamp<double>(value, -largest_wrap_value, largest_wrap_value)) + 0.0F;
}

/// The raw pair at which the picture has its centre. A picture of no scale has it anywhere.
glm::dvec2 center_of(const Wrap& wrap) {
    glm::dvec2 center(0);
    for (int i = 0; i < 2; ++i) {
        if (wrap.texture_scale[i] != 0) center[i] = (0.5 + wrap.texture_origin[i]) / wrap.texture_scale[i];
    }
    return center;
}

Wrap with_center(Wrap wrap, glm::dvec2 center) {
    for (int i = 0; i < 2; ++i) wrap.texture_origin[i] = in_range(wrap.texture_scale[i] * center[i] - 0.5);
    return wrap;
}

/// Sets the scale about the picture's centre. A component that is not a finite number is left as it was.
Wrap with_scale(Wrap wrap, glm::dvec2 scale) {
    const glm::dvec2 center = center_of(wrap);
    for (int i = 0; i < 2; ++i) {
        if (!std::isfinite(scale[i]) || in_range(scale[i]) == wrap.texture_scale[i]) continue;
        wrap.texture_scale[i] = in_range(scale[i]);
        wrap.texture_origin[i] = with_center(wrap, center).texture_origin[i];
    }
    return wrap;
}

/// The point of wrap space that a projector turns about, so that its picture's centre stays. For a box it is
/// the middle of the block that one picture covers.
glm::dvec3 pivot_of(const Wrap& wrap) {
    const glm::dvec2 center = center_of(wrap);
    if (!from_position(wrap)) return glm::dvec3(0);
    if (is_planar(wrap)) return {center, has_six_sides(wrap) ? center.x : 0};
    return {0, 0, emitter_of(wrap) == Emitter::axis ? center.y : 0};
}

/// Sets the origin so that a point of wrap space lies at a position in the wrap's frame.
Wrap pinned(Wrap wrap, glm::dvec3 in_wrap_space, glm::dvec3 position, const Target& target) {
    set_posed_origin(wrap, tidy(position - axes_of(wrap, target) * in_wrap_space), *target.mesh);
    return wrap;
}

/// Turns the projector about its pivot, to vectors in its frame.
Wrap turned(const Wrap& wrap, glm::dvec3 direction, glm::dvec3 up, const Target& target) {
    Wrap result = wrap;
    result.direction = tidy(direction);
    result.up = tidy(up);
    const glm::dvec3 pivot = pivot_of(wrap);
    return pinned(result, pivot, posed_origin(wrap, *target.mesh) + axes_of(wrap, target) * pivot, target);
}

glm::dvec3 usual_up(const Wrap& wrap, glm::dvec3 direction, const Target& target) {
    const Upright upright = upright_in(wrap.frame, target);
    if (!is_round(wrap)) return upright_up(direction, upright);
    return hidden_seam(direction, upright) * (row_of(wrap).reflection < 0 ? -1.0 : 1.0);
}

/// Points a flat projector along a unit direction. The picture stays as far from upright as it was.
Wrap facing(const Wrap& wrap, glm::dvec3 direction, const Target& target) {
    const glm::dmat3 before = axes_of(wrap, target);
    const glm::dvec3 upright_before = usual_up(wrap, before[2], target) * before;
    const glm::dmat3 upright =
        axes_of(turned(wrap, direction, usual_up(wrap, direction, target), target), target);
    return turned(wrap, direction, upright * glm::dvec3(-upright_before.x, upright_before.y, 0), target);
}

/// The length on the surface of one unit of a and of b.
glm::dvec2 unit_lengths(const Wrap& wrap, const Target& target) {
    if (is_projected_label(wrap, target)) {
        const SiteFinder sites = sites_of(target);
        const Projection label = label_projection(wrap, sites, target.pose);
        if (const auto center = center_site(label, sites))
            return unit_lengths_at(label, *center, *target.mesh);
    }
    if (is_planar(wrap) && from_position(wrap)) return {1, 1};
    const Sample sample = sample_surface(target, wrap.frame, Effort::quick);
    const Axis axis{from_position(wrap) && projects(wrap) ? posed_origin(wrap, *target.mesh) : sample.center,
                    axes_of(wrap, target)[2]};
    if (emitter_of(wrap) == Emitter::ring) {
        const double tube = tube_radius(sample, axis, wrap.radius);
        return 2 * pi * glm::dvec2(std::abs(wrap.radius) + tube, tube);
    }
    if (emitter_of(wrap) == Emitter::axis) {
        const double radius = wall_of(sample, axis).radius;
        return {2 * pi * radius, from_position(wrap) ? 1 : radius};
    }
    const double radius = ball_radius(sample, axis.point);
    if (is_round(wrap)) return {2 * pi * radius, pi * radius};
    return glm::dvec2(is_planar(wrap) ? radius : 2 * radius);
}

/// Sets the size, and keeps a mirrored picture mirrored.
Wrap with_size(const Wrap& wrap, glm::dvec2 size, glm::dvec2 lengths, const Target& target) {
    if (size.x == 0) size.x = size.y * target.picture_aspect;
    if (size.y == 0) size.y = size.x / target.picture_aspect;
    return with_scale(wrap, {std::copysign(lengths.x / size.x, wrap.texture_scale.x),
                             std::copysign(lengths.y / size.y, wrap.texture_scale.y)});
}

Wrap moved_to(const Wrap& wrap, glm::vec3 position, glm::vec3 normal, const Target& target) {
    Wrap result = wrap;
    if (is_planar(wrap) && normal != glm::vec3(0)) {
        result = facing(wrap, -unit(turn_to_frame(wrap, target) * glm::dvec3(normal)), target);
    }
    if (is_planar(wrap) && from_position(wrap)) {
        glm::dvec3 center = pivot_of(result);
        // The front of a box's block lies on the surface.
        if (has_six_sides(wrap) && wrap.texture_scale.x != 0) {
            center.z -= 0.5 / std::abs(wrap.texture_scale.x);
        }
        return pinned(result, center, target.pose.object_to(wrap.frame) * glm::dvec4(position, 1), target);
    }

    const Projection projection = project(result, *target.mesh, target.pose);
    const glm::vec3 entity = projection.entity(position, normal);
    glm::dvec2 center = projection.raw_pair(entity, 0);
    if (is_round(wrap)) {
        // The seam goes opposite the point, so that it never runs through the picture.
        const glm::dvec3 away = axes_of(wrap, target) * glm::dvec3(-entity.x, -entity.y, 0);
        if (glm::length(away) > 1e-6 * glm::length(glm::dvec3(entity))) result.up = tidy(unit(away));
        center.x = 0.5;
    }
    return with_center(result, center);
}

/// How long the way over the surface is, so many degrees round the axis at a label's centre.
double length_round(const Wrap& label, double degrees, const Target& target) {
    constexpr int steps = 360;
    const SiteFinder sites = sites_of(target);
    const Projection band = label_projection(label_as(WrapType::cylinder, label, target), sites, target.pose);
    const glm::dvec2 center = raw_pair_at(band, {0.5, 0.5});
    double length = 0;
    std::optional<Site> last;
    for (int step = 0; step <= steps; ++step) {
        const std::optional<Site> next =
            site_under(band, center + glm::dvec2(degrees / 360 * (step - 0.5 * steps) / steps, 0), sites);
        // A handle stands out of the wall.
        const bool is_smooth =
            last && next && std::abs(glm::dot(unit(next->point - last->point), next->normal)) < 0.9;
        if (is_smooth) length += glm::distance(last->point, next->point);
        last = next;
    }
    return length;
}

/// Moves a sticker to the calmest area that one sees along its direction. It keeps its size.
Wrap in_view(const Wrap& sticker, const Target& target) {
    const Wrap found = fit_sticker(sticker, {Value::up, Value::texture_origin, Value::texture_scale}, target);
    return placed_at(sticker,
                     target.mesh->origin + glm::dvec3(project(found, *target.mesh, target.pose).origin),
                     -glm::transpose(turn_to_frame(found, target)) * glm::dvec3(found.direction), target);
}

}  // namespace

glm::vec2 picture_size(const Wrap& wrap, const Target& target) {
    const glm::dvec2 size =
        unit_lengths(wrap, target) / glm::max(glm::abs(glm::dvec2(wrap.texture_scale)), 1e-100);
    return {in_range(size.x), in_range(size.y)};
}

Wrap with_picture_size(const Wrap& wrap, glm::vec2 size, const Target& target) {
    return with_size(wrap, size, unit_lengths(wrap, target), target);
}

Wrap with_picture_degrees(const Wrap& wrap, float degrees, const Target& target) {
    const glm::dvec2 lengths = unit_lengths(wrap, target);
    if (is_round(wrap)) return with_size(wrap, {lengths.x * degrees / 360, 0}, lengths, target);
    if (is_laid(wrap)) return with_size(wrap, {length_round(wrap, degrees, target), 0}, lengths, target);
    // A flat picture spans the angle's chord, on the wall round the picture's upright.
    const Sample sample = sample_surface(target, wrap.frame, Effort::quick);
    const double radius = wall_of(sample, {sample.center, axes_of(wrap, target)[1]}).radius;
    const double half_angle = glm::radians(std::min<double>(std::abs(degrees), 180)) / 2;
    return with_size(wrap, {2 * radius * std::sin(half_angle), 0}, lengths, target);
}

Wrap with_picture_scaled(const Wrap& wrap, glm::vec2 factor) {
    return with_scale(wrap, glm::dvec2(wrap.texture_scale) / glm::dvec2(factor));
}

Wrap with_bitmap_aspect(const Wrap& wrap, const Target& target) {
    if (wrap.texture_scale.x == 0) return wrap;
    const glm::dvec2 lengths = unit_lengths(wrap, target);
    return with_size(wrap, {lengths.x / wrap.texture_scale.x, 0}, lengths, target);
}

Wrap with_whole_repeats(const Wrap& wrap) {
    glm::dvec2 scale(wrap.texture_scale);
    for (int i = 0; i < 2; ++i) {
        if (seams_of(wrap)[i]) {
            scale[i] = std::copysign(std::max(1.0, std::round(std::abs(scale[i]))), scale[i]);
        }
    }
    return with_scale(wrap, scale);
}

Wrap centered(const Wrap& wrap, const Target& target) {
    // A reflection's origin is the eye, and has no place on the target.
    if (source_of(wrap) == Source::reflection) return wrap;
    if (is_laid(wrap)) return in_view(wrap, target);
    std::optional<glm::dvec3> hub;
    if (emitter_of(wrap) == Emitter::axis || emitter_of(wrap) == Emitter::ring) {
        hub = hub_along(sample_surface(target, wrap.frame, Effort::thorough), axes_of(wrap, target)[2]);
    }
    const glm::dvec3 middle = axes_of(wrap, target) * measure(target, wrap, hub).center;
    return pinned(wrap, has_six_sides(wrap) ? pivot_of(wrap) : glm::dvec3(0), middle, target);
}

Wrap aligned(const Wrap& wrap, glm::vec3 direction, glm::vec3 up, const Target& target) {
    if (direction == glm::vec3(0)) return wrap;
    const glm::dmat3 to_frame = turn_to_frame(wrap, target);
    const glm::dvec3 z = unit(to_frame * glm::dvec3(direction));
    const bool has_up = !up_is_replaced({.direction = direction, .up = up});
    const Wrap result = turned(
        wrap, z, has_up ? unit(across(to_frame * glm::dvec3(up), z)) : usual_up(wrap, z, target), target);
    return is_laid(wrap) ? in_view(result, target) : result;
}

Wrap aligned_to_view(const Wrap& wrap, const Target& target) {
    const glm::dmat3 view =
        turn_to_frame(wrap, target) * glm::transpose(glm::dmat3(target.pose.object_to(Frame::camera)));
    if (is_laid(wrap)) return in_view(turned(wrap, view[2], view[1], target), target);
    if (!is_round(wrap)) return turned(wrap, view[2], view[1], target);
    const Wrap result = turned(wrap, view[1], row_of(wrap).reflection < 0 ? -view[2] : view[2], target);
    return with_center(result, {0.5, emitter_of(wrap) == Emitter::axis ? center_of(wrap).y : 0.5});
}

Wrap suited_to(const Wrap& wrap, glm::vec3 normal, const Target& target) {
    constexpr float cosine_of_a_lid = 0.9F;
    if (!target.label || emitter_of(wrap) != Emitter::axis) return wrap;
    const glm::vec3 outward(target.pose.object_to(wrap.frame) * glm::dvec4(normal, 0));
    const glm::vec3 axis(wrap_axes(wrap, target.mesh->handedness)[2]);
    const float along = glm::dot(outward, axis);
    if (!(std::abs(along) > cosine_of_a_lid * glm::length(outward))) return wrap;
    Wrap lid = wrap;
    lid.type = WrapType::flat;
    lid.direction = along > 0 ? glm::vec3(0) - axis : axis;
    return fit(lid, {Value::type, Value::frame, Value::direction}, target);
}

Wrap placed_at(const Wrap& wrap, glm::dvec3 point, glm::vec3 normal, const Target& target) {
    if (!projects(wrap)) return wrap;
    const glm::dvec3 position = point - target.mesh->origin;
    if (is_laid(wrap)) {
        const SiteFinder sites = sites_of(target);
        const std::optional<Site> site = sites.outside_near(position, normal);
        if (!site || glm::distance(site->point, position) > sites.reach())
            return moved_to(wrap, position, normal, target);
        const glm::vec2 size = picture_size(wrap, target);
        return moved_to(wrap, site->point,
                        steady_normal(*site, std::min<double>({size.x, size.y, sites.reach()}), sites),
                        target);
    }
    const Wrap moved = moved_to(wrap, position, normal, target);
    // A band that goes right round stays one, and any other label keeps its size as far as it can.
    if (!is_projected_label(wrap, target) || (is_round(wrap) && std::abs(wrap.texture_scale.x) <= 1))
        return moved;
    const Wrap sized = with_picture_size(moved, picture_size(wrap, target), target);
    return is_round(wrap)
               ? with_picture_scaled(sized, glm::vec2(std::min(std::abs(sized.texture_scale.x), 1.0F)))
               : sized;
}

Wrap flipped(const Wrap& wrap, glm::bvec2 axes) {
    return with_picture_scaled(wrap, {axes.x ? -1 : 1, axes.y ? -1 : 1});
}

Wrap quarter_turned(const Wrap& wrap, int quarters, const Target& target) {
    if (quarters % 4 == 0) return wrap;
    const glm::dmat3 axes = axes_of(wrap, target);
    const int clockwise = (quarters % 4 + 4) % 4;
    return turned(wrap, wrap.direction, clockwise == 1 ? axes[0] : -axes[clockwise == 2 ? 1 : 0], target);
}

}  // namespace texwrap
