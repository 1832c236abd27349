#include "mesh/polygons.hpp"

#include <algorithm>

namespace texwrap {

void carry_polygons(const Mesh& source, std::span<const std::uint32_t> source_triangles, Mesh& result) {
    result.polygons.clear();
    result.polygon_corners.clear();
    if (source.polygons.empty()) return;
    std::vector<std::uint32_t> piece_count(source.triangles.size());
    std::vector<std::uint32_t> placed_at(source.triangles.size());
    for (std::uint32_t t = 0; t < source_triangles.size(); ++t) {
        ++piece_count[source_triangles[t]];
        placed_at[source_triangles[t]] = t;
    }

    std::vector<std::uint32_t> new_vertex(source.positions.size());
    const auto is_whole = [&](const Polygon& polygon) {
        const std::uint32_t count = polygon.corner_count - 2;
        const std::uint32_t first = placed_at[polygon.first_triangle];
        for (std::uint32_t i = 0; i < count; ++i) {
            const std::uint32_t t = polygon.first_triangle + i;
            if (piece_count[t] != 1 || placed_at[t] != first + i) return false;
            for (int k = 0; k < 3; ++k) new_vertex[source.triangles[t][k]] = result.triangles[first + i][k];
        }
        for (std::uint32_t i = 0; i < count; ++i) {
            for (int k = 0; k < 3; ++k) {
                if (new_vertex[source.triangles[polygon.first_triangle + i][k]] !=
                    result.triangles[first + i][k]) {
                    return false;
                }
            }
        }
        return part_of(result, first) == part_of(result, first + count - 1);
    };
    for (const Polygon& polygon : source.polygons) {
        if (!is_whole(polygon)) continue;
        result.polygons.push_back({placed_at[polygon.first_triangle],
                                   static_cast<std::uint32_t>(result.polygon_corners.size()),
                                   polygon.corner_count});
        for (std::uint32_t k = 0; k < polygon.corner_count; ++k) {
            result.polygon_corners.push_back(new_vertex[source.polygon_corners[polygon.first_corner + k]]);
        }
    }
    const auto by_place = [](const Polygon& a, const Polygon& b) {
        return a.first_triangle < b.first_triangle;
    };
    if (!std::is_sorted(result.polygons.begin(), result.polygons.end(), by_place)) {
        std::sort(result.polygons.begin(), result.polygons.end(), by_place);
    }
}

}  // namespace texwrap
