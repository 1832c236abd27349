#include <algorithm>
#include <bit>
#include <numeric>
#include <tuple>

#include <glm/common.hpp>

#include "core/parallel.hpp"
#include "core/radix_sort.hpp"
#include "layers/outline.hpp"
#include "layers/steps.hpp"
#include "mesh/triangle.hpp"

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
};

/// Calls join(face, other) for faces that share an edge.
template <class Join>
void for_neighbours(const Mesh& mesh, std::span<const FacingTriangle> faces, const Join& join) {
    const auto edge_of = [&](std::uint32_t number) {
        const Triangle corners = mesh.triangles[faces[number / 3].triangle];
        return EdgeKey(mesh.positions[corners[number % 3]], mesh.positions[corners[(number + 1) % 3]]);
    };
    std::vector<std::uint64_t> keys(3 * faces.size());
    parallel_blocks(keys.size(), facing_block, [&](std::size_t begin, std::size_t end) {
        for (std::size_t i = begin; i < end; ++i) keys[i] = edge_of(i).hash() << 32 | i;
    });
    radix_sort(keys, 32, 32);
    for (std::size_t i = 0; i < keys.size(); ++i) {
        const auto edge = static_cast<std::uint32_t>(keys[i]);
        for (std::size_t j = i + 1; j < keys.size() && keys[j] >> 32 == keys[i] >> 32; ++j) {
            const auto other = static_cast<std::uint32_t>(keys[j]);
            if (edge_of(edge) != edge_of(other)) continue;
            join(edge / 3, other / 3);
            break;
        }
    }
}

/// Sorts the faces into smooth, connected patches, and returns where each starts, and the end. Grazed faces
/// join a patch but never link two, or a tube's rim would tie its inside to its outside.
std::vector<std::size_t> sort_into_patches(const Mesh& mesh, std::vector<FacingTriangle>& faces) {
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
    for_neighbours(mesh, faces, [&](std::uint32_t one, std::uint32_t other) {
        if (glm::dot(faces[one].normal, faces[other].normal) < sharpest_fold) return;
        const float facing = std::min(faces[one].facing, faces[other].facing);
        if (facing >= grazed) return unite(one, other, true);
        weak_links.emplace_back(-facing, one, other);
    });
    std::sort(weak_links.begin(), weak_links.end());
    for (const auto& [weakness, one, other] : weak_links) unite(one, other, false);

    std::vector<std::uint64_t> keys(faces.size());
    for (std::uint32_t f = 0; f < faces.size(); ++f) keys[f] = std::uint64_t{leader_of(f)} << 32 | f;
    radix_sort(keys, 32, std::bit_width(faces.size()));
    std::vector<FacingTriangle> sorted(faces.size());
    std::vector<std::size_t> starts;
    for (std::size_t f = 0; f < faces.size(); ++f) {
        sorted[f] = faces[static_cast<std::uint32_t>(keys[f])];
        if (f == 0 || keys[f] >> 32 != keys[f - 1] >> 32) starts.push_back(f);
    }
    starts.push_back(faces.size());
    faces = std::move(sorted);
    return starts;
}

double shadow_of(std::span<const FacingTriangle> faces) {
    return std::accumulate(faces.begin(), faces.end(), 0.0,
                           [](double sum, const FacingTriangle& face) { return sum + face.shadow; });
}

bool is_hidden(glm::vec3 point, glm::vec3 normal, const Outline& outline, const Obstacles& obstacles) {
    const Bounds& bounds = obstacles.index.bounds();
    // Clears the face itself, and one that a double-sided sheet has in the same place.
    const float gap = 1e-5F * glm::length(bounds.size()) + 4e-7F * glm::length(point);
    return obstacles.index.is_blocked(
        {point + gap * normal, outline.toward_projector(point)},
        [&](std::uint32_t triangle) { return obstacles.parts[part_of(*obstacles.index.mesh(), triangle)]; });
}

