#include <algorithm>
#include <numeric>
#include <tuple>

#include "core/parallel.hpp"
#include "core/radix_sort.hpp"
#include "layers/outline.hpp"
#include "layers/stack.hpp"

namespace texwrap {
namespace {

constexpr std::size_t facing_block = 1 << 14;

/// Cosines between a face and its beam: under the first it is edge-on, and under the second it is grazed.
constexpr float edge_on = 0.02F;
constexpr float grazed = 0.25F;
/// The cosine of the sharpest fold that a patch runs across.
constexpr float sharpest_fold = 0.45F;
/// Rays that one whole label's area gets.
constexpr double rays_in_all = 256;

/// A triangle within the outline.
struct FacingTriangle {
    std::uint32_t triangle;
    glm::vec3 normal;
    float facing;
    /// Its area as the projector sees it.
    double shadow;
    /// Tells its patch.
    std::uint32_t leader = 0;
};

/// Whether something lies between the projector and a point with this normal.
using IsHidden = std::function<bool(glm::vec3 point, glm::vec3 normal)>;

/// Calls join(face, other) for pieces of one triangle, and for triangles that share an edge within the
/// outline. The faces are ordered by source.
template <class Join>
void for_neighbours(const PatchedMesh& patched, const Adjacency& adjacency, const Outline& outline,
                    std::span<const FacingTriangle> faces, const Join& join) {
    constexpr std::uint32_t none = ~0U;
    std::vector<std::uint32_t> first_face(patched.mesh.triangles.size(), none);
    for (std::uint32_t f = faces.size(); f-- > 0;) first_face[patched.source(faces[f].triangle)] = f;
    for (std::uint32_t f = 0; f < faces.size(); ++f) {
        const std::uint32_t source = patched.source(faces[f].triangle);
        if (first_face[source] != f) join(first_face[source], f);
        for (int k = 0; k < 3 && first_face[source] == f; ++k) {
            std::uint32_t other = adjacency.next_in_ring(3 * source + k);
            while (first_face[other / 3] == none) other = adjacency.next_in_ring(other);
            // The step that closes a ring would only join what is joined.
            if (other / 3 <= source) continue;
            const glm::mat3 corners = patched.source_positions(source);
            if (outline.may_meet(glm::mat3(corners[k], corners[k], corners[(k + 1) % 3]))) {
                join(f, first_face[other / 3]);
            }
        }
    }
}

/// Sorts the faces into smooth, connected patches, and returns where each starts, and the end. Grazed faces
/// join a patch but never link two, or a tube's rim would tie its inside to its outside.
std::vector<std::size_t> sort_into_patches(const PatchedMesh& patched, const Adjacency& adjacency,
                                           const Outline& outline, std::vector<FacingTriangle>& faces) {
    std::vector<std::uint32_t> leaders(faces.size());
    std::iota(leaders.begin(), leaders.end(), 0);
    const auto leader_of = [&](std::uint32_t face) {
        while (leaders[face] != face) face = leaders[face] = leaders[leaders[face]];
        return face;
    };
    // The face that looks most squarely at the projector leads.
    const auto unite = [&](std::uint32_t one, std::uint32_t other, bool may_link) {
        one = leader_of(one);
        other = leader_of(other);
        if (faces[one].facing < faces[other].facing) std::swap(one, other);
        if (may_link || faces[other].facing < grazed) leaders[other] = one;
    };
    std::vector<std::tuple<float, std::uint32_t, std::uint32_t>> weak_links;
    for_neighbours(patched, adjacency, outline, faces, [&](std::uint32_t one, std::uint32_t other) {
        if (glm::dot(faces[one].normal, faces[other].normal) < sharpest_fold) return;
        const float facing = std::min(faces[one].facing, faces[other].facing);
        if (facing >= grazed) return unite(one, other, true);
        weak_links.emplace_back(-facing, one, other);
    });
    std::ranges::sort(weak_links);
    for (const auto& [weakness, one, other] : weak_links) unite(one, other, false);

    for (std::uint32_t f = 0; f < faces.size(); ++f) faces[f].leader = leader_of(f);
    sort_by(faces, faces.size(), [](const FacingTriangle& face) { return face.leader; });
    std::vector<std::size_t> starts;
    for (std::size_t f = 0; f < faces.size(); ++f) {
        if (f == 0 || faces[f].leader != faces[f - 1].leader) starts.push_back(f);
    }
    starts.push_back(faces.size());
    return starts;
}

double shadow_of(std::span<const FacingTriangle> faces) {
    return std::accumulate(faces.begin(), faces.end(), 0.0,
                           [](double sum, const FacingTriangle& face) { return sum + face.shadow; });
}

/// Sends rays from points that are spread evenly over a patch. It is hidden if most are stopped.
Exposure exposure_of(const PatchedMesh& patched, std::span<const FacingTriangle> patch, double whole_shadow,
                     const IsHidden& is_hidden) {
    const double shadow = shadow_of(patch);
    if (shadow == 0) return hidden;
    const int rays = 3 + static_cast<int>(rays_in_all * shadow / whole_shadow);
    int stopped = 0;
    auto face = patch.begin();
    double passed = face->shadow;
    for (int ray = 0; ray < rays; ++ray) {
        while (passed < shadow * (ray + 0.5) / rays && face + 1 != patch.end()) passed += (++face)->shadow;
        // Roberts's R2 sequence (2018) fills a square evenly; that is folded into the triangle.
        glm::vec2 spot = glm::fract(0.3F + static_cast<float>(ray) * glm::vec2(0.7548777F, 0.5698403F));
        if (spot.x + spot.y > 1) spot = 1.0F - spot;
        const glm::dmat3 corners = patched.positions(patched.corners(face->triangle));
        const glm::vec3 point = corners * glm::dvec3(spot, 1.0 - spot.x - spot.y);
        stopped += is_hidden(point, face->normal) ? 1 : 0;
    }
    return 2 * stopped > rays ? hidden : stopped == 0 ? in_front : partly_hidden;
}

/// For each of the mesh's triangles, the Exposure of its pieces that are `inside` the outline.
std::vector<std::uint8_t> judge_patches(const PatchedMesh& patched, TriangleList inside,
                                        const Outline& outline, const MeshIndex& index,
                                        const std::vector<bool>& obstacles, const Phase& phase) {
    const IsHidden is_hidden = [&](glm::vec3 point, glm::vec3 normal) {
        // Clears the face itself, and one that a double-sided sheet has in the same place.
        const float gap = 1e-5F * glm::length(index.bounds().size()) + 4e-7F * glm::length(point);
        const auto blocks = [&](std::uint32_t t) -> bool { return obstacles[part_of(patched.mesh, t)]; };
        return index.is_blocked({point + gap * normal, outline.toward_projector(point)}, blocks);
    };
    sort_by(inside, patched.mesh.triangles.size(), [&](std::uint32_t t) { return patched.source(t); });
    std::vector<FacingTriangle> faces(inside.size());
    parallel_for(faces.size(), facing_block, [&](std::size_t f) {
        const glm::mat3 whole = patched.source_positions(inside[f]);
        const float facing = outline.facing(whole);
        const glm::dvec3 area = face_normal(patched.positions(patched.corners(inside[f])));
        faces[f] = {inside[f], unit_or(face_normal(whole), glm::vec3(0)), facing, facing * glm::length(area)};
    });
    const std::vector<std::size_t> starts = sort_into_patches(patched, index.adjacency(), outline, faces);
    const double whole_shadow = shadow_of(faces);
    // All pieces of a triangle are in one patch, so no two threads write the same item.
    std::vector<std::uint8_t> exposures(patched.mesh.triangles.size());
    parallel_blocks(starts.size() - 1, 64, [&](std::size_t begin, std::size_t end) {
        phase.reach(0.7F);
        for (std::size_t p = begin; p < end; ++p) {
            const std::span patch(&faces[starts[p]], starts[p + 1] - starts[p]);
            const Exposure exposure = exposure_of(patched, patch, whole_shadow, is_hidden);
            for (const FacingTriangle& face : patch) exposures[patched.source(face.triangle)] = exposure;
        }
    });
    return exposures;
}

/// The chosen triangles that face the projector and may reach into the outline.
TriangleList triangles_met(const LayerStack& stack, const MeshIndex& index, const Outline& outline) {
    const PatchedMesh patched = stack.cutter.patched();
    const auto is_met = [&](std::uint32_t t) {
        return outline.may_meet(patched.positions(patched.corners(t))) && !stack.cutter.is_replaced(t) &&
               stack.chosen[patched.group(t)] && outline.facing(patched.source_positions(t)) > edge_on;
    };
    std::vector<TriangleList> found(index.branch_count());
    parallel_each(found.size(), [&](std::size_t branch) {
        index.search(
            branch, [&](const MeshIndex::Span& span) { return outline.may_meet(span.points); },
            [&](std::span<const std::uint32_t> near) {
                std::ranges::copy_if(near, std::back_inserter(found[branch]), is_met);
            });
    });
    TriangleList met;
    for (const TriangleList& some : found) met.insert(met.end(), some.begin(), some.end());
    sort_by(met, patched.mesh.triangles.size(), std::identity());
    for (std::size_t t = patched.mesh.triangles.size(); t < patched.triangle_count(); ++t) {
        if (is_met(t)) met.push_back(t);
    }
    return met;
}

}  // namespace

std::vector<int> cut_label(LayerStack& stack, const Projection& projection,
                           const std::vector<bool>& obstacles, const Phase& phase) {
    if (projection.wrap.texture_scale.x == 0 || projection.wrap.texture_scale.y == 0) return {};
    const Outline outline(projection);
    const MeshIndex& index = stack.index();
    TriangleList met = triangles_met(stack, index, outline);
    if (met.empty()) return {};
    phase.reach(0.1F);
    Cutter trial = stack.cutter;
    TriangleList inside = outline.cut(trial, index.adjacency(), met);
    phase.reach(0.3F);
    const std::vector<std::uint8_t> exposures =
        judge_patches(trial.patched(), inside, outline, index, obstacles, phase);
    const auto exposure_at = [&](std::uint32_t t) { return exposures[stack.cutter.patched().source(t)]; };

    // What the label does not land on is not to be cut, so then the cutting starts again.
    if (std::erase_if(met, [&](std::uint32_t t) { return exposure_at(t) == hidden; }) == 0) {
        stack.cutter = std::move(trial);
    } else {
        if (met.empty()) return {};
        inside = outline.cut(stack.cutter, index.adjacency(), met);
    }
    phase.reach(0.9F);
    return stack.regroup(inside, exposure_at);
}

}  // namespace texwrap
