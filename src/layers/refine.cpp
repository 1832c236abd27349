#include <algorithm>
#include <cmath>
#include <limits>

#include <fmt/core.h>

#include <texwrap/limits.hpp>

#include "core/parallel.hpp"
#include "layers/stack.hpp"
#include "wrap/deviation.hpp"
#include "wrap/repair.hpp"
#include "wrap/wrap_types.hpp"

namespace texwrap {
namespace {

constexpr std::size_t measuring_block = 1 << 9;
/// Both are a little stricter than what is promised, since the largest error is found by sampling.
constexpr float unrefined_pole_degrees = 1.85F;
constexpr float tolerance_share = 0.98F;
/// A round halves an edge of each triangle at fault, so this many shrink the largest mesh past what floats
/// can tell apart. Rounding can make a split undo the last one, so it is this count that ends the work.
constexpr int most_rounds = 128;

/// What a triangle needs.
struct Need {
    /// The edge to split, from corner `edge` to the next, or -1.
    int edge = -1;
    /// A low and a high guess of the triangles that it will add.
    float least_growth = 0;
    float most_growth = 0;
};

/// Measures triangles with the coordinates that wrapping will give them, once seams and poles are cut.
class ErrorGauge {
public:
    ErrorGauge(const Cutter& cutter, const GroupWrap& wrap, glm::vec2 texels, float tolerance)
        : patched_(cutter.patched()),
          projection_(wrap.projection),
          repairer_(cutter, wrap.projection, wrap.options.cut_seam),
          deviation_(patched_.mesh, wrap.projection, unrefined_pole_degrees),
          texels_(texels),
          tolerance_(tolerance * tolerance_share) {}

    Need need_of(std::uint32_t triangle) const {
        if (deviation_.is_linear(0)) return {};
        const UnwrappedTriangle unwrapped = repairer_.unwrapped(triangle);
        const glm::mat3 corners = patched_.positions(patched_.corners(triangle));
        if (deviation_.is_linear(unwrapped.side) || face_normal(corners) == glm::vec3(0)) return {};

        const Facet facet = facet_of(unwrapped);
        const auto [estimate, is_tame] = deviation_.estimate(facet, tolerance_ / 2);
        const bool is_turned = is_turned_over(unwrapped, facet.points);
        const bool is_unsure =
            estimate <= tolerance_ && (!is_tame || estimate * Deviation::estimate_margin > tolerance_);
        const float error = is_unsure ? std::max(estimate, deviation_.search(facet)) : estimate;
        if (error <= tolerance_ && !is_turned) return {};

        glm::vec3 lengths;
        glm::vec3 errors(0);
        for (int k = 0; k < 3; ++k) {
            lengths[k] = glm::distance(corners[k], corners[(k + 1) % 3]);
            for (const float share : {0.25F, 0.5F, 0.75F}) {
                glm::vec3 weights(0);
                weights[k] = 1 - share;
                weights[(k + 1) % 3] = share;
                errors[k] = std::max(errors[k], deviation_.at(facet, weights));
            }
        }
        // Splitting the worst edge keeps triangles long where the wrap is straight. Near a pole it does not
        // help, and the triangle must shrink.
        const bool by_error = errors[largest_of(errors)] > 0.5F * error && is_tame && !is_turned;
        const auto pieces_along = [&](float miss) { return std::sqrt(std::max(1.0F, miss / tolerance_)); };
        return {largest_of(by_error ? errors : lengths),
                0.5F * pieces_along(error) * pieces_along(errors[largest_of(-errors)]),
                16 * error / tolerance_};
    }

private:
    static int largest_of(glm::vec3 values) {
        return values.x >= values.y && values.x >= values.z ? 0 : values.y >= values.z ? 1 : 2;
    }

    /// True if a triangle reads the other way round than the exact projection does there. A thin one can,
    /// however small its error. One that its beams graze, or with next to no width or size, is beyond help.
    bool is_turned_over(const UnwrappedTriangle& unwrapped, const glm::dmat3& points) const {
        const Wrap& wrap = projection_.wrap;
        const bool is_sphere = emitter_of(wrap) == Emitter::point;
        if ((!is_sphere && emitter_of(wrap) != Emitter::axis) || wrap.source != Source::position) {
            return false;
        }
        const glm::dvec3 first = points[1] - points[0];
        const glm::dvec3 second = points[2] - points[0];
        const glm::dvec3 normal = glm::cross(first, second);
        const auto& [p, q, r] = unwrapped.raw;
        // It has the sign of the pair's area, where the normal points along it.
        const glm::dvec3 beam = is_sphere ? points[0] : -glm::dvec3(glm::dvec2(points[0]), 0);
        const double facing = glm::dot(normal, beam);
        if (facing * glm::determinant(glm::dmat2(q - p, r - p)) >= 0) return false;
        const double area = glm::length(normal);
        const double size = std::hypot(glm::length(first), glm::length(second));
        return std::abs(facing) > 0.1 * area * glm::length(beam) && area > 1e-3 * size * size &&
               size > 1e-4 * glm::length(beam);
    }

