#include <algorithm>
#include <cmath>
#include <limits>

#include <fmt/core.h>
#include <glm/matrix.hpp>

#include <texwrap/limits.hpp>

#include "core/parallel.hpp"
#include "layers/cutter.hpp"
#include "layers/pieces.hpp"
#include "layers/steps.hpp"
#include "mesh/triangle.hpp"
#include "wrap/deviation.hpp"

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
struct Verdict {
    /// The edge to split, from corner `edge` to the next, or -1.
    int edge = -1;
    /// A low and a high guess of the triangles that it will add.
    float least_growth = 0;
    float most_growth = 0;
};

/// Judges triangles by the very pieces that wrapping will make of them.
class Judge {
public:
    Judge(const Mesh& mesh, const Projection& projection, glm::bvec2 cut_seam, float tolerance)
        : mesh_(mesh),
          projection_(projection),
          repairer_(mesh, projection, cut_seam),
          deviation_(mesh, projection, unrefined_pole_degrees),
          tolerance_(tolerance * tolerance_share) {}

    Verdict verdict(std::uint32_t triangle, glm::vec2 texels, std::vector<Piece>& storage) const {
        if (deviation_.is_linear(0)) return {};
        const std::span<const Piece> pieces = pieces_of(repairer_, triangle, storage);
        if (deviation_.is_linear(pieces[0].side)) return {};
        const glm::mat3 corners = corner_values(mesh_.positions, mesh_.triangles[triangle]);
        if (face_normal(corners) == glm::vec3(0)) return {};
        float error = 0;
        bool is_tame = false;
        bool is_turned = false;
        Facet facet{};
        for (const Piece& piece : pieces) {
            facet = facet_of(piece, texels);
            const Deviation::Estimate estimate = deviation_.estimate(facet, tolerance_ / 2);
            is_tame = estimate.is_tame;
            is_turned = is_turned || is_turned_over(piece, facet.points);
            error = std::max(error, estimate.error);
            if (error <= tolerance_ && (!is_tame || error * Deviation::estimate_margin > tolerance_)) {
                error = std::max(error, deviation_.search(facet));
            }
        }
        if (error <= tolerance_ && !is_turned) return {};

        glm::vec3 lengths;
        glm::vec3 errors(0);
        for (int k = 0; k < 3; ++k) {
            lengths[k] = glm::distance(corners[k], corners[(k + 1) % 3]);
            for (const float share : {0.25F, 0.5F, 0.75F}) {
                glm::vec3 weights(0);
                weights[k] = 1 - share;
                weights[(k + 1) % 3] = share;
                if (pieces.size() == 1) errors[k] = std::max(errors[k], deviation_.at(facet, weights));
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

    /// True if a piece reads the other way round than the exact projection does there. A thin one can,
    /// however small its error. Pieces that are grazed by their beams, or have next to no width or size, are
    /// beyond help.
    bool is_turned_over(const Piece& piece, const glm::dmat3& points) const {
        const Wrap& wrap = projection_.wrap;
        const bool is_sphere = wrap.type == WrapType::sphere;
        if ((!is_sphere && wrap.type != WrapType::cylinder) || wrap.source != Source::position) return false;
        const glm::dvec3 first = points[1] - points[0];
        const glm::dvec3 second = points[2] - points[0];
        const glm::dvec3 normal = glm::cross(first, second);
        const auto& [p, q, r] = piece.corners;
        // It has the sign of the pair's area, where the normal points along it.
        const glm::dvec3 beam = is_sphere ? points[0] : -glm::dvec3(glm::dvec2(points[0]), 0);
        const double facing = glm::dot(normal, beam);
        if (facing * glm::determinant(glm::dmat2(q.raw - p.raw, r.raw - p.raw)) >= 0) return false;
        const double area = glm::length(normal);
        const double size = std::hypot(glm::length(first), glm::length(second));
        return std::abs(facing) > 0.1 * area * glm::length(beam) && area > 1e-3 * size * size &&
               size > 1e-4 * glm::length(beam);
    }

    Facet facet_of(const Piece& piece, glm::vec2 texels) const {
        const glm::mat3 normals = corner_values(mesh_.normals, mesh_.triangles[piece.source]);
        Facet facet{.side = piece.side, .texels = texels};
        for (int k = 0; k < 3; ++k) {
            facet.points[k] = deviation_.point(piece.corners[k].position);
            facet.normals[k] = deviation_.direction(normals * piece.corners[k].weights);
            facet.uvs[k] = projection_.to_uv(piece.corners[k].raw, piece.side);
        }
        return facet;
    }

    const Mesh& mesh_;
    const Projection& projection_;
    Repairer repairer_;
    Deviation deviation_;
    float tolerance_;
};

/// Marks an edge's middle, unless floats are too coarse there to keep the shape.
void mark_middle(Cutter& cutter, std::uint32_t triangle, int edge) {
    const Mesh& mesh = cutter.mesh();
    const glm::dvec3 from(mesh.positions[mesh.triangles[triangle][edge]]);
    const glm::dvec3 to(mesh.positions[mesh.triangles[triangle][(edge + 1) % 3]]);
    if (glm::distance(from, to) > 1e-6 * glm::length(from)) cutter.mark({from, to}, 0.5 * (from + to));
}

/// One attempt to refine a workpiece to some tolerance.
class Refinement {
public:
    Refinement(const Workpiece& workpiece, std::span<const PartLook> looks, const Projection& projection,
               glm::bvec2 cut_seam, float tolerance, const Phase& phase)
        : source_(*workpiece.mesh),
          looks_(looks),
          phase_(phase),
          groups_(workpiece.triangle_groups()),
          cutter_(workpiece),
          judge_(cutter_.mesh(), projection, cut_seam, tolerance),
          fresh_(parallel_select(groups_.size(), 1 << 16, [&](std::size_t t) { return groups_[t] != 0; })) {
        judge_fresh();
    }

    /// The triangles added so far, plus one of the guesses of those to come.
    double forecast(float Verdict::*guess) {
        auto added = static_cast<double>(cutter_.mesh().triangles.size() - groups_.size());
        for (const Verdict& verdict : verdicts_) added += verdict.*guess;
        return added;
    }

    /// Returns the triangles that were added, or infinity as soon as they are sure to pass the budget.
    double run(double budget) {
        for (int round = 0;; ++round) {
            const double added = forecast(&Verdict::least_growth);
            if (added > budget) return std::numeric_limits<double>::infinity();
            if (fresh_.empty() || round == most_rounds) return added;
            for (std::size_t i = 0; i < fresh_.size(); ++i) {
                if (verdicts_[i].edge >= 0) mark_middle(cutter_, fresh_[i], verdicts_[i].edge);
            }
            fresh_ = cutter_.split();
            std::erase_if(fresh_, [&](std::uint32_t t) { return groups_[cutter_.source(t)] == 0; });
            phase_ = phase_.part(0.1F, 1);
            judge_fresh();
        }
    }

    void finish(Workpiece& workpiece) && { std::move(cutter_).finish(workpiece); }

private:
    void judge_fresh() {
        verdicts_.resize(fresh_.size());
        parallel_blocks(fresh_.size(), measuring_block, [&](std::size_t begin, std::size_t end) {
            phase_.reach(0);
            std::vector<Piece> storage;
            for (std::size_t i = begin; i < end; ++i) {
                const glm::vec2 texels = looks_[part_of(source_, cutter_.source(fresh_[i]))].texels;
                verdicts_[i] = judge_.verdict(fresh_[i], texels, storage);
            }
        });
    }

    const Mesh& source_;
    std::span<const PartLook> looks_;
    Phase phase_;
    std::vector<Group> groups_;
    Cutter cutter_;
    Judge judge_;
    /// The chosen triangles that the last round made or changed.
    std::vector<std::uint32_t> fresh_;
    std::vector<Verdict> verdicts_;
};

}  // namespace

void refine(Workpiece& workpiece, std::span<const PartLook> looks, const Projection& projection,
            glm::bvec2 cut_seam, float tolerance, const Phase& phase) {
    // No split cures a smear, so a seam that is left unrepaired is judged as if it were.
    Projection repaired = projection;
    repaired.wrap.seams = Seams::repair;
    constexpr auto limit = static_cast<double>(limits::refined_triangles);
    // Two coarse trials tell how the count grows for a quarter of the error: it doubles where the wrap bends
    // one way, and quadruples where it bends both ways.
    const auto is_hopeless = [&] {
        const auto trial = [&](float factor) {
            return Refinement(workpiece, looks, repaired, cut_seam, factor * tolerance, phase.part(0, 0))
                .run(limit / std::sqrt(factor));
        };
        const double coarser = trial(256);
        if (std::isinf(coarser)) return true;
        const double finer = trial(64);
        const double growth = finer > 3 * coarser ? 4 : 2;
        return finer * growth * growth * growth > 1.1 * limit;
    };
    Refinement refinement(workpiece, looks, repaired, cut_seam, tolerance, phase);
    if (refinement.forecast(&Verdict::least_growth) > limit ||
        (refinement.forecast(&Verdict::most_growth) > limit && is_hopeless()) ||
        refinement.run(limit) > limit) {
        throw Error(
            fmt::format("refining to {} texels would add more than {} triangles; allow a larger error",
                        tolerance, limits::refined_triangles));
    }
    std::move(refinement).finish(workpiece);
}

}  // namespace texwrap
