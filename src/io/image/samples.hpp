#pragma once

#include <bit>

#include "io/image/color.hpp"

/// Rows of samples as TIFF and PSD files hold them.
namespace texwrap::bitmap {

struct SampleType {
    int bits = 8;
    bool is_float = false;
    /// Of samples that fill whole bytes. Others are packed from the high bit down.
    std::endian order = std::endian::native;

    bool is_supported() const;
    std::uint64_t bytes_for(std::uint64_t count) const { return (count * bits + 7) / 8; }
};

/// Fills one channel of the pixels from samples `first`, `first + step` and so on. True if a float lay
/// outside 0 to 1, and was clipped.
bool read_samples(const std::uint8_t* row, const SampleType& type, std::size_t first, std::size_t step,
                  std::span<DeepPixel> pixels, int channel);

void invert_colors(std::span<DeepPixel> pixels);
/// Takes the pixels off the backdrop of one level that they were blended over. Premultiplied alpha has 0.
void remove_matte(std::span<DeepPixel> pixels, int backdrop);
/// Replaces the first channel, an index, by its colour. The palette has an entry for every index.
void look_up_colors(std::span<DeepPixel> pixels, std::span<const DeepPixel> palette);

}  // namespace texwrap::bitmap
