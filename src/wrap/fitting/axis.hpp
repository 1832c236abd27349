#pragma once

#include "mesh/triangle.hpp"

namespace texwrap {

/// The part of a vector that is perpendicular to a unit direction.
inline glm::dvec3 across(glm::dvec3 vector, glm::dvec3 direction) {
    return vector - glm::dot(vector, direction) * direction;
}

/// Some unit vector that is perpendicular to a unit direction.
inline glm::dvec3 any_across(glm::dvec3 direction) {
    return unit(across(std::abs(direction.x) < 0.6 ? glm::dvec3(1, 0, 0) : glm::dvec3(0, 1, 0), direction));
}

struct Axis {
    glm::dvec3 point{0};
    /// Of unit length.
    glm::dvec3 direction{0, 1, 0};

    /// The unit vector from the axis straight out to a position.
    glm::dvec3 outward(glm::dvec3 position) const { return unit(across(position - point, direction)); }
    /// A position's distance from the axis, and its height along it.
    glm::dvec2 profile(glm::dvec3 position) const {
        return {glm::length(across(position - point, direction)), glm::dot(position - point, direction)};
    }
};

}  // namespace texwrap
