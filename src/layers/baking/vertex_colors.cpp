// Triangles are halved until the colours of their corners, blended, match the picture.

#include <utility>

#include <fmt/core.h>

#include "core/lists.hpp"
#include "core/parallel.hpp"
#include "core/sparse_indices.hpp"
#include "flatten/plane.hpp"
#include "image/look.hpp"
#include "layers/baking/baking.hpp"
#include "mesh/cutter.hpp"

namespace texwrap {
namespace {

/// About so many triangles are added where a picture is busy all over. Slivers take more, up to the limit.
constexpr double usual_budget = 1e6;
constexpr std::size_t most_added = 4'000'000;
/// In levels of 255.
constexpr float tolerance = 8;
constexpr std::size_t block = 1 << 9;

/// The picture on the triangles of a cutter over the baked mesh.
class ColorGauge {
public:
    /// `step` is the length of the finest detail that counts.
    ColorGauge(const Palette& palette, std::span<const std::uint32_t> pieces, const PatchedMesh& cut,
               double step)
        : brush_(palette), pieces_(pieces), cut_(cut), step_(step) {}

    void load(std::uint32_t triangle) {
        const glm::dmat3 source = cut_.source_positions(triangle);
        if (std::exchange(source_, cut_.source(triangle)) != cut_.source(triangle))
            brush_.load(pieces_[source_], true_shape(source) / step_);
        corners_ = cut_.positions(cut_.corners(triangle));
        for (int k = 0; k < 3; ++k) {
            weights_[k] = weights_of(corners_[k], source);
            if (!(glm::length(weights_[k]) < 2)) weights_[k] = glm::mat3(1)[k];
        }
    }

    Rgba color_at(glm::vec3 weights) const {
        const SurfacePoint point = brush_.at(weights_ * weights);
        return ByteCodec::of(Encoding::color).pixel(point.color + glm::vec4(point.emissive, 0));
    }

