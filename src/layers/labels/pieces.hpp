#pragma once

#include <functional>

#include "flatten/plane.hpp"
#include "mesh/cutter.hpp"

namespace texwrap {

/// Triangles that are followed through cuts. Each has a tag, which its pieces inherit.
struct Pieces {
    TriangleList triangles;
    std::vector<std::uint32_t> tags;

    std::size_t size() const { return triangles.size(); }
    /// Keeps those whose place in the lists passes the test.
    void keep(const std::function<bool(std::size_t)>& test);
};

/// Marks where a triangle's edges pass zero in a measure that is linear on it, and has these values at its
/// corners. An end that is very near is taken instead, which spares the mesh slivers that rounding could
/// turn over. `slope` is about how much the measure changes along a unit, and `span` across the label.
void mark_crossings(Cutter& cutter, std::uint32_t triangle, const glm::dmat3& corners, glm::dvec3 values,
                    double slope, double span);

/// The coordinates at the corners of a piece with this tag. Empty for one that needs no cut.
using PieceUvs = std::function<std::optional<FlatTriangle>(std::uint32_t tag, std::uint32_t triangle)>;
/// Cuts along the edges of the picture, where u or v is 0 or 1. Pieces outside it stay in the lists.
void cut_along_picture(Cutter& cutter, const Adjacency& adjacency, Pieces& pieces, const PieceUvs& uvs_of);

}  // namespace texwrap
