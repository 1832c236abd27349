#include "layers/labels/shadows.hpp"

#include "core/parallel.hpp"

namespace texwrap {
namespace {

/// Each round halves what is left of a triangle's cuts, on the whole.
constexpr int most_rounds = 100;

/// The wall of a shadow: the plane through a silhouette and its beam.
struct ShadowWall {
    Silhouette edge;
    glm::dvec3 normal;
    /// The edge in the picture.
    glm::dvec2 from;
    glm::dvec2 to;
};

/// The walls, filed by where they lie in the picture.
class ShadowWalls {
public:
    ShadowWalls(const Outline& outline, std::span<const Silhouette> silhouettes, double hair)
        : outline_(outline),
          hair_(hair),
          side_(std::clamp(2 * static_cast<int>(std::sqrt(silhouettes.size())), 1, 256)),
          cells_(side_ * side_) {
        // In a scattered order, so that the first to cross a triangle is not always one at the end of a row.
        std::vector<std::pair<std::uint32_t, const Silhouette*>> order;
        for (const Silhouette& edge : silhouettes)
            order.emplace_back((order.size() + 1) * 0x9E3779B9U, &edge);
        std::ranges::sort(order);
        for (const auto& [rank, edge] : order) {
            const FlatTriangle uvs = outline.uvs_of({edge->from, edge->to, edge->to});
            const glm::dvec3 beam = outline.toward_projector((edge->from + edge->to) / 2.0F);
            for_cells_of(uvs, [&](int cell) { cells_[cell].push_back(walls_.size()); });
            walls_.push_back(
                {*edge, unit(glm::cross(glm::dvec3(edge->to - edge->from), beam)), uvs[0], uvs[1]});
        }
    }

    /// How far the corners are from the first wall that crosses a piece of this source, if one does.
    std::optional<glm::dvec3> first_across(const glm::mat3& corners, std::uint32_t source) const {
        std::optional<glm::dvec3> found;
        std::size_t first = walls_.size();
        for_cells_of(outline_.uvs_of(corners), [&](int cell) {
            for (const std::uint32_t number : cells_[cell]) {
                if (number >= first) break;
                const ShadowWall& wall = walls_[number];
                const glm::dvec3 sides =
                    wall.normal * glm::dmat3(corners) - glm::dot(wall.normal, glm::dvec3(wall.edge.from));
                if (wall.edge.source == source || !falls_on(wall, corners, sides)) continue;
                first = number;
                found = sides;
            }
        });
        return found;
    }

private:
    template <class Visit>
    void for_cells_of(const FlatTriangle& uvs, const Visit& visit) const {
        const auto cell_at = [&](glm::dvec2 uv) {
            return glm::ivec2(glm::clamp(uv * static_cast<double>(side_), 0.0, side_ - 1.0));
        };
        const glm::ivec2 low = cell_at(glm::min(glm::min(uvs[0], uvs[1]), uvs[2]));
        const glm::ivec2 high = cell_at(glm::max(glm::max(uvs[0], uvs[1]), uvs[2]));
        for (int y = low.y; y <= high.y; ++y) {
            for (int x = low.x; x <= high.x; ++x) visit(y * side_ + x);
        }
    }

    /// True if the wall's plane cuts the triangle somewhere behind its silhouette.
    bool falls_on(const ShadowWall& wall, const glm::dmat3& corners, glm::dvec3 sides) const {
        if (std::min({sides.x, sides.y, sides.z}) > -hair_ || std::max({sides.x, sides.y, sides.z}) < hair_)
            return false;
        glm::dmat3 chord;
        for (int k = 0, ends = 0; k < 3; ++k) {
            const int next = (k + 1) % 3;
            if ((sides[k] < 0) != (sides[next] < 0))
                chord[ends++] = glm::mix(corners[k], corners[next], sides[k] / (sides[k] - sides[next]));
        }
        chord[2] = chord[1];
        const FlatTriangle uvs = outline_.uvs_of(chord);
        const glm::dvec2 ends(nearest_share(uvs[0], wall.from, wall.to),
                              nearest_share(uvs[1], wall.from, wall.to));
        if (std::abs(ends.x - ends.y) < 1e-3) return false;
        const double share = (ends.x + ends.y) / 2;
        const glm::dvec3 caster = glm::mix(glm::dvec3(wall.edge.from), glm::dvec3(wall.edge.to), share);
        const glm::dvec3 receiver =
            glm::mix(chord[0], chord[1], nearest_share(glm::mix(wall.from, wall.to, share), uvs[0], uvs[1]));
        return outline_.height_of(caster) > outline_.height_of(receiver) + 2 * hair_;
    }

    const Outline& outline_;
    double hair_;
    int side_;
    std::vector<ShadowWall> walls_;
    std::vector<std::vector<std::uint32_t>> cells_;
};

}  // namespace

std::vector<std::uint32_t> cut_along_shadows(Cutter& cutter, const Adjacency& adjacency,
                                             const Outline& outline, std::span<const Silhouette> silhouettes,
                                             double hair, Pieces& pieces, const Phase& phase) {
    std::vector<std::uint32_t> crossed;
    if (silhouettes.empty()) return crossed;
    const PatchedMesh patched = cutter.patched();
    const ShadowWalls walls(outline, silhouettes, hair);
    TriangleList fresh = pieces.triangles;
    for (int round = 0; round < most_rounds && !fresh.empty(); ++round) {
        phase.reach(static_cast<float>(round) / most_rounds);
        std::vector<std::optional<glm::dvec3>> sides(fresh.size());
        parallel_for(fresh.size(), 1 << 10, [&](std::size_t i) {
            sides[i] =
                walls.first_across(patched.positions(patched.corners(fresh[i])), patched.source(fresh[i]));
        });
        for (std::size_t i = 0; i < fresh.size(); ++i) {
            if (!sides[i]) continue;
            crossed.push_back(
                pieces.tags[std::ranges::lower_bound(pieces.triangles, fresh[i]) - pieces.triangles.begin()]);
            mark_crossings(cutter, fresh[i], patched.positions(patched.corners(fresh[i])), *sides[i], 1,
                           hair);
        }
        fresh = cutter.split(&adjacency, pieces.triangles, &pieces.tags);
        std::erase_if(fresh,
                      [&](std::uint32_t t) { return !std::ranges::binary_search(pieces.triangles, t); });
    }
    return crossed;
}

}  // namespace texwrap
