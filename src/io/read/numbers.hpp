#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>

namespace texwrap::read {

/// The binary number that starts at `bytes`, aligned or not.
template <class Number>
Number number_at(const void* bytes, std::endian order = std::endian::little) {
    std::array<char, sizeof(Number)> copy{};
    std::memcpy(copy.data(), bytes, sizeof(Number));
    if (order != std::endian::native) std::reverse(copy.begin(), copy.end());
    return std::bit_cast<Number>(copy);
}

}  // namespace texwrap::read
