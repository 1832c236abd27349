#include "wrap/fitting/revolution.hpp"

#include "wrap/fitting/orientation.hpp"

namespace texwrap {
namespace {

constexpr std::size_t most_lines = 1024;

/// In units of the sample's radius, from its centre.
struct NormalLine {
    glm::dvec3 foot;
    glm::dvec3 normal;
};

/// The normal through the centre of a triangle's circle meets the axis exactly, however coarse the mesh. A
/// sliver's circle says little, so its spot stands in.
glm::dvec3 foot_of(const Spot& spot) {
    const glm::dvec3 a = spot.corners[1] - spot.corners[0];
    const glm::dvec3 b = spot.corners[2] - spot.corners[0];
    const glm::dvec3 twice_area = glm::cross(a, b);
    const glm::dvec3 offset = glm::cross(glm::dot(a, a) * b - glm::dot(b, b) * a, twice_area) /
                              (2 * glm::dot(twice_area, twice_area));
    return glm::length(offset) < 2 * (glm::length(a) + glm::length(b)) ? spot.corners[0] + offset
                                                                       : spot.point;
}

std::vector<NormalLine> lines_of(const Sample& sample) {
    std::vector<NormalLine> lines;
    const std::size_t step = std::max<std::size_t>(1, sample.spots.size() / most_lines);
    for (std::size_t i = 0; i < sample.spots.size(); i += step) {
        lines.push_back({(foot_of(sample.spots[i]) - sample.center) / sample.radius, sample.spots[i].normal});
    }
    return lines;
}

/// Zero where the line meets the axis or is parallel to it.
double miss_of(const NormalLine& line, const Axis& axis) {
    return glm::dot(glm::cross(axis.direction, line.normal), line.foot - axis.point);
}

/// One Gauss-Newton step in the axis's shift and tilt. Lines that miss by much more than `tolerance`, and
/// than the usual line, weigh next to nothing.
Axis improved(const std::vector<NormalLine>& lines, const Axis& axis, double tolerance, bool may_tilt) {
    std::vector<double> misses;
    misses.reserve(lines.size());
    for (const NormalLine& line : lines) misses.push_back(std::abs(miss_of(line, axis)));
    const double scale = std::max(tolerance, 3 * quantile(misses, 0.5));

    const glm::dvec3 x = any_across(axis.direction);
    const glm::dvec3 y = glm::cross(axis.direction, x);
    // The damping holds still what the lines leave open, such as the tilt of a ball.
    glm::dmat4 curvature(1e-4 * lines.size());
    glm::dvec4 slope(0);
    for (const NormalLine& line : lines) {
        const double miss = miss_of(line, axis);
        const double trust = scale * scale / (scale * scale + miss * miss);
        const glm::dvec3 moment = may_tilt ? glm::cross(line.normal, line.foot - axis.point) : glm::dvec3(0);
        const glm::dvec4 gradient = trust * glm::dvec4(glm::dot(line.normal, y), -glm::dot(line.normal, x),
                                                       glm::dot(moment, x), glm::dot(moment, y));
        curvature += glm::outerProduct(gradient, gradient);
        slope += trust * miss * gradient;
    }
    const glm::dvec4 step = -(glm::inverse(curvature) * slope);
    return {axis.point + step.x * x + step.y * y, unit(axis.direction + step.z * x + step.w * y)};
}

Axis settled(const Sample& sample, const std::vector<NormalLine>& lines, glm::dvec3 direction,
             bool may_tilt) {
    Axis axis{.direction = direction};
    for (int round = 0; round < 12 && !lines.empty(); ++round) {
        axis = improved(lines, axis, std::max(std::ldexp(0.5, -round), 0.002), may_tilt);
    }
    axis.point = sample.center + sample.radius * axis.point;
    return axis;
}

/// The part of a spot's normal that runs round the axis.
double sideways(const Spot& spot, const Axis& axis) {
    return glm::dot(spot.normal, glm::cross(axis.direction, axis.outward(spot.point)));
}

}  // namespace

Axis axis_of_revolution(const Sample& sample, const std::vector<glm::dvec3>& starts) {
    const std::vector<NormalLine> lines = lines_of(sample);
    Axis best;
    double least = 2;
    for (const glm::dvec3& start : starts) {
        const Axis axis = settled(sample, lines, start, true);
        // Judged at the spots: where all vertices lie on one ball, as a plain can's do, any axis meets the
        // lines.
        const double misfit = sample.mean([&](const Spot& spot) { return std::abs(sideways(spot, axis)); });
        if (misfit > 0.97 * least) continue;
        least = misfit;
        best = axis;
    }
    return settled(sample, lines, snapped(best.direction), false);
}

Axis axis_along(const Sample& sample, glm::dvec3 direction) {
    return settled(sample, lines_of(sample), direction, false);
}

bool is_round_about(const Sample& sample, const Axis& axis) {
    const auto wall_weight = [&](const Spot& spot) {
        return 1 - std::pow(glm::dot(spot.normal, axis.direction), 2);
    };
    // Within 26 degrees, which holds for 84% of a hexagon and 48% of a square.
    const double round = sample.mean([&](const Spot& spot) {
        return std::pow(sideways(spot, axis), 2) < 0.19 * wall_weight(spot) ? wall_weight(spot) : 0;
    });
    return round > 1e-3 && round > 0.7 * sample.mean(wall_weight);
}

std::optional<glm::dvec3> hub_along(const Sample& sample, glm::dvec3 direction) {
    const Axis axis = axis_along(sample, direction);
    if (!is_round_about(sample, axis)) return {};
    return axis.point;
}

glm::dvec3 ball_center(const Sample& sample) {
    glm::dmat3 curvature(1e-6);
    glm::dvec3 pull(0);
    for (const NormalLine& line : lines_of(sample)) {
        curvature += glm::dmat3(1) - glm::outerProduct(line.normal, line.normal);
        pull += across(line.foot, line.normal);
    }
    return sample.center + sample.radius * (glm::inverse(curvature) * pull);
}

}  // namespace texwrap
