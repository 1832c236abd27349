#include "flatten/patch.hpp"

#include <map>
#include <unordered_map>

#include "core/sparse_indices.hpp"
#include "flatten/relax.hpp"

namespace texwrap {
namespace {

/// For each edge (3 * triangle + k), the one that runs back along it, or no_index.
std::vector<std::uint32_t> opposite_edges(std::span<const Triangle> triangles) {
    const auto key_of = [](std::uint32_t from, std::uint32_t to) { return std::uint64_t{from} << 32 | to; };
    std::unordered_map<std::uint64_t, std::uint32_t> waiting;
    std::vector<std::uint32_t> opposites(3 * triangles.size(), no_index);
    for (std::uint32_t edge = 0; edge < opposites.size(); ++edge) {
        const std::uint32_t from = triangles[edge / 3][edge % 3];
        const std::uint32_t to = triangles[edge / 3][(edge + 1) % 3];
        if (const auto other = waiting.extract(key_of(to, from))) {
            opposites[opposites[edge] = other.mapped()] = edge;
        } else {
            waiting.emplace(key_of(from, to), edge);
        }
    }
    return opposites;
}

double usual_error_of(std::span<const Element> elements, std::span<const glm::dvec2> points) {
    std::vector<Strain> strains;
    strains.reserve(elements.size());
    for (const Element& element : elements) {
        strains.emplace_back(scale_error(scales_of(element.shape, corners_at(points, element.vertices))),
                             element.weight);
    }
    return usual_error(strains);
}

/// `edges` leave one point for another.
std::vector<std::vector<std::uint32_t>> loops_of(std::multimap<std::uint32_t, std::uint32_t> edges) {
    std::vector<std::vector<std::uint32_t>> loops;
    while (!edges.empty()) {
        std::vector<std::uint32_t>& loop = loops.emplace_back();
        for (auto edge = edges.begin(); edge != edges.end();) {
            loop.push_back(edge->first);
            const std::uint32_t next = edges.extract(edge).mapped();
            edge = next == loop.front() ? edges.end() : edges.find(next);
        }
    }
    return loops;
}

void turn_like(std::vector<glm::dvec2>& points, std::span<const glm::dvec2> guess,
               std::span<const Element> elements) {
    glm::dvec2 turns(0);
    for (const Element& element : elements) {
        const Triangle at = element.vertices;
        turns += element.weight * turn_between(corners_at(points, at), corners_at(guess, at));
    }
    for (glm::dvec2& point : points) point = turned(point, unit_turn(turns));
}

/// Starts from the hinged triangles, which fit exactly on a cone, or else from the guess.
void settle(FlatPatch& patch, std::vector<Element>& elements, std::span<const glm::dvec2> guess,
            const Phase& phase) {
    patch.error = usual_error_of(elements, patch.points);
    if (patch.error > usual_error_of(elements, guess)) {
        patch.points.assign(guess.begin(), guess.end());
        for (Element& element : elements)
            element.shape = turned_like(element.shape, corners_at(guess, element.vertices));
    }
    if (patch.error > 1e-4) {
        relax(elements, patch.points, 1e-5 * std::sqrt(patch.area), phase);
        patch.error = usual_error_of(elements, patch.points);
    }
    turn_like(patch.points, guess, elements);
}

}  // namespace

std::vector<FlatPatch> flatten_patches(std::span<const glm::dvec3> positions,
                                       std::span<const Triangle> triangles, std::span<const glm::dvec2> guess,
                                       const Phase& phase) {
    const std::vector<std::uint32_t> opposites = opposite_edges(triangles);
    const auto shape_of = [&](std::uint32_t t) {
        return true_shape({positions[triangles[t].x], positions[triangles[t].y], positions[triangles[t].z]});
    };
    std::vector<bool> is_taken(triangles.size());
    std::vector<FlatPatch> patches;
    for (std::uint32_t first = 0; first < triangles.size(); ++first) {
        if (is_taken[first]) continue;
        is_taken[first] = true;
        FlatPatch& patch = patches.emplace_back();
        SparseIndices numbers;
        std::vector<glm::dvec2> own_guess;
        std::vector<Element> elements;
        std::multimap<std::uint32_t, std::uint32_t> rim;
        std::vector<std::pair<std::uint32_t, FlatTriangle>> laid{{first, shape_of(first)}};
        for (std::size_t next = 0; next < laid.size(); ++next) {
            const auto [t, flat] = laid[next];
            Triangle& corners = patch.triangles.emplace_back();
            for (int k = 0; k < 3; ++k) {
                std::uint32_t& number = numbers[triangles[t][k]];
                if (number == no_index) {
                    number = patch.vertices.size();
                    patch.vertices.push_back(triangles[t][k]);
                    patch.points.push_back(flat[k]);
                    own_guess.push_back(guess[triangles[t][k]]);
                }
                corners[k] = number;
            }
            elements.push_back({corners, flat, area_of(flat)});
            patch.area += area_of(flat);
            for (int k = 0; k < 3; ++k) {
                const std::uint32_t other = opposites[3 * t + k];
                if (other == no_index) rim.emplace(corners[k], corners[(k + 1) % 3]);
                if (other == no_index || is_taken[other / 3]) continue;
                is_taken[other / 3] = true;
                const FlatTriangle shape = shape_of(other / 3);
                const glm::dvec2 turn = unit_turn(turn_between(edge_of(shape, other % 3), -edge_of(flat, k)));
                laid.emplace_back(other / 3,
                                  shifted(turned(shifted(shape, -shape[(other + 1) % 3]), turn), flat[k]));
            }
        }
        patch.rims = loops_of(std::move(rim));
        settle(patch, elements, own_guess, phase);
    }
    return patches;
}

}  // namespace texwrap
