#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <numeric>
#include <vector>

namespace texwrap {

/// Sorts by `bit_count` bits from `first_bit` up, keeping the order of equal keys. Higher bits must be zero.
inline void radix_sort(std::vector<std::uint64_t>& keys, int first_bit, int bit_count) {
    constexpr int digit_bits = 11;
    constexpr std::uint32_t digits = 1U << digit_bits;
    std::vector<std::uint64_t> sorted(keys.size());
    for (int shift = first_bit; !keys.empty() && shift < first_bit + bit_count; shift += digit_bits) {
        std::array<std::uint32_t, digits> next{};
        for (const std::uint64_t key : keys) ++next[(key >> shift) % digits];
        std::exclusive_scan(next.begin(), next.end(), next.begin(), 0U);
        for (const std::uint64_t key : keys) sorted[next[(key >> shift) % digits]++] = key;
        keys.swap(sorted);
    }
}

/// Sorts items by keys that are at most `key_limit`. Equal ones keep their order.
template <class Item, class Key>
void sort_by(std::vector<Item>& items, std::size_t key_limit, const Key& key_of) {
    std::vector<std::uint64_t> keys(items.size());
    for (std::size_t i = 0; i < keys.size(); ++i) keys[i] = std::uint64_t{key_of(items[i])} << 32 | i;
    if (std::ranges::is_sorted(keys)) return;
    radix_sort(keys, 32, std::bit_width(key_limit));
    std::vector<Item> sorted(items.size());
    for (std::size_t i = 0; i < keys.size(); ++i) sorted[i] = items[static_cast<std::uint32_t>(keys[i])];
    items = std::move(sorted);
}

}  // namespace texwrap
