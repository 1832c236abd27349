#include "wrap/fitting/sample.hpp"

#include <numeric>
#include <random>

#include "core/parallel.hpp"
#include "mesh/triangle.hpp"

namespace texwrap {
namespace {

constexpr std::size_t thorough_spots = 4096;
constexpr std::size_t quick_spots = 1024;
constexpr std::size_t quick_triangles = 1 << 14;
constexpr std::uint32_t run_length = 16;

/// Regular steps would fall in time with the rows of a regular mesh, so each is jittered.
class Jitter {
public:
    /// From 0 up to 1. The standard fixes the engine's output, but not that of its distributions.
    double operator()() { return static_cast<double>(engine_()) / std::minstd_rand::modulus; }

private:
    std::minstd_rand engine_;
};

/// Points outward, and is twice the area long. In doubles, so that it neither overflows nor vanishes, and
/// written out, since this runs for every triangle.
inline glm::dvec3 area_vector(const Mesh& mesh, std::uint32_t triangle) {
    const Triangle& corners = mesh.triangles[triangle];
    const glm::vec3& p = mesh.positions[corners.x];
    const glm::vec3& q = mesh.positions[corners.y];
    const glm::vec3& r = mesh.positions[corners.z];
    const double ax = double{q.x} - p.x, ay = double{q.y} - p.y, az = double{q.z} - p.z;
    const double bx = double{r.x} - p.x, by = double{r.y} - p.y, bz = double{r.z} - p.z;
    return {ay * bz - az * by, az * bx - ax * bz, ax * by - ay * bx};
}

inline double area_of(const Mesh& mesh, std::uint32_t triangle) {
    return glm::length(area_vector(mesh, triangle)) / 2;
}

/// Cuts the parts into short runs, and keeps one of each `stride`.
std::vector<TriangleRun> runs_of(const std::vector<TriangleRun>& parts, std::size_t stride, Jitter& jitter) {
    std::vector<TriangleRun> runs;
    std::size_t passed = 0;
    std::size_t next = 0;
    for (const TriangleRun& part : parts) {
        const std::size_t count = block_count(part.count, run_length);
        while (next < passed + count) {
            const std::uint32_t offset = (next - passed) * run_length;
            runs.push_back({part.first + offset, std::min(run_length, part.count - offset)});
            next = runs.size() * stride + static_cast<std::size_t>(jitter() * stride);
        }
        passed += count;
    }
    return runs;
}

/// The area before each run, and then that of all.
std::vector<double> areas_before(const Mesh& mesh, const std::vector<TriangleRun>& runs) {
    std::vector<double> areas(runs.size() + 1);
    parallel_for(runs.size(), 4096, [&](std::size_t run) {
        double area = 0;
        for (std::uint32_t k = 0; k < runs[run].count; ++k) {
            area += area_of(mesh, runs[run].first + k);
        }
        areas[run + 1] = area;
    });
    std::partial_sum(areas.begin(), areas.end(), areas.begin());
    return areas;
}

/// The triangle at which the run's area reaches `area`. It has an area of its own.
std::uint32_t triangle_at(const Mesh& mesh, TriangleRun run, double area) {
    std::uint32_t found = run.first;
    for (std::uint32_t triangle = run.first; triangle < run.first + run.count && area >= 0; ++triangle) {
        const double own = area_of(mesh, triangle);
        if (own > 0) found = triangle;
        area -= own;
    }
    return found;
}

Spot spot_on(const Mesh& mesh, std::uint32_t triangle, const glm::dmat4& to_frame, Jitter& jitter) {
    const glm::dmat3 corners(corner_values(mesh.positions, mesh.triangles[triangle]));
    const double reach = std::sqrt(jitter());
    const double side = jitter();
    Spot spot{.weights = {1 - reach, reach * side, reach * (1 - side)},
              .normal = glm::dmat3(to_frame) * glm::normalize(area_vector(mesh, triangle))};
    for (int k = 0; k < 3; ++k) spot.corners[k] = to_frame * glm::dvec4(corners[k], 1);
    if (!mesh.normals.empty()) {
        const glm::mat3 normals = corner_values(mesh.normals, mesh.triangles[triangle]);
        spot.is_curved =
            glm::distance(normals[0], normals[1]) + glm::distance(normals[0], normals[2]) > 1e-4F;
    }
    spot.point = spot.corners * spot.weights;
    return spot;
}

}  // namespace

std::vector<TriangleRun> chosen_triangles(const Target& target) {
    const Mesh& mesh = *target.mesh;
    if (target.parts.empty()) return {{0, static_cast<std::uint32_t>(mesh.triangles.size())}};
    const std::vector<bool> chosen = choose_parts(mesh, target.parts);
    std::vector<TriangleRun> parts;
    for (std::size_t part = 0; part < chosen.size(); ++part) {
        if (chosen[part]) parts.push_back({mesh.parts[part].first_triangle, mesh.parts[part].triangle_count});
    }
    return parts;
}

Sample sample_surface(const Target& target, Frame frame, Effort effort) {
    Jitter jitter;
    const std::vector<TriangleRun> parts = chosen_triangles(target);
    std::size_t triangles = 0;
    for (const TriangleRun& part : parts) triangles += part.count;
    const std::size_t stride = effort == Effort::quick ? 1 + triangles / quick_triangles : 1;
    const std::vector<TriangleRun> runs = runs_of(parts, stride, jitter);
    const std::vector<double> before = areas_before(*target.mesh, runs);
    if (before.back() == 0) return {};

    const glm::dmat4 to_frame = target.pose.object_to(frame);
    const std::size_t count = effort == Effort::quick ? quick_spots : thorough_spots;
    Sample sample{.area = before.back() * stride};
    sample.spots.reserve(count);
    for (std::size_t i = 0; i < count; ++i) {
        const double area = (i + jitter()) / count * before.back();
        const std::size_t run = std::upper_bound(before.begin(), before.end(), area) - before.begin() - 1;
        sample.spots.push_back(spot_on(*target.mesh, triangle_at(*target.mesh, runs[run], area - before[run]),
                                       to_frame, jitter));
        sample.center += sample.spots.back().point / static_cast<double>(count);
    }
    sample.radius = std::sqrt(sample.mean(
        [&](const Spot& spot) { return glm::dot(spot.point - sample.center, spot.point - sample.center); }));
    return sample;
}

}  // namespace texwrap
