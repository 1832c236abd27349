#pragma once

#include <algorithm>
#include <cmath>
#include <map>
#include <numbers>
#include <tuple>

#include <glm/geometric.hpp>

#include <texwrap/layer.hpp>

/// Right-handed, y-up shapes whose geometry is known exactly, and measures of meshes.
namespace texwrap::test {

inline constexpr double tau = 2 * std::numbers::pi;

inline void finish(Mesh& mesh) {
    mesh.parts = {{"shape", 0, static_cast<std::uint32_t>(mesh.triangles.size()), -1}};
}

/// A quad, or a triangle where two corners are the same vertex.
inline void add_face(Mesh& mesh, std::uint32_t a, std::uint32_t b, std::uint32_t c, std::uint32_t d) {
    if (a != b && c != d && b != c && a != d) {
        mesh.polygons.push_back({static_cast<std::uint32_t>(mesh.triangles.size()),
                                 static_cast<std::uint32_t>(mesh.polygon_corners.size()), 4});
        mesh.polygon_corners.insert(mesh.polygon_corners.end(), {a, b, c, d});
    }
    if (a != b && b != c) mesh.triangles.emplace_back(a, b, c);
    if (c != d && a != d) mesh.triangles.emplace_back(a, c, d);
}

struct ProfilePoint {
    /// Distance from the y axis, and height.
    glm::vec2 position;
    glm::vec2 normal;
};

/// Turns a profile about the y axis. Run it downward for an outer wall; repeat a point for a sharp edge.
inline Mesh lathe(const std::vector<ProfilePoint>& profile, std::uint32_t segments) {
    Mesh mesh;
    std::vector<std::uint32_t> ring_start;
    for (const ProfilePoint& point : profile) {
        ring_start.push_back(mesh.positions.size());
        for (std::uint32_t s = 0; s < (point.position.x == 0 ? 1 : segments); ++s) {
            const glm::vec3 outward(std::sin(tau * s / segments), 0, std::cos(tau * s / segments));
            mesh.positions.push_back(outward * point.position.x + glm::vec3(0, point.position.y, 0));
            mesh.normals.push_back(
                glm::normalize(outward * point.normal.x + glm::vec3(0, point.normal.y, 0)));
        }
    }
    const auto at = [&](std::size_t ring, std::uint32_t s) {
        return ring_start[ring] + (profile[ring].position.x == 0 ? 0 : s % segments);
    };
    for (std::size_t ring = 0; ring + 1 < profile.size(); ++ring) {
        if (profile[ring].position == profile[ring + 1].position) continue;
        for (std::uint32_t s = 0; s < segments; ++s) {
            add_face(mesh, at(ring, s), at(ring + 1, s), at(ring + 1, s + 1), at(ring, s + 1));
        }
    }
    finish(mesh);
    return mesh;
}

/// Radius 1, with one vertex at each pole.
inline Mesh globe(std::uint32_t segments, std::uint32_t rings) {
    std::vector<ProfilePoint> profile;
    for (std::uint32_t ring = 0; ring <= rings; ++ring) {
        const glm::vec2 point(ring % rings == 0 ? 0 : std::sin(tau / 2 * ring / rings),
                              std::cos(tau / 2 * ring / rings));
        profile.push_back({point, point});
    }
    return lathe(profile, segments);
}

inline Mesh can(float radius, float height, std::uint32_t segments) {
    const float top = height / 2;
    return lathe({{{0, top}, {0, 1}},
                  {{radius, top}, {0, 1}},
                  {{radius, top}, {1, 0}},
                  {{radius, -top}, {1, 0}},
                  {{radius, -top}, {0, -1}},
                  {{0, -top}, {0, -1}}},
                 segments);
}

inline Mesh ring(float radius, float thickness, std::uint32_t segments, std::uint32_t sides) {
    std::vector<ProfilePoint> profile;
    for (std::uint32_t side = 0; side <= sides; ++side) {
        const glm::vec2 normal(std::cos(tau * (side % sides) / sides),
                               -std::sin(tau * (side % sides) / sides));
        profile.push_back({glm::vec2(radius, 0) + thickness * normal, normal});
    }
    return lathe(profile, segments);
}

/// Six flat-shaded quads about the origin.
inline Mesh cuboid(glm::vec3 size) {
    Mesh mesh;
    for (int face = 0; face < 6; ++face) {
        glm::vec3 normal(0);
        glm::vec3 across(0);
        normal[face / 2] = face % 2 == 0 ? 1 : -1;
        across[(face / 2 + 1) % 3] = 1;
        const glm::vec3 along = glm::cross(normal, across);
        for (const glm::vec3 corner : {-across - along, across - along, across + along, along - across}) {
            mesh.positions.push_back((normal + corner) * size / 2.0F);
            mesh.normals.push_back(normal);
        }
        add_face(mesh, 4 * face, 4 * face + 1, 4 * face + 2, 4 * face + 3);
    }
    finish(mesh);
    return mesh;
}

inline Mesh wrapped(const Mesh& mesh, const Wrap& wrap, const Pose& pose = {}) {
    WrappedMesh result;
    apply_layers(std::make_shared<Mesh>(mesh), std::array{Layer{.wrap = wrap}}, result, {.pose = pose});
    return bake(result);
}

inline double area_of(const Mesh& mesh) {
    double area = 0;
    for (const Triangle& t : mesh.triangles) {
        const glm::dvec3 first(mesh.positions[t.x]);
        area += glm::length(glm::cross(glm::dvec3(mesh.positions[t.y]) - first,
                                       glm::dvec3(mesh.positions[t.z]) - first)) /
                2;
    }
    return area;
}

inline double area_in_picture(Mesh mesh) {
    for (std::size_t v = 0; v < mesh.uvs.size(); ++v) mesh.positions[v] = {mesh.uvs[v], 0};
    return area_of(mesh);
}

/// The least and the greatest u.
inline glm::vec2 u_range_of(const Mesh& mesh) {
    glm::vec2 range(mesh.uvs.at(0).x);
    for (const glm::vec2 uv : mesh.uvs) range = {std::min(range[0], uv.x), std::max(range[1], uv.x)};
    return range;
}

/// Edges, told by their ends' exact positions, that no edge runs back along: holes and T-junctions.
inline int open_edges_of(const Mesh& mesh) {
    using Point = std::tuple<float, float, float>;
    std::map<std::pair<Point, Point>, int> balance;
    for (const Triangle& t : mesh.triangles) {
        for (int k = 0; k < 3; ++k) {
            const glm::vec3 from = mesh.positions[t[k]];
            const glm::vec3 to = mesh.positions[t[(k + 1) % 3]];
            const Point p{from.x, from.y, from.z};
            const Point q{to.x, to.y, to.z};
            if (p != q) balance[std::minmax(p, q)] += p < q ? 1 : -1;
        }
    }
    int open = 0;
    for (const auto& [edge, count] : balance) open += count != 0 ? 1 : 0;
    return open;
}

}  // namespace texwrap::test
