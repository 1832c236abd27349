#include "layers/labels/lit_surface.hpp"

#include <tuple>

#include "core/disjoint_sets.hpp"
#include "core/lists.hpp"
#include "core/parallel.hpp"
#include "core/radix_sort.hpp"

namespace texwrap {
namespace {

constexpr std::size_t facing_block = 1 << 12;

/// Cosines between a face and its beam: under the first it is edge-on, and under the second it is grazed.
constexpr float edge_on = 0.02F;
constexpr float grazed = 0.25F;
/// The cosine of the sharpest fold that a patch runs across.
constexpr float sharpest_fold = 0.45F;
/// Rays that one whole picture's area gets.
constexpr double rays_a_picture = 200;

glm::mat3 corners_of(const Mesh& mesh, const LitFace& face) {
    return corner_values(mesh.positions, mesh.triangles[face.source]);
}

/// The chosen triangles that may reach into the outline.
TriangleList triangles_met(const LayerStack& stack, const MeshIndex& index, const Outline& outline) {
    const PatchedMesh patched = stack.cutter.patched();
    const bool is_all_chosen = !contains(stack.chosen, false);
    const auto is_met = [&](std::uint32_t t) {
        return outline.may_meet(patched.positions(patched.corners(t))) && !stack.cutter.is_replaced(t) &&
               (is_all_chosen || stack.chosen[patched.group(t)]);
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

LitFace lit_face(const Mesh& mesh, std::uint32_t source, const Outline& outline) {
    const glm::mat3 corners = corner_values(mesh.positions, mesh.triangles[source]);
    const float facing = outline.facing(corners);
    const glm::vec3 normal = unit_or(face_normal(corners), glm::vec3(0));
    return {source, facing < 0 ? -normal : normal, std::abs(facing), facing < 0,
            static_cast<float>(std::abs(Rectangle().area_within(outline.uvs_of(corners))))};
}

/// Two faces with one edge.
struct Hinge {
    std::uint32_t one;
    std::uint32_t other;
    int edge;
    /// They lie on the same side of it, as the projector sees them.
    bool is_folded;
};

/// Each hinge within the outline, from both sides, in blocks.
std::vector<std::vector<Hinge>> hinges_of(const Mesh& mesh, const Adjacency& adjacency,
                                          const Outline& outline, std::span<const LitFace> faces,
                                          const SparseIndices& face_of) {
    std::vector<std::vector<Hinge>> hinges(block_count(faces.size(), facing_block));
    parallel_for(faces.size(), facing_block, [&](std::uint32_t f) {
        const glm::mat3 corners = corners_of(mesh, faces[f]);
        const bool is_within = outline.may_meet(glm::mat3(corners[0], corners[0], corners[0])) &&
                               outline.may_meet(glm::mat3(corners[1], corners[1], corners[1]));
        for (int k = 0; k < 3; ++k) {
            if (!is_within && !outline.may_meet(glm::mat3(corners[k], corners[k], corners[(k + 1) % 3])))
                continue;
            const std::uint32_t own = 3 * faces[f].source + k;
            int steps = 0;
            // A stack of sheets may have thousands on one edge, and the next few link them all.
            for (auto edge = adjacency.next_in_ring(own); edge != own && ++steps < 8;
                 edge = adjacency.next_in_ring(edge)) {
                const std::uint32_t other = face_of.get(edge / 3);
                if (other == no_index) continue;
                const bool runs_alike = mesh.positions[mesh.triangles[edge / 3][edge % 3]] == corners[k];
                hinges[f / facing_block].push_back(
                    {f, other, k, runs_alike == (faces[f].is_back == faces[other].is_back)});
            }
        }
    });
    return hinges;
}

/// Grazed faces join a patch but never link two, or a tube's rim would tie its inside to its outside.
void find_patches(const std::vector<std::vector<Hinge>>& hinges, std::span<LitFace> faces) {
    // A double-sided sheet has two faces in one place, and the label is for the one that looks this way.
    for (const std::vector<Hinge>& some : hinges) {
        for (const Hinge& hinge : some) {
            LitFace& one = faces[hinge.one];
            if (hinge.is_folded && one.is_back &&
                glm::dot(one.normal, faces[hinge.other].normal) > 0.99999F && !faces[hinge.other].is_back) {
                one.shadow = -1;
            }
        }
    }
    DisjointSets patches(faces.size());
    // The face that looks most squarely at the projector leads.
    const auto unite = [&](std::uint32_t one, std::uint32_t other, bool may_link) {
        one = patches.leader_of(one);
        other = patches.leader_of(other);
        if (faces[one].facing < faces[other].facing) std::swap(one, other);
        if (may_link || faces[other].facing < grazed) patches.subordinate(other, one);
    };
    std::vector<std::tuple<float, std::uint32_t, std::uint32_t>> weak_links;
    for (const std::vector<Hinge>& some : hinges) {
        for (const auto& [one, other, edge, is_folded] : some) {
            if (is_folded || faces[one].shadow < 0 || faces[other].shadow < 0) continue;
            faces[one].carried_edges |= 1 << edge;
            if (one > other || glm::dot(faces[one].normal, faces[other].normal) < sharpest_fold) continue;
            const float facing = std::min(faces[one].facing, faces[other].facing);
            facing >= grazed ? unite(one, other, true) : void(weak_links.emplace_back(-facing, one, other));
        }
    }
    std::ranges::sort(weak_links);
    for (const auto& [weakness, one, other] : weak_links) unite(one, other, false);
    for (std::uint32_t f = 0; f < faces.size(); ++f) faces[f].patch = patches.leader_of(f);
}

/// A point of the face's part within the outline. Successive numbers spread evenly.
glm::dvec3 point_within(const glm::mat3& corners, const Outline& outline, int number) {
    const FlatTriangle uvs = outline.uvs_of(corners);
    const ConvexPolygon within = Rectangle().clip(uvs);
    if (within.area() == 0) return glm::dmat3(corners) * glm::dvec3(1 / 3.0);
    const glm::dvec2 spot = even_point(number);
    const std::span<const glm::dvec2> rim = within.corners();
    const double way_round = spot.x * static_cast<double>(rim.size());
    const auto first = static_cast<std::size_t>(way_round);
    const glm::dvec2 on_rim = glm::mix(rim[first], rim[(first + 1) % rim.size()], glm::fract(way_round));
    return glm::dmat3(corners) * weights_of(glm::mix(within.middle(), on_rim, std::sqrt(spot.y)), uvs);
}

/// Sends rays from points that are spread evenly over a patch. One that is mostly hidden, and where it is
/// not is walled in, is the inside of something.
Exposure exposure_of(std::span<const LitFace* const> patch, const Outline& outline, const SiteFinder& sites) {
    double shadow = 0;
    for (const LitFace* face : patch) shadow += face->shadow;
    if (shadow < 0) return Exposure::hidden;
    const int rays = 3 + static_cast<int>(rays_a_picture * std::min(shadow, 2.0));
    std::vector<std::pair<glm::dvec3, glm::dvec3>> lit;
    auto face = patch.begin();
    double passed = (*face)->shadow;
    for (int ray = 0; ray < rays; ++ray) {
        while (passed < shadow * (ray + 0.5) / rays && face + 1 != patch.end()) passed += (*++face)->shadow;
        const glm::dvec3 point = point_within(corners_of(sites.mesh(), **face), outline, ray);
        if (!sites.is_blocked(point, (*face)->normal, outline.toward_projector(point)))
            lit.emplace_back(point, (*face)->normal);
    }
    if (std::ssize(lit) == rays) return Exposure::in_front;
    const auto is_walled_in = [&](const auto& each) {
        return sites.is_blocked(each.first, each.second, each.second);
    };
    const bool is_inside =
        2 * std::ssize(lit) < rays && 2 * std::ranges::count_if(lit, is_walled_in) >= std::ssize(lit);
    return is_inside ? Exposure::hidden : Exposure::partly_hidden;
}

void judge_patches(std::span<LitFace> faces, const Outline& outline, const SiteFinder& sites,
                   const Phase& phase) {
    std::vector<LitFace*> order(faces.size());
    std::ranges::transform(faces, order.begin(), [](LitFace& face) { return &face; });
    sort_by(order, faces.size(), [](const LitFace* face) { return face->patch; });
    std::vector<std::size_t> starts;
    for (std::size_t f = 0; f <= order.size(); ++f) {
        if (f == 0 || f == order.size() || order[f]->patch != order[f - 1]->patch) starts.push_back(f);
    }
    parallel_for(starts.size() - 1, 1 + starts.size() / 64, [&](std::size_t p) {
        phase.reach(0.7F);
        const std::span patch(&order[starts[p]], starts[p + 1] - starts[p]);
        const Exposure exposure = exposure_of(patch, outline, sites);
        for (LitFace* face : patch) face->exposure = exposure;
    });
}

}  // namespace

LitSurface::LitSurface(const LayerStack& stack, const Outline& outline, const SiteFinder& sites,
                       const Phase& phase) {
    const PatchedMesh patched = stack.cutter.patched();
    const Mesh& mesh = patched.mesh;
    const TriangleList met = triangles_met(stack, sites.index(), outline);
    meets_surface = !met.empty();
    TriangleList sources(met.size());
    std::ranges::transform(met, sources.begin(), [&](std::uint32_t t) { return patched.source(t); });
    sort_by(sources, mesh.triangles.size(), std::identity());
    sources.erase(std::unique(sources.begin(), sources.end()), sources.end());
    faces.resize(sources.size());
    parallel_for(faces.size(), facing_block,
                 [&](std::size_t f) { faces[f] = lit_face(mesh, sources[f], outline); });
    std::erase_if(faces, [](const LitFace& face) { return !(face.facing > edge_on); });
    SparseIndices face_of;
    for (std::uint32_t f = 0; f < faces.size(); ++f) face_of[faces[f].source] = f;

    phase.reach(0.3F);
    find_patches(hinges_of(mesh, sites.index().adjacency(), outline, faces, face_of), faces);
    judge_patches(faces, outline, sites, phase);
    for (const std::uint32_t t : met) {
        const std::uint32_t f = face_of.get(patched.source(t));
        if (f == no_index || faces[f].exposure == Exposure::hidden) continue;
        pieces.triangles.push_back(t);
        pieces.tags.push_back(f);
    }
    for (const LitFace& face : faces) {
        for (int k = 0; k < 3 && face.exposure != Exposure::hidden; ++k) {
            if ((face.carried_edges >> k & 1) != 0) continue;
            const glm::mat3 corners = corners_of(mesh, face);
            if (!outline.may_meet(glm::mat3(corners[k], corners[k], corners[(k + 1) % 3]))) continue;
            silhouettes.push_back({corners[k], corners[(k + 1) % 3], face.source});
        }
    }
}

}  // namespace texwrap
