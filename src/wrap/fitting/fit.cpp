#include <texwrap/fit.hpp>

#include <algorithm>

#include <texwrap/placing.hpp>
#include <texwrap/projection.hpp>

#include "wrap/fitting/adjustments.hpp"
#include "wrap/fitting/extent.hpp"
#include "wrap/fitting/orientation.hpp"
#include "wrap/fitting/revolution.hpp"
#include "wrap/fitting/scoring.hpp"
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
    } else if (wrap.type == triplanar) {
        const float scale = per_picture(std::max({size.x, size.y, size.z}) / 2, extent);
        wrap.texture_origin = {-0.5F, -0.5F};
        wrap.texture_scale = {scale, -scale * target.picture_aspect};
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
                       const Target& target, bool keeps_aspect) {
    Extent extent = measure(target, wrap, hub);
    if (hub && wrap.type == WrapType::cylinder) {
        // A cap ends at the wall, however far a handle sticks out.
        const double wall = wall_of(sample, {*hub, unit(wrap.direction)}).radius;
        if (extent.outer_radius > 1.5 * wall) extent.outer_radius = wall;
    }
    Wrap fitted = fitted_values(wrap, extent, target);
    if (is_label(wrap, target)) fit_label(fitted, sample, extent, target);
    if (keeps_aspect && !is_blended(wrap)) keep_aspect(fitted, sample, extent, target);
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

/// True where a material shows no fault at all.
bool is_clean(const Score& score, const Wrap& wrap) {
    // A blend would stretch as a box does.
    return score.stretch < (wrap.type == WrapType::box ? 1.3 : 1.15) && score.high_stretch < 1.8 &&
           score.unevenness < 2 && score.streaked + score.mirrored < 0.008 && score.torn < 0.08;
}

/// How bad a picture would look. A tear through it is worse than stretch at its rim, and a box has many.
double cost_of(const Score& score, const Wrap& wrap) {
    return std::log(score.stretch) + 0.15 * std::log(score.high_stretch) +
           2 * (score.streaked + score.mirrored) + (wrap.type == WrapType::sheet ? 0.5 : 4) * score.torn;
}

/// Adopts the candidate that measures best, and returns its hub.
std::optional<glm::dvec3> adopt_best(Wrap& wrap, const Values& given, const Sample& sample,
                                     const Target& target) {
    const Upright upright = upright_in(wrap.frame, target);
    const std::vector<Suitable> candidates =
        candidate_projectors(sample, wishes_of(wrap, given, false), upright);
    const Wrap unchosen = wrap;
    std::optional<glm::dvec3> hub;
    double least = infinity;
    for (const Suitable& candidate : candidates) {
        Wrap trial = unchosen;
        adopt(candidate, trial, given, upright);
        const Wrap fitted = fitted_to_surface(trial, sample, candidate.hub, target, true);
        Score score = score_of(fitted, sample, target);
        // An inner wall, and neither the far side of a handle nor a mesh that is inside out.
        if (score.mirrored > 0.18 && score.mirrored < 0.6 && can_be_two_sided(trial) &&
            !given.contains(Value::two_sided)) {
            trial.two_sided = true;
            score.mirrored = 0;
        }
        const bool is_likely = &candidate == candidates.data() || &candidate == &candidates[1];
        const bool lies_down =
            seams_of(trial).x && std::abs(glm::dot(candidate.direction, glm::dvec3(upright.upward))) < 0.95;
        double cost = cost_of(score, trial);
        if (lies_down && score.stretch > 1.2 && trial.type != WrapType::torus) {
            cost += 0.5;
        } else if (is_likely && trial.type != WrapType::box) {
            cost = 0.4 * cost - 0.1;
        } else if (!is_likely && trial.type == WrapType::box) {
            // It shows a picture six times over.
            cost += 0.25;
        }
        if (target.artwork == Artwork::material && !is_clean(score, trial)) continue;
        if (cost >= least) continue;
        least = cost;
        wrap = trial;
        hub = candidate.hub;
    }
    if (std::isinf(least)) {
        adopt(candidates.back(), wrap, given, upright);
        wrap.type = WrapType::triplanar;
    }
    return hub;
}

/// The centre of the ball that the surface is, or is a part of.
std::optional<glm::dvec3> center_if_ball(const Sample& sample) {
    const glm::dvec3 center = ball_center(sample);
    const double agreement = sample.mean(
        [&](const Spot& spot) { return std::abs(glm::dot(spot.normal, unit(spot.point - center))); });
    // A plane agrees with any centre that is far enough away.
    return agreement > 0.95 && glm::distance(center, sample.center) < 10 * sample.radius &&
                   sample.mean([&](const Spot& spot) {
                       return glm::dot(spot.normal, sample.spots.front().normal) < 0.999;
                   }) > 0.5
               ? std::optional(center)
               : std::nullopt;
}

Wrap fit_projector(const Wrap& wrap, const Values& given, const Target& target) {
    const bool is_auto = !given.contains(Value::type);
    Wrap result = wrap;
    if (is_auto) result.type = WrapType::flat;
    if (!given.contains(Value::caps)) result.caps = false;
    if (!given.contains(Value::two_sided)) result.two_sided = false;
    if (!given.contains(Value::frame)) {
        result.frame = source_of(result) == Source::reflection ? Frame::camera : Frame::object;
    }
    const Upright upright = upright_in(result.frame, target);
    fit_axes(result, given, upright);
    validate(result);

    Sample sample;
    const bool from_position = source_of(result) == Source::position;
    const bool needs_center =
        result.type == WrapType::sphere && from_position && !given.contains(Value::origin);
    if (is_auto || target.label || needs_center)
        sample =
            sample_surface(target, result.frame, is_auto || target.label ? Effort::thorough : Effort::quick);
    const bool covers_all = is_auto && from_position && !target.label;
    std::optional<glm::dvec3> hub;
    if (covers_all && !result.caps) {
        hub = adopt_best(result, given, sample, target);
    } else if (needs_center) {
        hub = center_if_ball(sample);
    } else if (is_auto) {
        const Suitable suitable = suitable_projector(sample, wishes_of(result, given, target.label), upright);
        adopt(suitable, result, given, upright);
        hub = suitable.hub;
    } else if (is_label(result, target) && result.type == WrapType::cylinder) {
        hub = hub_along(sample, unit(result.direction));
    }

    // With no bitmap, one copy of the test grid spans the object, unless that draws it out of all shape.
    const bool keeps_aspect =
        covers_all &&
        (target.artwork != Artwork::none ||
         score_of(fitted_to_surface(result, sample, hub, target, false), sample, target).stretch > 5);
    const Wrap fitted = fitted_to_surface(result, sample, hub, target, keeps_aspect);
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
