#include <texwrap/findings.hpp>

#include <algorithm>
#include <bit>

#include "core/parallel.hpp"
#include "image/look.hpp"
#include "layers/tears.hpp"
#include "wrap/judge.hpp"

namespace texwrap {
namespace {

constexpr std::size_t judging_block = 1 << 12;

/// For a and b: true where a seam would show. A clamped picture meets itself edge to edge, like a repeated
/// one.
glm::bvec2 unmet_repeats(const Wrap& wrap, const PartLook& look) {
    const Sampling sampling = look.material ? look.material->sampling : Sampling{};
    const auto unmet = [](float repeats, Edge edge) {
        return !carries_on(repeats, edge == Edge::clamp ? Edge::repeat : edge);
    };
    return {unmet(wrap.texture_scale.x, sampling.edge_u), unmet(wrap.texture_scale.y, sampling.edge_v)};
}

/// An inner wall is judged as its projector sees it.
WrappedTriangle as_projected(const WrappedMesh& wrapped, std::size_t triangle, const PartLook& look) {
    WrappedTriangle seen({*wrapped.mesh, wrapped.wrapping}, triangle, look.is_on_back || look.is_reversed);
    for (int k = 0; k < 3 && look.is_reversed; ++k)
        seen.uvs[k] = wrapped.projections[look.layer].reversed(seen.uvs[k]);
    return seen;
}

using Batch = std::vector<TriangleRun>;

/// The triangles that show a layer, in batches of about one block.
std::vector<Batch> batches_of(const WrappedMesh& wrapped) {
    std::vector<Batch> batches;
    std::uint32_t room = 0;
    for (TriangleRun run : wrapped.wrapping.runs) {
        while (run.count > 0 && wrapped.looks[run.group].layer >= 0) {
            if (room == 0) {
                batches.emplace_back();
                room = judging_block;
            }
            const std::uint32_t taken = std::min(run.count, room);
            batches.back().push_back({run.first, taken, run.group});
            run = {run.first + taken, run.count - taken, run.group};
            room -= taken;
        }
    }
    return batches;
}

/// Finds the percentiles without sorting: floats that are not negative are in the order of their bits, so
/// the areas are summed by the upper half of those, and then by the lower.
Spread spread_of(std::span<const TriangleFinding> findings, float TriangleFinding::*measure,
                 std::span<const float> areas) {
    constexpr std::size_t bins = 1 << 16;
    const auto bits_of = [&](std::size_t t) { return std::bit_cast<std::uint32_t>(findings[t].*measure); };
    // The bin in which so much area is passed. What the bins before it hold is taken from `area`.
    const auto bin_at = [](std::span<const double> sums, double& area) {
        std::uint32_t last = 0;
        for (std::uint32_t bin = 0; bin < sums.size(); ++bin) {
            if (sums[bin] == 0) continue;
            if (area <= sums[bin]) return bin;
            area -= sums[bin];
            last = bin;
        }
        area += sums[last];
        return last;
    };
    std::vector<double> sums(bins);
    double total = 0;
    for (std::size_t t = 0; t < findings.size(); ++t) {
        sums[bits_of(t) / bins] += areas[t];
        total += areas[t];
    }
    std::array ranks{0.05 * total, 0.5 * total, 0.95 * total};
    const std::array uppers{bin_at(sums, ranks[0]), bin_at(sums, ranks[1]), bin_at(sums, ranks[2])};
    sums.assign(3 * bins, 0);
    for (std::size_t t = 0; t < findings.size(); ++t) {
        for (int i = 0; i < 3; ++i) {
            if (bits_of(t) / bins == uppers[i]) sums[i * bins + bits_of(t) % bins] += areas[t];
        }
    }
    const auto value = [&](int i) {
        return std::bit_cast<float>(uppers[i] << 16 |
                                    bin_at(std::span(sums).subspan(i * bins, bins), ranks[i]));
    };
    return {value(0), value(1), value(2)};
}

/// What the triangles of one layer in one block add to the findings.
struct Tally {
    Faults faults;
    /// For a and b.
    glm::bvec2 open_seams{false};

