#pragma once

#include <string>

#include <texwrap/scene.hpp>

namespace texwrap {

/// For a unit of so many metres: its symbol, such as "mm"; else its length, such as "0.1 m"; or "unknown".
std::string unit_name(double metres);
/// What follows a number of such units: "mm", "(×0.1 m)" or "units".
std::string unit_suffix(double metres);
/// Follows a count to one such unit: "per mm", "per 0.1 m" or "per unit".
std::string per_unit(double metres);

/// A point, given as Mesh::positions are, in the file's coordinates and with the unit, to a thousandth of the
/// mesh's radius or better. The scene must have its mesh.
std::string point_text(glm::vec3 position, const Scene& scene);

}  // namespace texwrap
