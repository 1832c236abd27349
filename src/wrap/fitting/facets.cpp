#include "wrap/fitting/facets.hpp"

#include <numbers>

#include "mesh/triangle.hpp"
#include "wrap/fitting/axis.hpp"

namespace texwrap {
namespace {

constexpr std::size_t most_facets = 6;
/// The cosine within which two faces are one facet: about 2 degrees.
constexpr double same_facet = 0.9994;
constexpr double least_facet_share = 0.03;

bool is_parallel(glm::dvec3 a, glm::dvec3 b) {
    return std::abs(glm::dot(a, b)) > same_facet;
}

/// The eigenvector of the largest eigenvalue, for a symmetric matrix with no negative one.
glm::dvec3 main_eigenvector(glm::dmat3 matrix) {
    for (int squarings = 0; squarings < 24; ++squarings) {
        const double trace = matrix[0][0] + matrix[1][1] + matrix[2][2];
        if (trace < 1e-20) return {0, 0, 1};
        matrix /= trace;
        matrix = matrix * matrix;
    }
    const int longest = matrix[0][0] > std::max(matrix[1][1], matrix[2][2]) ? 0
                        : matrix[1][1] > matrix[2][2]                       ? 1
                                                                            : 2;
    return unit(matrix[longest]);
}

glm::dmat3 axes_from(glm::dvec3 z, glm::dvec3 near_y) {
    const glm::dvec3 y = unit(across(near_y, z));
    return {glm::cross(y, z), y, z};
}

double box_area(const Sample& sample, const glm::dmat3& axes) {
    const glm::dvec3 size = size_along(sample, axes);
    return 2 * (size.x * size.y + size.y * size.z + size.z * size.x);
}

}  // namespace

std::vector<glm::dvec3> facet_normals(const Sample& sample) {
    // The sum of a facet's normals has its direction, and its area as the length.
    std::vector<glm::dvec3> sums;
    for (std::size_t seed = 0; seed < sample.spots.size(); seed += 61) {
        const glm::dvec3 normal = sample.spots[seed].normal;
        if (std::ranges::any_of(sums, [&](glm::dvec3 sum) { return is_parallel(unit(sum), normal); })) {
            continue;
        }
        glm::dvec3 sum(0);
        for (const Spot& spot : sample.spots) {
            if (is_parallel(spot.normal, normal)) sum += glm::dot(spot.normal, normal) * spot.normal;
        }
        if (glm::length(sum) > least_facet_share * sample.spots.size()) sums.push_back(sum);
    }
    std::stable_sort(sums.begin(), sums.end(),
                     [](glm::dvec3 a, glm::dvec3 b) { return glm::length(a) > glm::length(b); });
    sums.resize(std::min(sums.size(), most_facets));
    for (glm::dvec3& sum : sums) sum = unit(sum);
    return sums;
}

NormalSpread spread_of_normals(const Sample& sample, glm::dvec3 middle) {
    glm::dmat3 moments(0);
    for (const Spot& spot : sample.spots) {
        moments += glm::outerProduct(spot.normal - middle, spot.normal - middle);
    }
    const double trace = moments[0][0] + moments[1][1] + moments[2][2];
    return {main_eigenvector(moments), main_eigenvector(glm::dmat3(trace) - moments)};
}

glm::dvec3 size_along(const Sample& sample, const glm::dmat3& axes) {
    glm::dvec3 min(infinity);
    glm::dvec3 max(-infinity);
    for (const Spot& spot : sample.spots) {
        for (int k = 0; k < 3; ++k) {
            const glm::dvec3 point = spot.corners[k] * axes;
            min = glm::min(min, point);
            max = glm::max(max, point);
        }
    }
    return max - min;
}

std::optional<glm::dmat3> box_axes(const Sample& sample, const std::vector<glm::dvec3>& facets,
                                   const std::optional<glm::dvec3>& direction) {
    std::optional<glm::dmat3> best;
    double least_area = infinity;
    for (const glm::dvec3& first : direction ? std::vector{*direction} : facets) {
        for (const glm::dvec3& second : facets) {
            if (std::abs(glm::dot(first, second)) > 0.05) continue;
            const glm::dmat3 axes = axes_from(first, second);
            const double area = box_area(sample, axes);
            if (area > 0.999 * least_area) continue;
            least_area = area;
            best = axes;
        }
    }
    if (!best) return best;
    // A few stray facets, such as an aeroplane's fin and wing, are no reason to tilt the box.
    const double along_box = sample.mean([&](const Spot& spot) {
        const glm::dvec3 parts = glm::abs(spot.normal * *best);
        return std::max({parts.x, parts.y, parts.z}) > same_facet;
    });
    return along_box > 0.3 || least_area < 0.9 * box_area(sample, glm::dmat3(1)) ? best : std::nullopt;
}

glm::dvec3 up_along_edges(const Sample& sample, glm::dvec3 direction, glm::dvec3 up) {
    const auto turned = [&](double angle) {
        return std::cos(angle) * up + std::sin(angle) * glm::cross(direction, up);
    };
    const auto area_at = [&](double angle) {
        const glm::dvec3 size = size_along(sample, axes_from(direction, turned(angle)));
        return size.x * size.y;
    };
    // A rectangle's bounds grow steadily to either side of its own angle, so halving steps close in on it.
    constexpr double quarter = std::numbers::pi / 2;
    const double upright_area = area_at(0);
    double best_angle = 0;
    double least_area = upright_area;
    for (int halvings = 2; halvings < 20; ++halvings) {
        const double step = std::ldexp(quarter, -halvings);
        for (const double angle : {best_angle - step, best_angle + step}) {
            const double area = area_at(angle);
            if (area >= least_area) continue;
            least_area = area;
            best_angle = angle;
        }
    }
    const auto shadow = [&](double side) {
        return sample.area * sample.mean([&](const Spot& spot) {
            return std::max(0.0, side * glm::dot(spot.normal, direction));
        });
    };
    const bool is_rectangle = std::max(shadow(1), shadow(-1)) > 0.92 * least_area;
    return is_rectangle && least_area < 0.99 * upright_area ? turned(best_angle) : up;
}

}  // namespace texwrap
