#include "layers/tears.hpp"

#include <map>

#include "core/disjoint_sets.hpp"
#include "core/parallel.hpp"
#include "mesh/adjacency.hpp"
#include "mesh/patched_mesh.hpp"
#include "wrap/wrap_types.hpp"

namespace texwrap {
namespace {

bool can_tear(const Projection& projection) {
    const Wrap& wrap = projection.wrap;
    return (side_count(wrap) > 1 && !is_blended(wrap)) || wrap.two_sided;
}

/// For each of the mesh's triangles: the layer that shows on some of it and can tear, and its side there.
struct Sides {
    explicit Sides(const WrappedMesh& wrapped)
        : layers(wrapped.mesh->triangles.size(), -1), sides(layers.size()) {
        const PatchedMesh patched{*wrapped.mesh, wrapped.wrapping};
        for (const TriangleRun& run : wrapped.wrapping.runs) {
            const int layer = wrapped.looks[run.group].layer;
            if (layer < 0 || !can_tear(wrapped.projections[layer])) continue;
            for (std::uint32_t t = run.first; t < run.first + run.count; ++t)
                layers[patched.source(t)] = layer;
        }
        parallel_for(layers.size(), 1 << 14, [&](std::size_t t) {
            if (layers[t] < 0) return;
            const Projection& projection = wrapped.projections[layers[t]];
            const glm::mat3 corners = patched.source_positions(t);
            const glm::vec3 normal = face_normal(corners);
            sides[t] =
                projection.is_reversed(corners * glm::vec3(1 / 3.0F), normal) ? 6 : projection.side(normal);
        });
    }

    std::vector<int> layers;
    std::vector<std::uint8_t> sides;
};

}  // namespace

void find_tears(const WrappedMesh& wrapped, Findings& findings, Progress* progress) {
    if (std::ranges::none_of(wrapped.projections, can_tear)) return;
    const Mesh& mesh = *wrapped.mesh;
    const PatchedMesh patched{mesh, wrapped.wrapping};
    const Sides sides(wrapped);
    report(progress, 0.9F);
    const Adjacency adjacency(mesh);
    const float smooth = std::cos(glm::radians(default_crease_angle));
    const auto normal_of = [&](std::uint32_t t) {
        return unit_or(face_normal(patched.source_positions(t)), glm::vec3(0));
    };
    const std::vector<std::uint32_t> torn =
        parallel_select(3 * mesh.triangles.size(), 1 << 16, [&](std::uint32_t edge) {
            const std::uint32_t t = edge / 3;
            const std::uint32_t other = adjacency.next_in_ring(edge) / 3;
            return sides.sides[t] != sides.sides[other] && sides.layers[t] == sides.layers[other] &&
                   glm::dot(normal_of(t), normal_of(other)) > smooth;
        });

    // Torn edges that touch, between the same two sides, are one tear.
    DisjointSets tears(torn.size());
    std::map<std::pair<std::uint64_t, int>, std::uint32_t> first_at;
    std::vector<bool> is_torn(mesh.triangles.size());
    for (std::uint32_t i = 0; i < torn.size(); ++i) {
        const std::uint32_t t = torn[i] / 3;
        is_torn[t] = true;
        const int both = 1 << sides.sides[t] | 1 << sides.sides[adjacency.next_in_ring(torn[i]) / 3];
        for (const std::uint32_t end : {torn[i] % 3, (torn[i] + 1) % 3}) {
            const std::pair place(hash_point(mesh.positions[mesh.triangles[t][end]]),
                                  sides.layers[t] << 8 | both);
            tears.unite(first_at.try_emplace(place, i).first->second, i);
        }
    }
    for (std::uint32_t i = 0; i < torn.size(); ++i) {
        if (tears.leader_of(i) != i) continue;
        Faults& faults = findings.by_layer[sides.layers[torn[i] / 3]];
        ++faults.tears;
        ++faults.open_seams;
    }
    for (std::size_t t = 0; t < findings.by_triangle.size(); ++t) {
        if (is_torn[patched.source(t)] &&
            wrapped.looks[patched.group(t)].layer == sides.layers[patched.source(t)]) {
            findings.by_triangle[t].at_open_seam = true;
        }
    }
}

}  // namespace texwrap
