#include "mesh/adjacency.hpp"

#include <algorithm>
#include <utility>

#include "core/parallel.hpp"
#include "mesh/places.hpp"
#include "platform/large_vector.hpp"

namespace texwrap {

Adjacency::Adjacency(const Mesh& mesh) {
    const Places places(mesh);
    // Each half-edge is listed at the lower of its two places, under the number of the corner that it leaves.
    const CornerLists lists(mesh, places,
                            [](Triangle at, int k) { return std::min(at[k], at[(k + 1) % 3]); });
    os::resize_large(next_, 3 * mesh.triangles.size());
    parallel_blocks(mesh.positions.size(), 1 << 14, [&](std::size_t begin, std::size_t end) {
        // The higher place, and the half-edge.
        std::vector<std::pair<std::uint32_t, std::uint32_t>> edges;
        for (std::size_t place = begin; place < end; ++place) {
            edges.clear();
            for (const std::uint32_t edge : lists.at(place)) {
                const Triangle at = places.of_triangle(edge / 3);
                edges.emplace_back(std::max(at[edge % 3], at[(edge + 1) % 3]), edge);
            }
            std::sort(edges.begin(), edges.end());
            for (std::size_t i = 0, first = 0; i < edges.size(); ++i) {
                const bool ends_ring = i + 1 == edges.size() || edges[i + 1].first != edges[i].first;
                next_[edges[i].second] = edges[ends_ring ? std::exchange(first, i + 1) : i + 1].second;
            }
        }
    });
}

}  // namespace texwrap
