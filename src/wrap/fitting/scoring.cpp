#include "wrap/fitting/scoring.hpp"

#include <numbers>

#include <texwrap/projection.hpp>

#include "flatten/plane.hpp"
#include "wrap/fitting/orientation.hpp"
#include "wrap/fitting/wall.hpp"
#include "wrap/wrap_types.hpp"

namespace texwrap {
namespace {

/// Stretch beyond this looks like a streak.
constexpr double streak = 30;
/// The tangent of the bend that a smooth surface has near any point.
constexpr double slight_bend = 0.25;

}  // namespace

Score score_of(const Wrap& wrap, const Sample& sample, const Target& target) {
    if (sample.spots.empty()) return {};
    const Projection projection{wrap, glm::transpose(wrap_axes(wrap, target.mesh->handedness)),
                                posed_origin(wrap, *target.mesh)};
    const double right_reading = glm::determinant(projection.basis) > 0 ? 1 : -1;
    const double step = 2e-3 * sample.radius;
    const double share = 1.0 / static_cast<double>(sample.spots.size());
    Score score;
    std::vector<double> stretches;
    std::vector<double> densities;
    for (const Spot& spot : sample.spots) {
        const int side = projection.side(spot.normal);
        const bool is_reversed = projection.is_reversed(spot.point, spot.normal);
        const auto pair_at = [&](glm::dvec3 point) {
            return projection.raw_pair(projection.to_wrap_space(point), side);
        };
        const glm::vec2 here = pair_at(spot.point);
        const glm::dvec3 right = any_across(spot.normal);
        FlatTriangle texels(0);
        bool is_torn = false;
        for (int k = 1; k < 3; ++k) {
            const glm::dvec3 along = k == 1 ? right : glm::cross(spot.normal, right);
            glm::vec2 there = pair_at(spot.point + step * along);
            if (side == 0) there -= glm::round(there - here) * glm::vec2(seams_of(wrap));
            texels[k] = glm::dvec2(projection.to_uv(there, side) - projection.to_uv(here, side)) *
                        glm::dvec2(target.picture_aspect, 1);
            for (const double bend : {-slight_bend, slight_bend})
                is_torn = is_torn || projection.side(spot.normal + bend * along) != side;
        }
        const glm::dvec2 scales = scales_of({0, 0, 1, 0, 0, 1}, texels);
        stretches.push_back(scales.x < streak * std::abs(scales.y) ? scales.x / std::abs(scales.y) : streak);
        densities.push_back(std::sqrt(scales.x * std::abs(scales.y)));
        score.torn += is_torn && spot.is_curved ? share : 0;
        score.streaked += stretches.back() == streak ? share : 0;
        score.mirrored +=
            stretches.back() < streak && (scales.y * right_reading < 0) != is_reversed ? share : 0;
    }
    score.stretch = quantile(stretches, 0.5);
    score.high_stretch = quantile(stretches, 0.95);
    score.unevenness = quantile(densities, 0.95) / std::max(quantile(densities, 0.05), 1e-30);
    return score;
}

void keep_aspect(Wrap& wrap, const Sample& sample, const Extent& extent, const Target& target) {
    constexpr double tau = 2 * std::numbers::pi;
    const double aspect = target.picture_aspect;
    const glm::dvec3 size = extent.size();
    const glm::dmat3 axes = wrap_axes(wrap, target.mesh->handedness);
    const Axis axis{posed_origin(wrap, *target.mesh), axes[2]};
    // Rounded down sooner than up, as a picture that is cropped looks better than one that starts again.
    const auto repeats_in = [&](double round, double height) {
        return std::clamp(std::floor(round / (height * aspect) + 0.3), 1.0, 1e3);
    };
    glm::dvec2 scale;
    if (emitter_of(wrap) == Emitter::plane) {
        const double width = std::max({size.x, size.y * aspect, side_count(wrap) == 6 ? size.z : 0});
        scale = glm::dvec2(1, aspect) / width;
    } else if (emitter_of(wrap) == Emitter::axis) {
        const double round = tau * wall_of(sample, axis).radius;
        scale = repeats_in(round, size.z) * glm::dvec2(1, aspect / round);
        // A material is as fine on the caps as on the wall.
        if (target.artwork == Artwork::material) wrap.radius = static_cast<float>(round / 2);
    } else if (emitter_of(wrap) == Emitter::ring) {
        scale = {repeats_in(wrap.radius, tube_radius(sample, axis, wrap.radius)), 1};
    } else {
        scale = repeats_in(2, 1) * glm::dvec2(1, aspect / 2);
    }
    if (!(glm::length(scale) < largest_wrap_value) || !(scale.y > 0)) return;
    wrap.texture_scale = glm::sign(wrap.texture_scale) * glm::vec2(scale);
    if (seams_of(wrap).x) wrap.texture_origin.x = static_cast<float>(glm::fract((scale.x - 1) / 2));
    if (emitter_of(wrap) == Emitter::point) wrap.texture_origin.y = static_cast<float>((scale.y - 1) / 2);
    if (has_six_sides(wrap))
        set_posed_origin(wrap, tidy(axes * (extent.center - 0.5 / glm::dvec3(scale, scale.x))), *target.mesh);
}

}  // namespace texwrap
