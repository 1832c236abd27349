#include "wrap/weld.hpp"

#include <array>
#include <numeric>
#include <thread>
#include <utility>

#include "wrap/parallel.hpp"

namespace texwrap {
namespace {

/// A point, and the first one that equals it.
using Repeat = std::pair<std::uint32_t, std::uint32_t>;

/// An open-addressed set of points. A slot holds index + 1 and, in the bits that this leaves free, a piece of
/// the hash, which settles most collisions without a look at the point.
class PointSet {
public:
    PointSet(std::span<const glm::vec3> points, std::size_t capacity)
        : points_(points), slots_(capacity), index_mask_(std::bit_ceil(points.size() + 1) - 1) {}

    void prefetch(std::uint64_t hash) const { __builtin_prefetch(&slots_[home(hash)]); }

    /// The index of an equal point that was added before, or else `index`.
    std::uint32_t add(std::uint32_t index, std::uint64_t hash) {
        const std::uint32_t tag = static_cast<std::uint32_t>(hash >> 10) & ~index_mask_;
        for (std::size_t slot = home(hash);; slot = slot + 1 == slots_.size() ? 0 : slot + 1) {
            const std::uint32_t entry = slots_[slot];
            if (entry == 0) {
                slots_[slot] = tag | (index + 1);
                if (++size_ > slots_.size() / 4 * 3) grow();
                return index;
            }
            const std::uint32_t other = (entry & index_mask_) - 1;
            if ((entry & ~index_mask_) == tag && points_[other] == points_[index]) return other;
        }
    }

private:
    std::size_t home(std::uint64_t hash) const { return (hash >> 32) * slots_.size() >> 32; }

    void grow() {
        size_ = 0;
        for (const std::uint32_t entry :
             std::exchange(slots_, std::vector<std::uint32_t>(2 * slots_.size()))) {
            const std::uint32_t index = (entry & index_mask_) - 1;
            if (entry != 0) add(index, hash_point(points_[index]));
        }
    }

    std::span<const glm::vec3> points_;
    std::vector<std::uint32_t> slots_;
    std::uint32_t index_mask_;
    std::size_t size_ = 0;
};

/// Finds the repeats among the points whose hash falls to this share.
std::vector<Repeat> find_repeats(std::span<const glm::vec3> points, std::size_t share, std::size_t shares) {
    constexpr std::size_t batch = 256;
    constexpr std::size_t lookahead = 16;
    PointSet seen(points, 2 * points.size() / shares + 16);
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
        for (std::size_t at = 0; at < lookahead; ++at) seen.prefetch(hashes[at]);
        for (std::size_t at = 0; at < own; ++at) {
            seen.prefetch(hashes[at + lookahead]);
            const std::uint32_t first = seen.add(indices[at], hashes[at]);
            if (first != indices[at]) repeats.emplace_back(indices[at], first);
        }
    }
    return repeats;
}

}  // namespace

std::size_t share_count(std::size_t count) {
    return count < 65'536 ? 1 : std::clamp(std::thread::hardware_concurrency(), 1U, 8U);
}

std::vector<std::uint32_t> first_equal_points(std::span<const glm::vec3> points) {
    std::vector<std::vector<Repeat>> repeats(share_count(points.size()));
    parallel_each(repeats.size(),
                  [&](std::size_t share) { repeats[share] = find_repeats(points, share, repeats.size()); });
    if (std::all_of(repeats.begin(), repeats.end(), [](const auto& found) { return found.empty(); }))
        return {};

    std::vector<std::uint32_t> first(points.size());
    std::iota(first.begin(), first.end(), 0);
    for (const auto& found : repeats) {
        for (const auto& [index, earlier] : found) first[index] = earlier;
    }
    return first;
}

}  // namespace texwrap
