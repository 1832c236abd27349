#pragma once

#include <algorithm>
#include <vector>

#include <texwrap/fit.hpp>
#include <texwrap/patch.hpp>

namespace texwrap {

/// The triangles of the parts that count.
std::vector<TriangleRun> chosen_triangles(const Target& target);

/// A point of the surface, with the triangle that it lies on.
struct Spot {
    glm::dmat3 corners;
    /// The share of each corner in the point.
    glm::dvec3 weights;
    glm::dvec3 point;
    /// The triangle's, of unit length.
    glm::dvec3 normal;
    /// Its triangle stands for a curved surface, going by how it is shaded.
    bool is_curved = false;

    /// Blends a measure of the corners. A distance from an axis then is that of the round surface that the
    /// triangle stands for, however coarse it is.
    template <class Measure>
    auto blend(const Measure& measure) const {
        return weights.x * measure(corners[0]) + weights.y * measure(corners[1]) +
               weights.z * measure(corners[2]);
    }
};

/// Spots that each stand for the same area. There are none where the target has no area.
struct Sample {
    std::vector<Spot> spots;
    double area = 0;
    glm::dvec3 center{0};
    /// The root mean square distance from the centre.
    double radius = 1;

    /// The mean of a number over the surface, or the share of it where a condition holds.
    template <class Measure>
    double mean(const Measure& measure) const {
        double sum = 0;
        for (const Spot& spot : spots) sum += measure(spot);
        return spots.empty() ? 0 : sum / spots.size();
    }
};

/// A quick sample of a large mesh weighs only some of its triangles, so it can miss a few very large ones.
enum class Effort { quick, thorough };

/// In the coordinates of `frame`. The same target always gives the same sample.
Sample sample_surface(const Target& target, Frame frame, Effort effort);

/// The value that the given share of the values lies below. Reorders them; there must be some.
inline double quantile(std::vector<double>& values, double share) {
    const auto nth = values.begin() + static_cast<std::ptrdiff_t>(share * (values.size() - 1));
    std::nth_element(values.begin(), nth, values.end());
    return *nth;
}

}  // namespace texwrap
