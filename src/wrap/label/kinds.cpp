// The same label as a sticker, a flat wrap or a cylinder.

#include <texwrap/placing.hpp>

#include "wrap/fitting/extent.hpp"
#include "wrap/fitting/orientation.hpp"
#include "wrap/fitting/revolution.hpp"
#include "wrap/fitting/suitable.hpp"
#include "wrap/label.hpp"
#include "wrap/wrap_types.hpp"

namespace texwrap {
namespace {

/// The cosine of the widest face that passes for part of a cylinder: one of 16.
constexpr double widest_face = 0.92;

/// A label's place, whatever its type. Vectors are in the wrap's frame.
struct Placement {
    glm::dvec3 point;
    glm::dvec3 outward;
    glm::dvec3 up;
    glm::vec2 size;
};

std::optional<Placement> placement_of(const Wrap& label, const Target& target) {
    const SiteFinder sites = sites_of(target);
    const std::optional<Site> center = center_site(label_projection(label, sites, target.pose), sites);
    if (!center) return {};
    const glm::dmat4 to_frame = target.pose.object_to(label.frame);
    return Placement{to_frame * glm::dvec4(center->point, 1), glm::dmat3(to_frame) * center->face_normal,
                     wrap_axes(label, target.mesh->handedness)[seams_of(label).x ? 2 : 1],
                     picture_size(label, target)};
}

Wrap centered_and_sized(Wrap label, glm::dvec3 origin, glm::vec2 size, const Target& target) {
    set_posed_origin(label, tidy(origin), *target.mesh);
    label.texture_scale =
        glm::mix(glm::vec2(1), glm::vec2(-1), glm::lessThan(label.texture_scale, glm::vec2(0)));
    label.texture_origin = {seams_of(label).x ? (label.texture_scale.x - 1) / 2 : -0.5F, -0.5F};
    return with_picture_size(label, size, target);
}

Wrap on_plane(Wrap label, WrapType type, const Placement& place, const Target& target) {
    label.type = type;
    label.direction = tidy(-place.outward);
    label.up = tidy(unit(across(place.up, place.outward)));
    return centered_and_sized(label, place.point, place.size, target);
}

Wrap on_cylinder(Wrap label, const Axis& axis, const Placement& place, const Target& target) {
    label.type = WrapType::cylinder;
    label.direction = tidy(going_with(axis.direction, place.up, glm::dvec3(0)));
    label.up = tidy(-axis.outward(place.point));
    return centered_and_sized(label, axis.point + axis.profile(place.point).y * axis.direction, place.size,
                              target);
}

Axis axis_under(const Placement& place, Frame frame, const Target& target) {
    return axis_along(sample_surface(target, frame, Effort::quick), snapped(place.up));
}

}  // namespace

bool is_exact_label(const Wrap& wrap, const Target& target) {
    const bool is_round = seams_of(wrap).x;
    if (is_laid(wrap) || !row_of(wrap).takes_label || source_of(wrap) != Source::position ||
        (is_round && (wrap.rotation != 0 || std::abs(wrap.texture_scale.x) < 1))) {
        return false;
    }
    const SiteFinder sites = sites_of(target);
    const Projection label = label_projection(wrap, sites, target.pose);
    const double tolerance =
        1e-3 / glm::length(glm::dvec2(is_round ? 0 : wrap.texture_scale.x, wrap.texture_scale.y));
    std::optional<double> level;
    // The corners, and then points all over.
    for (int ray = 0; ray < 200; ++ray) {
        const glm::dvec2 uv = ray < 4 ? glm::dvec2(ray % 2, ray >> 1) : even_point(ray);
        const std::optional<Site> site =
            site_under(label, raw_pair_at(label, glm::clamp(uv, 1e-4, 1 - 1e-4)), sites);
        if (!site) return false;
        const Triangle corners = target.mesh->triangles[site->triangle];
        for (int k = 0; k < 3; ++k) {
            const glm::dvec3 corner = label.to_wrap_space(target.mesh->positions[corners[k]]);
            const glm::dvec3 next = label.to_wrap_space(target.mesh->positions[corners[(k + 1) % 3]]);
            const double height = is_round ? glm::length(glm::dvec2(corner)) : corner.z;
            if (!level) level = height;
            if (!(std::abs(height - *level) <= (is_round ? 1e-3 * height : tolerance))) return false;
            if (is_round && glm::dot(unit_turn(corner), unit_turn(next)) < widest_face) return false;
        }
    }
    return true;
}

Wrap simplest_label(const Wrap& sticker, const Target& target) {
    const std::optional<Placement> place = placement_of(sticker, target);
    if (!place) return sticker;
    // A projector sees only the outermost surface.
    const auto stands_in = [&](const Wrap& label) {
        return is_exact_label(label, target) &&
               glm::distance(placement_of(label, target).value_or(Placement{}).point, place->point) <
                   1e-3 * place->size.x;
    };
    const Wrap flat = on_plane(sticker, WrapType::flat, *place, target);
    if (stands_in(flat)) return flat;
    const Wrap cylinder = on_cylinder(sticker, axis_under(*place, sticker.frame, target), *place, target);
    return stands_in(cylinder) ? cylinder : sticker;
}

Wrap label_as(WrapType type, const Wrap& label, const Target& target) {
    if (type == label.type) return label;
    const std::optional<Placement> place = placement_of(label, target);
    if (!place) return fit({.type = type, .rotation = label.rotation}, {Value::type}, target);
    if (type != WrapType::cylinder) return on_plane(label, type, *place, target);
    const std::optional<Projection> turning = turning_axis(target);
    const glm::dmat4 to_frame = target.pose.object_to(label.frame);
    const Axis axis = turning ? Axis{to_frame * glm::dvec4(turning->origin, 1),
                                     glm::dmat3(to_frame) * glm::dvec3(turning->wrap.direction)}
                              : axis_under(*place, label.frame, target);
    return on_cylinder(label, axis, *place, target);
}

std::optional<Projection> turning_axis(const Target& target) {
    const Sample sample = sample_surface(target, Frame::object, Effort::quick);
    const Suitable suitable = suitable_projector(sample, {.label = true}, upright_in(Frame::object, target));
    if (suitable.type != WrapType::cylinder || !suitable.hub) return {};
    Wrap wrap{.type = WrapType::cylinder, .direction = tidy(suitable.direction), .up = tidy(suitable.up)};
    const Extent extent = measure(target, wrap, suitable.hub);
    const glm::dvec3 bottom(glm::dvec2(extent.center), extent.min.z);
    set_posed_origin(wrap, wrap_axes(wrap, target.mesh->handedness) * bottom, *target.mesh);
    return project(wrap, *target.mesh);
}

}  // namespace texwrap
