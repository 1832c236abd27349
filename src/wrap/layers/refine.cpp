#include <algorithm>

#include <fmt/core.h>
#include <glm/matrix.hpp>

#include <texwrap/limits.hpp>

#include "wrap/layers/cutter.hpp"
#include "wrap/layers/deviation.hpp"
#include "wrap/layers/pieces.hpp"
#include "wrap/layers/steps.hpp"
#include "wrap/parallel.hpp"
#include "wrap/triangle.hpp"

namespace texwrap {
namespace {

constexpr std::size_t block = 1 << 9;
/// Both are a little stricter than what is promised, since the largest error is found by sampling.
constexpr float pole_degrees = 1.85F;
constexpr float tolerance_share = 0.98F;

/// What a triangle needs.
struct Verdict {
    /// The edge to split, from corner `edge` to the next, or -1.
    int edge = -1;
    /// A low guess of the triangles that it will add.
    float growth = 0;
};

/// Judges triangles by the very pieces that wrapping will make of them.
class Judge {
public:
    Judge(const Mesh& mesh, const Projection& projection, glm::bvec2 cut_seam, float tolerance)
        : mesh_(mesh),
          projection_(projection),
          repairer_(mesh, projection, cut_seam),
          deviation_(mesh, projection, pole_degrees),
          tolerance_(tolerance * tolerance_share) {}

    bool has_work() const { return !deviation_.is_linear(0); }

    Verdict verdict(std::uint32_t triangle, glm::vec2 texels, std::vector<Piece>& storage) const {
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
            if (error <= tolerance_ && (!is_tame || error * Deviation::estimate_margin > tolerance_))
                error = std::max(error, deviation_.search(facet));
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
                0.5F * pieces_along(error) * pieces_along(errors[largest_of(-errors)])};
    }

private:
    static int largest_of(glm::vec3 values) {
        return values.x >= values.y && values.x >= values.z ? 0 : values.y >= values.z ? 1 : 2;
    }

    /// True if a piece reads the other way round than the exact projection does there. A thin one can,
    /// however small its error. Pieces that are grazed by their beams, or have next to no width, are beyond
    /// help.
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
        return std::abs(facing) > 0.1 * area * glm::length(beam) &&
               area > 1e-3 * (glm::dot(first, first) + glm::dot(second, second));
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

}  // namespace

void refine(Stage& stage, std::span<const PartLook> looks, const Projection& projection, glm::bvec2 cut_seam,
            float tolerance, const Phase& phase) {
    // No split cures a smear, so a seam that is left unrepaired is judged as if it were.
    Projection repaired = projection;
    repaired.wrap.seams = Seams::repair;
    Cutter cutter(stage);
    const Judge judge(cutter.mesh(), repaired, cut_seam, tolerance);
    if (!judge.has_work()) return;
    const std::vector<Group> groups = stage.triangle_groups();
    std::vector<std::uint32_t> fresh =
        parallel_select(groups.size(), 1 << 16, [&](std::size_t t) { return groups[t] != 0; });
    for (float left = 1; !fresh.empty(); left *= 0.85F) {
        std::vector<Verdict> verdicts(fresh.size());
        parallel_blocks(fresh.size(), block, [&](std::size_t begin, std::size_t end) {
            phase.reach(1 - left);
            std::vector<Piece> storage;
            for (std::size_t i = begin; i < end; ++i) {
                const glm::vec2 texels = looks[part_of(*stage.mesh, cutter.source(fresh[i]))].texels;
                verdicts[i] = judge.verdict(fresh[i], texels, storage);
            }
        });
        auto added = static_cast<double>(cutter.mesh().triangles.size() - groups.size());
        for (const Verdict& verdict : verdicts) added += verdict.growth;
        if (added > limits::refined_triangles) {
            throw Error(
                fmt::format("refining to {} texels would add more than {} triangles; allow a larger error",
                            tolerance, limits::refined_triangles));
        }
        for (std::size_t i = 0; i < fresh.size(); ++i) {
            if (verdicts[i].edge >= 0) mark_middle(cutter, fresh[i], verdicts[i].edge);
        }
        fresh = cutter.split();
        std::erase_if(fresh, [&](std::uint32_t t) { return groups[cutter.source(t)] == 0; });
    }
    std::move(cutter).finish(stage);
}

}  // namespace texwrap
