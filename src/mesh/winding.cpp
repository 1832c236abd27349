#include "mesh/winding.hpp"

#include <atomic>

#include "core/parallel.hpp"
#include "mesh/adjacency.hpp"
#include "mesh/triangle.hpp"

namespace texwrap {
namespace {

/// Six times that of the cone from the mesh's first point to the triangle.
double volume_under(const Mesh& mesh, std::size_t triangle) {
    const glm::dvec3 apex = mesh.positions.front();
    const glm::dmat3 corners = corner_values(mesh.positions, mesh.triangles[triangle]);
    return glm::determinant(corners - glm::dmat3(apex, apex, apex));
}

/// True if an edge runs back along each edge, and the volume is positive. It needs no list of edges.
bool is_plainly_right(const Mesh& mesh) {
    constexpr std::size_t block = 1 << 15;
    std::atomic<std::uint64_t> balance = 0;
    std::vector<double> volumes(block_count(mesh.triangles.size(), block));
    parallel_blocks(mesh.triangles.size(), block, [&](std::size_t begin, std::size_t end) {
        std::uint64_t sum = 0;
        double volume = 0;
        for (std::size_t t = begin; t < end; ++t) {
            const auto hash = [&](int k) { return hash_point(mesh.positions[mesh.triangles[t][k]]); };
            const std::array hashes{hash(0), hash(1), hash(2), hash(0)};
            for (int k = 0; k < 3; ++k)
                sum += hashes[k] * (hashes[k + 1] >> 20) - hashes[k + 1] * (hashes[k] >> 20);
            volume += volume_under(mesh, t);
        }
        balance += sum;
        volumes[begin / block] = volume;
    });
    return balance == 0 && std::accumulate(volumes.begin(), volumes.end(), 0.0) >= 0;
}

}  // namespace

std::vector<bool> wound_inward(const Mesh& mesh) {
    std::vector<bool> is_inward(mesh.triangles.size());
    if (is_plainly_right(mesh)) return is_inward;
    const Adjacency adjacency(mesh);
    const auto start_of = [&](std::uint32_t edge) {
        return mesh.positions[mesh.triangles[edge / 3][edge % 3]];
    };
    std::vector<bool> is_seen(is_inward.size());
    for (std::uint32_t first = 0; first < is_seen.size(); ++first) {
        if (is_seen[first]) continue;
        is_seen[first] = true;
        std::vector<std::uint32_t> piece{first};
        double volume = 0;
        double area = 0;
        double rim = 0;
        double agreeing_area = 0;
        for (std::size_t next = 0; next < piece.size(); ++next) {
            const std::uint32_t t = piece[next];
            const glm::dmat3 corners = corner_values(mesh.positions, mesh.triangles[t]);
            const double own_area =
                glm::length(glm::cross(corners[1] - corners[0], corners[2] - corners[0])) / 2;
            volume += is_inward[t] ? -volume_under(mesh, t) : volume_under(mesh, t);
            area += own_area;
            agreeing_area += is_inward[t] ? 0 : own_area;
            for (std::uint32_t edge = 3 * t; edge < 3 * t + 3; ++edge) {
                const std::uint32_t other = adjacency.next_in_ring(edge);
                if (other == edge || adjacency.next_in_ring(other) != edge) {
                    rim += glm::distance(corners[edge % 3], corners[(edge + 1) % 3]);
                } else if (!is_seen[other / 3]) {
                    is_seen[other / 3] = true;
                    is_inward[other / 3] = is_inward[t] != (start_of(edge) == start_of(other));
                    piece.push_back(other / 3);
                }
            }
        }
        // Small holes do not change the sign of the volume.
        const bool is_closed = rim * rim < 0.1 * area;
        if (is_closed ? volume >= 0 : 2 * agreeing_area >= area) continue;
        for (const std::uint32_t t : piece) is_inward[t] = !is_inward[t];
    }
    return is_inward;
}

}  // namespace texwrap