/// Sends rays from points that are spread evenly over a patch. 0 if most are stopped.
Group group_of(const Mesh& mesh, std::span<const FacingTriangle> patch, double whole_shadow,
               const Outline& outline, const Obstacles& obstacles) {
    const double shadow = shadow_of(patch);
    if (shadow == 0) return 0;
    const int rays = 3 + static_cast<int>(rays_in_all * shadow / whole_shadow);
    int hidden = 0;
    auto face = patch.begin();
    double passed = face->shadow;
    for (int ray = 0; ray < rays; ++ray) {
        while (passed < shadow * (ray + 0.5) / rays && face + 1 != patch.end()) passed += (++face)->shadow;
        // Steps by the plastic number's powers fill a square evenly; it is folded into the triangle.
        glm::vec2 spot = glm::fract(0.3F + static_cast<float>(ray) * glm::vec2(0.7548777F, 0.5698403F));
        if (spot.x + spot.y > 1) spot = 1.0F - spot;
        const glm::dmat3 corners = corner_values(mesh.positions, mesh.triangles[face->triangle]);
        const glm::vec3 point = corners * glm::dvec3(spot, 1.0 - spot.x - spot.y);
        hidden += is_hidden(point, face->normal, outline, obstacles) ? 1 : 0;
    }
    if (2 * hidden > rays) return 0;
    return hidden == 0 ? label_in_front : label_partly_hidden;
}

/// For each of the workpiece's triangles, its group in the label. `inside` are the cutter's pieces within it.
std::vector<Group> judge_patches(const Mesh& source, Cutter& cutter, std::span<const std::uint32_t> inside,
                                 const Outline& outline, const Obstacles& obstacles, const Phase& phase) {
    const Mesh& mesh = cutter.mesh();
    std::vector<FacingTriangle> faces(inside.size());
    parallel_blocks(faces.size(), facing_block, [&](std::size_t begin, std::size_t end) {
        for (std::size_t f = begin; f < end; ++f) {
            // A thin piece's own normal is mostly rounding.
            const glm::mat3 whole =
                corner_values(source.positions, source.triangles[cutter.source(inside[f])]);
            const float facing = outline.facing(whole);
            const glm::dvec3 area = face_normal(corner_values(mesh.positions, mesh.triangles[inside[f]]));
            faces[f] = {inside[f], unit_or(face_normal(whole), glm::vec3(0)), facing,
                        facing * glm::length(area)};
        }
    });
    const std::vector<std::size_t> starts = sort_into_patches(mesh, faces);
    const double whole_shadow = shadow_of(faces);
    const auto patch = [&](std::size_t p) {
        return std::span(faces).subspan(starts[p], starts[p + 1] - starts[p]);
    };
    std::vector<Group> patch_groups(starts.size() - 1);
    parallel_blocks(patch_groups.size(), 64, [&](std::size_t begin, std::size_t end) {
        phase.reach(0.7F);
        for (std::size_t p = begin; p < end; ++p) {
            patch_groups[p] = group_of(mesh, patch(p), whole_shadow, outline, obstacles);
        }
    });
    std::vector<Group> groups(source.triangles.size());
    for (std::size_t p = 0; p < patch_groups.size(); ++p) {
        for (const FacingTriangle& face : patch(p)) {
            Group& group = groups[cutter.source(face.triangle)];
            group = std::max(group, patch_groups[p]);
        }
    }
    return groups;
}

}  // namespace

bool cut_label(Workpiece& workpiece, const Projection& projection, const Obstacles& obstacles,
               const Phase& phase) {
    if (projection.wrap.texture_scale.x == 0 || projection.wrap.texture_scale.y == 0) return false;
    const Mesh& source = *workpiece.mesh;
    const Outline outline(projection);
    std::vector<Group> groups = workpiece.triangle_groups();
    std::vector<std::uint32_t> met = parallel_select(groups.size(), facing_block, [&](std::size_t t) {
        if (groups[t] == 0) return false;
        const glm::mat3 corners = corner_values(source.positions, source.triangles[t]);
        return outline.may_meet(corners) && outline.facing(corners) > edge_on;
    });
    if (met.empty()) return false;
    phase.reach(0.1F);
    Cutter cutter(workpiece);
    std::vector<std::uint32_t> inside = outline.cut(cutter, met);
    phase.reach(0.3F);
    groups = judge_patches(source, cutter, inside, outline, obstacles, phase);

    // What the label does not land on is not to be cut, so then the cutting starts again.
    if (std::erase_if(met, [&](std::uint32_t t) { return groups[t] == 0; }) > 0) {
        if (met.empty()) return false;
        cutter = Cutter(workpiece);
        inside = outline.cut(cutter, met);
    }
    phase.reach(0.9F);
    std::vector<Group> piece_groups(cutter.mesh().triangles.size());
    for (const std::uint32_t t : inside) piece_groups[t] = groups[cutter.source(t)];
    std::move(cutter).finish(workpiece, piece_groups);
    return true;
}

}  // namespace texwrap
