#pragma once

#include <queue>
#include <set>

#include "core/sparse_indices.hpp"
#include "flatten/sticker.hpp"

namespace texwrap {

/// A unit normal, and the direction across it in which the paper's x runs.
struct Bearing {
    glm::dvec3 normal;
    glm::dvec3 right;
};

/// A face where it lies on the paper. The edges of all tiles are numbered 3 * tile + k.
struct Tile {
    Face face;
    FlatTriangle shape;
    FlatTriangle flat;
    /// For each edge, the other tile's edge that it is joined to, or no_index.
    glm::uvec3 joints{no_index};
    /// The tile that had the same triangle before this one did, or no_index.
    std::uint32_t twin = no_index;
    /// The way here, smoothed over some distance.
    Bearing trend;
};

/// Unfolds faces onto the paper one by one, outward from its origin, for as long as their edges meet it. Each
/// keeps its true shape, so on a surface that paper can cover they fit exactly. Elsewhere they gape and
/// overlap a little, and say how the paper is to hang together.
class Unfolding {
public:
    /// The first tile is the one that holds the site. Unless the paper `may_go_round`, tiles are joined
    /// wherever they meet.
    Unfolding(const Skin& skin, const Tile& first, double crack_width, bool may_go_round, const Phase& phase);

    /// Covers the rectangle, from where the tiles lie now. False if there was nothing to add or to join.
    bool cover(const Rectangle& rectangle);

    /// Their places may be changed between two calls of cover.
    std::vector<Tile> tiles;
    /// Pairs of edges that lie along each other, with ends of their own.
    std::vector<glm::uvec2> cracks;
    /// The shortest way round the surface that the tiles have closed, or infinity.
    double girth = infinity;
    /// That way is round a tube or a slender cone. Over a peak, its length says little.
    bool has_met_head_on = false;
    /// The paper came round over itself, and covering was given up.
    bool is_overrun = false;

private:
    struct Crossing {
        FaceEdge to;
        bool is_crack = false;
    };
    /// Steep edges that hang together.
    struct Crease {
        std::vector<std::uint32_t> edges;
        /// The area of paper that it bends round, if it is the rim of a hole or a notch; else 0.
        double hollow = 0;
        /// Surface that it may take in besides.
        double slack = 0;
    };

    glm::dvec2 point_on(std::uint32_t edge, double share) const;
    glm::dvec3 position_of(std::uint32_t corner) const;
    std::optional<glm::dvec2> span_of(std::uint32_t edge) const;
    double inmost_share(std::uint32_t edge) const;
    std::optional<Crossing> crossing_at(std::uint32_t edge, double share) const;
    double share_beyond(std::uint32_t edge, double share, const Crossing& crossing) const;
    bool are_round_one_vertex(std::uint32_t edge, std::uint32_t other) const;
    std::uint32_t join(std::uint32_t edge, double share, const Crossing& crossing);
    void add(std::uint32_t edge, double share, const Crossing& crossing, const Bearing& trend);
    void enqueue(std::uint32_t edge);
    void cross(std::uint32_t edge, bool climbs);
    void spread(bool climbs, double most_area);
    std::vector<Crease> take_creases();
    void line_or_bridge(const Crease& crease);

    const Skin& skin_;
    double crack_width_;
    bool may_go_round_;
    Phase phase_;
    Rectangle rectangle_;
    /// The last tile of each triangle.
    SparseIndices tile_of_;
    /// The nearest edge first: the bits of its distance from the origin, and then its number.
    std::priority_queue<std::uint64_t, std::vector<std::uint64_t>, std::greater<>> front_;
    /// Edges at which the surface turns sharply. They wait until all the gentle ways are gone.
    std::vector<std::uint32_t> steep_;
    /// Hashes of the positions on the rims of what is bridged.
    std::set<std::uint64_t> rims_;
    /// Of the surface that has been added within the rectangle.
    double area_ = 0;
    /// By how many radians neighbours have lately disagreed. It is 0 on planes and cones, and large on a
    /// scan.
    double roughness_ = 0;
    bool has_changed_ = false;
};

}  // namespace texwrap
