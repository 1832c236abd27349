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
    /// It is a label's sheet, which lies just over the surface and is no part of it.
    bool is_sheet = false;
};

/// A face of four or more corners. It is drawn as corner_count - 2 consecutive triangles of one part.
struct Polygon {
    std::uint32_t first_triangle = 0;
    /// Where its outline starts in Mesh::polygon_corners.
    std::uint32_t first_corner = 0;
    std::uint32_t corner_count = 0;
};

struct Mesh;
using MeshPtr = std::shared_ptr<const Mesh>;

/// All of a glTF file, kept so that an export to glTF can give back what no wrap touched.
struct Original {
    virtual ~Original() = default;

    std::vector<ImagePtr> images;
    /// The memory that it holds besides those.
    std::size_t bytes = 0;
};

/// Where the triangles of a baked mesh came from.
struct Lineage {
    MeshPtr mesh;
    /// For each triangle, the one of `mesh` that it is, is a piece of, or lies over.
    std::vector<std::uint32_t> source_triangles;
};

/// Triangles in the file's own axes and units, with node transforms applied. Every number is finite.
struct Mesh {
    /// Measured from `origin`.
    std::vector<glm::vec3> positions;
    /// One for each position, of unit length.
    std::vector<glm::vec3> normals;
    /// Empty, or one for each position. v = 0 is the top row of the bitmap.
    std::vector<glm::vec2> uvs;
    /// Likewise, for the maps that do not share the colour's coordinates.
    std::vector<glm::vec2> second_uvs;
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
    std::string copyright;

    /// The length of one unit in metres, or 0 where that is unknown.
    double unit = 0;
    /// The unit is only the format's custom.
    bool is_unit_assumed = false;
    /// The point of the file's coordinates that `positions` are measured from. It is zero unless the mesh
    /// lies so far out, as on a map, that floats would lose its shape.
    glm::dvec3 origin{0};

    /// Set by reading a glTF file. It is passed over once the geometry has been changed, except by bake.
    std::shared_ptr<const Original> original;
    /// Set by bake, for a mesh that has an original.
    Lineage lineage;
};

/// From here on a float can miss a coordinate by more than a ten-thousandth: 0.1 mm on a map in metres.
inline constexpr double far_coordinate = 2048;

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

/// How a part with no material looks: grey or, so that vertex colours show as they are, white.
Material bare_material(const Mesh& mesh);

/// The index of the part that holds the triangle.
std::size_t part_of(const Mesh& mesh, std::uint32_t triangle);

/// Faces that meet at a wider angle than this, in degrees, keep a sharp edge.
inline constexpr float default_crease_angle = 40;

/// Gives a normal to every vertex that has none (`normals` is empty, or the entry is zero). Faces that meet
/// at a position within the crease angle shade smoothly; a vertex on a sharper edge is split, and the copies
/// are appended.
void compute_missing_normals(Mesh& mesh, float crease_angle = default_crease_angle);

}  // namespace texwrap
