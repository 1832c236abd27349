#include "wrap/fitting/suitable.hpp"

#include "wrap/fitting/facets.hpp"
#include "wrap/fitting/orientation.hpp"
#include "wrap/fitting/revolution.hpp"
#include "wrap/fitting/wall.hpp"

namespace texwrap {
namespace {

/// Thickness over width, up to which a slab is a plate. A round one must be thinner, or it is a squat can.
constexpr double plate_thickness = 0.125;
constexpr double disc_thickness = 0.02;
/// The mean cosines, between the surface's normals and the projector's, that make a ball and a ring. A cube
/// has 0.79 as a ball and a can 0.87; a ring of square section has 0.88 as a ring and a tube about 0.5.
constexpr double ball_agreement = 0.88;
constexpr double ring_agreement = 0.75;

class Chooser {
public:
    Chooser(const Sample& sample, const Wishes& wishes, const Upright& upright)
        : sample_(sample),
          wishes_(wishes),
          upright_(upright),
          upward_(upright.upward),
          backward_(upright.backward) {
        for (const Spot& spot : sample.spots) {
            mean_normal_ += spot.normal / static_cast<double>(sample.spots.size());
        }
    }

    Suitable choose() const {
        if (sample_.spots.empty()) return flat(wishes_.direction.value_or(backward_));
        if (!wishes_.caps && is_sheet()) {
            return flat(wishes_.direction.value_or(levelled(-unit(mean_normal_))));
        }

        const std::vector<glm::dvec3> facets = facet_normals(sample_);
        const Axis axis = main_axis(facets);
        const bool is_round = is_round_about(sample_, axis);
        if (wishes_.caps) return round(WrapType::cylinder, axis, is_round);
        if (const auto ball = as_ball(axis, is_round)) return *ball;
        if (is_round && !wishes_.label && is_ring(axis)) return round(WrapType::torus, axis);

        const glm::dvec3 through = wishes_.direction.value_or(through_plate());
        if (is_thin(through, is_round ? disc_thickness : plate_thickness)) return flat(through);
        if (!is_round) return box(facets);
        Suitable cylinder = round(WrapType::cylinder, axis);
        cylinder.caps = !wishes_.label && has_ends(axis);
        return cylinder;
    }

    std::vector<Suitable> candidates() const {
        const Suitable likely = choose();
        const Axis axis = axis_along(sample_, wishes_.direction.value_or(upward_));
        std::vector all{likely, likely, round(WrapType::cylinder, axis, is_round_about(sample_, axis)),
                        round(WrapType::sphere, axis, false), flat(wishes_.direction.value_or(backward_))};
        if (likely.type == WrapType::cylinder) all[1].caps = !likely.caps;
        if (likely.type == WrapType::flat) all[1].type = WrapType::sheet;
        all.back().type = WrapType::sheet;
        all.push_back(likely.type == WrapType::box ? likely : box(facet_normals(sample_)));
        return all;
    }

private:
    /// True for a surface that shows all of itself to one side.
    bool is_sheet() const {
        const glm::dvec3 seen_from = wishes_.direction
                                         ? going_with(*wishes_.direction, mean_normal_, glm::dvec3(0))
                                         : unit(mean_normal_);
        const double agreement = glm::dot(mean_normal_, seen_from);
        const double hidden =
            sample_.mean([&](const Spot& spot) { return glm::dot(spot.normal, seen_from) < 0.01; });
        return agreement > 0.75 || (agreement > 0.3 && hidden < 0.002);
    }

    /// The wavier a sheet, the less its mean normal says, and the farther it snaps to a coordinate axis.
    glm::dvec3 levelled(glm::dvec3 direction) const {
        const double waviness = std::sqrt(sample_.mean(
            [&](const Spot& spot) { return 1 - std::pow(glm::dot(spot.normal, direction), 2) + 1e-12; }));
        const glm::dvec3 level = snapped(direction, 0.004 + 0.3 * waviness);
        const auto thickness = [&](glm::dvec3 along) { return size_along(sample_, {along, along, along}).x; };
        return thickness(level) <= 1.05 * thickness(direction) ? level : snapped(direction);
    }

    glm::dvec3 through_plate() const {
        const glm::dvec3 normal = levelled(spread_of_normals(sample_, glm::dvec3(0)).most);
        const bool lies_flat = std::abs(glm::dot(normal, upward_)) > 0.75;
        return lies_flat ? going_with(normal, -upward_, backward_) : going_with(normal, backward_, -upward_);
    }

    /// The share of the rim in the area tells a plate from a beam, however it is turned in its plane.
    bool is_thin(glm::dvec3 through, double limit) const {
        const double facing =
            sample_.mean([&](const Spot& spot) { return std::abs(glm::dot(spot.normal, through)); });
        const glm::dvec3 side = any_across(through);
        const glm::dvec3 size = size_along(sample_, {side, glm::cross(through, side), through});
        return facing > 1 / (1 + 2 * limit) && size.z <= limit * std::max(size.x, size.y);
    }

