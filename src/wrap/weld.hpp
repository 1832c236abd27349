#pragma once

#include <bit>
#include <cstdint>
#include <span>
#include <vector>

#include <glm/vec3.hpp>

namespace texwrap {

/// Equal for equal points, 0 and -0 too. The high bits are the best mixed.
inline std::uint64_t hash_point(const glm::vec3& point) {
    const auto bits = [](float value) -> std::uint64_t { return std::bit_cast<std::uint32_t>(value + 0.0F); };
    std::uint64_t hash = (bits(point.x) | bits(point.y) << 32) * 0x9E3779B97F4A7C15ULL;
    hash ^= hash >> 32;
    return (hash + bits(point.z)) * 0xD6E8FEB86659FD93ULL;
}

/// For each point, the lowest index of a point that equals it. Empty where no two points are equal.
std::vector<std::uint32_t> first_equal_points(std::span<const glm::vec3> points);

/// Into how many shares to cut work in which each share looks at all `count` items and handles its own.
/// It follows the number of cores, so results must not depend on it.
std::size_t share_count(std::size_t count);

}  // namespace texwrap
