#pragma once

#include <random>

#include <glm/common.hpp>

#include <texwrap/wrap.hpp>

namespace texwrap::test {

/// Seeded random placements.
class Dice {
public:
    float between(float low, float high) { return std::uniform_real_distribution(low, high)(engine_); }
    glm::vec3 vector(float size) {
        return {between(-size, size), between(-size, size), between(-size, size)};
    }
    /// Often along an axis or a diagonal, where corners and edges fall exactly on seams.
    glm::vec3 direction() {
        const glm::vec3 rough = between(0, 1) < 0.5F ? glm::round(vector(1.4F)) : vector(1);
        return rough == glm::vec3(0) ? glm::vec3(0, 1, 0) : rough;
    }
    Wrap wrap(WrapType type) {
        return {.type = type,
                .origin = vector(between(0, 1) < 0.5F ? 0 : 0.4F),
                .direction = direction(),
                .up = direction()};
    }

private:
    std::mt19937 engine_{1997};
};

}  // namespace texwrap::test
