#pragma once

#include <vector>

#include "core/phase.hpp"
#include "flatten/plane.hpp"

namespace texwrap {

/// A piece of surface that lies flat without overlapping itself.
struct Chart {
    /// The mesh's numbers.
    std::vector<std::uint32_t> triangles;
    /// For each of those. The picture reads rightly with y running down.
    std::vector<glm::mat3x2> corners;
    /// Edges on its outline, as 3 * (index into `triangles`) + the corner that they leave.
    std::vector<std::uint32_t> rim;
    double area = 0;

    /// Columns are its ends.
    glm::mat2 edge(std::uint32_t number) const {
        return {corners[number / 3][number % 3], corners[number / 3][(number + 1) % 3]};
    }
};

struct PartWish {
    /// Chart units to a unit of the mesh, or 0 to leave the part out.
    double density = 0;
    /// It is left in large charts, which pack less well but have fewer edges.
    bool is_kept_whole = false;
};

/// Cuts the parts of a mesh into charts that lie square to the axes, from the origin on. On 95% of each
/// chart, no direction is stretched more than 1.22 times as much as another.
std::vector<Chart> cut_charts(const Mesh& mesh, std::span<const PartWish> wishes, const Phase& phase);

}  // namespace texwrap
