#include "flatten/skin.hpp"

#include "core/lists.hpp"
#include "core/radix_sort.hpp"

namespace texwrap {
namespace {

/// Two faces that open wider than this, as opening() has it, lie back to back.
constexpr double widest_opening = 3.99;

std::uint32_t hash_of(const EdgeKey& edge) {
    return (3 * hash_point(edge.from) + hash_point(edge.to)) >> 32;
}

/// Calls visit with the lower half of each item that has this upper half.
template <class Visit>
void for_each_with(const std::vector<std::uint64_t>& items, std::uint64_t key, const Visit& visit) {
    for (auto item = std::ranges::lower_bound(items, key << 32); item != items.end() && *item >> 32 == key;
         ++item) {
        visit(static_cast<std::uint32_t>(*item));
    }
}

/// Turns an edge's number as the triangle is wound into that of its face, and back.
int edge_on(Face face, int edge) {
    return face.is_back ? 2 - edge : edge;
}

/// The face of a triangle whose edge runs against `along`, so that it carries on a face whose edge that is.
FaceEdge opposing(std::uint32_t triangle, const glm::dmat3& corners, int edge, glm::dvec3 along) {
    const Face face{triangle, glm::dot(corners[(edge + 1) % 3] - corners[edge], along) > 0};
    return {face, edge_on(face, edge)};
}

/// Grows with the angle of the open space between a face and the triangle from its edge to `apex`: 0 for
/// none, 2 where they lie in one plane, and 4 for a whole turn. A sliver counts as lying in the plane.
double opening(const glm::dmat3& corners, int edge, glm::dvec3 apex) {
    const glm::dvec3 along = corners[(edge + 1) % 3] - corners[edge];
    const glm::dvec3 normal = glm::cross(along, corners[(edge + 2) % 3] - corners[edge]);
    const glm::dvec3 other = glm::cross(along, apex - corners[edge]);
    const double least = 1e-10 * glm::dot(along, along) * glm::dot(along, along);
    if (glm::dot(normal, normal) < least || glm::dot(other, other) < least) return 2;
    const double cosine =
        glm::dot(normal, other) / std::sqrt(glm::dot(normal, normal) * glm::dot(other, other));
    const bool rises = glm::dot(normal, apex - corners[edge]) > 0;
    return rises && 3 + cosine <= widest_opening ? 1 - cosine : 3 + cosine;
}

}  // namespace

Skin::Skin(const Cutter& cutter, const std::vector<bool>& chosen, const MeshIndex& index, glm::dvec3 center,
           double radius)
    : cutter_(cutter),
      patched_(cutter.patched()),
      chosen_(chosen),
      is_all_chosen_(!contains(chosen, false)),
      index_(index),
      adjacency_(index.adjacency()) {
    for (std::size_t t = patched_.mesh.triangles.size(); t < patched_.triangle_count(); ++t) {
        const glm::mat3 at = patched_.positions(patched_.corners(t));
        const Bounds box{glm::min(glm::min(at[0], at[1]), at[2]), glm::max(glm::max(at[0], at[1]), at[2])};
        if (distance_to(box, center) > radius || !is_chosen(t)) continue;
        pieces_.push_back(std::uint64_t{patched_.source(t)} << 32 | t);
        for (int k = 0; k < 3; ++k)
            edges_.push_back(std::uint64_t{hash_of({at[k], at[(k + 1) % 3]})} << 32 | (3 * t + k));
    }
    radix_sort(pieces_, 32, 32);
    radix_sort(edges_, 32, 32);
}

bool Skin::is_chosen(std::uint32_t triangle) const {
    return is_all_chosen_ || chosen_[patched_.group(triangle)];
}

glm::dmat3 Skin::corners(Face face) const {
    const Triangle at = patched_.corners(face.triangle);
    return patched_.positions(face.is_back ? Triangle(at.x, at.z, at.y) : at);
}

std::vector<std::uint32_t> Skin::pieces_of(std::uint32_t source) const {
    std::vector<std::uint32_t> pieces;
    if (!cutter_.is_replaced(source) && is_chosen(source)) pieces.push_back(source);
    for_each_with(pieces_, source, [&](std::uint32_t piece) { pieces.push_back(piece); });
    return pieces;
}

std::optional<std::uint32_t> Skin::piece_at(std::uint32_t source, glm::dvec3 point) const {
    std::optional<std::uint32_t> best;
    double deepest = -infinity;
    for (const std::uint32_t piece : pieces_of(source)) {
        const glm::dvec3 weights = weights_of(point, corners({piece}));
        const double depth = std::min({weights.x, weights.y, weights.z});
        if (!(depth > deepest)) continue;
        deepest = depth;
        best = piece;
    }
    return best;
}

template <class Visit>
void Skin::for_edges_like(FaceEdge edge, const EdgeKey& key, const Visit& visit) const {
    const std::uint32_t source = patched_.source(edge.face.triangle);
    bool meets_pieces = source != edge.face.triangle;
    int own = edge_on(edge.face, edge.edge);
    if (meets_pieces) {
        const glm::mat3 whole = patched_.source_positions(source);
        own = 0;
        while (own < 3 && EdgeKey(whole[own], whole[(own + 1) % 3]) != key) ++own;
    }
    for (std::uint32_t other = 3 * source + own;
         own < 3 && (other = adjacency_.next_in_ring(other)) != 3 * source + own;) {
        meets_pieces = meets_pieces || cutter_.is_replaced(other / 3);
        if (!cutter_.is_replaced(other / 3) && is_chosen(other / 3)) visit(other / 3, other % 3);
    }
    if (!meets_pieces) return;
    for_each_with(edges_, hash_of(key), [&](std::uint32_t other) {
        const glm::mat3 at = patched_.positions(patched_.corners(other / 3));
        if (other / 3 != edge.face.triangle && EdgeKey(at[other % 3], at[(other + 1) % 3]) == key)
            visit(other / 3, other % 3);
    });
}

std::optional<FaceEdge> Skin::beyond(FaceEdge from) const {
    const glm::dmat3 own = corners(from.face);
    const glm::dvec3 start = own[from.edge];
    const glm::dvec3 end = own[(from.edge + 1) % 3];
    // Where several faces meet, the outer skin goes on over the one that closes the open space soonest.
    std::optional<FaceEdge> best;
    double least = widest_opening;
    for_edges_like(from, {start, end}, [&](std::uint32_t triangle, int edge) {
        const glm::dmat3 other = corners({triangle});
        const glm::dvec3 apex = other[(edge + 2) % 3];
        if (apex == start || apex == end) return;
        const FaceEdge next = opposing(triangle, other, edge, end - start);
        // Of a double-sided sheet's two triangles, it is the one that is wound like this.
        const double open =
            opening(own, from.edge, apex) + (next.face.is_back == from.face.is_back ? 0 : 1e-3);
        if (open >= least) return;
        least = open;
        best = next;
    });
    return best;
}

std::optional<FaceEdge> Skin::beyond_crack(FaceEdge from, double share, double width) const {
    const glm::dmat3 own = corners(from.face);
    const glm::dvec3 along = own[(from.edge + 1) % 3] - own[from.edge];
    const glm::dvec3 point = own[from.edge] + share * along;
    std::optional<FaceEdge> best;
    const auto consider = [&](std::uint32_t triangle) {
        const glm::dmat3 other = corners({triangle});
        for (int k = 0; k < 3 && triangle != from.face.triangle; ++k) {
            const double distance = distance_to_segment(point, other[k], other[(k + 1) % 3]);
            if (distance >= width ||
                std::abs(glm::dot(unit(other[(k + 1) % 3] - other[k]), unit(along))) < 0.999)
                continue;
            const FaceEdge next = opposing(triangle, other, k, along);
            // The same border, a little further on, lies on this side of the edge.
            const double open = opening(own, from.edge, other[(k + 2) % 3]);
            if (open < 0.1 || open > 3.9 || beyond(next)) continue;
            width = distance;
            best = next;
        }
    };
    for (std::size_t branch = 0; branch < index_.branch_count(); ++branch) {
        index_.search(
            branch, [&](const MeshIndex::Span& span) { return distance_to(span.points, point) < width; },
            [&](std::span<const std::uint32_t> sources) {
                for (const std::uint32_t source : sources) std::ranges::for_each(pieces_of(source), consider);
            });
    }
    return best;
}

}  // namespace texwrap
