#include "wrap/fitting/calm_area.hpp"

#include "core/parallel.hpp"
#include "mesh/triangle.hpp"

namespace texwrap {
namespace {

/// Rays along each side. It is odd, so that one goes through the middle.
constexpr int side = 49;
/// The cosine of the steepest surface that can still be read.
constexpr double steepest = 0.4;

/// What passes for calm.
struct Calm {
    /// The cosine of the sharpest bend between two rays.
    double sharpest;
    /// The Gaussian curvature under a sticker, in steradians.
    double curvature;
};
/// A wall that paper lies flat on, and anything that a sticker can be pressed onto. On a ball, that errs by
/// 4%.
constexpr Calm still{0.95, 0.1};
constexpr Calm rolling{0.7, 1.5};

/// The surface as a grid of parallel rays finds it.
class Relief {
public:
    /// `center` and `size` are along the view's right and up.
    Relief(const SiteFinder& sites, const glm::dmat3& view, glm::dvec2 center, glm::dvec2 size)
        : sites_(sites),
          view_(view),
          center_(center),
          step_(size / double{side}),
          hits_(side * side),
          sums_((side + 1) * (side + 1), glm::dvec2(0)) {
        parallel_for(hits_.size(), side, [&](int node) {
            hits_[node] = site_at({node % side, node / side});
        });
    }

    /// The functions below go by the last call.
    void judge_by(Calm calm) {
        calm_ = calm;
        normals_.assign(hits_.size(), glm::dvec3(0));
        for (int y = 1; y + 1 < side; ++y) {
            for (int x = 1; x + 1 < side; ++x) normals_[y * side + x] = calm_normal(y * side + x);
        }
        for (int y = 0; y < side; ++y) {
            for (int x = 0; x < side; ++x) {
                sum_at(x + 1, y + 1) =
                    unrest(y * side + x) + sum_at(x, y + 1) + sum_at(x + 1, y) - sum_at(x, y);
            }
        }
    }

    std::optional<Site> site_at(glm::dvec2 node) const {
        return sites_.seen_along(view_ * glm::dvec3(center_ + (node - 0.5 * (side - 1)) * step_, 0),
                                 view_[2]);
    }

    /// The width of the widest calm picture about a node.
    double room_at(glm::ivec2 node, double aspect) const {
        const glm::dvec2 nodes_a_width = glm::dvec2(0.5, 0.5 / aspect) / step_;
        double fits = 0;
        double fails = side / std::max(nodes_a_width.x, nodes_a_width.y);
        if (!std::isnormal(fails)) return 0;
        for (int round = 0; round < 10; ++round) {
            const double width = (fits + fails) / 2;
            (is_calm(node, glm::ivec2(width * nodes_a_width)) ? fits : fails) = width;
        }
        return fits;
    }

    /// 1 where the surface faces the view, and much less where it slopes. 0 where there is none.
    double appeal(int node) const {
        return hits_[node] ? 0.01 + std::pow(glm::dot(normals_[node], view_[2]), 4) : 0;
    }
    glm::dvec2 step() const { return step_; }

private:
    /// Taken between the rays, which evens out a scan's noise. Zero where the surface is not calm.
    glm::dvec3 calm_normal(int node) const {
        glm::dmat2x3 slopes;
        for (int axis = 0; axis < 2; ++axis) {
            const int stride = axis == 0 ? 1 : side;
            if (!hits_[node - stride] || !hits_[node] || !hits_[node + stride]) return glm::dvec3(0);
            const glm::dvec3 before = hits_[node]->point - hits_[node - stride]->point;
            const glm::dvec3 after = hits_[node + stride]->point - hits_[node]->point;
            if (glm::dot(unit(before), unit(after)) < calm_.sharpest) return glm::dvec3(0);
            slopes[axis] = before + after;
        }
        const glm::dvec3 normal = unit(glm::cross(slopes[0], slopes[1]));
        return std::abs(glm::dot(normal, view_[2])) < steepest ? glm::dvec3(0) : normal;
    }

    /// 1 for a node that is not calm, and the solid angle that the normals sweep about it.
    glm::dvec2 unrest(int node) const {
        const glm::dvec3 normal = normals_[node];
        if (normal == glm::dvec3(0)) return {1, 0};
        const auto change = [&](int stride) {
            return normals_[node + stride] == glm::dvec3(0) ? glm::dvec3(0)
                                                            : normals_[node + stride] - normal;
        };
        return {0, glm::dot(normal, glm::cross(change(1), change(side)))};
    }

