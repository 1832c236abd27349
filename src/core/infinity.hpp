#pragma once

#include <limits>

namespace texwrap {

inline constexpr float infinity = std::numeric_limits<float>::infinity();

}  // namespace texwrap
