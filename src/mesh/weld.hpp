#pragma once

#include <bit>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include <glm/glm.hpp>

namespace texwrap {

/// Alike for 0 and -0.
inline std::uint64_t bits_of(float value) {
    return std::bit_cast<std::uint32_t>(value + 0.0F);
}

/// Multiplicative hashing (Knuth), so the high bits are the best mixed.
inline std::uint64_t hash_point(const glm::vec3& point) {
    std::uint64_t hash = (bits_of(point.x) | bits_of(point.y) << 32) * 0x9E3779B97F4A7C15ULL;
    hash ^= hash >> 32;
    return (hash + bits_of(point.z)) * 0xD6E8FEB86659FD93ULL;
}

class PointSet;

/// Numbers points in the order in which they first appear. Equal points, 0 and -0 too, share a number.
class Welder {
public:
    /// `total` is how many points will be added.
    explicit Welder(std::size_t total);
    ~Welder();

    /// Writes a number for each point.
    void add(std::span<const glm::vec3> points, std::uint32_t* numbers);
    /// The points, by number.
    std::vector<glm::vec3> take() { return std::move(distinct_); }

private:
    std::vector<glm::vec3> distinct_;
    std::unique_ptr<PointSet> set_;
};

/// For each point, the lowest index of a point that equals it. Empty where no two points are equal.
std::vector<std::uint32_t> first_equal_points(std::span<const glm::vec3> points);

/// Each position as a point of a grid, whose step is 2 to the power of -bits of the largest coordinate or
/// less. Positions that differ only by rounding mostly become equal.
std::vector<glm::vec3> on_grid(const std::vector<glm::vec3>& positions, int bits);

/// Into how many shares to cut work in which each share looks at all `count` items and handles its own.
/// It follows the number of cores, so results must not depend on it.
std::size_t share_count(std::size_t count);

}  // namespace texwrap
