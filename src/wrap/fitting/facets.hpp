#pragma once

#include <optional>

#include "wrap/fitting/sample.hpp"

/// What a surface's flat faces say about how it lies.
namespace texwrap {

/// The normals that the largest flat faces share, largest first. Opposite faces count as one.
std::vector<glm::dvec3> facet_normals(const Sample& sample);

/// The unit directions along which the normals vary the most and the least.
struct NormalSpread {
    glm::dvec3 most;
    glm::dvec3 least;
};
/// The variation is measured about `middle`.
NormalSpread spread_of_normals(const Sample& sample, glm::dvec3 middle);

/// What the surface spans along each of three unit axes.
glm::dvec3 size_along(const Sample& sample, const glm::dmat3& axes);

/// The axes of the tightest box that lies along the facets, and has `direction` as an axis. Empty where the
/// facets do not settle one.
std::optional<glm::dmat3> box_axes(const Sample& sample, const std::vector<glm::dvec3>& facets,
                                   const std::optional<glm::dvec3>& direction);

/// For a rectangle seen along `direction`, the way of its edges that is nearest to `up`; otherwise `up`.
glm::dvec3 up_along_edges(const Sample& sample, glm::dvec3 direction, glm::dvec3 up);

}  // namespace texwrap
