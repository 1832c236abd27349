#include "wrap/label.hpp"

#include "core/parallel.hpp"
#include "wrap/wrap_types.hpp"

namespace texwrap {
namespace {

/// Rolls a ball over the surface, which smooths over noise and carries it round edges.
class Roller {
public:
    Roller(const SiteFinder& sites, const Sticking& sticking, double radius)
        : sites_(&sites),
          radius_(radius),
          site_(sticking.site),
          normal_(site_.normal),
          right_(sticking.right_across(normal_)) {}

    /// By a step on the paper.
    void roll(glm::dvec2 step) {
        constexpr double most_steps = 12;
        const double count = std::min(std::ceil(glm::length(step) / radius_), most_steps);
        for (int done = 0; done < count; ++done) {
            const glm::dvec3 ball = site_.point + radius_ * normal_ +
                                    (step.x * right_ + step.y * glm::cross(normal_, right_)) / count;
            site_ = sites_->facing(ball).value_or(site_);
            const glm::dvec3 normal = unit_or(ball - site_.point, normal_);
            right_ = carried(right_, normal_, normal);
            normal_ = normal;
        }
    }

    Site site() const {
        Site site = site_;
        site.normal = normal_;
        return site;
    }

private:
    const SiteFinder* sites_;
    double radius_;
    Site site_;
    glm::dvec3 normal_;
    glm::dvec3 right_;
};

}  // namespace

LabelDraft draft_of(const Projection& label, const SiteFinder& sites) {
    constexpr int side = LabelDraft::side;
    constexpr int middle = side / 2;
    const auto pair_at = [&](glm::ivec2 node) { return raw_pair_at(label, glm::dvec2(node) / (side - 1.0)); };
    LabelDraft draft;
    if (!is_laid(label.wrap)) {
        parallel_for(draft.sites.size(), side, [&](int node) {
            draft.sites[node] = site_under(label, pair_at({node % side, node / side}), sites);
        });
        return draft;
    }
    const std::optional<Site> center = center_site(label, sites);
    if (!center) return draft;
    const Sticking sticking = sticking_of(label, *center);
    if (!(sticking.paper.area() > 0)) return draft;
    // A spine runs along the longer side, and ribs leave it.
    const int along = sticking.paper.size().x >= sticking.paper.size().y ? 0 : 1;
    const auto walk = [&](const Roller& start, glm::ivec2 from, int axis, const auto& visit) {
        visit(start, from);
        for (const int way : {-1, 1}) {
            Roller roller = start;
            for (glm::ivec2 node = from, next = from; std::abs((next[axis] += way) - middle) <= middle;
                 node = next) {
                roller.roll(paper_signs(label) * (pair_at(next) - pair_at(node)));
                visit(roller, next);
            }
        }
    };
    Roller first(sites, sticking, std::sqrt(sticking.paper.area()) / (side - 2));
    first.roll(paper_signs(label) * pair_at({middle, middle}));
    std::vector<std::pair<Roller, glm::ivec2>> spine;
    walk(first, {middle, middle}, along,
         [&](const Roller& roller, glm::ivec2 node) { spine.emplace_back(roller, node); });
    parallel_each(spine.size(), [&](std::size_t rib) {
        walk(spine[rib].first, spine[rib].second, 1 - along, [&](const Roller& roller, glm::ivec2 node) {
            draft.sites[node.y * side + node.x] = roller.site();
        });
    });
    return draft;
}

}  // namespace texwrap
