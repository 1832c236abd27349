#include "flatten/sticker.hpp"

#include <fmt/core.h>

#include <texwrap/error.hpp>

#include "core/disjoint_sets.hpp"
#include "flatten/relax.hpp"
#include "flatten/sticker/unfolding.hpp"
#include "image/raster.hpp"

namespace texwrap {
namespace {

/// A mean scale error under this is rounding.
constexpr double rounding = 1e-4;
/// Past these, the mean error and Stuck::error, it no longer looks like its picture.
constexpr double worst_mean_error = 0.3;
constexpr double worst_error = 1;
constexpr int most_passes = 24;
/// Paper that is squeezed to this share of a length, or less, is about to fold.
constexpr double tightest = 0.2;

Tile first_tile(const Skin& skin, const Sticking& sticking) {
    const Site& site = sticking.site;
    const std::optional<std::uint32_t> piece = skin.piece_at(site.triangle, site.point);
    if (!piece) throw Error("its centre lies on a part that another wrap covers");
    Tile tile{.face = {*piece, site.is_back},
              .trend = {site.face_normal, sticking.right_across(site.face_normal)}};
    const glm::dmat3 corners = skin.corners(tile.face);
    tile.shape = true_shape(corners);
    const glm::dvec2 center = tile.shape * weights_of(site.point, corners);
    const glm::dvec2 up = tile.shape * weights_of(site.point + sticking.up, corners) - center;
    tile.flat = turned(shifted(tile.shape, -center), unit_turn(turn_between(up, sticking.up_on_paper)));
    return tile;
}

/// The tiles of an unfolding, pulled together into one sheet.
class Sheet {
public:
    Sheet(const Skin& skin, const Sticking& sticking, Unfolding& unfolding)
        : skin_(skin),
          sticking_(sticking),
          paper_(sticking.paper),
          unfolding_(unfolding),
          tiles_(unfolding.tiles) {}

    /// Returns the mean scale error, which is 0 where the tiles fit exactly.
    double settle(const Phase& phase) {
        gather();
        if (error_ > 0 || !is_true()) {
            relax(elements_, points_, 2e-5 * glm::length(paper_.size()), phase);
            error_ = std::max(mean_error(), rounding);
        }
        for (std::size_t t = 0; t < tiles_.size(); ++t) tiles_[t].flat = flat_of(elements_[t]);
        align();
        return error_;
    }

    /// Makes the tiles that fold, or nearly, stiffer for the next time. False if none folds.
    bool stiffen_folds() {
        bool folds = false;
        for (std::size_t t = 0; t < tiles_.size(); ++t) {
            const double least = scales_of(tiles_[t].shape, tiles_[t].flat).y;
            if (least > tightest || paper_.area_within(tiles_[t].flat) == 0) continue;
            folds = folds || least < tightest / 4;
            stiffness_[t] = std::min(stiffness_[t] * (least < 0 ? 6 : 3), 1e6);
        }
        return folds;
    }

private:
    FlatTriangle flat_of(const Element& element) const { return corners_at(points_, element.vertices); }

    /// Joined corners become one point, at their mean.
    void gather() {
        DisjointSets corners(3 * tiles_.size());
        for (std::uint32_t edge = 0; edge < 3 * tiles_.size(); ++edge) {
            const std::uint32_t other = tiles_[edge / 3].joints[edge % 3];
            if (other != no_index) corners.unite(edge, other - other % 3 + (other + 1) % 3);
        }
        stiffness_.resize(tiles_.size(), 1);
        elements_.resize(tiles_.size());
        std::vector<glm::dvec3> sums;
        for (std::uint32_t t = 0; t < tiles_.size(); ++t) {
            const Tile& tile = tiles_[t];
            Element& element = elements_[t];
            for (int k = 0; k < 3; ++k) {
                const std::uint32_t leader = corners.leader_of(3 * t + k);
                if (leader == 3 * t + k) sums.emplace_back(0);
                element.vertices[k] =
                    leader == 3 * t + k ? sums.size() - 1 : elements_[leader / 3].vertices[leader % 3];
                sums[element.vertices[k]] += glm::dvec3(tile.flat[k], 1);
            }
            element.shape = turned_like(tile.shape, tile.flat);
            // Only the paper resists. What lies beyond it merely follows.
            const double area = area_of(tile.shape);
            const double share =
                paper_.holds(tile.flat) ? 1 : paper_.area_within(tile.flat) / area_of(tile.flat);
            element.weight = stiffness_[t] * std::max(1e-3 * std::min(area, paper_.area()), share * area);
        }
        points_.resize(sums.size());
        std::ranges::transform(sums, points_.begin(), [](glm::dvec3 sum) { return glm::dvec2(sum) / sum.z; });
        for (const glm::uvec2 crack : unfolding_.cracks) {
            stitch(crack.x, crack.y);
            stitch(crack.y, crack.x);
        }
    }