    glm::dvec2& sum_at(int x, int y) { return sums_[y * (side + 1) + x]; }

    bool is_calm(glm::ivec2 node, glm::ivec2 reach) const {
        const glm::ivec2 low = node - reach;
        const glm::ivec2 end = node + reach + 1;
        if (std::min(low.x, low.y) < 0 || std::max(end.x, end.y) > side) return false;
        // Quarter by quarter, so that noise cancels and a hill beside a saddle does not.
        glm::dvec2 total(0);
        for (const int x : {low.x, end.x}) {
            for (const int y : {low.y, end.y}) {
                const auto at = [&](int column, int row) { return sums_[row * (side + 1) + column]; };
                total += glm::abs(at(x, y) - at(node.x, y) - at(x, node.y) + at(node.x, node.y));
            }
        }
        return total.x == 0 && total.y <= calm_.curvature;
    }

    const SiteFinder& sites_;
    glm::dmat3 view_;
    glm::dvec2 center_;
    glm::dvec2 step_;
    Calm calm_ = still;
    std::vector<std::optional<Site>> hits_;
    std::vector<glm::dvec3> normals_;
    /// A summed-area table of unrest().
    std::vector<glm::dvec2> sums_;
};

std::optional<Room> best_room(const Relief& relief, double aspect) {
    const auto place_of = [](int node) { return glm::ivec2(node % side, node / side); };
    std::vector<double> scores(side * side);
    for (int node = 0; node < side * side; ++node) {
        // Among equals, and where nothing is calm, the middle wins.
        const double away = glm::length(glm::dvec2(place_of(node) - side / 2)) / side;
        const double width = relief.room_at(place_of(node), aspect) + 1e-3 * glm::length(relief.step());
        scores[node] = width * relief.appeal(node) * (1 - 0.3 * away);
    }
    const int best = static_cast<int>(std::ranges::max_element(scores) - scores.begin());
    if (scores[best] <= 0) return {};

    // The very best is at a wall's widest end. The middle of all that is nearly as good looks placed.
    const auto is_good = [&](int node) { return scores[node] >= 0.8 * scores[best]; };
    std::vector<int> patch{best};
    std::vector<bool> is_in_patch(scores.size());
    is_in_patch[best] = true;
    glm::dvec2 sum(0);
    for (std::size_t next = 0; next < patch.size(); ++next) {
        const int node = patch[next];
        sum += place_of(node);
        for (const int other : {node - 1, node + 1, node - side, node + side}) {
            if (other < 0 || other >= side * side || is_in_patch[other] || !is_good(other)) continue;
            is_in_patch[other] = true;
            patch.push_back(other);
        }
    }
    const glm::dvec2 middle = sum / static_cast<double>(patch.size());
    const glm::ivec2 chosen = place_of(std::ranges::min(
        patch, {}, [&](int node) { return glm::distance(glm::dvec2(place_of(node)), middle); }));
    return Room{*relief.site_at(chosen), relief.room_at(chosen, aspect), scores[best]};
}

/// A still room is taken unless a rolling one is much larger.
bool prefers_still(double still_room, double rolling_room) {
    return still_room > 0.55 * rolling_room;
}

}  // namespace

std::optional<Room> calmest_room(const SiteFinder& sites, const glm::dmat3& view, const Bounds& seen,
                                 double aspect) {
    Relief relief(sites, view, glm::dvec2(seen.center()),
                  glm::max(glm::dvec2(seen.size()), 1e-6 * sites.reach()));
    relief.judge_by(still);
    const std::optional<Room> wall = best_room(relief, aspect);
    relief.judge_by(rolling);
    const std::optional<Room> any = best_room(relief, aspect);
    return wall && any && prefers_still(wall->score, any->score) ? wall : any;
}

double room_at(const SiteFinder& sites, const glm::dmat3& view, glm::dvec3 point, double aspect) {
    const double size = 0.6 * sites.reach();
    Relief relief(sites, view, glm::dvec2(point * view),
                  glm::dvec2(1, 1 / aspect) * size * std::min(aspect, 1.0));
    relief.judge_by(still);
    const double wall = relief.room_at(glm::ivec2(side / 2), aspect);
    relief.judge_by(rolling);
    const double any = relief.room_at(glm::ivec2(side / 2), aspect);
    return prefers_still(wall, any) ? wall : any;
}

}  // namespace texwrap
