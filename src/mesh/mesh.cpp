#include <texwrap/mesh.hpp>

#include <algorithm>
#include <map>
#include <set>

#include <fmt/format.h>

#include <texwrap/error.hpp>

#include "core/parallel.hpp"
#include "mesh/triangle.hpp"

namespace texwrap {

Bounds bounds_of(std::span<const glm::vec3> points) {
    if (points.empty()) return {};
    Bounds bounds{points[0], points[0]};
    for (const glm::vec3& point : points) {
        bounds.min = glm::min(bounds.min, point);
        bounds.max = glm::max(bounds.max, point);
    }
    return bounds;
}

glm::vec3 centroid_of(const Mesh& mesh) {
    constexpr std::size_t block = 1 << 15;
    // Each holds the sum of area times centre, and then of area.
    std::vector<glm::dvec4> sums(block_count(mesh.triangles.size(), block), glm::dvec4(0));
    parallel_blocks(mesh.triangles.size(), block, [&](std::size_t begin, std::size_t end) {
        glm::dvec4 sum(0);
        for (std::size_t t = begin; t < end; ++t) {
            const glm::dmat3 p(corner_values(mesh.positions, mesh.triangles[t]));
            sum +=
                glm::length(glm::cross(p[1] - p[0], p[2] - p[0])) * glm::dvec4((p[0] + p[1] + p[2]) / 3.0, 1);
        }
        sums[begin / block] = sum;
    });
    glm::dvec4 total(0);
    for (const glm::dvec4& sum : sums) total += sum;
    return total.w > 0 ? glm::vec3(total / total.w) : bounds_of(mesh.positions).center();
}

std::vector<bool> choose_parts(const Mesh& mesh, std::span<const std::string> names) {
    std::vector<bool> chosen(mesh.parts.size(), names.empty());
    std::map<std::string_view, bool> is_found;
    for (const std::string& name : names) is_found[name] = false;
    for (std::size_t part = 0; part < mesh.parts.size() && !names.empty(); ++part) {
        if (const auto name = is_found.find(mesh.parts[part].name); name != is_found.end()) {
            chosen[part] = name->second = true;
        }
    }
    for (const auto& [name, found] : is_found) {
        if (found) continue;
        constexpr std::size_t most_listed = 20;
        std::set<std::string_view> known;
        for (const Part& part : mesh.parts) {
            if (known.size() < most_listed) known.insert(part.name);
        }
        throw Error(fmt::format("the mesh has no part named \"{}\"; its parts include {}", name,
                                fmt::join(known, ", ")));
    }
    return chosen;
}

Material bare_material(const Mesh& mesh) {
    return {.name = "default", .color = mesh.colors.empty() ? default_color : glm::vec4(1)};
}

std::size_t part_of(const Mesh& mesh, std::uint32_t triangle) {
    const auto after = std::ranges::partition_point(
        mesh.parts, [&](const Part& part) { return part.first_triangle <= triangle; });
    return after - mesh.parts.begin() - 1;
}

}  // namespace texwrap
