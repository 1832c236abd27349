#pragma once

#include <algorithm>
#include <cmath>
#include <string_view>
#include <vector>

#include <glm/geometric.hpp>

#include <texwrap/mesh.hpp>

namespace texwrap::test {

inline std::string_view broken_vertex_promise(const Mesh& mesh) {
    const std::size_t count = mesh.positions.size();
    if (mesh.normals.size() != count || (!mesh.uvs.empty() && mesh.uvs.size() != count) ||
        (!mesh.colors.empty() && mesh.colors.size() != count)) {
        return "one value for each position";
    }
    for (std::size_t vertex = 0; vertex < count; ++vertex) {
        const glm::dvec3 position = mesh.positions[vertex];
        const glm::dvec2 uv = mesh.uvs.empty() ? glm::vec2(0) : mesh.uvs[vertex];
        if (!std::isfinite(position.x + position.y + position.z + uv.x + uv.y)) return "finite numbers";
        if (!(std::abs(glm::length(mesh.normals[vertex]) - 1) < 1e-4F)) return "unit normals";
    }
    std::vector<bool> used(count);
    for (const Triangle& corners : mesh.triangles) {
        if (std::max({corners.x, corners.y, corners.z}) >= count) return "indices in range";
        used[corners.x] = used[corners.y] = used[corners.z] = true;
    }
    return std::count(used.begin(), used.end(), false) > 0 ? "no unused vertex" : "";
}

inline std::string_view broken_polygon_promise(const Mesh& mesh) {
    std::size_t free_from = 0;
    auto part = mesh.parts.begin();
    for (const auto& [first, first_corner, corners] : mesh.polygons) {
        if (corners < 4 || first < free_from || first_corner + corners > mesh.polygon_corners.size()) {
            return "polygons in order";
        }
        free_from = first + corners - 2;
        while (part != mesh.parts.end() && part->first_triangle + part->triangle_count <= first) ++part;
        if (part == mesh.parts.end() || free_from > part->first_triangle + part->triangle_count) {
            return "a polygon in one part";
        }
        std::vector outline(&mesh.polygon_corners[first_corner],
                            &mesh.polygon_corners[first_corner] + corners);
        std::sort(outline.begin(), outline.end());
        for (std::size_t corner = 3 * std::size_t{first}; corner < 3 * free_from; ++corner) {
            if (!std::binary_search(outline.begin(), outline.end(), mesh.triangles[corner / 3][corner % 3])) {
                return "triangles on their outline";
            }
        }
    }
    return {};
}

/// Names a promise of Mesh that a loaded mesh breaks, or nothing.
inline std::string_view broken_promise(const Mesh& mesh) {
    std::size_t covered = 0;
    for (const Part& part : mesh.parts) {
        if (part.name.empty() || part.first_triangle != covered || part.triangle_count == 0) {
            return "named parts in order";
        }
        if (part.material < -1 || part.material >= std::ssize(mesh.materials)) return "materials in range";
        covered += part.triangle_count;
    }
    if (covered == 0 || covered != mesh.triangles.size()) return "parts that hold each triangle";
    const std::string_view broken = broken_vertex_promise(mesh);
    return broken.empty() ? broken_polygon_promise(mesh) : broken;
}

}  // namespace texwrap::test
