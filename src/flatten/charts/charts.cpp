// Pieces are halved until they are small and lie flat. Straight cuts give charts that pack like boxes.

#include "flatten/charts.hpp"

#include <utility>

#include "core/parallel.hpp"
#include "flatten/charts/pieces.hpp"

namespace texwrap {
namespace {

/// Shares of the whole area. A chart may have the first, and above the second it must fill its box well.
constexpr double largest_share = 1.0 / 20;
constexpr double small_share = 1.0 / 500;
constexpr double least_box_fill = 0.6;
/// As a share of the side of a square with the whole area.
constexpr double longest_share = 0.6;
/// Sums over a piece take about so many of its triangles.
constexpr std::size_t sample_count = 2000;

/// Weighted points.
class Spread {
public:
    void add(glm::dvec3 point, double weight) {
        weight_ += weight;
        sum_ += weight * point;
        squares_ += weight * glm::outerProduct(point, point);
    }
    /// Counts against a direction, so that a cut runs between long triangles and not across them.
    void discount(glm::dvec3 extent, double weight) {
        discounts_ += weight * glm::outerProduct(extent, extent);
    }
    glm::dvec3 mean() const { return weight_ > 0 ? sum_ / weight_ : sum_; }
    /// The direction in which they lie furthest apart, by power iteration.
    glm::dvec3 main_axis() const {
        // The shift keeps every eigenvalue positive.
        const glm::dmat3 shift(discounts_[0][0] + discounts_[1][1] + discounts_[2][2]);
        const glm::dmat3 covariance = squares_ - glm::outerProduct(sum_, mean()) - discounts_ + shift;
        glm::dvec3 axis(0);
        for (int k = 0; k < 3; ++k) {
            if (glm::length(covariance[k]) > glm::length(axis)) axis = covariance[k];
        }
        for (int round = 0; round < 24; ++round) axis = covariance * unit(axis);
        return unit(axis);
    }

private:
    double weight_ = 0;
    glm::dvec3 sum_{0};
    glm::dmat3 squares_{0};
    glm::dmat3 discounts_{0};
};

class ChartCutter {
public:
    ChartCutter(JoinedSurface& surface, double whole_area) : surface_(surface), whole_area_(whole_area) {}

    /// Makes the piece a chart, or else returns smaller ones.
    std::vector<Piece> work_on(const Piece& piece, std::optional<Chart>& chart) const {
        const glm::dvec3 origin = surface_.corners(piece.triangles.front())[0];
        const auto middle = [&](std::uint32_t t) {
            return surface_.corners(t) * glm::dvec3(1 / 3.0) - origin;
        };
        const auto facing = [&](std::uint32_t t) { return unit(surface_.normal(t)); };
        const std::size_t stride = 1 + piece.triangles.size() / sample_count;
        Spread middles;
        Spread normals;
        double area = 0;
        for (std::size_t at = 0; at < piece.triangles.size(); at += stride) {
            const std::uint32_t t = piece.triangles[at];
            const double weight = glm::length(surface_.normal(t));
            middles.add(middle(t), weight);
            for (int k = 0; k < 3; ++k)
                middles.discount(surface_.corners(t)[k] - origin - middle(t), weight / 6);
            normals.add(facing(t), weight);
            area += weight * static_cast<double>(stride) * piece.wish.density * piece.wish.density;
        }
        const bool is_single = piece.triangles.size() == 1;
        const bool is_small = piece.triangles.size() <= 2 || area <= largest_share * whole_area_;
        if (is_small || piece.wish.is_kept_whole)
            chart = lay_flat(surface_, piece, std::sqrt(whole_area_) / 1024);
        if (is_single || (chart && packs_well(*chart, piece.wish))) return {};
        // A tube or a fold is parted by where it faces, and anything else by where it lies.
        const bool is_curled = is_small && !chart && glm::length(normals.mean()) < 0.8;
        chart.reset();
        std::vector<Piece> pieces;
        if (is_curled) pieces = halve(piece, normals, facing, 0.08);
        if (pieces.size() < 2) pieces = halve(piece, middles, middle, 0.01);
        if (pieces.size() < 2) pieces = halve(piece, middles, middle, 0);
        if (pieces.size() > 1) return pieces;
        std::vector<bool> sides(piece.triangles.size());
        std::fill_n(sides.begin(), sides.size() / 2, true);
        return surface_.split(piece, sides, 0);
    }

private:
    bool packs_well(const Chart& chart, const PartWish& wish) const {
        glm::dvec2 size(0);
        double longest = (wish.is_kept_whole ? 2 : 1) * longest_share * std::sqrt(whole_area_);
        for (const std::uint32_t number : chart.rim) {
            const glm::dmat2 edge = chart.edge(number);
            size = glm::max(size, edge[0]);
            // No cut makes it shorter than its own edges.
            longest = std::max(longest, 1.3 * glm::distance(edge[0], edge[1]));
        }
        return std::max(size.x, size.y) <= longest &&
               (size.x * size.y - chart.area <= small_share * whole_area_ ||
                chart.area >= least_box_fill * size.x * size.y);
    }

    template <class Point>
    std::vector<Piece> halve(const Piece& piece, const Spread& spread, const Point& point_of,
                             double least_share) const {
        const glm::dvec3 axis = spread.main_axis();
        const double border = glm::dot(spread.mean(), axis);
        std::vector<bool> sides(piece.triangles.size());
        for (std::size_t at = 0; at < sides.size(); ++at)
            sides[at] = glm::dot(point_of(piece.triangles[at]), axis) > border;
        return surface_.split(piece, sides, least_share);
    }

    JoinedSurface& surface_;
    double whole_area_;
};

}  // namespace

std::vector<Chart> cut_charts(const Mesh& mesh, std::span<const PartWish> wishes, const Phase& phase) {
    JoinedSurface surface(mesh);
    std::vector<Piece> pieces;
    double whole_area = 0;
    for (std::size_t part = 0; part < mesh.parts.size(); ++part) {
        if (wishes[part].density == 0) continue;
        Piece whole{std::vector<std::uint32_t>(mesh.parts[part].triangle_count), wishes[part]};
        std::iota(whole.triangles.begin(), whole.triangles.end(), mesh.parts[part].first_triangle);
        for (const std::uint32_t t : whole.triangles)
            whole_area += glm::length(surface.normal(t)) * whole.wish.density * whole.wish.density;
        std::ranges::move(surface.split(whole, std::vector<bool>(whole.triangles.size()), 0),
                          std::back_inserter(pieces));
    }
    const ChartCutter cutter(surface, whole_area > 0 ? whole_area : 1);
    std::vector<Chart> charts;
    for (Phase rest = phase.part(0.2F, 1); !pieces.empty(); rest = rest.part(0.15F, 1)) {
        std::vector<std::optional<Chart>> laid(pieces.size());
        std::vector<std::vector<Piece>> smaller(pieces.size());
        parallel_each(pieces.size(), [&](std::size_t at) {
            rest.reach(0);
            smaller[at] = cutter.work_on(std::exchange(pieces[at], {}), laid[at]);
        });
        pieces.clear();
        for (std::size_t at = 0; at < laid.size(); ++at) {
            if (std::optional<Chart>& chart = laid[at]) charts.push_back(std::move(*chart));
            std::ranges::move(smaller[at], std::back_inserter(pieces));
        }
    }
    return charts;
}

}  // namespace texwrap
