#pragma once

#include <array>

/// glTF names these things by their OpenGL constants. The lists follow our enumerations.
namespace texwrap {

inline constexpr std::array<std::size_t, 3> gl_edges{10497, 33071, 33648};
inline constexpr std::array<std::size_t, 6> gl_filters{9728, 9729, 9984, 9985, 9986, 9987};

}  // namespace texwrap
