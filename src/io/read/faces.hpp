#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include <texwrap/mesh.hpp>

#include "io/read/source.hpp"
#include "mesh/smoothing.hpp"

namespace texwrap::read {

inline constexpr std::uint32_t no_index = 0xFFFFFFFF;

/// One object as a file lists it, unchecked.
struct Faces {
    /// Filled through add_face and start_part: each polygon is a fan and has no outline yet, and parts have
    /// no counts. Numbers need not be finite, nor normals of unit length.
    Mesh mesh;
    /// Empty where mesh.uvs follows the positions. Otherwise one for each triangle, with indices into
    /// mesh.uvs; one that is out of range or missing means none.
    std::vector<Triangle> uv_corners;
    /// Likewise for mesh.normals and mesh.colors.
    std::vector<Triangle> normal_corners;
    std::vector<Triangle> color_corners;
    /// A reader fills at most its groups.
    Smoothing smoothing;
};

inline void add_fan(std::vector<Triangle>& triangles, std::span<const std::uint32_t> corners) {
    for (std::size_t at = 2; at < corners.size(); ++at) {
        triangles.emplace_back(corners[0], corners[at - 1], corners[at]);
    }
}

inline void add_strip(std::vector<Triangle>& triangles, std::span<const std::uint32_t> corners) {
    for (std::size_t at = 0; at + 2 < corners.size(); ++at) {
        triangles.emplace_back(corners[at], corners[at + 1 + at % 2], corners[at + 2 - at % 2]);
    }
}

/// Points and lines add nothing.
inline void add_face(Mesh& mesh, std::span<const std::uint32_t> corners) {
    if (corners.size() > 3) {
        mesh.polygons.push_back({static_cast<std::uint32_t>(mesh.triangles.size()), 0,
                                 static_cast<std::uint32_t>(corners.size())});
    }
    add_fan(mesh.triangles, corners);
}

/// The triangles from `first_triangle` on get this name, which may be empty, and this material.
void start_part(Mesh& mesh, std::size_t first_triangle, std::string_view name, int material);

/// From channels of 0 to 1.
Rgba to_rgba(const glm::vec4& color);
/// From channels that run to 1 or, in some files, to 255. A channel of -1 is one that the file lacks.
std::vector<Rgba> to_rgba(std::span<const glm::vec4> colors);

/// Checks the indices, gives each vertex one normal and one coordinate, cuts the polygons, and drops unused
/// vertices and faces with corners that are not finite. Normals that the file lacks are left zero or empty,
/// unless it has smoothing groups.
Mesh build_mesh(Faces faces, Source& source);

/// The last step of every load, after which all that Mesh promises holds.
void finish_mesh(Mesh& mesh, Source& source);

}  // namespace texwrap::read
