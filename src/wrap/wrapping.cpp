#include <texwrap/wrapping.hpp>

#include "wrap/kernel.hpp"
#include "wrap/parallel.hpp"
#include "wrap/patch.hpp"

namespace texwrap {
namespace {

constexpr std::size_t vertex_block = 1 << 15;
constexpr std::size_t triangle_block = 1 << 16;

void project_block(const Projection& projection, std::span<const glm::vec3> positions,
                   std::span<const glm::vec3> normals, std::span<glm::vec2> uvs, std::size_t block) {
    const std::size_t first = block * vertex_block;
    project_vertices(projection, &positions[first], normals.empty() ? nullptr : &normals[first], &uvs[first],
                     std::min(vertex_block, positions.size() - first));
}

/// One share of the search for triangles to repair: a branch of the index, or else a run of triangles.
void search(const Mesh& mesh, const MeshIndex* index, const Repairer& repairer, std::size_t share,
            std::vector<Piece>& pieces) {
    if (index == nullptr) {
        const std::size_t end = std::min(mesh.triangles.size(), (share + 1) * triangle_block);
        for (std::size_t t = share * triangle_block; t < end; ++t) repairer.repair(t, pieces);
        return;
    }
    index->search(
        share, [&](const MeshIndex::Span& span) { return repairer.may_need_repair(span); },
        [&](std::span<const std::uint32_t> triangles) {
            for (const std::uint32_t t : triangles) repairer.repair(t, pieces);
        });
}

}  // namespace

void wrap_mesh(const Mesh& mesh, const Projection& projection, Wrapping& result, const WrapOptions& options) {
    const Wrap& wrap = projection.wrap;
    if (wrap.type == WrapType::mesh && mesh.uvs.empty()) {
        throw Error(
            "the mesh has no texture coordinates of its own, so the type \"mesh\" has nothing to show");
    }
    if (mesh.normals.size() != mesh.positions.size()) {
        throw Error("the mesh lacks normals; compute_missing_normals gives it some");
    }
    result.uvs.resize(mesh.positions.size());
    result.added_vertices.clear();
    result.added_triangles.clear();
    if (wrap.type == WrapType::mesh) {
        std::transform(mesh.uvs.begin(), mesh.uvs.end(), result.uvs.begin(),
                       [&](glm::vec2 uv) { return wrap.texture_scale * uv - wrap.texture_origin; });
        return;
    }

    const Repairer repairer(mesh, projection, options.cut_seam);
    const std::size_t blocks = block_count(mesh.positions.size(), vertex_block);
    std::vector<std::vector<Piece>> found;
    if (repairer.has_work()) {
        found.resize(options.index != nullptr ? options.index->branch_count()
                                              : block_count(mesh.triangles.size(), triangle_block));
    }
    // The search does not wait for the coordinates, so the threads meet only once.
    parallel_each(std::max(blocks, found.size()), [&](std::size_t share) {
        if (share < found.size()) search(mesh, options.index, repairer, share, found[share]);
        if (share < blocks) project_block(projection, mesh.positions, mesh.normals, result.uvs, share);
    });
    build_patch(mesh, projection, repairer, found, options.parts, result);
}

void wrap_points(const Wrap& wrap, Handedness handedness, std::span<const glm::vec3> positions,
                 std::span<const glm::vec3> normals, std::span<glm::vec2> uvs, const Pose& pose) {
    if (wrap.type == WrapType::mesh || source_of(wrap) == Source::centroid) {
        throw Error("the type \"mesh\" and the source \"centroid\" need a whole mesh");
    }
    if (uvs.size() != positions.size()) throw Error("there must be as many coordinates as positions");
    if (!needs_normals(wrap)) {
        normals = {};
    } else if (normals.size() != positions.size()) {
        throw Error("this wrap needs a normal for each position");
    }
    const Projection projection = project(wrap, Mesh{.handedness = handedness}, pose);
    parallel_each(block_count(positions.size(), vertex_block),
                  [&](std::size_t block) { project_block(projection, positions, normals, uvs, block); });
}

}  // namespace texwrap
