#include "flatten/relax.hpp"

#include "flatten/solver/laplace_solver.hpp"

namespace texwrap {
namespace {

constexpr int most_rounds = 60;
/// The share of the last step that the next one repeats, for as long as that goes downhill.
constexpr double momentum = 0.6;

/// The slopes of the three corners' weights.
glm::dmat3x2 gradients_of(const FlatTriangle& shape) {
    glm::dmat3x2 gradients;
    const double factor = 0.5 / area_of(shape);
    for (int k = 0; k < 3; ++k) {
        const glm::dvec2 opposite = shape[(k + 2) % 3] - shape[(k + 1) % 3];
        gradients[k] = factor * glm::dvec2(-opposite.y, opposite.x);
    }
    return gradients;
}

}  // namespace

void relax(std::span<const Element> elements, std::vector<glm::dvec2>& points, double tolerance,
           const Phase& phase) {
    std::vector<glm::dmat3x2> gradients(elements.size());
    std::vector<Spring> springs;
    springs.reserve(3 * elements.size());
    for (std::size_t e = 0; e < elements.size(); ++e) {
        const glm::dmat3x2& slopes = gradients[e] = gradients_of(elements[e].shape);
        for (int k = 0; k < 3; ++k) {
            springs.push_back({elements[e].vertices[k], elements[e].vertices[(k + 1) % 3],
                               -elements[e].weight * glm::dot(slopes[k], slopes[(k + 1) % 3])});
        }
    }
    LaplaceSolver solver(springs, points);

    std::vector<glm::dvec2> forces;
    std::vector<glm::dvec2> steps(points.size(), glm::dvec2(0));
    for (int round = 0; round < most_rounds; ++round) {
        phase.reach(static_cast<float>(round) / most_rounds);
        forces.assign(points.size(), glm::dvec2(0));
        for (std::size_t e = 0; e < elements.size(); ++e) {
            const Triangle at = elements[e].vertices;
            const glm::dmat3x2& slopes = gradients[e];
            const glm::dvec2 first = points[at.y] - points[at.x];
            const glm::dvec2 second = points[at.z] - points[at.x];
            const glm::dvec2 along = first * slopes[1].x + second * slopes[2].x;
            const glm::dvec2 upward = first * slopes[1].y + second * slopes[2].y;
            // The first round trusts the expected turn, as the points may start with a fold.
            const glm::dvec2 turn =
                round == 0 ? glm::dvec2(1, 0) : unit_turn({along.x + upward.y, along.y - upward.x});
            const glm::dmat2 pull =
                glm::dmat2(turn - along, glm::dvec2(-turn.y, turn.x) - upward) * elements[e].weight;
            forces[at.x] += pull * slopes[0];
            forces[at.y] += pull * slopes[1];
            forces[at.z] += pull * slopes[2];
        }
        double downhill = 0;
        for (std::size_t v = 0; v < points.size(); ++v) downhill += glm::dot(forces[v], steps[v]);
        const double kept = downhill > 0 && round > 1 ? momentum : 0;
        const std::vector<glm::dvec2>& moves = solver.solve(forces);
        double squares = 0;
        for (std::size_t v = 0; v < points.size(); ++v) {
            points[v] += steps[v] = moves[v] + kept * steps[v];
            squares += glm::dot(moves[v], moves[v]);
        }
        if (round > 0 && squares < static_cast<double>(points.size()) * tolerance * tolerance) break;
    }
}

}  // namespace texwrap
