#include "wrap/patch.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include "core/radix_sort.hpp"
#include "mesh/triangle.hpp"

namespace texwrap {
namespace {

constexpr std::uint32_t no_vertex = ~0U;

/// Adds pieces to a wrapping. Corners that agree in origin and coordinates share one vertex.
class PatchBuilder {
public:
    PatchBuilder(const Mesh& mesh, const Projection& projection, Wrapping& wrapping, std::size_t piece_count)
        : mesh_(mesh),
          formula_(projection),
          wrapping_(wrapping),
          buckets_(std::bit_ceil(2 * piece_count + 1), no_vertex) {}

    void add(const Piece& piece) {
        Triangle corners;
        for (int k = 0; k < 3; ++k) corners[k] = vertex_for(piece, piece.corners[k]);
        wrapping_.added_triangles.push_back({corners, piece.source});
    }

private:
    std::uint32_t vertex_for(const Piece& piece, const PieceCorner& corner) {
        const Triangle source = mesh_.triangles[piece.source];
        const glm::vec2 uv =
            to_glm(uv_of(formula_.settings, scalar::from_glm(corner.raw), static_cast<float>(piece.side)));
        for (int k = 0; k < 3; ++k) {
            if (corner.weights[k] != 1 || corner.position != mesh_.positions[source[k]]) continue;
            if (uv == wrapping_.uvs[source[k]]) return source[k];
            return share({corner.position, mesh_.normals[source[k]], uv, Triangle(source[k]), {1, 0, 0}});
        }
        // Weights of zero and the order of corners must not tell apart what two triangles made on one edge.
        std::array<std::pair<std::uint32_t, float>, 3> blend;
        for (int k = 0; k < 3; ++k) {
            blend[k] = {corner.weights[k] == 0 ? no_vertex : source[k], corner.weights[k]};
        }
        std::sort(blend.begin(), blend.end());
        AddedVertex vertex{.position = corner.position, .uv = uv};
        for (int k = 0; k < 3; ++k) {
            vertex.corners[k] = blend[k].first == no_vertex ? blend[0].first : blend[k].first;
            vertex.weights[k] = blend[k].second;
        }
        const glm::mat3 normals = corner_values(mesh_.normals, vertex.corners);
        vertex.normal = unit_or(normals * vertex.weights, normals[0]);
        return share(vertex);
    }

    std::uint32_t share(const AddedVertex& vertex) {
        std::vector<AddedVertex>& added = wrapping_.added_vertices;
        const std::uint64_t mixed =
            (std::uint64_t{vertex.corners.x} << 32 | std::bit_cast<std::uint32_t>(vertex.uv.x));
        std::uint32_t& bucket = buckets_[(mixed * 0x9E3779B97F4A7C15ULL >> 32) & (buckets_.size() - 1)];
        std::uint32_t found = bucket;
        while (found != no_vertex &&
               (added[found].corners != vertex.corners || added[found].uv != vertex.uv ||
                added[found].position != vertex.position)) {
            found = next_in_bucket_[found];
        }
        if (found == no_vertex) {
            found = static_cast<std::uint32_t>(added.size());
            added.push_back(vertex);
            next_in_bucket_.push_back(std::exchange(bucket, found));
        }
        return static_cast<std::uint32_t>(mesh_.positions.size()) + found;
    }

