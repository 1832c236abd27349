#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include <glm/glm.hpp>

namespace texwrap {

/// A term of a graph Laplacian. Its stiffness may be negative, as long as the sum is positive semi-definite.
struct Spring {
    std::uint32_t one;
    std::uint32_t other;
    double stiffness;
};

/// Gives the moves of a connected sheet's points that balance forces on them. A small sheet is solved
/// exactly. A large one is solved on a coarse lattice and smoothed, which is one cycle of a two-level
/// multigrid: call it again with the forces that remain.
class LaplaceSolver {
public:
    /// `points` are about where they will lie.
    LaplaceSolver(std::span<const Spring> springs, std::span<const glm::dvec2> points);
    ~LaplaceSolver();

    /// The forces must sum to zero. The result lasts until the next call.
    const std::vector<glm::dvec2>& solve(std::span<const glm::dvec2> forces);

private:
    /// A sparse matrix, row after row.
    struct Rows {
        std::vector<std::uint32_t> starts{0};
        std::vector<std::uint32_t> columns;
        std::vector<double> values;
    };
    /// A point as a blend of three of the lattice's nodes.
    struct Blend {
        glm::uvec3 nodes;
        glm::dvec3 shares;
    };
    class Cholesky;

    static Rows assemble(std::span<const Spring> springs, std::size_t count);
    std::size_t blend_on_lattice(std::span<const Spring> springs, std::span<const glm::dvec2> points);
    Rows coarsened(std::size_t nodes) const;
    glm::dvec2 unbalanced(std::size_t row, glm::dvec2 force) const;

    /// Each row starts with its diagonal.
    Rows fine_;
    /// Empty where the sheet is solved exactly.
    std::vector<Blend> blends_;
    std::unique_ptr<Cholesky> cholesky_;
    std::vector<glm::dvec2> moves_;
    std::vector<glm::dvec2> coarse_;
};

}  // namespace texwrap
