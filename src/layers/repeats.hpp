#pragma once

#include <cmath>

#include <texwrap/material.hpp>

namespace texwrap {

/// True if the picture looks the same so many repeats further on.
inline bool carries_on(float repeats, Edge edge) {
    if (edge == Edge::clamp) return repeats == 0;
    return std::abs(std::remainder(repeats, edge == Edge::mirror ? 2.0F : 1.0F)) < 1e-5F;
}

}  // namespace texwrap