    /// Ties the ends of the other edge to this one, where they lie on it, by triangles of no height.
    void stitch(std::uint32_t edge, std::uint32_t other) {
        const glm::dmat3 own = skin_.corners(tiles_[edge / 3].face);
        const glm::uvec2 ends(edge % 3, (edge + 1) % 3);
        const glm::dvec3 along = own[ends.y] - own[ends.x];
        for (const std::uint32_t corner : {other % 3, (other + 1) % 3}) {
            const glm::dvec3 point = skin_.corners(tiles_[other / 3].face)[corner];
            const double share = glm::dot(point - own[ends.x], along) / glm::dot(along, along);
            const Element& host = elements_[edge / 3];
            const Triangle vertices(host.vertices[ends.x], host.vertices[ends.y],
                                    elements_[other / 3].vertices[corner]);
            if (std::abs(share - 0.5) > 0.51 || vertices.z == vertices.x || vertices.z == vertices.y)
                continue;
            const glm::dvec2 base = host.shape[ends.y] - host.shape[ends.x];
            const FlatTriangle shape(glm::dvec2(0), base, turned(base, {share, 1e-6}));
            elements_.push_back({vertices, shape, 1e-3 * area_of(shape)});
        }
    }

    bool is_true() const {
        for (std::size_t t = 0; t < tiles_.size(); ++t) {
            const FlatTriangle& shape = elements_[t].shape;
            const bool is_sliver = area_of(shape) < 1e-4 * glm::dot(shape[1] - shape[0], shape[1] - shape[0]);
            if (!is_sliver && scale_error(scales_of(shape, flat_of(elements_[t]))) > 10 * rounding)
                return false;
        }
        return mean_error() < rounding;
    }

    double mean_error() const {
        glm::dvec2 sums(0);
        for (std::size_t t = 0; t < tiles_.size(); ++t) {
            const glm::dvec2 miss = glm::abs(scales_of(elements_[t].shape, flat_of(elements_[t])) - 1.0);
            sums += elements_[t].weight / stiffness_[t] * glm::dvec2(std::max(miss.x, miss.y), 1);
        }
        return sums.x / sums.y;
    }

    /// Moves the sheet so that the site is at its origin, and turns it upright by the faces round the site.
    void align() {
        const glm::dvec2 center =
            tiles_[0].flat * weights_of(sticking_.site.point, skin_.corners(tiles_[0].face));
        const double reach = 0.1 * std::min(paper_.size().x, paper_.size().y);
        const Rectangle middle{center - reach, center + reach};
        glm::dvec2 up(0);
        for (const Tile& tile : tiles_) {
            const FlatTriangle& flat = tile.flat;
            const glm::dvec2 away = glm::max(glm::min(glm::min(flat[0], flat[1]), flat[2]) - center,
                                             center - glm::max(glm::max(flat[0], flat[1]), flat[2]));
            if (std::max(away.x, away.y) > reach) continue;
            const glm::dmat3 corners = skin_.corners(tile.face);
            const glm::dvec2 step = turned_like(tile.shape, flat) *
                                    (weights_of(corners[0] + sticking_.up, corners) - glm::dvec3(1, 0, 0));
            // A sliver's plane is mostly rounding.
            if (glm::length(step) < 2) up += std::abs(middle.area_within(flat)) * step;
        }
        const glm::dvec2 turn = unit_turn(turn_between(up, sticking_.up_on_paper));
        for (Tile& tile : tiles_) tile.flat = turned(shifted(tile.flat, -center), turn);
    }

