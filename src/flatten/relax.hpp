#pragma once

#include <vector>

#include "core/phase.hpp"
#include "flatten/plane.hpp"

namespace texwrap {

/// A triangle of a sheet that is being laid flat.
struct Element {
    Triangle vertices;
    /// Its true shape, turned about as it is expected to lie.
    FlatTriangle shape;
    /// How hard it resists a change of shape. Its area gives an even sheet.
    double weight = 0;
};

/// Moves the points of one connected sheet so that its elements are as rigid as possible (Liu, Zhang, Xu,
/// Gotsman and Gortler, 2008). It stops once a round moves the points by less than `tolerance`, in the mean.
/// The sheet as a whole may drift and turn. The bytes do not depend on the CPU or the number of threads.
void relax(std::span<const Element> elements, std::vector<glm::dvec2>& points, double tolerance,
           const Phase& phase);

}  // namespace texwrap
