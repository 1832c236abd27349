#include "mesh/adjacency.hpp"

#include <algorithm>
#include <utility>

#include "core/parallel.hpp"
#include "platform/large_vector.hpp"

namespace texwrap {

Adjacency::Adjacency(const Mesh& mesh) {
    const Places places(mesh);
    // Each half-edge is listed at the lower of its two places, under the number of the corner that it leaves.
    const CornerLists lists(mesh, places,
                            [](Triangle at, int k) { return std::min(at[k], at[(k + 1) % 3]); });
    os::resize_large(next_, 3 * mesh.triangles.size());
    // Each holds its higher place at first, so that reading and writing it miss the cache only once.
    parallel_for(mesh.triangles.size(), 1 << 16, [&](std::size_t t) {
        const Triangle at = places.of_triangle(t);
        for (int k = 0; k < 3; ++k) next_[3 * t + k] = std::max(at[k], at[(k + 1) % 3]);
    });
    parallel_blocks(mesh.positions.size(), 1 << 9, [&](std::size_t begin, std::size_t end) {
        // The higher place, and the half-edge.
        std::vector<std::pair<std::uint32_t, std::uint32_t>> edges(lists.from(begin, end).size());
        std::transform(lists.from(begin, end).begin(), lists.from(begin, end).end(), edges.begin(),
                       [&](std::uint32_t edge) { return std::pair(next_[edge], edge); });
        for (auto first = edges.begin(); begin < end; ++begin) {
            const auto last = first + std::ssize(lists.at(begin));
            std::sort(first, last);
            for (auto edge = first; edge != last; ++edge) {
                const bool ends_ring = edge + 1 == last || edge[1].first != edge->first;
                next_[edge->second] = (ends_ring ? std::exchange(first, edge + 1) : edge + 1)->second;
            }
        }
    });
}

}  // namespace texwrap
