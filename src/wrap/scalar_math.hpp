#pragma once

#include <cmath>

#include <texwrap/projection.hpp>

/// The wrap formulas over single floats, inline for loops over triangles.
namespace texwrap::scalar {

using Num = float;
using std::abs;
using std::sqrt;
inline float min(float a, float b) {
    return a < b ? a : b;
}
inline float max(float a, float b) {
    return a > b ? a : b;
}
inline float choose(bool condition, float if_true, float if_false) {
    return condition ? if_true : if_false;
}

#define WRAP_FUNCTION [[gnu::always_inline]] inline
#include "wrap/wrap_math.glsl"

#include "wrap/formula.inl"
#undef WRAP_FUNCTION

static_assert(type_triplanar == static_cast<int>(WrapType::triplanar) &&
              type_box == static_cast<int>(WrapType::box));
static_assert(source_reflection == static_cast<int>(Source::reflection));

inline glm::vec3 to_glm(Vector vector) {
    return {vector.x, vector.y, vector.z};
}
inline glm::vec2 to_glm(Pair pair) {
    return {pair.a, pair.b};
}

}  // namespace texwrap::scalar
