#include "io/write/solids.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <optional>

#include <texwrap/error.hpp>

#include "mesh/weld.hpp"

namespace texwrap::writing {
namespace {

/// The finaliser of SplitMix64 (Steele, Lea and Flood, 2014).
std::uint64_t hash_edge(std::uint64_t from, std::uint64_t to) {
    std::uint64_t hash = from << 32 | to;
    hash = (hash ^ hash >> 30) * 0xBF58476D1CE4E5B9ULL;
    hash = (hash ^ hash >> 27) * 0x94D049BB133111EBULL;
    return hash ^ hash >> 31;
}

std::vector<std::vector<Part>> runs_by_name(const std::vector<Part>& parts) {
    std::map<std::string_view, std::size_t> ranks;
    std::vector<std::vector<Part>> named;
    for (const Part& run : parts) {
        const auto [rank, is_new] = ranks.try_emplace(run.name, named.size());
        if (is_new) named.emplace_back();
        named[rank->second].push_back(run);
    }
    return named;
}

}  // namespace

struct Solids::Measure {
    bool is_empty = true;
    bool is_closed = false;
    /// Six times the volume, where it is closed.
    double volume = 0;
};

Solids::Measure Solids::measure(const std::vector<Part>& runs) const {
    // An edge and its way back cancel in this sum, which needs no list of edges.
    std::uint64_t balance = 0;
    Measure result;
    const glm::dvec3 apex = mesh_->positions[mesh_->triangles[runs[0].first_triangle].x];
    const auto from_apex = [&](std::uint32_t point) { return glm::dvec3(mesh_->positions[point]) - apex; };
    for (const Part& run : runs) {
        for (std::size_t at = run.first_triangle; at < run.first_triangle + run.triangle_count; ++at) {
            if (is_collapsed(at)) continue;
            const Triangle points = points_of(at);
            for (int corner = 0; corner < 3; ++corner) {
                const std::uint32_t next = points[(corner + 1) % 3];
                balance += hash_edge(points[corner], next) - hash_edge(next, points[corner]);
            }
            result.volume +=
                glm::dot(from_apex(points.x), glm::cross(from_apex(points.y), from_apex(points.z)));
            result.is_empty = false;
        }
    }
    result.is_closed = balance == 0;
    return result;
}

Solids::Solids(const Mesh& mesh, const std::vector<Part>& parts, std::span<const glm::vec3> positions)
    : mesh_(&mesh), first_equal_(first_equal_points(positions)) {
    const auto append = [](Solid& solid, const std::vector<Part>& runs) {
        solid.runs.insert(solid.runs.end(), runs.begin(), runs.end());
    };
    const auto judge = [&](Solid& solid) {
        const Measure found = measure(solid.runs);
        solid.is_closed = found.is_closed;
        solid.is_inside_out = found.is_closed && found.volume < 0;
    };
    std::optional<std::size_t> rest;
    bool has_cavity = false;
    for (std::vector<Part>& runs : runs_by_name(parts)) {
        const Measure found = measure(runs);
        if (found.is_empty) continue;
        if (found.is_closed && found.volume > 0) {
            solids_.push_back({std::move(runs), true});
            continue;
        }
        has_cavity = has_cavity || (found.is_closed && found.volume < 0);
        if (!rest) {
            rest = solids_.size();
            solids_.emplace_back();
        }
        append(solids_[*rest], runs);
    }
    if (!rest) return;
    judge(solids_[*rest]);

    // As an object of its own, a cavity would be filled.
    if (solids_.size() == 1 || !(has_cavity || solids_[*rest].is_inside_out)) return;
    Solid whole;
    for (const Solid& solid : solids_) append(whole, solid.runs);
    judge(whole);
    solids_ = {std::move(whole)};
}

bool Solids::are_closed() const {
    return !solids_.empty() && std::ranges::all_of(solids_, &Solid::is_closed);
}

Solids Solids::of(const Mesh& mesh, const std::vector<Part>& parts) {
    Solids exact(mesh, parts, mesh.positions);
    if (exact.solids_.empty()) throw Error("every face of the mesh is a line or a point");
    if (exact.are_closed()) return exact;
    // CAD programs write 6e-17 for a 0 on one side of a seam.
    for (const int bits : {24, 20}) {
        Solids mended(mesh, parts, on_grid(mesh.positions, bits));
        mended.were_mended_ = true;
        if (mended.are_closed()) return mended;
    }
    return exact;
}

}  // namespace texwrap::writing
