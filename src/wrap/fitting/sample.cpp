#include "wrap/fitting/sample.hpp"

#include <numeric>
#include <random>

#include "wrap/parallel.hpp"
#include "wrap/triangle.hpp"

namespace texwrap {
namespace {

constexpr std::size_t thorough_spots = 4096;
constexpr std::size_t quick_spots = 1024;
constexpr std::size_t quick_triangles = 1 << 14;
constexpr std::uint32_t run_length = 16;

/// Consecutive triangles that are weighed together.
struct Run {
    std::uint32_t first = 0;
    std::uint32_t count = 0;
};

/// Regular steps would fall in time with the rows of a regular mesh, so each is jittered.
class Jitter {
public:
    /// From 0 up to 1. The standard fixes the engine's output, but not that of its distributions.
    double operator()() { return static_cast<double>(engine_()) / std::minstd_rand::modulus; }

private:
    std::minstd_rand engine_;
};

glm::dvec3 area_vector(const glm::dmat3& corners) {
    return glm::cross(corners[1] - corners[0], corners[2] - corners[0]) / 2.0;
}

glm::dmat3 corners_of(const Mesh& mesh, std::uint32_t triangle) {
    return corner_values(mesh.positions, mesh.triangles[triangle]);
}

/// One run from each `stride` runs of the target's triangles.
std::vector<Run> runs_of(const Target& target, std::uint32_t stride, Jitter& jitter) {
    const std::vector<bool> chosen = choose_parts(*target.mesh, target.parts);
    std::vector<Run> runs;
    const auto add = [&](std::uint32_t first, std::uint32_t count) {
        const std::size_t total = block_count(count, run_length);
        for (std::size_t begin = 0; begin < total; begin += stride) {
            const std::size_t run =
                stride == 1 ? begin : begin + jitter() * std::min<std::size_t>(stride, total - begin);
            const std::uint32_t offset = run * run_length;
            runs.push_back({first + offset, std::min(run_length, count - offset)});
        }
    };
    if (target.parts.empty()) {
        add(0, target.mesh->triangles.size());
        return runs;
    }
    for (std::size_t part = 0; part < chosen.size(); ++part) {
        if (chosen[part])
            add(target.mesh->parts[part].first_triangle, target.mesh->parts[part].triangle_count);
    }
    return runs;
}

std::uint32_t stride_for(const Target& target, Effort effort) {
    if (effort == Effort::thorough) return 1;
    const std::vector<bool> chosen = choose_parts(*target.mesh, target.parts);
    std::size_t triangles = 0;
    for (std::size_t part = 0; part < chosen.size(); ++part) {
        if (chosen[part]) triangles += target.mesh->parts[part].triangle_count;
    }
    return 1 + triangles / quick_triangles;
}

/// The area before each run, and then that of all.
std::vector<double> areas_before(const Mesh& mesh, const std::vector<Run>& runs) {
    std::vector<double> areas(runs.size() + 1);
    parallel_blocks(runs.size(), 4096, [&](std::size_t begin, std::size_t end) {
        for (std::size_t run = begin; run < end; ++run) {
            double area = 0;
            for (std::uint32_t k = 0; k < runs[run].count; ++k) {
                area += glm::length(area_vector(corners_of(mesh, runs[run].first + k)));
            }
            areas[run + 1] = area;
        }
    });
    std::partial_sum(areas.begin(), areas.end(), areas.begin());
    return areas;
}

/// The corners of the run's triangle at which its area reaches `area`.
glm::dmat3 triangle_at(const Mesh& mesh, Run run, double area) {
    glm::dmat3 found{};
    for (std::uint32_t k = 0; k < run.count && area >= 0; ++k) {
        const glm::dmat3 corners = corners_of(mesh, run.first + k);
        const double own = glm::length(area_vector(corners));
        if (own > 0) found = corners;
        area -= own;
    }
    return found;
}

Spot spot_on(const glm::dmat3& corners, const glm::dmat4& to_frame, Jitter& jitter) {
    const double reach = std::sqrt(jitter());
    const double side = jitter();
    Spot spot{.weights = {1 - reach, reach * side, reach * (1 - side)},
              .normal = glm::dmat3(to_frame) * glm::normalize(area_vector(corners))};
    for (int k = 0; k < 3; ++k) spot.corners[k] = to_frame * glm::dvec4(corners[k], 1);
    spot.point = spot.corners * spot.weights;
    return spot;
}

}  // namespace

Sample sample_surface(const Target& target, Frame frame, Effort effort) {
    Jitter jitter;
    const std::uint32_t stride = stride_for(target, effort);
    const std::vector<Run> runs = runs_of(target, stride, jitter);
    const std::vector<double> before = areas_before(*target.mesh, runs);
    if (before.back() == 0) return {};

    const glm::dmat4 to_frame = target.pose.object_to(frame);
    const std::size_t count = effort == Effort::quick ? quick_spots : thorough_spots;
    Sample sample{.area = before.back() * stride};
    sample.spots.reserve(count);
    for (std::size_t i = 0; i < count; ++i) {
        const double area = (i + jitter()) / count * before.back();
        const std::size_t run = std::upper_bound(before.begin(), before.end(), area) - before.begin() - 1;
        sample.spots.push_back(
            spot_on(triangle_at(*target.mesh, runs[run], area - before[run]), to_frame, jitter));
        sample.center += sample.spots.back().point / static_cast<double>(count);
    }
    sample.radius = std::sqrt(sample.mean(
        [&](const Spot& spot) { return glm::dot(spot.point - sample.center, spot.point - sample.center); }));
    return sample;
}

}  // namespace texwrap
