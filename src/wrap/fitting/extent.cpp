#include "wrap/fitting/extent.hpp"

#include <limits>

#include <glm/common.hpp>
#include <glm/matrix.hpp>

#include <texwrap/projection.hpp>

namespace texwrap {
namespace {

template <class Visit>
void for_each_point(const Target& target, const Visit& visit) {
    const Mesh& mesh = *target.mesh;
    if (target.parts.empty()) {
        for (const glm::vec3& position : mesh.positions) visit(position);
        return;
    }
    const std::vector<bool> chosen = choose_parts(mesh, target.parts);
    for (std::size_t part = 0; part < chosen.size(); ++part) {
        if (!chosen[part]) continue;
        const Part& run = mesh.parts[part];
        for (const Triangle& triangle :
             std::span(mesh.triangles).subspan(run.first_triangle, run.triangle_count)) {
            for (int k = 0; k < 3; ++k) visit(mesh.positions[triangle[k]]);
        }
    }
}

}  // namespace

Extent measure(const Target& target, const Wrap& wrap) {
    if (target.mesh->positions.empty()) return {};
    constexpr double infinity = std::numeric_limits<double>::infinity();
    const glm::dmat4x3 to_axes = glm::transpose(wrap_axes(wrap, target.mesh->handedness)) *
                                 glm::dmat4x3(target.pose.object_to(wrap.frame));
    Extent extent{glm::dvec3(infinity), glm::dvec3(-infinity)};
    for_each_point(target, [&](glm::vec3 position) {
        const glm::dvec3 point = to_axes * glm::dvec4(position, 1);
        extent.min = glm::min(extent.min, point);
        extent.max = glm::max(extent.max, point);
    });
    if (wrap.type != WrapType::cylinder && wrap.type != WrapType::torus) return extent;

    const glm::dvec2 center(extent.center());
    double least = infinity;
    double most = 0;
    for_each_point(target, [&](glm::vec3 position) {
        const glm::dvec2 offset = glm::dvec2(to_axes * glm::dvec4(position, 1)) - center;
        least = std::min(least, glm::dot(offset, offset));
        most = std::max(most, glm::dot(offset, offset));
    });
    extent.inner_radius = std::sqrt(least);
    extent.outer_radius = std::sqrt(most);
    return extent;
}

}  // namespace texwrap
