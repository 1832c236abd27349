#include "mesh/weld.hpp"

#include <array>
#include <numeric>
#include <thread>
#include <utility>

#include <texwrap/mesh.hpp>

#include "core/parallel.hpp"
#include "platform/large_vector.hpp"

namespace texwrap {
namespace {

/// Points are hashed a batch at a time, so that their slots can be fetched ahead.
constexpr std::size_t batch = 256;
constexpr std::size_t lookahead = 16;

/// Unlike ==, holds for a NaN and itself, of which the set would otherwise keep ever more.
bool same_point(const glm::vec3& a, const glm::vec3& b) {
    return a == b ||
           (bits_of(a.x) == bits_of(b.x) && bits_of(a.y) == bits_of(b.y) && bits_of(a.z) == bits_of(b.z));
}

}  // namespace

/// An open-addressed set of indices into an array of points. A slot holds index + 1 and, in the bits that
/// this leaves free, a piece of the hash, which settles most collisions without a look at the point.
class PointSet {
public:
    PointSet(std::size_t index_limit, std::size_t expected)
        : index_mask_(std::bit_ceil(index_limit + 1) - 1) {
        os::resize_large(slots_, 2 * expected + 16);
    }

    void prefetch_slot(std::uint64_t hash) const { __builtin_prefetch(&slots_[home(hash)]); }
    void prefetch_point(std::uint64_t hash, const glm::vec3* points) const {
        const std::uint32_t stored = slots_[home(hash)] & index_mask_;
        __builtin_prefetch(points + stored - (stored != 0 ? 1 : 0));
    }

    /// The index of an equal point that was added before, or else `index`, where the caller then keeps this
    /// one.
    std::uint32_t add(const glm::vec3& point, std::uint64_t hash, std::uint32_t index,
                      const glm::vec3* points) {
        const std::uint32_t tag = static_cast<std::uint32_t>(hash >> 10) & ~index_mask_;
        for (std::size_t slot = home(hash);; slot = slot + 1 == slots_.size() ? 0 : slot + 1) {
            const std::uint32_t entry = slots_[slot];
            if (entry == 0) {
                slots_[slot] = tag | (index + 1);
                ++size_;
                return index;
            }
            const std::uint32_t other = (entry & index_mask_) - 1;
            if ((entry & ~index_mask_) == tag && same_point(points[other], point)) return other;
        }
    }

    void make_room(std::size_t more, const glm::vec3* points) {
        if (size_ + more <= slots_.size() / 4 * 3) return;
        const auto old = std::exchange(slots_, std::vector<std::uint32_t>(3 * (size_ + more)));
        size_ = 0;
        for (const std::uint32_t entry : old) {
            const std::uint32_t index = (entry & index_mask_) - 1;
            if (entry != 0) add(points[index], hash_point(points[index]), index, points);
        }
    }

private:
    std::size_t home(std::uint64_t hash) const { return (hash >> 32) * slots_.size() >> 32; }

    std::vector<std::uint32_t> slots_;
    std::uint32_t index_mask_;
    std::size_t size_ = 0;
};

namespace {

/// A point, and the first one that equals it.
using Repeat = std::pair<std::uint32_t, std::uint32_t>;

/// Finds the repeats among the points whose hash falls to this share.
std::vector<Repeat> find_repeats(std::span<const glm::vec3> points, std::size_t share, std::size_t shares) {
    PointSet seen(points.size(), points.size() / shares);
    std::vector<Repeat> repeats;
    std::array<std::uint64_t, batch + lookahead> hashes{};
    std::array<std::uint32_t, batch> indices{};
    for (std::size_t begin = 0; begin < points.size(); begin += batch) {
        std::size_t own = 0;
        for (std::size_t index = begin; index < std::min(points.size(), begin + batch); ++index) {
            hashes[own] = hash_point(points[index]);
            indices[own] = index;
            own += static_cast<std::size_t>((hashes[own] >> 24 & 0xFF) * shares >> 8 == share);
        }
        seen.make_room(own, points.data());
        for (std::size_t at = 0; at < lookahead; ++at) seen.prefetch_slot(hashes[at]);
        for (std::size_t at = 0; at < own; ++at) {
            seen.prefetch_slot(hashes[at + lookahead]);
            const std::uint32_t first = seen.add(points[indices[at]], hashes[at], indices[at], points.data());
            if (first != indices[at]) repeats.emplace_back(indices[at], first);
        }
    }
    return repeats;
}

}  // namespace

Welder::Welder(std::size_t total) {
    // Six corners meet at a vertex of a closed surface.
    const std::size_t expected = total / 5;
    os::reserve_large(distinct_, expected);
    set_ = std::make_unique<PointSet>(total, expected);
}

Welder::~Welder() = default;

void Welder::add(std::span<const glm::vec3> points, std::uint32_t* numbers) {
    std::array<std::uint64_t, batch + lookahead> hashes{};
    for (std::size_t begin = 0; begin < points.size(); begin += batch) {
        const std::size_t count = std::min(batch, points.size() - begin);
        set_->make_room(count, distinct_.data());
        for (std::size_t at = 0; at < count; ++at) {
            set_->prefetch_slot(hashes[at] = hash_point(points[begin + at]));
        }
        for (std::size_t at = 0; at < count; ++at) {
            set_->prefetch_point(hashes[at + lookahead], distinct_.data());
            const glm::vec3& point = points[begin + at];
            numbers[begin + at] = set_->add(point, hashes[at], distinct_.size(), distinct_.data());
            if (numbers[begin + at] == distinct_.size()) distinct_.push_back(point);
        }
    }
}

std::vector<glm::vec3> on_grid(const std::vector<glm::vec3>& positions, int bits) {
    const Bounds bounds = bounds_of(positions);
    const glm::vec3 reach = glm::max(-bounds.min, bounds.max);
    const double steps = std::ldexp(1.0, bits - std::ilogb(std::max({reach.x, reach.y, reach.z})));
    std::vector<glm::vec3> points;
    points.reserve(positions.size());
    for (const glm::vec3& position : positions) points.emplace_back(glm::round(glm::dvec3(position) * steps));
    return points;
}

std::size_t share_count(std::size_t count) {
    return count < 65'536 ? 1 : std::clamp(std::thread::hardware_concurrency(), 1U, 8U);
}

std::vector<std::uint32_t> first_equal_points(std::span<const glm::vec3> points) {
    std::vector<std::vector<Repeat>> repeats(share_count(points.size()));
    parallel_each(repeats.size(),
                  [&](std::size_t share) { repeats[share] = find_repeats(points, share, repeats.size()); });
    if (std::ranges::all_of(repeats, [](const auto& found) { return found.empty(); })) {
        return {};
    }

    std::vector<std::uint32_t> first(points.size());
    std::iota(first.begin(), first.end(), 0);
    for (const auto& found : repeats) {
        for (const auto& [index, earlier] : found) first[index] = earlier;
    }
    return first;
}

}  // namespace texwrap
