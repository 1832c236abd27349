#pragma once

#include <texwrap/mesh.hpp>

/// Choosing Mesh::origin. Readers take positions as floats first, and read them again only for a mesh that
/// proves to need an origin.
namespace texwrap::read {

/// True if a mesh that has this point cannot need an origin.
bool is_near_zero(glm::dvec3 point);

/// The origin for a mesh within these bounds: zero, or a round point beside it that floats hold exactly.
glm::dvec3 origin_for(glm::dvec3 min, glm::dvec3 max);
/// The same for the finite positions that the triangles use. Their indices need not be checked yet.
glm::dvec3 origin_for(const Mesh& mesh);

}  // namespace texwrap::read
