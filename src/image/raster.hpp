#pragma once

#include <algorithm>
#include <cmath>

#include <glm/glm.hpp>

namespace texwrap {

/// Calls visit(x, y, weights) for each pixel from `low` up to `end` whose centre a triangle covers. Its
/// corners are in pixels, and it must have an area. A centre on an edge counts for both sides.
template <class Visit>
void for_each_pixel(const glm::dmat3x2& pixels, glm::ivec2 low, glm::ivec2 end, const Visit& visit) {
    glm::dmat3 corners;
    for (int k = 0; k < 3; ++k) corners[k] = {pixels[k] - 0.5, 1};
    const glm::dvec2 first =
        glm::clamp(glm::ceil(glm::dvec2(glm::min(glm::min(corners[0], corners[1]), corners[2]))),
                   glm::dvec2(low), glm::dvec2(end));
    const glm::dvec2 last =
        glm::min(glm::dvec2(glm::max(glm::max(corners[0], corners[1]), corners[2])), glm::dvec2(end - 1));
    if (!(first.x <= last.x && first.y <= last.y)) return;
    const glm::dmat3 to_weights = glm::inverse(corners);
    for (int y = first.y; y <= last.y; ++y) {
        const glm::dvec3 start = to_weights * glm::dvec3(0, y, 1);
        double left = first.x;
        double right = last.x;
        for (int k = 0; k < 3; ++k) {
            const double slope = to_weights[0][k];
            if (slope > 0) left = std::max(left, std::min<double>(-start[k] / slope - 1e-6, end.x));
            if (slope < 0) right = std::min(right, -start[k] / slope + 1e-6);
        }
        for (int x = std::ceil(left); x <= right; ++x) {
            visit(x, y, start + to_weights[0] * static_cast<double>(x));
        }
    }
}

}  // namespace texwrap
