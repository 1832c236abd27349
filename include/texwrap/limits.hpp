#pragma once

#include <cstdint>

/// Input past one of these is refused before memory is spent on it.
namespace texwrap::limits {

inline constexpr std::uint64_t triangles = 100'000'000;
inline constexpr std::uint64_t vertices = 300'000'000;
/// What refining one layer may add to a mesh.
inline constexpr std::uint64_t refined_triangles = 5'000'000;
/// Pixels along either side of a bitmap.
inline constexpr int image_side = 32'768;
/// Levels of frames or nodes inside each other.
inline constexpr int nesting = 256;
/// Nodes and parts of a mesh file, each counted as often as it is placed.
inline constexpr std::uint64_t placements = 2'000'000;
/// What a compressed mesh file may unpack to.
inline constexpr std::uint64_t unpacked_bytes = 2ULL << 30;

}  // namespace texwrap::limits