    Facet facet_of(const UnwrappedTriangle& unwrapped) const {
        const Triangle corners = patched_.corners(unwrapped.triangle);
        Facet facet{.side = unwrapped.side, .texels = texels_};
        for (int k = 0; k < 3; ++k) {
            facet.points[k] = deviation_.point(patched_.position(corners[k]));
            facet.normals[k] = deviation_.direction(patched_.normal(corners[k]));
            facet.uvs[k] = projection_.to_uv(unwrapped.raw[k], unwrapped.side);
        }
        return facet;
    }

    PatchedMesh patched_;
    const Projection& projection_;
    Repairer repairer_;
    Deviation deviation_;
    glm::vec2 texels_;
    float tolerance_;
};

/// One attempt to refine a copy of the stack's surface to some tolerance.
class Refinement {
public:
    Refinement(LayerStack& stack, const GroupWrap& wrap, glm::vec2 texels, float tolerance,
               const Phase& phase)
        : stack_(stack),
          phase_(phase),
          cutter_(stack.cutter),
          gauge_(cutter_, wrap, texels, tolerance),
          fresh_(cutter_.triangles_in(stack.chosen)) {
        judge_fresh();
    }

    /// The triangles added so far, plus one of the guesses of those to come.
    double forecast(float Need::*guess) {
        auto added = static_cast<double>(cutter_.piece_count() - stack_.cutter.piece_count());
        for (const Need& need : needs_) added += need.*guess;
        return added;
    }

    /// Returns the triangles that were added, or infinity as soon as they are sure to pass the budget.
    double run(double budget) {
        for (int round = 0;; ++round) {
            const double added = forecast(&Need::least_growth);
            if (added > budget) return std::numeric_limits<double>::infinity();
            if (fresh_.empty() || round == most_rounds) return added;
            for (std::size_t i = 0; i < fresh_.size(); ++i) {
                if (needs_[i].edge >= 0) cutter_.mark_middle(fresh_[i], needs_[i].edge);
            }
            if (std::ranges::none_of(needs_, [](const Need& need) { return need.edge >= 0; })) return added;
            TriangleList none_followed;
            fresh_ = cutter_.split(&stack_.adjacency(), none_followed);
            std::erase_if(fresh_,
                          [&](std::uint32_t t) { return !stack_.chosen[cutter_.patched().group(t)]; });
            phase_ = phase_.part(0.1F, 1);
            judge_fresh();
        }
    }

    void finish() && { stack_.cutter = std::move(cutter_); }

private:
    void judge_fresh() {
        needs_.resize(fresh_.size());
        parallel_blocks(fresh_.size(), measuring_block, [&](std::size_t begin, std::size_t end) {
            phase_.reach(0);
            for (std::size_t i = begin; i < end; ++i) needs_[i] = gauge_.need_of(fresh_[i]);
        });
    }

    LayerStack& stack_;
    Phase phase_;
    Cutter cutter_;
    ErrorGauge gauge_;
    /// The chosen triangles that the last round made or changed.
    std::vector<std::uint32_t> fresh_;
    std::vector<Need> needs_;
};

}  // namespace

void refine(LayerStack& stack, const GroupWrap& wrap, glm::vec2 texels, float tolerance, const Phase& phase) {
    // No split cures a smear, so a seam that is left unrepaired is judged as if it were.
    Projection projection = wrap.projection;
    projection.wrap.seams = Seams::repair;
    const GroupWrap repaired{projection, wrap.options, wrap.chosen};
    repaired.cut_seams(stack.cutter);
    constexpr auto limit = static_cast<double>(limits::refined_triangles);
    // Two coarse trials tell how the count grows for a quarter of the error: it doubles where the wrap bends
    // one way, and quadruples where it bends both ways.
    const auto is_hopeless = [&] {
        const auto trial = [&](float factor) {
            return Refinement(stack, repaired, texels, factor * tolerance, phase.part(0, 0))
                .run(limit / std::sqrt(factor));
        };
        const double coarser = trial(256);
        if (std::isinf(coarser)) return true;
        const double finer = trial(64);
        const double growth = finer > 3 * coarser ? 4 : 2;
        return finer * growth * growth * growth > 1.1 * limit;
    };
    Refinement refinement(stack, repaired, texels, tolerance, phase);
    if (refinement.forecast(&Need::least_growth) > limit ||
        (refinement.forecast(&Need::most_growth) > limit && is_hopeless()) || refinement.run(limit) > limit) {
        throw Error(
            fmt::format("refining to {} texels would add more than {} triangles; allow a larger error",
                        tolerance, limits::refined_triangles));
    }
    std::move(refinement).finish();
}

}  // namespace texwrap
