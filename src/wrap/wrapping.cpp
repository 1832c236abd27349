#include <texwrap/wrapping.hpp>

#include "core/parallel.hpp"
#include "wrap/kernel.hpp"
#include "wrap/patch.hpp"

namespace texwrap {
namespace {

constexpr std::size_t vertex_block = 1 << 15;
constexpr std::size_t triangle_block = 1 << 16;

void project_block(const Projection& projection, VertexArrays arrays, std::size_t count, std::size_t block) {
    const std::size_t first = block * vertex_block;
    arrays.positions += first;
    arrays.uvs += first;
    if (arrays.normals != nullptr) arrays.normals += first;
    if (arrays.clearances != nullptr) arrays.clearances += first;
    project_vertices(projection, arrays, std::min(vertex_block, count - first));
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

using Found = std::vector<std::vector<Piece>>;

/// The search needs no coordinates, so it runs beside the kernel and the threads meet only once.
Found project_and_search(const Mesh& mesh, const Projection& projection, const Repairer& repairer,
                         const MeshIndex* index, glm::vec2* uvs) {
    const std::size_t blocks = block_count(mesh.positions.size(), vertex_block);
    const std::size_t shares =
        index != nullptr ? index->branch_count() : block_count(mesh.triangles.size(), triangle_block);
    Found found(repairer.has_work() ? shares : 0);
    parallel_each(std::max(blocks, found.size()), [&](std::size_t share) {
        if (share < found.size()) search(mesh, index, repairer, share, found[share]);
        if (share < blocks) {
            project_block(projection, {mesh.positions.data(), mesh.normals.data(), uvs},
                          mesh.positions.size(), share);
        }
    });
    return found;
}

/// Looks at every triangle, by a byte for each corner: for want of an index, or where normals drive the wrap
/// and can put a seam anywhere.
Found project_then_scan(const Mesh& mesh, const Projection& projection, const Repairer& repairer,
                        glm::vec2* uvs) {
    std::vector<std::uint8_t> clearances(mesh.positions.size());
    const float margin = repairer.widest_tolerance();
    parallel_each(block_count(clearances.size(), vertex_block), [&](std::size_t block) {
        project_block(projection,
                      {mesh.positions.data(), mesh.normals.data(), uvs, clearances.data(), margin},
                      clearances.size(), block);
    });
    const bool has_second_seam = seams_of(projection.wrap).y;
    Found found(block_count(mesh.triangles.size(), triangle_block));
    parallel_blocks(mesh.triangles.size(), triangle_block, [&](std::size_t begin, std::size_t end) {
        const std::uint8_t* const clear = clearances.data();
        const Triangle* const triangles = mesh.triangles.data();
        for (std::size_t t = begin; t < end; ++t) {
            const int shared = clear[triangles[t].x] & clear[triangles[t].y] & clear[triangles[t].z];
            const bool is_clear = (shared & (right_of_seam | left_of_seam | opposite_seam)) != 0 &&
                                  (!has_second_seam || (shared & (above_ring | below_ring)) != 0);
            if (!is_clear) [[unlikely]]
                repairer.repair(t, found[begin / triangle_block]);
        }
    });
    return found;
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
    const bool scans = follows_normals(wrap) || (options.index == nullptr && wrap.source == Source::position);
    const Found found =
        scans && repairer.has_work() && !has_sides(wrap)
            ? project_then_scan(mesh, projection, repairer, result.uvs.data())
            : project_and_search(mesh, projection, repairer, options.index, result.uvs.data());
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
    parallel_each(block_count(positions.size(), vertex_block), [&](std::size_t block) {
        project_block(projection, {positions.data(), normals.data(), uvs.data()}, uvs.size(), block);
    });
}

}  // namespace texwrap
