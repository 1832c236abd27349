#include "wrap/fitting/wall.hpp"

namespace texwrap {
namespace {

/// The cosine within which a face looks straight out. The sides of an octagon do.
constexpr double straight_out = 0.9;
/// The cosine within which it still belongs to a wall that bulges.
constexpr double sloping_out = 0.75;
/// Above what a neck or a foot can take of a wall, and below what a handle adds.
constexpr double outer_quantile = 0.75;

}  // namespace

Wall wall_of(const Sample& sample, const Axis& axis) {
    if (sample.spots.empty()) return {};
    const auto outwardness = [&](const Spot& spot) {
        return glm::dot(spot.normal, axis.outward(spot.point));
    };
    const auto looks_out = [&](const Spot& spot) { return outwardness(spot) > straight_out; };
    const bool has_wall = sample.mean(looks_out) > 0.01;
    std::vector<double> radii;
    for (const Spot& spot : sample.spots) {
        if (has_wall && !looks_out(spot)) continue;
        radii.push_back(profile_of(spot, axis).x);
    }

    Wall wall{quantile(radii, outer_quantile), infinity, -infinity};
    for (const Spot& spot : sample.spots) {
        if (has_wall && outwardness(spot) < sloping_out) continue;
        if (std::abs(profile_of(spot, axis).x - wall.radius) > 0.2 * wall.radius) continue;
        // A corner counts where the wall reaches it, and the spot itself where the wall tapers away sooner.
        for (const glm::dvec3& position : {spot.corners[0], spot.corners[1], spot.corners[2]}) {
            const glm::dvec2 corner = axis.profile(position);
            const double height = corner.x > 0.8 * wall.radius ? corner.y : axis.profile(spot.point).y;
            wall.bottom = std::min(wall.bottom, height);
            wall.top = std::max(wall.top, height);
        }
    }
    return wall;
}

double tube_radius(const Sample& sample, const Axis& axis, double ring_radius) {
    std::vector<double> radii;
    radii.reserve(sample.spots.size());
    for (const Spot& spot : sample.spots) {
        radii.push_back(spot.blend([&](glm::dvec3 corner) {
            return glm::distance(axis.profile(corner), glm::dvec2(ring_radius, 0));
        }));
    }
    return radii.empty() ? 1 : quantile(radii, outer_quantile);
}

double ball_radius(const Sample& sample, glm::dvec3 center) {
    return tube_radius(sample, {center}, 0);
}

}  // namespace texwrap
