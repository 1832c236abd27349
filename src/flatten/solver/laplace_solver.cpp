#include "flatten/solver/laplace_solver.hpp"

#include <algorithm>
#include <numeric>
#include <unordered_map>

// Sums in another order would round differently on each CPU.
#define EIGEN_DONT_VECTORIZE
#include <Eigen/SparseCholesky>

#include "core/sparse_indices.hpp"

namespace texwrap {
namespace {

/// Up to this many points, factoring is quicker than smoothing.
constexpr std::size_t most_exact = 6000;
constexpr double points_to_a_node = 16;

}  // namespace

class LaplaceSolver::Cholesky {
public:
    explicit Cholesky(const Rows& rows) {
        const auto count = static_cast<Eigen::Index>(rows.starts.size() - 1);
        std::vector<Eigen::Triplet<double>> entries;
        for (int row = 0; row < count; ++row) {
            for (std::uint32_t at = rows.starts[row]; at < rows.starts[row + 1]; ++at) {
                const int column = static_cast<int>(rows.columns[at]);
                // A slight pull to stay put holds the sheet as a whole, and any node that no point needs.
                if (column == row) entries.emplace_back(row, row, rows.values[at] * (1 + 1e-13) + 1e-9);
                if (column < row) entries.emplace_back(row, column, rows.values[at]);
            }
        }
        Eigen::SparseMatrix<double> matrix(count, count);
        matrix.setFromTriplets(entries.begin(), entries.end());
        factors_.compute(matrix);
    }

