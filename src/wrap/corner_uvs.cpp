#include "wrap/repair.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include "core/radix_sort.hpp"

namespace texwrap {
namespace {

constexpr std::uint32_t no_copy = ~0U;

/// Corners that agree in vertex and coordinates share one copy.
class CornerWriter {
public:
    CornerWriter(Cutter& cutter, const Projection& projection, std::size_t triangle_count, bool detaches,
                 bool takes_all)
        : cutter_(cutter),
          patched_(cutter.patched()),
          formula_(projection),
          detaches_(detaches),
          is_free_(patched_.patch.added_vertices.size(), takes_all),
          first_copy_(patched_.vertex_count()),
          buckets_(std::bit_ceil(2 * triangle_count + 1), no_copy) {}

    void write(const UnwrappedTriangle& each) {
        const Triangle before = patched_.corners(each.triangle);
        Triangle corners;
        for (int k = 0; k < 3; ++k) {
            corners[k] = vertex_with(before[k], to_glm(uv_of(formula_.settings, scalar::from_glm(each.raw[k]),
                                                             static_cast<float>(each.side))));
        }
        if (corners != before) cutter_.change(each.triangle, corners, patched_.group(each.triangle));
    }

private:
    struct Copy {
        std::uint32_t original;
        glm::vec2 uv;
        std::uint32_t next_in_bucket;
    };

    std::uint32_t vertex_with(std::uint32_t vertex, glm::vec2 uv) {
        if (const std::size_t added = vertex - patched_.mesh.positions.size();
            added < is_free_.size() && is_free_[added]) {
            is_free_[added] = false;
            cutter_.added_uv(vertex) = uv;
        }
        if (!detaches_ && uv == patched_.uv(vertex)) return vertex;
        const std::uint64_t key = std::uint64_t{vertex} << 32 | std::bit_cast<std::uint32_t>(uv.x);
        std::uint32_t& bucket = buckets_[(key * 0x9E3779B97F4A7C15ULL >> 32) & (buckets_.size() - 1)];
        for (std::uint32_t copy = bucket; copy != no_copy; copy = copies_[copy].next_in_bucket) {
            if (copies_[copy].original == vertex && copies_[copy].uv == uv) return first_copy_ + copy;
        }
        copies_.push_back({vertex, uv, std::exchange(bucket, copies_.size())});
        return cutter_.copy_vertex(vertex, uv);
    }

    Cutter& cutter_;
    PatchedMesh patched_;
    scalar::Formula formula_;
    bool detaches_;
    /// For each added vertex: no triangle depends on its coordinates yet.
    std::vector<bool> is_free_;
    std::uint32_t first_copy_;
    std::vector<std::uint32_t> buckets_;
    std::vector<Copy> copies_;
};

/// Where some triangles of an uncut polygon moved a turn further, moves the others after them, so that the
/// polygon stays in one piece. `repaired` holds those of its triangles that needed repair.
void write_polygon(const Polygon& polygon, std::span<const UnwrappedTriangle> repaired,
                   const Repairer& repairer, CornerWriter& writer) {
    glm::bvec2 moved(false);
    for (const UnwrappedTriangle& each : repaired) {
        for (const glm::vec2 raw : each.raw) moved = moved || glm::greaterThanEqual(raw, glm::vec2(1));
    }
    moved = moved && repairer.mends();
    auto next = repaired.begin();
    for (std::uint32_t t = polygon.first_triangle; t < polygon.first_triangle + polygon.corner_count - 2;
         ++t) {
        UnwrappedTriangle each =
            next != repaired.end() && next->triangle == t ? *next++ : repairer.unwrapped(t);
        for (int seam = 0; seam < 2 && each.side == 0; ++seam) {
            if (!moved[seam] ||
                std::max({each.raw[0][seam], each.raw[1][seam], each.raw[2][seam]}) >= 0.25F) {
                continue;
            }
            for (glm::vec2& raw : each.raw) raw[seam] += 1;
        }
        writer.write(each);
    }
}

const Polygon* polygon_of(const Mesh& mesh, std::uint32_t triangle) {
    const auto after = std::ranges::partition_point(
        mesh.polygons, [&](const Polygon& polygon) { return polygon.first_triangle <= triangle; });
    if (after == mesh.polygons.begin()) return nullptr;
    return triangle < after[-1].first_triangle + after[-1].corner_count - 2 ? &after[-1] : nullptr;
}

}  // namespace

void set_corner_uvs(Cutter& cutter, const Repairer& repairer, std::vector<UnwrappedTriangle> triangles,
                    bool detaches, bool takes_all) {
    const PatchedMesh patched = cutter.patched();
    const auto source_of = [&](const UnwrappedTriangle& each) { return patched.source(each.triangle); };
    sort_by(triangles, patched.mesh.triangles.size(), source_of);
    const auto is_same = [](const UnwrappedTriangle& a, const UnwrappedTriangle& b) {
        return a.triangle == b.triangle;
    };
    triangles.erase(std::unique(triangles.begin(), triangles.end(), is_same), triangles.end());
    CornerWriter writer(cutter, repairer.projection(), triangles.size(), detaches, takes_all);
    for (auto first = triangles.begin(); first != triangles.end();) {
        const Polygon* const polygon =
            repairer.mends().x ? polygon_of(patched.mesh, source_of(*first)) : nullptr;
        const std::uint32_t end =
            polygon != nullptr ? polygon->first_triangle + polygon->corner_count - 2 : 0;
        const auto last = std::find_if(first + 1, triangles.end(),
                                       [&](const auto& each) { return source_of(each) >= end; });
        bool is_whole = polygon != nullptr;
        for (std::uint32_t t = is_whole ? polygon->first_triangle : end; t < end && is_whole; ++t) {
            is_whole = !cutter.is_replaced(t);
        }
        if (is_whole) write_polygon(*polygon, {first, last}, repairer, writer);
        if (!is_whole) std::for_each(first, last, [&](const auto& each) { writer.write(each); });
        first = last;
    }
}

}  // namespace texwrap