    Axis main_axis(const std::vector<glm::dvec3>& facets) const {
        if (wishes_.direction) return axis_along(sample_, *wishes_.direction);
        // A can's axis is the normal of its ends, and a tube's or a cone's is where its normals vary least.
        const NormalSpread spread = spread_of_normals(sample_, mean_normal_);
        std::vector<glm::dvec3> starts = facets;
        starts.insert(starts.end(),
                      {spread.least, spread.most, upward_, backward_, glm::cross(upward_, backward_)});
        Axis axis = axis_of_revolution(sample_, starts);
        axis.direction = going_with(axis.direction, upward_, {1, 0, 0});
        return axis;
    }

    std::optional<Suitable> as_ball(const Axis& axis, bool is_round) const {
        const glm::dvec3 center = ball_center(sample_);
        const double agreement = sample_.mean(
            [&](const Spot& spot) { return std::abs(glm::dot(spot.normal, unit(spot.point - center))); });
        const double as_can = sample_.mean([&](const Spot& spot) {
            return std::max(std::abs(glm::dot(spot.normal, axis.direction)),
                            std::abs(glm::dot(spot.normal, axis.outward(spot.point))));
        });
        if (agreement < ball_agreement || agreement < as_can) return {};

        // An egg has an axis of its own. A true ball stands upright.
        const double radius = ball_radius(sample_, center);
        const double oval = sample_.mean(
            [&](const Spot& spot) { return std::abs(glm::distance(spot.corners[0], center) - radius); });
        const glm::dvec3 direction = is_round && oval > 0.03 * radius ? axis.direction : upward_;
        return round(wishes_.label ? WrapType::cylinder : WrapType::sphere,
                     {center, wishes_.direction.value_or(direction)});
    }

    bool is_ring(const Axis& axis) const {
        const glm::dvec2 ring(sample_.mean([&](const Spot& spot) { return profile_of(spot, axis).x; }),
                              glm::dot(sample_.center - axis.point, axis.direction));
        const auto section_normal = [&](const Spot& spot) {
            return glm::dvec3(glm::dot(spot.normal, axis.outward(spot.point)),
                              glm::dot(spot.normal, axis.direction), 0);
        };
        const double agreement = sample_.mean([&](const Spot& spot) {
            return glm::dot(unit(section_normal(spot)), unit({profile_of(spot, axis) - ring, 0}));
        });
        const double round_hole =
            sample_.mean([&](const Spot& spot) { return section_normal(spot).x < -0.3; });
        return agreement > ring_agreement && round_hole > 0.1;
    }

    /// True where caps would mend flat ends, more than they would break the picture on sloping shoulders.
    bool has_ends(const Axis& axis) const {
        const auto steeper_than = [&](double cosine) {
            return sample_.mean(
                [&](const Spot& spot) { return std::abs(glm::dot(spot.normal, axis.direction)) > cosine; });
        };
        const double ends = steeper_than(0.95);
        return ends > steeper_than(0.72) - ends;
    }

    Suitable flat(glm::dvec3 direction) const {
        const glm::dvec3 up = upright_up(direction, upright_);
        return {WrapType::flat, direction,
                sample_.spots.empty() ? up : up_along_edges(sample_, direction, up)};
    }

    Suitable round(WrapType type, const Axis& axis, bool is_round = true) const {
        const glm::dvec3 direction = is_round ? axis.direction : wishes_.direction.value_or(upward_);
        return {type, direction, hidden_seam(direction, upright_),
                is_round ? std::optional(axis.point) : std::nullopt};
    }

    /// A label takes the box's front.
    Suitable box(const std::vector<glm::dvec3>& facets) const {
        const glm::dvec3 ahead = wishes_.direction.value_or(backward_);
        Suitable box{wishes_.label ? WrapType::flat : WrapType::box, ahead,
                     wishes_.up.value_or(upright_up(ahead, upright_))};
        const glm::dmat3 axes = box_axes(sample_, facets, wishes_.direction).value_or(glm::dmat3(1));
        // The axis nearest to `wanted`, of those that are square to `taken`.
        const auto nearest = [&](glm::dvec3 wanted, glm::dvec3 taken, glm::dvec3 otherwise) {
            double best = -1;
            for (int i = 0; i < 3; ++i) {
                const double along = glm::dot(axes[i], wanted);
                if (std::abs(glm::dot(axes[i], taken)) > 0.01 || std::abs(along) <= best) continue;
                best = std::abs(along);
                otherwise = snapped(along < 0 ? -axes[i] : axes[i]);
            }
            return otherwise;
        };
        box.up = nearest(box.up, wishes_.direction.value_or(glm::dvec3(0)), box.up);
        box.direction = nearest(ahead, box.up, ahead);
        return box;
    }

    const Sample& sample_;
    const Wishes& wishes_;
    Upright upright_;
    glm::dvec3 upward_;
    glm::dvec3 backward_;
    glm::dvec3 mean_normal_{0};
};

}  // namespace

Suitable suitable_projector(const Sample& sample, const Wishes& wishes, const Upright& upright) {
    return Chooser(sample, wishes, upright).choose();
}

std::vector<Suitable> candidate_projectors(const Sample& sample, const Wishes& wishes,
                                           const Upright& upright) {
    return Chooser(sample, wishes, upright).candidates();
}

}  // namespace texwrap
