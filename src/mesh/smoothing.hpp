#pragma once

#include <cstdint>
#include <vector>

#include <texwrap/mesh.hpp>

namespace texwrap {

/// What a file says about which faces shade smoothly together. Faces of different groups never do.
struct Smoothing {
    /// The group of faces that follow the crease angle.
    static constexpr std::uint32_t unstated = 0;
    /// The group of faces that each keep their own normal.
    static constexpr std::uint32_t flat = 1;
    /// Faces in this or a later group are smooth wherever they share a vertex of the file. Where they only
    /// touch, the crease angle decides.
    static constexpr std::uint32_t first_group = 2;

    /// One for each triangle, or empty if all are unstated.
    std::vector<std::uint32_t> groups;
    /// With groups: for each vertex, the vertex of the file that it is or is a copy of.
    std::vector<std::uint32_t> listed_as;

    std::uint32_t group_of(std::size_t triangle) const {
        return groups.empty() ? unstated : groups[triangle];
    }
};

/// As the one in mesh.hpp, within the groups.
void compute_missing_normals(Mesh& mesh, const Smoothing& smoothing,
                             float crease_angle = default_crease_angle);

}  // namespace texwrap
