#include "wrap/fitting/orientation.hpp"

#include <algorithm>

#include "wrap/fitting/axis.hpp"

namespace texwrap {
namespace {

/// `wanted`, made perpendicular to the direction. Within about 10 degrees of it that would swing wildly, so
/// `stand_in` is taken: as it is where the direction opposes `wanted`, else negated.
glm::dvec3 perpendicular(glm::dvec3 direction, glm::dvec3 wanted, glm::dvec3 stand_in) {
    const double along = glm::dot(direction, wanted);
    if (std::abs(along) > 0.985) wanted = along < 0 ? stand_in : -stand_in;
    return unit(across(wanted, direction));
}

}  // namespace

Upright upright_in(Frame frame, const Target& target) {
    if (frame == Frame::camera) return {{0, 1, 0}, {0, 0, 1}};
    return upright_of(target.mesh->handedness, target.up_axis);
}

glm::dvec3 upright_up(glm::dvec3 direction, const Upright& upright) {
    return perpendicular(direction, upright.upward, upright.backward);
}

glm::dvec3 hidden_seam(glm::dvec3 axis, const Upright& upright) {
    const glm::dvec3 backward(upright.backward);
    return perpendicular(glm::dot(axis, backward) < 0 ? -axis : axis, backward, upright.upward);
}

glm::dvec3 snapped(glm::dvec3 direction, double tolerance) {
    const glm::dvec3 sizes = glm::abs(direction);
    const int nearest = sizes.x > std::max(sizes.y, sizes.z) ? 0 : sizes.y > sizes.z ? 1 : 2;
    glm::dvec3 axis(0);
    axis[nearest] = glm::sign(direction[nearest]);
    return glm::distance(axis, direction) <= tolerance ? axis : direction;
}

glm::dvec3 going_with(glm::dvec3 direction, glm::dvec3 wanted, glm::dvec3 otherwise) {
    // The last term settles a direction that is square to both.
    return glm::dot(direction, wanted + 1e-2 * otherwise + glm::dvec3(1e-4, 1e-5, 1e-5)) < 0 ? -direction
                                                                                             : direction;
}

glm::vec3 tidy(glm::dvec3 vector) {
    const double dust = 1e-12 * glm::length(vector);
    for (int i = 0; i < 3; ++i) {
        if (std::abs(vector[i]) <= dust) vector[i] = 0;
    }
    return glm::clamp<3, double>(vector, -largest_wrap_value, largest_wrap_value);
}

}  // namespace texwrap
