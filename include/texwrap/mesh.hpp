#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include <texwrap/material.hpp>

namespace texwrap {

/// Left for .x files and the built-in samples, right for every other format.
enum class Handedness { left, right };
enum class UpAxis { y, z };

/// Three vertex indices. (p1 - p0) x (p2 - p0) points outward in both handednesses.
using Triangle = glm::uvec3;

/// A run of triangles with one material. Runs that share a name are one part to the user.
struct Part {
    std::string name;
    std::uint32_t first_triangle = 0;
    std::uint32_t triangle_count = 0;
    /// Index into Mesh::materials, or -1 for none.
    int material = -1;
};

/// A face of four or more corners. It is drawn as corner_count - 2 consecutive triangles of one part.
struct Polygon {
    std::uint32_t first_triangle = 0;
    /// Where its outline starts in Mesh::polygon_corners.
    std::uint32_t first_corner = 0;
    std::uint32_t corner_count = 0;
};

/// Triangles in the file's own coordinates, with node transforms applied. Every number is finite.
struct Mesh {
    std::vector<glm::vec3> positions;
    /// One for each position, of unit length.
    std::vector<glm::vec3> normals;
    /// Empty, or one for each position. v = 0 is the top row of the bitmap.
    std::vector<glm::vec2> uvs;
    /// Empty, or one for each position.
    std::vector<Rgba> colors;
    std::vector<Triangle> triangles;

    /// In order; together they hold each triangle once.
    std::vector<Part> parts;
    std::vector<Material> materials;
    /// Ordered by first_triangle. Triangles outside them were triangles in the file.
    std::vector<Polygon> polygons;
    /// Vertex indices of the polygons' outlines.
    std::vector<std::uint32_t> polygon_corners;

    Handedness handedness = Handedness::right;
    UpAxis up_axis = UpAxis::y;
    /// What the file held that a Mesh cannot, such as "animation" or "skins". Exports say so.
    std::vector<std::string> left_out;
};

using MeshPtr = std::shared_ptr<const Mesh>;

struct Bounds {
    glm::vec3 min{0};
    glm::vec3 max{0};

    glm::vec3 size() const { return max - min; }
    glm::vec3 center() const { return min * 0.5F + max * 0.5F; }
};

/// All zero where there are no points.
Bounds bounds_of(std::span<const glm::vec3> points);

/// The centre of the surface, weighted by area, so the same for any tessellation.
glm::vec3 centroid_of(const Mesh& mesh);

/// For each of the mesh's parts, whether it has one of the names; no names choose all. Throws Error for a
/// name that no part has.
std::vector<bool> choose_parts(const Mesh& mesh, std::span<const std::string> names);

/// The index of the part that holds the triangle.
std::size_t part_of(const Mesh& mesh, std::uint32_t triangle);

/// Faces that meet at a wider angle than this, in degrees, keep a sharp edge.
inline constexpr float default_crease_angle = 40;

/// Gives a normal to every vertex that has none (`normals` is empty, or the entry is zero). Faces that meet
/// at a position within the crease angle shade smoothly; a vertex on a sharper edge is split, and the copies
/// are appended.
void compute_missing_normals(Mesh& mesh, float crease_angle = default_crease_angle);

}  // namespace texwrap
