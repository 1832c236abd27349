#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <span>

#include "io/image/decode.hpp"

namespace texwrap::bitmap {

enum class ColorModel { grey, rgb, inks };

constexpr int channel_count(ColorModel model) {
    return model == ColorModel::grey ? 1 : model == ColorModel::rgb ? 3 : 4;
}

/// The model's channels, then straight alpha in the last place. An ink's level is how much of it there is.
using DeepPixel = std::array<std::uint16_t, 5>;
inline constexpr int deep_alpha = 4;
inline constexpr std::uint16_t full_level = 65535;
inline constexpr DeepPixel opaque_black{0, 0, 0, 0, full_level};

/// What a file says that its samples mean.
struct StoredColors {
    ColorModel model = ColorModel::rgb;
    /// The embedded ICC profile, if any.
    Bytes profile;
    /// Without a profile, the samples are amounts of light rather than sRGB levels.
    bool is_linear = false;
};

/// Sets the red, green and blue of as many pixels as it is given. For any thread.
using ToSrgb = std::function<void(std::span<const DeepPixel> stored, Rgba* shown)>;

/// Turns stored pixels into 8-bit sRGB. A profile that cannot be used gets a notice, and is passed over.
class ColorConverter {
public:
    ColorConverter(const StoredColors& colors, Reading& reading);

    /// True if the stored levels are sRGB already, or are wanted as they are.
    bool keeps_levels() const { return keeps_levels_; }
    /// For any thread.
    void convert(std::span<const DeepPixel> stored, Rgba* shown) const;
    /// Converts 8-bit samples where they lie: grey is in red, and the black ink is in alpha.
    void convert(Image& image) const;

private:
    ColorModel model_;
    bool keeps_levels_ = false;
    ToSrgb to_srgb_;
};

/// Light outside 0 to 1 is clipped.
Rgba srgb_of_light(const glm::vec3& light);

}  // namespace texwrap::bitmap