    /// Turns forces into moves.
    void solve(std::vector<glm::dvec2>& values) const {
        Eigen::Map<Eigen::Matrix<double, Eigen::Dynamic, 2, Eigen::RowMajor>> both(&values[0].x,
                                                                                   std::ssize(values), 2);
        both = Eigen::MatrixX2d(factors_.solve(Eigen::MatrixX2d(both)));
    }

private:
    Eigen::SimplicialLDLT<Eigen::SparseMatrix<double>> factors_;
};

LaplaceSolver::LaplaceSolver(std::span<const Spring> springs, std::span<const glm::dvec2> points)
    : fine_(assemble(springs, points.size())) {
    if (points.size() > most_exact) coarse_.resize(blend_on_lattice(springs, points));
    cholesky_ = std::make_unique<Cholesky>(blends_.empty() ? fine_ : coarsened(coarse_.size()));
}

LaplaceSolver::~LaplaceSolver() = default;

LaplaceSolver::Rows LaplaceSolver::assemble(std::span<const Spring> springs, std::size_t count) {
    std::vector<std::uint32_t> starts(count + 2);
    for (const Spring& spring : springs) {
        ++starts[spring.one + 2];
        ++starts[spring.other + 2];
    }
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    std::vector<std::uint32_t> by_row(starts.back());
    for (std::uint32_t s = 0; s < springs.size(); ++s) {
        by_row[starts[springs[s].one + 1]++] = s;
        by_row[starts[springs[s].other + 1]++] = s;
    }
    Rows rows;
    rows.columns.reserve(count + springs.size() * 9 / 8);
    rows.values.reserve(rows.columns.capacity());
    // Where each column last had an entry.
    std::vector<std::uint32_t> places(count, 0);
    for (std::uint32_t row = 0; row < count; ++row) {
        const std::uint32_t diagonal = rows.columns.size();
        rows.columns.push_back(row);
        rows.values.push_back(0);
        for (std::uint32_t at = starts[row]; at < starts[row + 1]; ++at) {
            const Spring& spring = springs[by_row[at]];
            const std::uint32_t column = spring.one + spring.other - row;
            if (places[column] <= diagonal) {
                places[column] = rows.columns.size();
                rows.columns.push_back(column);
                rows.values.push_back(0);
            }
            rows.values[places[column]] -= spring.stiffness;
            rows.values[diagonal] += spring.stiffness;
        }
        rows.starts.push_back(rows.columns.size());
    }
    return rows;
}

/// Lays a lattice of right triangles under the points. Returns the number of its nodes that are in use.
std::size_t LaplaceSolver::blend_on_lattice(std::span<const Spring> springs,
                                            std::span<const glm::dvec2> points) {
    // The median, since a few long edges must not coarsen all the rest.
    std::vector<double> lengths;
    for (std::size_t s = 0; s < springs.size(); s += 61) {
        lengths.push_back(glm::distance(points[springs[s].one], points[springs[s].other]));
    }
    const auto middle = lengths.begin() + std::ssize(lengths) / 2;
    std::ranges::nth_element(lengths, middle);
    const double per_unit = 1 / (std::sqrt(points_to_a_node) * std::max(*middle, 1e-100));

    std::unordered_map<std::uint64_t, std::uint32_t> nodes;
    const auto node_at = [&](glm::ivec2 place) {
        const std::uint64_t key =
            std::uint64_t{static_cast<std::uint32_t>(place.x)} << 32 | static_cast<std::uint32_t>(place.y);
        return nodes.try_emplace(key, nodes.size()).first->second;
    };
    blends_.reserve(points.size());
    for (const glm::dvec2 point : points) {
        const glm::dvec2 place = glm::clamp(point * per_unit, -1e9, 1e9);
        const glm::ivec2 cell(glm::floor(place));
        const glm::dvec2 past = place - glm::dvec2(cell);
        const int axis = past.x > past.y ? 0 : 1;
        blends_.push_back({{node_at(cell), node_at(cell + glm::ivec2(1 - axis, axis)), node_at(cell + 1)},
                           {1 - past[axis], past[axis] - past[1 - axis], past[1 - axis]}});
    }
    return nodes.size();
}

/// Galerkin's product: the fine matrix, as the lattice's nodes feel it.
LaplaceSolver::Rows LaplaceSolver::coarsened(std::size_t nodes) const {
    std::vector<std::vector<std::uint32_t>> members(nodes);
    for (std::uint32_t v = 0; v < blends_.size(); ++v) {
        for (int k = 0; k < 3; ++k) members[blends_[v].nodes[k]].push_back(3 * v + k);
    }
    Rows rows;
    std::vector<std::uint32_t> places(nodes, no_index);
    for (std::uint32_t node = 0; node < nodes; ++node) {
        for (const std::uint32_t member : members[node]) {
            const std::uint32_t v = member / 3;
            for (std::uint32_t at = fine_.starts[v]; at < fine_.starts[v + 1]; ++at) {
                const Blend& blend = blends_[fine_.columns[at]];
                const double value = blends_[v].shares[member % 3] * fine_.values[at];
                for (int k = 0; k < 3; ++k) {
                    std::uint32_t& place = places[blend.nodes[k]];
                    if (place == no_index || place < rows.starts.back()) {
                        place = rows.columns.size();
                        rows.columns.push_back(blend.nodes[k]);
                        rows.values.push_back(0);
                    }
                    rows.values[place] += value * blend.shares[k];
                }
            }
        }
        rows.starts.push_back(rows.columns.size());
    }
    return rows;
}

glm::dvec2 LaplaceSolver::unbalanced(std::size_t row, glm::dvec2 force) const {
    for (std::uint32_t at = fine_.starts[row]; at < fine_.starts[row + 1]; ++at) {
        force -= fine_.values[at] * moves_[fine_.columns[at]];
    }
    return force;
}

const std::vector<glm::dvec2>& LaplaceSolver::solve(std::span<const glm::dvec2> forces) {
    if (blends_.empty()) {
        moves_.assign(forces.begin(), forces.end());
        cholesky_->solve(moves_);
        return moves_;
    }
    // Gauss-Seidel, forward before the lattice and backward after it.
    const auto smooth = [&](std::size_t v) {
        moves_[v] += unbalanced(v, forces[v]) / fine_.values[fine_.starts[v]];
    };
    moves_.assign(forces.size(), glm::dvec2(0));
    for (std::size_t v = 0; v < forces.size(); ++v) smooth(v);
    coarse_.assign(coarse_.size(), glm::dvec2(0));
    for (std::size_t v = 0; v < forces.size(); ++v) {
        const glm::dvec2 rest = unbalanced(v, forces[v]);
        for (int k = 0; k < 3; ++k) coarse_[blends_[v].nodes[k]] += blends_[v].shares[k] * rest;
    }
    cholesky_->solve(coarse_);
    for (std::size_t v = 0; v < forces.size(); ++v) {
        for (int k = 0; k < 3; ++k) moves_[v] += blends_[v].shares[k] * coarse_[blends_[v].nodes[k]];
    }
    for (std::size_t v = forces.size(); v-- > 0;) smooth(v);
    return moves_;
}

}  // namespace texwrap
