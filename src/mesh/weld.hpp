#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include <glm/vec3.hpp>

namespace texwrap {

class PointSet;

/// Numbers points in the order in which they first appear. Equal points, 0 and -0 too, share a number.
class Welder {
public:
    /// `total` is how many points will be added.
    explicit Welder(std::size_t total);
    Welder(const Welder&) = delete;
    Welder& operator=(const Welder&) = delete;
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

/// Into how many shares to cut work in which each share looks at all `count` items and handles its own.
/// It follows the number of cores, so results must not depend on it.
std::size_t share_count(std::size_t count);

}  // namespace texwrap