    const Skin& skin_;
    const Sticking& sticking_;
    Rectangle paper_;
    const Unfolding& unfolding_;
    std::vector<Tile>& tiles_;
    /// One for each tile, and then the stitches.
    std::vector<Element> elements_;
    std::vector<glm::dvec2> points_;
    std::vector<double> stiffness_;
    double error_ = 0;
};

/// The share of the paper that lies over its own other end.
double overlap_of(std::span<const Tile> tiles, const Rectangle& paper) {
    double area = 0;
    for (const Tile& tile : tiles) {
        for (std::uint32_t t = tile.twin; t != no_index; t = tiles[t].twin) {
            if (tiles[t].face.is_back != tile.face.is_back) continue;
            // The paper's outline as the twin has it, carried over to this tile.
            const auto on_tile = [&](glm::dvec2 point) {
                return tile.flat * weights_of(point, tiles[t].flat);
            };
            const std::array corners{on_tile(paper.min), on_tile({paper.max.x, paper.min.y}),
                                     on_tile(paper.max), on_tile({paper.min.x, paper.max.y})};
            ConvexPolygon both = paper.clip(tile.flat);
            for (std::size_t k = 0; k < corners.size(); ++k) {
                const glm::dvec2 inward = turned(corners[(k + 1) % 4] - corners[k], {0, 1});
                both.clip(inward, -glm::dot(inward, corners[k]));
            }
            if (both.area() > 0) area += both.area();
        }
    }
    return area / paper.area();
}

/// Drops the tiles that fold, or that show what an earlier one does. Returns their share of the paper.
double drop_repeats(std::vector<StuckFace>& faces, const Rectangle& paper) {
    constexpr int side = 192;
    std::vector<bool> is_shown(side * side);
    double dropped = 0;
    std::erase_if(faces, [&](const StuckFace& face) {
        bool repeats = area_of(face.on_paper) <= 0;
        FlatTriangle pixels;
        for (int k = 0; k < 3; ++k) pixels[k] = (face.on_paper[k] - paper.min) / paper.size() * double{side};
        const auto for_each_inner_pixel = [&](const auto& visit) {
            for_each_pixel(pixels, {0, 0}, {side, side}, [&](int x, int y, glm::dvec3 weights) {
                if (std::min({weights.x, weights.y, weights.z}) > 0.01) visit(y * side + x);
            });
        };
        if (!repeats) for_each_inner_pixel([&](int pixel) { repeats = repeats || is_shown[pixel]; });
        if (!repeats) for_each_inner_pixel([&](int pixel) { is_shown[pixel] = true; });
        if (repeats) dropped += std::abs(paper.area_within(face.on_paper));
        return repeats;
    });
    return dropped / paper.area();
}

/// Empty if it cannot lie well.
std::optional<Stuck> lay(const Skin& skin, const Sticking& sticking, const Rectangle& reached,
                         Unfolding& unfolding, const Phase& phase) {
    const Rectangle& paper = sticking.paper;
    Sheet sheet(skin, sticking, unfolding);
    double error = 0;
    bool folds = true;
    for (int pass = 0; pass < most_passes; ++pass) {
        // Paper that ends on a sharp edge does not go over it.
        const bool has_grown = unfolding.cover(reached.grown(-1e-5 * reached.size()));
        if (!has_grown && !folds) break;
        // Settling moves the rim, so a margin spares another pass. On a coarse mesh it could take in a
        // corner.
        const double margin = unfolding.tiles.size() > 10'000 ? 0.02 : std::min(0.02, error / 2);
        if (has_grown && margin > 0) unfolding.cover(reached.grown(margin * reached.size()));
        if (unfolding.is_overrun || overlap_of(unfolding.tiles, paper) > 0.3) return {};
        error = sheet.settle(phase.part(1 - 1 / (pass + 1.0F), 1 - 1 / (pass + 2.0F)));
        if (!(error < worst_mean_error)) return {};
        folds = error > 0 && sheet.stiffen_folds();
    }
    if (overlap_of(unfolding.tiles, paper) > 0.01) return {};

    Stuck stuck;
    std::vector<Strain> strains;
    stuck.faces.reserve(unfolding.tiles.size());
    for (const Tile& tile : unfolding.tiles) {
        const double share = std::abs(paper.area_within(tile.flat)) / paper.area();
        if (!(share > 0)) continue;
        stuck.faces.push_back({tile.face, tile.flat});
        stuck.coverage += share;
        if (error > 0) strains.emplace_back(scale_error(scales_of(tile.shape, tile.flat)), share);
    }
    stuck.error = usual_error(strains);
    const double dropped = error > 0 ? drop_repeats(stuck.faces, paper) : 0;
    stuck.coverage -= dropped;
    return dropped < 0.03 && stuck.error < worst_error ? std::optional(std::move(stuck)) : std::nullopt;
}

}  // namespace

Stuck stick(const Cutter& cutter, const std::vector<bool>& chosen, const SiteFinder& sites,
            const Sticking& sticking, const Phase& phase) {
    // A picture that is slid off its origin is reached from there.
    const Rectangle reached{glm::min(sticking.paper.min, 0.0), glm::max(sticking.paper.max, 0.0)};
    const Skin skin(cutter, chosen, sites.index(), sticking.site.point,
                    1.5 * glm::length(glm::max(-reached.min, reached.max)));
    double girth = infinity;
    // What looks like a way right round may only be a peak, which the paper can be pressed over.
    for (const bool may_go_round : {true, false}) {
        Unfolding unfolding(skin, first_tile(skin, sticking), 2 * sites.hair_at(sticking.site.point),
                            may_go_round, phase.part(0, 0));
        if (std::optional<Stuck> stuck = lay(skin, sticking, reached, unfolding, phase))
            return std::move(*stuck);
        if (unfolding.has_met_head_on) girth = unfolding.girth;
        if (std::isinf(unfolding.girth)) break;
    }
    if (std::isinf(girth)) throw Error("it would fold, as the surface under it curves too much");
    throw Error(fmt::format("it would lie over itself, as the surface is only {:.3g} round there", girth));
}

}  // namespace texwrap
