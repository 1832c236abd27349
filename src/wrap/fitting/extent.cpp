#include "wrap/fitting/extent.hpp"

#include <utility>

#include <texwrap/projection.hpp>

#include "core/parallel.hpp"
#include "mesh/triangle.hpp"
#include "wrap/fitting/sample.hpp"
#include "wrap/wrap_types.hpp"

namespace texwrap {
namespace {

template <class Value>
struct Range {
    Value min{infinity};
    Value max{-infinity};

    void add(const Value& low, const Value& high) {
        min = glm::min(min, low);
        max = glm::max(max, high);
    }
};

/// The positions of the chosen parts.
std::vector<glm::vec3> positions_of_parts(const Target& target) {
    const Mesh& mesh = *target.mesh;
    std::vector<char> seen(mesh.positions.size());
    std::vector<glm::vec3> positions;
    for (const TriangleRun& run : chosen_triangles(target)) {
        for (const Triangle& triangle : std::span(mesh.triangles).subspan(run.first, run.count)) {
            for (int k = 0; k < 3; ++k) {
                if (std::exchange(seen[triangle[k]], 1) == 0) {
                    positions.push_back(mesh.positions[triangle[k]]);
                }
            }
        }
    }
    return positions;
}

template <class Measure>
auto range_of(const std::vector<glm::vec3>& positions, const Measure& measure) {
    using Result = Range<decltype(measure(glm::dvec4()))>;
    constexpr std::size_t block = 1 << 16;
    std::vector<Result> ranges(block_count(positions.size(), block));
    parallel_blocks(positions.size(), block, [&](std::size_t begin, std::size_t end) {
        Result range;
        for (std::size_t i = begin; i < end; ++i) {
            const auto value = measure(glm::dvec4(positions[i], 1));
            range.add(value, value);
        }
        ranges[begin / block] = range;
    });
    Result all;
    for (const Result& range : ranges) all.add(range.min, range.max);
    return all;
}

}  // namespace

Extent measure(const Target& target, const Wrap& wrap, const std::optional<glm::dvec3>& hub) {
    const std::vector<glm::vec3> of_parts =
        target.parts.empty() ? std::vector<glm::vec3>() : positions_of_parts(target);
    const std::vector<glm::vec3>& positions = target.parts.empty() ? target.mesh->positions : of_parts;
    if (positions.empty()) return {};
    const glm::dmat3 axes = wrap_axes(wrap, target.mesh->handedness);
    const glm::dmat4x3 to_axes = glm::transpose(axes) * glm::dmat4x3(target.pose.object_to(wrap.frame));
    const auto bounds = range_of(positions, [&](glm::dvec4 position) { return to_axes * position; });
    Extent extent{bounds.min, bounds.max, (bounds.min + bounds.max) / 2.0};
    for (int i = 0; hub && i < (emitter_of(wrap) == Emitter::point ? 3 : 2); ++i) {
        // Where the two agree, the middle of the bounds is the exact one.
        const double along = glm::dot(*hub, axes[i]);
        if (std::abs(along - extent.center[i]) > 5e-5 * extent.size()[i]) extent.center[i] = along;
    }
    if (emitter_of(wrap) != Emitter::axis && emitter_of(wrap) != Emitter::ring) return extent;

    const auto squares = range_of(positions, [&](glm::dvec4 position) {
        const glm::dvec2 offset(to_axes * position - extent.center);
        return glm::dot(offset, offset);
    });
    extent.inner_radius = std::sqrt(squares.min);
    extent.outer_radius = std::sqrt(squares.max);
    return extent;
}

}  // namespace texwrap
