#include "io/read/triangulate.hpp"

#include <algorithm>
#include <vector>

namespace texwrap::read {
namespace {

/// Positive where a, b, c turn left.
double turn(const glm::dvec2& a, const glm::dvec2& b, const glm::dvec2& c) {
    return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

/// Clips ears from an anticlockwise outline. Only a corner that is not convex can lie in an ear's way; those
/// are kept in a k-d tree.
class EarClipper {
public:
    EarClipper(std::vector<glm::dvec2> points, std::span<const std::uint32_t> outline,
               std::span<Triangle> out)
        : points_(std::move(points)),
          outline_(outline),
          out_(out),
          times_queued_(outline.size()),
          left_(outline.size()) {
        const auto count = static_cast<std::uint32_t>(outline.size());
        for (std::uint32_t at = 0; at < count; ++at) {
            ring_.push_back({(at + count - 1) % count, (at + 1) % count});
        }
        for (std::uint32_t at = 0; at < count; ++at) {
            if (turn_at(at) <= 0) blockers_.push_back(at);
        }
        build_tree(blockers_, 0);
    }

    bool run() {
        constexpr std::int64_t steps_a_corner = 4000;
        steps_left_ = steps_a_corner * static_cast<std::int64_t>(left_);
        while (left_ > 2 && steps_left_ > 0) {
            if (!clip_ears()) clip(least_harmful());
        }
        const bool finished = left_ == 2;
        while (left_ > 2) clip(any_);
        return finished;
    }

private:
    struct Link {
        std::uint32_t before;
        std::uint32_t after;
        bool clipped = false;
    };

    struct Ear {
        glm::dvec2 a, b, c, min, max;
    };

    double turn_at(std::uint32_t at) const {
        return turn(points_[ring_[at].before], points_[at], points_[ring_[at].after]);
    }

    void build_tree(std::span<std::uint32_t> corners, int axis) {
        if (corners.size() < 2) return;
        const std::size_t middle = corners.size() / 2;
        std::nth_element(
            corners.begin(), corners.begin() + middle, corners.end(),
            [&](std::uint32_t a, std::uint32_t b) { return points_[a][axis] < points_[b][axis]; });
        build_tree(corners.first(middle), 1 - axis);
        build_tree(corners.subspan(middle + 1), 1 - axis);
    }

    bool blocked(const Ear& ear, std::span<const std::uint32_t> corners, int axis) {
        if (corners.empty()) return false;
        --steps_left_;
        const std::size_t middle = corners.size() / 2;
        const glm::dvec2& point = points_[corners[middle]];
        if (!ring_[corners[middle]].clipped && turn(ear.a, ear.b, point) >= 0 &&
            turn(ear.b, ear.c, point) >= 0 && turn(ear.c, ear.a, point) >= 0 && point != ear.a &&
            point != ear.b && point != ear.c) {
            return true;
        }
        return (ear.min[axis] <= point[axis] && blocked(ear, corners.first(middle), 1 - axis)) ||
               (ear.max[axis] >= point[axis] && blocked(ear, corners.subspan(middle + 1), 1 - axis));
    }

    bool is_ear(std::uint32_t at) {
        --steps_left_;
        const glm::dvec2& a = points_[ring_[at].before];
        const glm::dvec2& b = points_[at];
        const glm::dvec2& c = points_[ring_[at].after];
        return turn(a, b, c) > 0 &&
               !blocked({a, b, c, glm::min(a, glm::min(b, c)), glm::max(a, glm::max(b, c))}, blockers_, 0);
    }

    /// Clips repeated points and spikes of no width from here on, lest one be taken for the side of an ear.
    void clip_spikes(std::vector<std::uint32_t> suspects) {
        while (!suspects.empty() && left_ > 2) {
            const std::uint32_t at = suspects.back();
            suspects.pop_back();
            const auto [before, after, clipped] = ring_[at];
            if (clipped) continue;
            if (turn_at(at) == 0 &&
                glm::dot(points_[before] - points_[at], points_[after] - points_[at]) >= 0) {
                clip(at);
                suspects.insert(suspects.end(), {before, after});
            } else {
                queue_.push_back(at);
                ++times_queued_[at];
            }
        }
    }

    /// Tries every corner, and again the neighbours of each that goes. False if none went.
    bool clip_ears() {
        const std::size_t before = left_;
        std::vector<std::uint32_t> all{any_};
        while (all.size() < left_) all.push_back(ring_[all.back()].before);
        queue_.clear();
        clip_spikes(std::move(all));
        for (std::size_t next = 0; next < queue_.size() && left_ > 2 && steps_left_ > 0; ++next) {
            const std::uint32_t at = queue_[next];
            // A corner that was queued again waits for that later turn, so ears stay small.
            if (--times_queued_[at] > 0 || ring_[at].clipped || !is_ear(at)) continue;
            clip(at);
            clip_spikes({ring_[at].before, ring_[at].after});
        }
        return left_ < before;
    }

    /// Where the outline crosses itself there may be no ear. The corner with the least area goes then.
    std::uint32_t least_harmful() const {
        std::uint32_t best = any_;
        for (std::uint32_t at = ring_[any_].after; at != any_; at = ring_[at].after) {
            if (std::abs(turn_at(at)) < std::abs(turn_at(best))) best = at;
        }
        return best;
    }

    void clip(std::uint32_t at) {
        Link& link = ring_[at];
        out_[outline_.size() - left_--] = {outline_[link.before], outline_[at], outline_[link.after]};
        ring_[link.before].after = link.after;
        ring_[link.after].before = link.before;
        link.clipped = true;
        any_ = link.after;
    }

    std::vector<glm::dvec2> points_;
    std::span<const std::uint32_t> outline_;
    std::span<Triangle> out_;
    std::vector<Link> ring_;
    std::vector<std::uint32_t> blockers_;
    std::vector<std::uint32_t> queue_;
    std::vector<std::uint32_t> times_queued_;
    std::size_t left_;
    /// A corner that is still in the ring.
    std::uint32_t any_ = 0;
    std::int64_t steps_left_ = 0;
};

}  // namespace

bool triangulate(std::span<const glm::vec3> positions, std::span<const std::uint32_t> outline,
                 std::span<Triangle> triangles) {
    const auto spoke = [&](std::size_t at) {
        return glm::dvec3(positions[outline[at]]) - glm::dvec3(positions[outline[0]]);
    };
    const auto fan_area = [&](std::size_t at) { return glm::cross(spoke(at + 1), spoke(at + 2)); };
    glm::dvec3 normal{0};
    for (std::size_t at = 0; at < triangles.size(); ++at) {
        triangles[at] = {outline[0], outline[at + 1], outline[at + 2]};
        normal += fan_area(at);
    }
    // A fan is right if none of its triangles faces backward.
    std::size_t forward = 0;
    while (forward < triangles.size() && glm::dot(fan_area(forward), normal) > 0) ++forward;
    if (forward == triangles.size() || normal == glm::dvec3(0)) return true;

    const glm::dvec3 extent = glm::abs(normal);
    const int along = extent.x > std::max(extent.y, extent.z) ? 0 : (extent.y > extent.z ? 1 : 2);
    const double mirror = normal[along] > 0 ? 1 : -1;
    std::vector<glm::dvec2> points;
    points.reserve(outline.size());
    for (std::size_t at = 0; at < outline.size(); ++at) {
        points.emplace_back(mirror * spoke(at)[(along + 1) % 3], spoke(at)[(along + 2) % 3]);
    }
    return EarClipper(std::move(points), outline, triangles).run();
}

}  // namespace texwrap::read
