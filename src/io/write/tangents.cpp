#include <cmath>

#include "io/write/plan.hpp"

namespace texwrap::writing {
namespace {

/// Zero for a vector that has no direction.
glm::vec3 unit(const glm::dvec3& vector) {
    const double length = glm::length(vector);
    return length > 0 ? glm::vec3(vector / length) : glm::vec3(0);
}

}  // namespace

std::vector<glm::vec4> tangents_of(const Plan& plan) {
    const Mesh& mesh = plan.mesh;
    std::vector<glm::vec4> tangents(mesh.positions.size(), glm::vec4(0));
    for (const Triangle& triangle : mesh.triangles) {
        const auto edge = [&](int to) {
            return glm::dvec3(plan.position(triangle[to])) - glm::dvec3(plan.position(triangle.x));
        };
        const glm::dvec2 step1 = glm::dvec2(mesh.uvs[triangle.y]) - glm::dvec2(mesh.uvs[triangle.x]);
        const glm::dvec2 step2 = glm::dvec2(mesh.uvs[triangle.z]) - glm::dvec2(mesh.uvs[triangle.x]);
        const double area = step1.x * step2.y - step2.x * step1.y;
        const glm::vec3 right = unit((edge(1) * step2.y - edge(2) * step1.y) * area);
        const glm::vec3 top = unit((edge(1) * step2.x - edge(2) * step1.x) * area);
        for (int i = 0; i < 3; ++i) {
            tangents[triangle[i]] +=
                glm::vec4(right, glm::dot(glm::cross(plan.normal(triangle[i]), right), top));
        }
    }
    for (std::size_t vertex = 0; vertex < tangents.size(); ++vertex) {
        const glm::dvec3 normal = plan.normal(vertex);
        const auto across = [&](const glm::dvec3& vector) {
            return unit(glm::cross(glm::cross(normal, vector), normal));
        };
        glm::vec3 tangent = across(glm::dvec3(tangents[vertex]));
        // Where the bitmap is streaked any direction serves.
        if (tangent == glm::vec3(0)) {
            tangent = across({std::abs(normal.x) < 0.9, std::abs(normal.x) >= 0.9, 0});
        }
        tangents[vertex] = {tangent, tangents[vertex].w < 0 ? -1 : 1};
    }
    return tangents;
}

}  // namespace texwrap::writing