    /// The edge to split, or -1.
    int edge_to_split() const {
        glm::dvec3 lengths;
        for (int k = 0; k < 3; ++k) lengths[k] = glm::distance(corners_[k], corners_[(k + 1) % 3]) / step_;
        const int longest = lengths.x >= std::max(lengths.y, lengths.z) ? 0 : lengths.y >= lengths.z ? 1 : 2;
        if (lengths[longest] < 2) return -1;
        const glm::mat3x4 ends(color_at({1, 0, 0}), color_at({0, 1, 0}), color_at({0, 0, 1}));
        const double samples = area_of(true_shape(corners_)) / (step_ * step_) + 2 * lengths[longest];
        for (int number = 0; number < samples; ++number) {
            glm::vec2 point = even_point(number);
            if (point.x + point.y > 1) point = 1.0F - point;
            const glm::vec3 weights(1 - point.x - point.y, point);
            const glm::vec4 miss = glm::abs(glm::vec4(color_at(weights)) - ends * weights);
            if (glm::any(glm::greaterThan(miss, glm::vec4(tolerance)))) return longest;
        }
        return -1;
    }

private:
    Brush brush_;
    std::span<const std::uint32_t> pieces_;
    PatchedMesh cut_;
    double step_;
    std::uint32_t source_ = no_index;
    glm::dmat3 corners_{0};
    /// Columns are the corners' shares of the source's corners.
    glm::mat3 weights_{1};
};

bool is_more_than_color(const Paint& paint) {
    const Material& material = *paint.material;
    return material.has_maps() || paint.effect == Effect::bump || material.metallic > 0 ||
           material.transmission > 0 || material.emissive != glm::vec3(0) || material.is_unlit ||
           material.back_texture || (material.texture && material.combine == Combine::decal);
}

/// Gives the length of the finest detail that the budget allows, and the triangles that have a picture.
double plan_detail(Palette& palette, std::span<const std::uint32_t> pieces, Baked& baked,
                   TriangleList& pictured) {
    double finest = 0;
    double area = 0;
    for (const Part& part : baked.mesh.parts) {
        const std::span<const Paint> paints =
            palette.paints_of(palette.patched().group(pieces[part.first_triangle]));
        palette.prepare(paints);
        if (std::ranges::any_of(paints, is_more_than_color))
            add_once(baked.notices,
                     "Vertex colours hold only the colour, so maps, bumps, metal, glass, glow and unlit "
                     "looks were left out.");
        if (std::ranges::none_of(
                paints, [](const Paint& paint) { return paint.texture != nullptr || paint.is_solid(); }))
            continue;
        finest = std::max(finest,
                          wanted_density(palette, pieces.subspan(part.first_triangle, part.triangle_count)));
        for (std::uint32_t t = part.first_triangle; t < part.first_triangle + part.triangle_count; ++t) {
            pictured.push_back(t);
            area += area_of(true_shape(corner_values(baked.mesh.positions, baked.mesh.triangles[t])));
        }
    }
    if (!(finest > 0)) return infinity;
    const double step = std::max(0.5 / finest, std::sqrt(2 * area / usual_budget));
    if (step * finest > 1.2) {
        baked.notices.push_back(fmt::format("Vertex colours keep about {:.0f}% of the picture's resolution.",
                                            100 / (step * finest)));
    }
    return step;
}

void split_for_detail(Cutter& cutter, TriangleList fresh, const std::function<ColorGauge()>& new_gauge,
                      Phase phase) {
    const Mesh& mesh = cutter.patched().mesh;
    std::optional<Adjacency> adjacency;
    for (; !fresh.empty() && cutter.piece_count() < mesh.triangles.size() + most_added;
         phase = phase.part(0.1F, 1)) {
        std::vector<int> edges(fresh.size());
        parallel_blocks(fresh.size(), block, [&](std::size_t begin, std::size_t end) {
            phase.reach(0);
            ColorGauge gauge = new_gauge();
            for (std::size_t at = begin; at < end; ++at) {
                gauge.load(fresh[at]);
                edges[at] = gauge.edge_to_split();
            }
        });
        if (std::ranges::max(edges) < 0) return;
        for (std::size_t at = 0; at < fresh.size(); ++at) {
            if (edges[at] >= 0) cutter.mark_middle(fresh[at], edges[at]);
        }
        if (!adjacency) adjacency.emplace(mesh);
        TriangleList none_followed;
        fresh = cutter.split(&*adjacency, none_followed);
    }
}

}  // namespace

void bake_vertex_colors(Palette& palette, std::vector<std::uint32_t>& pieces, Baked& baked,
                        const Phase& phase) {
    TriangleList pictured;
    const double step = std::min(plan_detail(palette, pieces, baked, pictured), 1e30);
    Mesh& mesh = baked.mesh;
    // An edge is split on both sides only if its ends agree exactly, which those from CAD programs may not.
    const std::vector<std::uint32_t> firsts = first_equal_points(on_grid(mesh.positions, 24));
    for (std::size_t vertex = 0; vertex < firsts.size(); ++vertex)
        mesh.positions[vertex] = mesh.positions[firsts[vertex]];
    Cutter cutter(mesh, {});
    split_for_detail(
        cutter, std::move(pictured), [&] { return ColorGauge(palette, pieces, cutter.patched(), step); },
        phase.part(0, 0.9F));
    const Wrapping patch = std::move(cutter).finish();
    const PatchedMesh cut{mesh, patch};

    // A vertex is shared only within a part, as the colours of two may differ.
    Mesh fine;
    std::vector<std::uint32_t> fine_pieces;
    std::vector<std::pair<std::uint32_t, int>> homes;
    std::vector<glm::uvec2> numbers(cut.vertex_count(), glm::uvec2(no_index));
    for (const TriangleRun& run : patch.runs) {
        if (fine.parts.size() <= run.group)
            fine.parts.push_back(
                {mesh.parts[run.group].name, static_cast<std::uint32_t>(fine.triangles.size())});
        fine.parts.back().triangle_count += run.count;
        for (std::uint32_t t = run.first; t < run.first + run.count; ++t) {
            Triangle& corners = fine.triangles.emplace_back(cut.corners(t));
            fine_pieces.push_back(pieces[cut.source(t)]);
            for (int k = 0; k < 3; ++k) {
                if (numbers[corners[k]].y != run.group) {
                    numbers[corners[k]] = {fine.positions.size(), run.group};
                    fine.positions.push_back(cut.position(corners[k]));
                    fine.normals.push_back(cut.normal(corners[k]));
                    homes.emplace_back(t, k);
                }
                corners[k] = numbers[corners[k]].x;
            }
        }
    }
    fine.colors.resize(homes.size());
    parallel_blocks(homes.size(), block, [&](std::size_t begin, std::size_t end) {
        phase.reach(0.95F);
        ColorGauge gauge(palette, pieces, cut, step);
        for (std::size_t vertex = begin; vertex < end; ++vertex) {
            gauge.load(homes[vertex].first);
            fine.colors[vertex] = gauge.color_at(glm::mat3(1)[homes[vertex].second]);
        }
    });
    pieces = std::move(fine_pieces);
    mesh.positions = std::move(fine.positions);
    mesh.normals = std::move(fine.normals);
    mesh.colors = std::move(fine.colors);
    mesh.triangles = std::move(fine.triangles);
    mesh.parts = std::move(fine.parts);
    mesh.uvs.clear();
    mesh.second_uvs.clear();
    mesh.materials.clear();
}

}  // namespace texwrap