    void add(const TriangleFinding& finding) {
        ++faults.triangles;
        faults.smeared += finding.smeared ? 1 : 0;
        faults.streaked += finding.streaked ? 1 : 0;
        faults.mirrored += finding.mirrored ? 1 : 0;
        faults.max_error_texels = std::max(faults.max_error_texels, finding.error);
    }
};

void add_counts(Faults& sum, const Faults& more) {
    sum.triangles += more.triangles;
    sum.smeared += more.smeared;
    sum.streaked += more.streaked;
    sum.mirrored += more.mirrored;
    sum.open_seams += more.open_seams;
    sum.tears += more.tears;
    sum.max_error_texels = std::max(sum.max_error_texels, more.max_error_texels);
}

/// `tallies` has one for each layer, batch after batch.
std::vector<Faults> add_up(std::span<const Tally> tallies, std::size_t layers) {
    std::vector<Faults> by_layer(layers);
    for (std::size_t layer = 0; layer < layers; ++layer) {
        glm::bvec2 open_seams(false);
        for (std::size_t i = layer; i < tallies.size(); i += layers) {
            add_counts(by_layer[layer], tallies[i].faults);
            open_seams = open_seams || tallies[i].open_seams;
        }
        by_layer[layer].open_seams = (open_seams.x ? 1 : 0) + (open_seams.y ? 1 : 0);
    }
    return by_layer;
}

void measure_spreads(Faults& faults, std::span<const TriangleFinding> findings,
                     std::span<const float> areas) {
    parallel_each(2, [&](std::size_t which) {
        const auto measure = which == 0 ? &TriangleFinding::stretch : &TriangleFinding::density;
        (which == 0 ? faults.stretch : faults.density) = spread_of(findings, measure, areas);
    });
}

}  // namespace

Findings analyze(const WrappedMesh& wrapped, Progress* progress) {
    report(progress, 0);
    const PatchedMesh patched{*wrapped.mesh, wrapped.wrapping};
    const std::vector<Batch> batches = batches_of(wrapped);
    const auto walk = [&](std::size_t batch, const auto& visit) {
        for (const TriangleRun& run : batches[batch]) {
            for (std::size_t t = run.first; t < run.first + run.count; ++t) {
                visit(t, wrapped.looks[run.group]);
            }
        }
    };
    std::vector<TriangleJudge> judges;
    judges.reserve(wrapped.projections.size());
    for (const Projection& projection : wrapped.projections) judges.emplace_back(*wrapped.mesh, projection);

    const std::size_t count = patched.triangle_count();
    const std::size_t layers = judges.size();
    Findings findings;
    findings.by_triangle.resize(count);
    // Zero for triangles that do not count in the spreads.
    std::vector<float> areas(count);
    std::vector<std::uint8_t> is_estimate(count);
    std::vector<Tally> tallies(batches.size() * layers);
    std::atomic<std::size_t> done = 0;
    parallel_each(batches.size(), [&](std::size_t batch) {
        std::vector<Tally> own(layers);
        walk(batch, [&](std::size_t t, const PartLook& look) {
            Tally& tally = own[look.layer];
            Judgement found = judges[look.layer].inspect(as_projected(wrapped, t, look), look.texels);
            for (int axis = 0; axis < 2; ++axis) {
                if (!found.at_seam[axis] ||
                    !unmet_repeats(wrapped.projections[look.layer].wrap, look)[axis]) {
                    continue;
                }
                found.finding.at_open_seam = true;
                tally.open_seams[axis] = true;
            }
            tally.add(found.finding);
            findings.by_triangle[t] = found.finding;
            areas[t] = found.finding.smeared || found.finding.streaked ? 0 : std::min(found.area, 1e38F);
            is_estimate[t] = found.is_estimate ? 1 : 0;
        });
        std::ranges::copy(own, tallies.data() + batch * layers);
        report(progress, 0.8F * static_cast<float>(++done) / static_cast<float>(batches.size()));
    });
    findings.by_layer = add_up(tallies, layers);

    // Only the triangles that may hold their layer's largest error get a closer look.
    parallel_each(batches.size(), [&](std::size_t batch) {
        report(progress, 0.8F);
        walk(batch, [&](std::size_t t, const PartLook& look) {
            float& error = findings.by_triangle[t].error;

            const float matters_from =
                std::max(findings.by_layer[look.layer].max_error_texels / Deviation::estimate_margin,
                         negligible_error);
            if (error < matters_from || is_estimate[t] == 0) return;
            error =
                std::max(error, judges[look.layer].exact_error(as_projected(wrapped, t, look), look.texels));
            float& largest = tallies[batch * layers + look.layer].faults.max_error_texels;
            largest = std::max(largest, error);
        });
    });
    findings.by_layer = add_up(tallies, layers);
    find_tears(wrapped, findings, progress);
    for (const Faults& faults : findings.by_layer) add_counts(findings, faults);
    findings.triangles = triangle_count(wrapped);

    measure_spreads(findings, findings.by_triangle, areas);
    const auto shown =
        std::ranges::count_if(findings.by_layer, [](const Faults& each) { return each.triangles > 0; });
    for (std::size_t layer = 0; layer < layers; ++layer) {
        Faults& faults = findings.by_layer[layer];
        if (shown == 1 && faults.triangles > 0) faults = static_cast<const Faults&>(findings);
        if (shown == 1 || faults.triangles == 0) continue;
        report(progress, 0.9F);
        std::vector<float> own(count);
        parallel_each(batches.size(), [&](std::size_t batch) {
            walk(batch, [&](std::size_t t, const PartLook& look) {
                own[t] = look.layer == static_cast<int>(layer) ? areas[t] : 0;
            });
        });
        measure_spreads(faults, findings.by_triangle, own);
    }
    report(progress, 1);
    return findings;
}

}  // namespace texwrap
