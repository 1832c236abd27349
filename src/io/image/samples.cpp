#include "io/image/samples.hpp"

#include <algorithm>
#include <cstring>

#include <glm/gtc/packing.hpp>

namespace texwrap::bitmap {
namespace {

template <class Value>
Value sample_at(const std::uint8_t* row, std::size_t index, std::endian order) {
    std::array<std::uint8_t, sizeof(Value)> bytes{};
    std::memcpy(bytes.data(), row + index * sizeof(Value), sizeof(Value));
    if (order != std::endian::native) std::ranges::reverse(bytes);
    return std::bit_cast<Value>(bytes);
}

std::uint32_t packed_sample_at(const std::uint8_t* row, std::size_t index, int bits) {
    const std::size_t end = (index + 1) * bits;
    std::uint32_t window = 0;
    for (std::size_t at = index * bits / 8; at * 8 < end; ++at) window = window << 8 | row[at];
    return window >> (7 - (end - 1) % 8) & ((1U << bits) - 1);
}

double float_at(const std::uint8_t* row, std::size_t index, const SampleType& type) {
    if (type.bits == 16) return glm::unpackHalf1x16(sample_at<std::uint16_t>(row, index, type.order));
    return type.bits == 32 ? sample_at<float>(row, index, type.order)
                           : sample_at<double>(row, index, type.order);
}

}  // namespace

bool SampleType::is_supported() const {
    return is_float ? bits == 16 || bits == 32 || bits == 64 : (bits >= 1 && bits <= 16) || bits == 32;
}

bool read_samples(const std::uint8_t* row, const SampleType& type, std::size_t first, std::size_t step,
                  std::span<DeepPixel> pixels, int channel) {
    const auto fill = [&](const auto& level_at) {
        for (std::size_t i = 0; i < pixels.size(); ++i) pixels[i][channel] = level_at(first + i * step);
    };
    bool clipped = false;
    if (type.is_float) {
        fill([&](std::size_t index) {
            const double value = float_at(row, index, type);
            if (value < -0.01 || value > 1.01) clipped = true;
            return value > 0 ? std::min(value, 1.0) * full_level + 0.5 : 0;
        });
    } else if (type.bits == 8) {
        fill([&](std::size_t index) { return row[index] * 257; });
    } else if (type.bits == 16) {
        fill([&](std::size_t index) { return sample_at<std::uint16_t>(row, index, type.order); });
    } else if (type.bits == 32) {
        fill([&](std::size_t index) { return sample_at<std::uint32_t>(row, index, type.order) >> 16; });
    } else {
        const std::uint32_t most = (1U << type.bits) - 1;
        fill([&](std::size_t index) {
            return (packed_sample_at(row, index, type.bits) * full_level + most / 2) / most;
        });
    }
    return clipped;
}

void invert_colors(std::span<DeepPixel> pixels) {
    for (DeepPixel& pixel : pixels) {
        for (int i = 0; i < deep_alpha; ++i) pixel[i] = full_level - pixel[i];
    }
}

void remove_matte(std::span<DeepPixel> pixels, int backdrop) {
    for (DeepPixel& pixel : pixels) {
        const std::int64_t alpha = pixel[deep_alpha];
        if (alpha == 0 || alpha == full_level) continue;
        for (int i = 0; i < deep_alpha; ++i) {
            const std::int64_t level = backdrop + std::int64_t{pixel[i] - backdrop} * full_level / alpha;
            pixel[i] = std::clamp<std::int64_t>(level, 0, full_level);
        }
    }
}

void look_up_colors(std::span<DeepPixel> pixels, std::span<const DeepPixel> palette) {
    for (DeepPixel& pixel : pixels) {
        const std::uint16_t alpha = pixel[deep_alpha];
        pixel = palette[(pixel[0] * (palette.size() - 1) + full_level / 2) / full_level];
        pixel[deep_alpha] = std::min(pixel[deep_alpha], alpha);
    }
}

}  // namespace texwrap::bitmap
