#include "wrap/fitting/adjustments.hpp"

#include <texwrap/wrapping.hpp>

#include "mesh/patched_mesh.hpp"
#include "wrap/fitting/orientation.hpp"
#include "wrap/judge.hpp"

namespace texwrap {
namespace {

/// Triangles that are more edges than this from a pole do not turn over.
constexpr double reach_in_edges = 5;
constexpr std::size_t most_triangles = 4096;
constexpr int attempts = 32;
constexpr double golden_angle = 2.399963229728653;

/// The triangles within `reach` of the wrap's axis, as a mesh of their own.
MeshPtr near_axis(const Wrap& wrap, double reach, const Target& target) {
    const Mesh& mesh = *target.mesh;
    const Projection projection = project(wrap, mesh, target.pose);
    const glm::mat3 axes = glm::transpose(projection.basis) / static_cast<float>(reach);
    const auto is_near = [&](const glm::vec3& position) {
        const float x = glm::dot(position - projection.origin, axes[0]);
        const float y = glm::dot(position - projection.origin, axes[1]);
        return x * x + y * y < 1;
    };
    auto near = std::make_shared<Mesh>(Mesh{.handedness = mesh.handedness, .origin = mesh.origin});
    for (const TriangleRun& run : chosen_triangles(target)) {
        for (const Triangle& triangle : std::span(mesh.triangles).subspan(run.first, run.count)) {
            if (!is_near(mesh.positions[triangle.x]) || near->triangles.size() == most_triangles) continue;
            near->triangles.push_back(Triangle(0, 1, 2) + static_cast<std::uint32_t>(near->positions.size()));
            for (int k = 0; k < 3; ++k) near->positions.push_back(mesh.positions[triangle[k]]);
        }
    }
    near->normals.assign(near->positions.size(), {0, 0, 1});
    near->parts = {{.triangle_count = static_cast<std::uint32_t>(near->triangles.size())}};
    return near;
}

std::size_t faults_of(const MeshPtr& mesh, const Wrap& wrap, const Pose& pose) {
    const Projection projection = project(wrap, *mesh, pose);
    Wrapping wrapping;
    wrap_mesh(*mesh, projection, wrapping);
    const PatchedMesh patched{*mesh, wrapping};
    const TriangleJudge judge(*mesh, projection);
    std::size_t faults = 0;
    for (const TriangleRun& run : wrapping.runs) {
        for (std::uint32_t t = run.first; t < run.first + run.count; ++t) {
            const TriangleFinding finding = judge.inspect({patched, t}, glm::vec2(1), false).finding;
            faults += finding.mirrored || finding.streaked ? 1 : 0;
        }
    }
    return faults;
}

}  // namespace

glm::vec3 direction_with_clean_poles(const Wrap& wrap, const Sample& sample, const Target& target) {
    const double edge =
        sample.mean([](const Spot& spot) { return glm::distance(spot.corners[0], spot.corners[1]); });
    const MeshPtr near = near_axis(wrap, reach_in_edges * edge, target);
    Wrap trial{WrapType::sphere, wrap.frame, wrap.origin, wrap.direction, wrap.up};
    trial.origin_remainder = wrap.origin_remainder;
    const std::size_t faults = near->triangles.empty() ? 0 : faults_of(near, trial, target.pose);
    // So many are the surface's own, such as the inside of a hollow ball.
    if (faults == 0 || faults > 4 + near->triangles.size() / 4) return wrap.direction;

    const glm::dmat3 axes = wrap_axes(wrap, target.mesh->handedness);
    for (int attempt = 1; attempt <= attempts; ++attempt) {
        // A spiral, outward.
        const double tilt = 0.5 * edge / sample.radius * attempt / attempts;
        const double angle = golden_angle * attempt;
        trial.direction = tidy(unit(axes * glm::dvec3(tilt * std::cos(angle), tilt * std::sin(angle), 1)));
        if (faults_of(near, trial, target.pose) == 0) return trial.direction;
    }
    return wrap.direction;
}

}  // namespace texwrap