    const Mesh& mesh_;
    scalar::Formula formula_;
    Wrapping& wrapping_;
    std::vector<std::uint32_t> buckets_;
    std::vector<std::uint32_t> next_in_bucket_;
};

/// Where some triangles of a polygon moved a turn further, moves the others after them, so that the polygon
/// stays in one piece. `repaired` holds the pieces of its triangles that needed repair.
void add_polygon(const Polygon& polygon, std::span<const Piece* const> repaired, const Repairer& repairer,
                 glm::bvec2 seams, PatchBuilder& builder) {
    glm::bvec2 moved(false);
    for (const Piece* piece : repaired) {
        for (const PieceCorner& corner : piece->corners) {
            moved = moved || glm::greaterThanEqual(corner.raw, glm::vec2(1));
        }
    }
    const auto follow = [&](Piece& piece) {
        bool followed = false;
        for (int seam = 0; seam < 2; ++seam) {
            const auto is_early = [seam](const PieceCorner& corner) { return corner.raw[seam] < 0.25F; };
            if (!seams[seam] || !moved[seam] || piece.side != 0) continue;
            if (!std::all_of(piece.corners.begin(), piece.corners.end(), is_early)) continue;
            for (PieceCorner& corner : piece.corners) corner.raw[seam] += 1;
            followed = true;
        }
        return followed;
    };
    auto next = repaired.begin();
    for (std::uint32_t t = polygon.first_triangle; t < polygon.first_triangle + polygon.corner_count - 2;
         ++t) {
        const bool was_repaired = next != repaired.end() && (*next)->source == t;
        Piece piece = was_repaired ? **next++ : repairer.unrepaired(t);
        if (follow(piece) || was_repaired) builder.add(piece);
    }
}

const Polygon* polygon_of(const Mesh& mesh, std::uint32_t triangle) {
    const auto after =
        std::partition_point(mesh.polygons.begin(), mesh.polygons.end(),
                             [&](const Polygon& polygon) { return polygon.first_triangle <= triangle; });
    if (after == mesh.polygons.begin()) return nullptr;
    const Polygon& polygon = after[-1];
    return triangle < polygon.first_triangle + polygon.corner_count - 2 ? &polygon : nullptr;
}

/// The pieces on chosen parts, ordered by source triangle. Those of one triangle keep their order.
std::vector<const Piece*> in_order(const Mesh& mesh, const std::vector<std::vector<Piece>>& found,
                                   const std::vector<bool>& parts) {
    std::vector<const Piece*> pieces;
    std::vector<std::uint64_t> keys;
    for (const std::vector<Piece>& some : found) {
        for (const Piece& piece : some) {
            if (!parts.empty() && !parts[part_of(mesh, piece.source)]) continue;
            keys.push_back(std::uint64_t{piece.source} << 32 | pieces.size());
            pieces.push_back(&piece);
        }
    }
    radix_sort(keys, 32, std::bit_width(mesh.triangles.size()));
    std::vector<const Piece*> ordered(keys.size());
    for (std::size_t i = 0; i < keys.size(); ++i) ordered[i] = pieces[static_cast<std::uint32_t>(keys[i])];
    return ordered;
}

}  // namespace

void build_patch(const Mesh& mesh, const Projection& projection, const Repairer& repairer,
                 const std::vector<std::vector<Piece>>& found, const std::vector<bool>& parts,
                 Wrapping& wrapping) {
    const std::vector<const Piece*> pieces = in_order(mesh, found, parts);
    const glm::bvec2 seams =
        projection.wrap.seams == Seams::repair ? seams_of(projection.wrap) : glm::bvec2(false);
    PatchBuilder builder(mesh, projection, wrapping, pieces.size());
    for (auto first = pieces.begin(); first != pieces.end();) {
        const Polygon* const polygon = seams.x ? polygon_of(mesh, (*first)->source) : nullptr;
        if (polygon == nullptr) {
            builder.add(**first++);
            continue;
        }
        const auto last = std::find_if(first, pieces.end(), [&](const Piece* piece) {
            return piece->source >= polygon->first_triangle + polygon->corner_count - 2;
        });
        const bool is_cut = std::adjacent_find(first, last, [](const Piece* a, const Piece* b) {
                                return a->source == b->source;
                            }) != last;
        if (is_cut) {
            std::for_each(first, last, [&](const Piece* piece) { builder.add(*piece); });
        } else {
            add_polygon(*polygon, {first, last}, repairer, seams, builder);
        }
        first = last;
    }
}

}  // namespace texwrap
