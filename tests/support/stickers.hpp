#pragma once

#include <texwrap/fit.hpp>
#include <texwrap/placing.hpp>

#include "support/layers.hpp"

/// Shapes for labels, and measures of how a label lies that owe nothing to the code that lays it.
namespace texwrap::test {

/// Radius 45 at y = 110 and 27 at y = 0, closed.
inline Mesh cup(std::uint32_t segments) {
    const glm::vec2 wall = glm::normalize(glm::vec2(110, -18));
    return lathe({{{0, 110}, {0, 1}},
                  {{45, 110}, {0, 1}},
                  {{45, 110}, wall},
                  {{27, 0}, wall},
                  {{27, 0}, {0, -1}},
                  {{0, 0}, {0, -1}}},
                 segments);
}

/// `point` takes a share across and one upward.
template <class Point>
Mesh sheet(int columns, int rows, const Point& point) {
    Mesh mesh;
    for (int y = 0; y <= rows; ++y) {
        for (int x = 0; x <= columns; ++x) {
            const std::uint32_t here = mesh.positions.size();
            mesh.positions.push_back(point(static_cast<float>(x) / columns, static_cast<float>(y) / rows));
            if (x > 0 && y > 0) add_face(mesh, here - columns - 2, here - columns - 1, here, here - 1);
        }
    }
    finish(mesh);
    compute_missing_normals(mesh);
    return mesh;
}

/// The other becomes a part of its own.
inline Mesh joined(Mesh mesh, const Mesh& other, glm::vec3 shift = {}) {
    const auto first = static_cast<std::uint32_t>(mesh.positions.size());
    mesh.parts.push_back({"other", static_cast<std::uint32_t>(mesh.triangles.size()),
                          static_cast<std::uint32_t>(other.triangles.size()), -1});
    for (const glm::vec3 position : other.positions) mesh.positions.push_back(position + shift);
    mesh.normals.insert(mesh.normals.end(), other.normals.begin(), other.normals.end());
    for (const Triangle triangle : other.triangles) mesh.triangles.push_back(triangle + first);
    return mesh;
}

/// Winds the other way each triangle whose number passes the test.
template <class Test>
Mesh rewound(Mesh mesh, const Test& test) {
    mesh.polygons.clear();
    for (std::size_t t = 0; t < mesh.triangles.size(); ++t) {
        if (test(t)) std::swap(mesh.triangles[t].y, mesh.triangles[t].z);
    }
    return mesh;
}

/// Upright, on a wall that one sees along -z.
inline Layer sticker(glm::vec3 center, glm::vec2 size, float rotation = 0) {
    return {.wrap = {.type = WrapType::sticker,
                     .origin = center,
                     .direction = {0, 0, -1},
                     .texture_origin = {-0.5F, -0.5F},
                     .texture_scale = {1 / size.x, -1 / size.y},
                     .rotation = rotation},
            .material = {.texture = picture(8, 8, {255, 0, 0, 255})}};
}

/// The scale error that this share of a label's area stays within, when its picture is meant to have this
/// size.
inline double scale_error_of(const Mesh& label, glm::dvec2 size, double share = 0.999) {
    std::vector<std::pair<double, double>> errors;
    for (const Triangle& t : label.triangles) {
        const glm::dmat2x3 edges(label.positions[t.y] - label.positions[t.x],
                                 label.positions[t.z] - label.positions[t.x]);
        const glm::dmat2 flat(size * glm::dvec2(label.uvs[t.y] - label.uvs[t.x]),
                              size * glm::dvec2(label.uvs[t.z] - label.uvs[t.x]));
        const double area = glm::length(glm::cross(edges[0], edges[1])) / 2;
        if (area < 1e-12 * size.x * size.y) continue;
        // The eigenvalues of one metric against the other are the squares of the scales.
        const glm::dmat2 ratio = glm::inverse(glm::transpose(edges) * edges) * (glm::transpose(flat) * flat);
        const double mean = (ratio[0][0] + ratio[1][1]) / 2;
        const double spread = std::sqrt(std::max(0.0, mean * mean - glm::determinant(ratio)));
        errors.emplace_back(std::sqrt(std::max(mean + spread, 1 / std::max(mean - spread, 1e-12))) - 1, area);
    }
    std::ranges::sort(errors);
    double left = share * area_of(label);
    for (const auto& [error, area] : errors) {
        left -= area;
        if (left <= 0) return error;
    }
    return errors.at(errors.size() - 1).first;
}

/// The point of a label that has these coordinates.
inline glm::vec3 point_with(const Mesh& label, glm::vec2 uv) {
    for (const Triangle& t : label.triangles) {
        const glm::dvec2 shares =
            glm::inverse(glm::dmat2(label.uvs[t.y] - label.uvs[t.x], label.uvs[t.z] - label.uvs[t.x])) *
            glm::dvec2(uv - label.uvs[t.x]);
        if (!(shares.x >= -1e-4 && shares.y >= -1e-4 && shares.x + shares.y <= 1.0001)) continue;
        return glm::dmat3(label.positions[t.x], label.positions[t.y], label.positions[t.z]) *
               glm::dvec3(1 - shares.x - shares.y, shares);
    }
    return glm::vec3(NAN);
}

/// Empty if the layers can be applied.
inline std::string refusal_of(const Mesh& mesh, const std::vector<Layer>& layers) try {
    applied(mesh, layers);
    return "";
} catch (const Error& error) {
    return error.what();
}

}  // namespace texwrap::test
