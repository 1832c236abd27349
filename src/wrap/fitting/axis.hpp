#pragma once

#include "mesh/triangle.hpp"

namespace texwrap {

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
