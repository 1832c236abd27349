#include <texwrap/wrapping.hpp>

#include "core/expects.hpp"
#include "core/lists.hpp"
#include "core/parallel.hpp"
#include "wrap/group_wrap.hpp"
#include "wrap/kernel.hpp"
#include "wrap/repair.hpp"
#include "wrap/wrap_types.hpp"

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

using Found = std::vector<Repairs>;

/// The search runs beside the kernel, so that the threads meet only once. `uvs` may be null.
Found project_and_search(const Mesh& mesh, const Projection& projection, const Repairer& repairer,
                         const MeshIndex* index, glm::vec2* uvs) {
    const std::size_t blocks = uvs != nullptr ? block_count(mesh.positions.size(), vertex_block) : 0;
    const std::size_t shares =
        index != nullptr ? index->branch_count() : block_count(mesh.triangles.size(), triangle_block);
    Found found(repairer.has_work() ? shares : 0);
    parallel_each(std::max(blocks, found.size()), [&](std::size_t share) {
        const auto inspect = [&](const auto& triangles) {
            for (const std::size_t t : triangles) repairer.inspect(t, found[share]);
        };
        if (share < found.size() && index != nullptr) {
            index->search(
                share, [&](const auto& span) { return repairer.may_need_repair(span); }, inspect);
        } else if (share < found.size()) {
            const std::size_t end = std::min(mesh.triangles.size(), (share + 1) * triangle_block);
            for (std::size_t t = share * triangle_block; t < end; ++t) repairer.inspect(t, found[share]);
        }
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
                repairer.inspect(t, found[begin / triangle_block]);
        }
    });
    return found;
}

/// Projects the mesh's own vertices into `uvs`, which may be null, and finds its triangles that need repair.
Found project_mesh(const Mesh& mesh, const Repairer& repairer, const MeshIndex* index, glm::vec2* uvs) {
    const Projection& projection = repairer.projection();
    const Wrap& wrap = projection.wrap;
    if (!projects(wrap)) {
        expects(!mesh.uvs.empty(),
                "the mesh has no texture coordinates of its own, so the type \"mesh\" has nothing to show");
        for (std::size_t v = 0; uvs != nullptr && v < mesh.uvs.size(); ++v) {
            uvs[v] = wrap.texture_scale * mesh.uvs[v] - wrap.texture_origin;
        }
        return {};
    }
    const bool scans = follows_normals(wrap) || (index == nullptr && wrap.source == Source::position);
    return scans && uvs != nullptr && repairer.has_work() && side_count(wrap) == 1
               ? project_then_scan(mesh, projection, repairer, uvs)
               : project_and_search(mesh, projection, repairer, index, uvs);
}

/// Cuts the crossed triangles among those found and those that were added before.
void cut_crossed(Cutter& cutter, const Repairer& repairer, const Found& found,
                 const std::vector<bool>& chosen) {
    const PatchedMesh patched = cutter.patched();
    const std::size_t own = patched.mesh.triangles.size();
    TriangleList crossed = parallel_select(patched.triangle_count() - own, 1 << 12, [&](std::size_t added) {
        return repairer.is_crossed(own + added);
    });
    for (std::uint32_t& added : crossed) added += own;
    for (const Repairs& some : found) {
        std::ranges::copy_if(some.crossed, std::back_inserter(crossed),
                             [&](std::uint32_t t) { return !cutter.is_replaced(t); });
    }
    std::ranges::sort(crossed);
    repairer.cut(cutter, std::move(crossed), chosen);
}

/// Gives their new coordinates to the mesh's vertices that no other group uses. Returns the mesh's chosen
/// triangles that have some other vertex, and so need copies.
TriangleList take_own_vertices(Cutter& cutter, const std::vector<bool>& chosen,
                               std::span<const glm::vec2> projected) {
    const PatchedMesh patched = cutter.patched();
    std::vector<bool> others = chosen;
    others.flip();
    std::vector<std::uint8_t> is_shared(patched.vertex_count());
    for (const std::uint32_t t : cutter.triangles_in(others)) {
        for (int k = 0; k < 3; ++k) is_shared[patched.corners(t)[k]] = 1;
    }
    for (std::size_t v = 0; v < projected.size(); ++v) {
        if (is_shared[v] == 0) cutter.uvs()[v] = projected[v];
    }
    TriangleList bordering = cutter.triangles_in(chosen);
    std::erase_if(bordering, [&](std::uint32_t t) {
        const Triangle corners = patched.corners(t);
        return patched.added_triangle(t) != nullptr ||
               is_shared[corners.x] + is_shared[corners.y] + is_shared[corners.z] == 0;
    });
    return bordering;
}

}  // namespace

void GroupWrap::cut_seams(Cutter& cutter) const {
    const Repairer repairer(cutter, projection, options.cut_seam);
    cut_crossed(cutter, repairer, project_mesh(cutter.patched().mesh, repairer, options.index, nullptr),
                chosen);
}

void GroupWrap::apply(Cutter& cutter) const {
    const PatchedMesh patched = cutter.patched();
    const Mesh& mesh = patched.mesh;

    const Repairer repairer(cutter, projection, options.cut_seam);
    const bool takes_all = !contains(chosen, false);
    const bool takes_a_part = std::ranges::find(chosen, true) - chosen.begin() < std::ssize(mesh.parts);
    std::vector<glm::vec2> projected(takes_a_part && !takes_all ? mesh.positions.size() : 0);
    const Found found = project_mesh(mesh, repairer, options.index,
                                     takes_all      ? cutter.uvs().data()
                                     : takes_a_part ? projected.data()
                                                    : nullptr);
    cut_crossed(cutter, repairer, found, chosen);

    // The kernel has served all of the mesh's own triangles but these, and no added one.
    TriangleList rest = projected.empty() ? TriangleList() : take_own_vertices(cutter, chosen, projected);
    for (std::size_t t = mesh.triangles.size(); t < patched.triangle_count(); ++t) {
        if (chosen[patched.group(t)]) rest.push_back(t);
    }
    std::vector<UnwrappedTriangle> triangles(rest.size());
    parallel_for(rest.size(), 1 << 12, [&](std::size_t i) { triangles[i] = repairer.unwrapped(rest[i]); });
    for (const Repairs& some : found) {
        for (const UnwrappedTriangle& each : some.unwrapped) {
            if (!cutter.is_replaced(each.triangle) && (takes_all || chosen[patched.group(each.triangle)])) {
                triangles.push_back(each);
            }
        }
    }
    set_corner_uvs(cutter, repairer, std::move(triangles), detaches, takes_all);
    cutter.forget_planes();
}

void wrap_mesh(const Mesh& mesh, const Projection& projection, Wrapping& result, const WrapOptions& options) {
    expects(options.index == nullptr || options.index->mesh().get() == &mesh, "the index is of another mesh");
    expects(!is_laid(projection.wrap), "a sticker is a label, which apply_layers makes");
    Cutter cutter(mesh, std::move(result));
    GroupWrap{projection, options, std::vector<bool>(mesh.parts.size(), true)}.apply(cutter);
    result = std::move(cutter).finish();
}

void wrap_points(const Wrap& wrap, Handedness handedness, std::span<const glm::vec3> positions,
                 std::span<const glm::vec3> normals, std::span<glm::vec2> uvs, const Pose& pose) {
    if (!has_formula(wrap) || source_of(wrap) == Source::centroid) {
        throw Error("the types \"mesh\" and \"sticker\" and the source \"centroid\" need a whole mesh");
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
