#include <texwrap/fit.hpp>

#include <algorithm>

#include <texwrap/placing.hpp>
#include <texwrap/projection.hpp>

#include "wrap/fitting/adjustments.hpp"
#include "wrap/fitting/extent.hpp"
#include "wrap/fitting/orientation.hpp"
#include "wrap/fitting/revolution.hpp"
#include "wrap/fitting/suitable.hpp"
#include "wrap/fitting/wall.hpp"
#include "wrap/label.hpp"
#include "wrap/wrap_types.hpp"

namespace texwrap {
namespace {

/// The table's direction and up. Where a given one is parallel to its partner, the two trade roles.
void fit_axes(Wrap& wrap, const Values& given, const Upright& upright) {
    const bool has_direction = given.contains(Value::direction);
    const bool has_up = given.contains(Value::up);
    glm::vec3 direction = upright.backward;
    glm::vec3 up = upright.upward;
    if (seams_of(wrap).x) std::swap(direction, up);
    // Chrome's seam lies toward the eye, which is where the negated reflection of the far horizon points.
    if (wrap.type == WrapType::chrome) up = glm::vec3(0) - up;
    if (!has_direction) wrap.direction = direction;
    if (!has_up) wrap.up = up;
    if (!up_is_replaced(wrap) || wrap.up == glm::vec3(0)) return;
    if (!has_up) {
        wrap.up = direction;
    } else if (!has_direction) {
        wrap.direction = up;
    }
}

/// One picture's worth of scale along a side. A side with no length takes the longest one's.
float per_picture(double side, const Extent& extent) {
    const glm::dvec3 size = extent.size();
    const double longest = std::max({size.x, size.y, size.z});
    const double length = side > 1e-6 * longest ? side : longest;
    return length * largest_wrap_value > 1 ? static_cast<float>(1 / length) : 1;
}

/// The wholly fitted values for the wrap's type, frame, source, direction and up.
Wrap fitted_values(Wrap wrap, const Extent& on_surface, const Target& target) {
    using enum WrapType;
    const glm::dmat3 axes = wrap_axes(wrap, target.mesh->handedness);
    const bool from_position = source_of(wrap) == Source::position;
    const Extent extent = from_position ? on_surface : Extent{glm::dvec3(-1), glm::dvec3(1)};
    const glm::dvec3 size = extent.size();

    glm::vec3 origin = axes * (wrap.type == box && from_position ? on_surface.min : on_surface.center);
    if (source_of(wrap) == Source::reflection) {
        const glm::dmat4 to_frame = target.pose.object_to(wrap.frame);
        const glm::dvec4 eye = glm::inverse(target.pose.object_to(Frame::camera))[3];
        origin = wrap.frame == Frame::camera ? glm::dvec4(0) : to_frame * eye;
    }
    set_posed_origin(wrap, origin, *target.mesh);
    wrap.radius = static_cast<float>(wrap.type == torus ? (extent.inner_radius + extent.outer_radius) / 2
                                                        : extent.outer_radius);
    wrap.texture_origin = {0, 0};
    wrap.texture_scale = {1, 1};
    if (wrap.type == flat || wrap.type == sheet) {
        wrap.texture_origin = {-0.5F, -0.5F};
        wrap.texture_scale = {per_picture(size.x, extent), -per_picture(size.y, extent)};
    } else if (wrap.type == cylinder) {
        wrap.texture_origin = {0, -0.5F};
        wrap.texture_scale = {1, -per_picture(size.z, extent)};
    } else if (wrap.type == box) {
        wrap.texture_origin = glm::vec2(from_position ? 0 : -0.5F);
        wrap.texture_scale = {per_picture(std::max(size.x, size.z), extent),
                              per_picture(std::max(size.y, size.z), extent)};
    } else if (wrap.type == chrome) {
        wrap.texture_origin = {0, -1};
        wrap.texture_scale = {1, -1};
    }
    return wrap;
}

bool is_label(const Wrap& wrap, const Target& target) {
    return target.label && source_of(wrap) == Source::position && row_of(wrap).takes_label;
}

/// The wholly fitted values, about the surface's own hub where it has one, and for a label where it is one.
Wrap fitted_to_surface(const Wrap& wrap, const Sample& sample, const std::optional<glm::dvec3>& hub,
                       const Target& target) {
    Extent extent = measure(target, wrap, hub);
    if (hub && wrap.type == WrapType::cylinder) {
        // A cap ends at the wall, however far a handle sticks out.
        const double wall = wall_of(sample, {*hub, unit(wrap.direction)}).radius;
        if (extent.outer_radius > 1.5 * wall) extent.outer_radius = wall;
    }
    Wrap fitted = fitted_values(wrap, extent, target);
    if (is_label(wrap, target)) fit_label(fitted, sample, extent, target);
    return fitted;
}

Wishes wishes_of(const Wrap& wrap, const Values& given, bool label) {
    Wishes wishes{.caps = wrap.caps, .label = label};
    if (given.contains(Value::direction)) wishes.direction = unit(wrap.direction);
    if (given.contains(Value::up) && wrap.up != glm::vec3(0)) wishes.up = unit(wrap.up);
    return wishes;
}

/// Takes the projector that suits the surface, as far as the given values leave room for it.
void adopt(const Suitable& suitable, Wrap& wrap, const Values& given, const Upright& upright) {
    wrap.type = suitable.type;
    if (!given.contains(Value::caps)) wrap.caps = suitable.caps;
    if (wrap.source == Source::reflection) {
        // A reflection looks out from the eye, however the surface lies.
        fit_axes(wrap, given, upright);
        return;
    }
    if (!given.contains(Value::direction)) wrap.direction = tidy(suitable.direction);
    if (!given.contains(Value::up)) wrap.up = tidy(suitable.up);
}

Wrap fit_projector(const Wrap& wrap, const Values& given, const Target& target) {
    const bool is_auto = !given.contains(Value::type);
    Wrap result = wrap;
    if (is_auto) result.type = WrapType::flat;
    if (!given.contains(Value::caps)) result.caps = false;
    if (!given.contains(Value::frame)) {
        result.frame = source_of(result) == Source::reflection ? Frame::camera : Frame::object;
    }
    const Upright upright = upright_in(result.frame, target);
    fit_axes(result, given, upright);
    validate(result);

    Sample sample;
    if (is_auto || target.label) sample = sample_surface(target, result.frame, Effort::thorough);
    std::optional<glm::dvec3> hub;
    if (is_auto) {
        const Suitable suitable = suitable_projector(sample, wishes_of(result, given, target.label), upright);
        adopt(suitable, result, given, upright);
        hub = suitable.hub;
    } else if (is_label(result, target) && result.type == WrapType::cylinder) {
        hub = hub_along(sample, unit(result.direction));
    }

    const Wrap fitted = fitted_to_surface(result, sample, hub, target);
    if (is_auto && result.type == WrapType::sphere && result.source == Source::position &&
        !given.contains(Value::direction)) {
        result.direction = direction_with_clean_poles(fitted, sample, target);
    }
    if (!given.contains(Value::origin)) set_exact_origin(result, exact_origin(fitted));
    if (!given.contains(Value::texture_scale)) result.texture_scale = fitted.texture_scale;
    if (!given.contains(Value::radius)) result.radius = fitted.radius;
    if (!given.contains(Value::texture_origin)) {
        result.texture_origin = fitted.texture_origin;
        // Whatever its width, a label's middle is half a turn from the seam.
        if (is_label(result, target) && result.type == WrapType::cylinder) {
            result.texture_origin.x = (result.texture_scale.x - 1) / 2;
        }
    }
    return result;
}

/// A sticker with the given values, and with the direction and up of one who looks at the target's front.
Wrap looking_at_front(Wrap wrap, const Values& given, const Target& target) {
    if (!given.contains(Value::frame)) wrap.frame = Frame::object;
    const Upright upright = upright_in(wrap.frame, target);
    if (!given.contains(Value::direction)) {
        const Suitable suitable =
            suitable_projector(sample_surface(target, wrap.frame, Effort::quick), {.label = true}, upright);
        wrap.direction = tidy(suitable.type == WrapType::cylinder ? suitable.up : suitable.direction);
    }
    if (!given.contains(Value::up)) wrap.up = tidy(upright_up(unit(wrap.direction), upright));
    wrap.type = WrapType::sticker;
    validate(wrap);
    return wrap;
}

}  // namespace

Upright upright_of(Handedness handedness, UpAxis up_axis) {
    if (up_axis == UpAxis::z) return {{0, 0, 1}, {0, 1, 0}};
    return {{0, 1, 0}, {0, 0, handedness == Handedness::left ? 1 : -1}};
}

Wrap fit(const Wrap& wrap, const Values& given, const Target& target) {
    const bool is_auto = !given.contains(Value::type);
    const bool wants_label = (target.label && wrap.source == Source::position) || (is_laid(wrap) && !is_auto);
    if (!wants_label || (!is_auto && !row_of(wrap).takes_label)) return fit_projector(wrap, given, target);

    const SiteFinder sites = sites_of(target);
    Target labelled = target;
    labelled.index = &sites.index();
    labelled.label = true;
    // A value that was given for a projector asks for one.
    const bool is_free = is_auto && given.empty();
    Wrap label = is_laid(wrap) && !is_free ? wrap : fit_projector(wrap, given, labelled);
    if (is_laid(label) || (is_free && !is_exact_label(label, labelled))) {
        label = fit_sticker(looking_at_front(label, given, labelled), given, labelled);
        if (is_free) label = simplest_label(label, labelled);
    } else if (!given.contains(Value::texture_scale) && !given.contains(Value::texture_origin)) {
        label = with_bitmap_aspect(label, labelled);
    }
    if (given.contains(Value::texture_scale) || (given.contains(Value::texture_origin) && !is_laid(label)))
        return label;
    return at_printed_size(label, is_free, labelled).value_or(label);
}

}  // namespace texwrap
