#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <cstring>

namespace texwrap::read {

/// The binary number that starts at `bytes`, aligned or not. In the native order it may be a vector of them.
template <class Number>
Number number_at(const void* bytes, std::endian order = std::endian::little) {
    Number number{};
    if (order == std::endian::native) {
        std::memcpy(&number, bytes, sizeof(Number));
    } else {
        const auto* const first = static_cast<const char*>(bytes);
        std::reverse_copy(first, first + sizeof(Number), reinterpret_cast<char*>(&number));
    }
    return number;
}

/// The type of a binary number, where the file names it.
enum class Scalar { int8, uint8, int16, uint16, int32, uint32, float32, float64 };

inline std::size_t size_of(Scalar type) {
    constexpr std::array<std::uint8_t, 8> sizes{1, 1, 2, 2, 4, 4, 4, 8};
    return sizes[static_cast<std::size_t>(type)];
}

[[gnu::always_inline]] inline double scalar_at(const void* bytes, Scalar type,
                                               std::endian order = std::endian::little) {
    if (type == Scalar::float32) return number_at<float>(bytes, order);
    switch (type) {
        case Scalar::int8: return number_at<std::int8_t>(bytes);
        case Scalar::uint8: return number_at<std::uint8_t>(bytes);
        case Scalar::int16: return number_at<std::int16_t>(bytes, order);
        case Scalar::uint16: return number_at<std::uint16_t>(bytes, order);
        case Scalar::int32: return number_at<std::int32_t>(bytes, order);
        case Scalar::uint32: return number_at<std::uint32_t>(bytes, order);
        default: return number_at<double>(bytes, order);
    }
}

}  // namespace texwrap::read
