#pragma once

#include <cstdint>
#include <vector>

#include "io/write/plan.hpp"

namespace texwrap::writing {

/// Runs of triangles with a list of vertices of their own, for formats whose meshes share none.
struct Submesh {
    /// At least one. They have the same name.
    std::vector<Part> runs;
    /// The mesh's vertices that the runs use, ascending.
    std::vector<std::uint32_t> vertices;
    std::size_t triangle_count = 0;
};

enum class SplitBy { name, name_and_material };

/// In the order in which they first occur.
std::vector<Submesh> split_into_submeshes(const Plan& plan, SplitBy split);

/// Sets numbers[vertex], for each vertex of the submesh, to its place in the submesh.
void number_vertices(const Submesh& submesh, std::vector<std::uint32_t>& numbers);

}  // namespace texwrap::writing
