#include "wrap/fitting/adjustments.hpp"

#include <numbers>

#include <texwrap/projection.hpp>

#include "wrap/fitting/orientation.hpp"
#include "wrap/fitting/wall.hpp"
#include "wrap/wrap_types.hpp"

namespace texwrap {
namespace {

/// The share of the face, or of the wall's height, that a label takes at most.
constexpr double label_share = 0.6;
/// Beyond this share of a turn, the ends of a label cannot be read from the front.
constexpr double widest_turn = 140.0 / 360;

/// What the part of the surface that looks at the projector spans: a house's wall without its roof.
Extent face_of(const Sample& sample, const glm::dmat3& axes, const Extent& whole) {
    const auto faces_projector = [&](const Spot& spot) { return glm::dot(spot.normal, axes[2]) < -0.7; };
    if (sample.mean(faces_projector) < 0.02) return whole;
    Extent face;
    for (int i = 0; i < 2; ++i) {
        std::vector<double> lows;
        std::vector<double> highs;
        for (const Spot& spot : sample.spots) {
            if (!faces_projector(spot)) continue;
            const glm::dvec3 corners = axes[i] * spot.corners;
            lows.push_back(std::min({corners.x, corners.y, corners.z}));
            highs.push_back(std::max({corners.x, corners.y, corners.z}));
        }
        // The quantiles leave out a chimney or a handle.
        const double low = quantile(lows, 0.1);
        const double high = quantile(highs, 0.9);
        const double middle = (low + high) / 2;
        const double size = std::min(whole.size()[i], (high - low) / 0.8);
        face.center[i] = std::abs(middle - whole.center[i]) < 0.04 * size ? whole.center[i] : middle;
        face.max[i] = size;
    }
    face.center.z = whole.center.z;
    return face;
}

}  // namespace

void fit_label(Wrap& wrap, const Sample& sample, const Extent& extent, const Target& target) {
    const glm::dmat3 axes = wrap_axes(wrap, target.mesh->handedness);
    glm::dvec3 center = extent.center;
    glm::dvec2 room;
    double length_of_a = 1;
    if (emitter_of(wrap) == Emitter::axis) {
        const Wall wall = wall_of(sample, {axes * center, axes[2]});
        const double shift = (wall.bottom + wall.top) / 2;
        if (std::abs(shift) > 0.01 * extent.size().z) center.z += shift;
        length_of_a = 2 * std::numbers::pi * wall.radius;
        room = {widest_turn * length_of_a, label_share * (wall.top - wall.bottom)};
    } else {
        const Extent face = face_of(sample, axes, extent);
        center = face.center;
        room = label_share * glm::dvec2(face.size());
    }
    const double width = std::min(room.x, room.y * target.picture_aspect);
    const glm::dvec2 scale = glm::dvec2(length_of_a, -target.picture_aspect) / width;
    set_posed_origin(wrap, tidy(axes * center), *target.mesh);
    // A face that is seen edge on has no room, and keeps the scale of the whole.
    if (width > 1e-6 * glm::length(extent.size()) && glm::length(scale) < largest_wrap_value) {
        wrap.texture_scale = scale;
    }
}

}  // namespace texwrap
