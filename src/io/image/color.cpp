#include "io/image/color.hpp"

#include <cmath>
#include <vector>

#include <fmt/core.h>

#include "core/parallel.hpp"
#include "image/color_space.hpp"
#include "io/image/icc.hpp"

namespace texwrap::bitmap {
namespace {

/// `shown_level` gives the byte for one channel's level.
template <class Level>
ToSrgb by_channel(ColorModel model, Level shown_level) {
    const int step = model == ColorModel::grey ? 0 : 1;
    return [=](std::span<const DeepPixel> stored, Rgba* shown) {
        for (const DeepPixel& pixel : stored) {
            *shown++ = {shown_level(pixel[0]), shown_level(pixel[step]), shown_level(pixel[2 * step]), 255};
        }
    };
}

/// Each ink takes away its own channel and no other, as in browsers.
void inks_as_filters(std::span<const DeepPixel> stored, Rgba* shown) {
    constexpr std::uint64_t full = full_level;
    for (const DeepPixel& pixel : stored) {
        for (int i = 0; i < 3; ++i) (*shown)[i] = to_byte((full - pixel[i]) * (full - pixel[3]), full * full);
        ++shown;
    }
}

/// The sRGB byte for each 16-bit amount of light.
const std::vector<std::uint8_t>& srgb_levels() {
    static const std::vector<std::uint8_t> levels = [] {
        std::vector<std::uint8_t> table(full_level + 1);
        for (std::size_t i = 0; i < table.size(); ++i) {
            table[i] = std::lround(255 * to_srgb(static_cast<float>(i) / full_level));
        }
        return table;
    }();
    return levels;
}

}  // namespace

Rgba srgb_of_light(const glm::vec3& light) {
    static const std::uint8_t* const levels = srgb_levels().data();
    const glm::ivec3 index(glm::clamp(light, 0.0F, 1.0F) * float{full_level} + 0.5F);
    return {levels[index.r], levels[index.g], levels[index.b], 255};
}

ColorConverter::ColorConverter(const StoredColors& colors, Reading& reading) : model_(colors.model) {
    const bool applies = reading.profile == Profile::apply;
    bool is_linear = applies && colors.is_linear;
    if (applies && !colors.profile.empty()) {
        try {
            to_srgb_ = icc_conversion(colors.profile, model_);
            is_linear = false;
        } catch (const Error& error) {
            reading.notices.push_back(fmt::format("its colour profile was passed over, as {}", error.what()));
        }
    }
    if (to_srgb_) return;
    if (model_ == ColorModel::inks) {
        to_srgb_ = inks_as_filters;
        if (applies) {
            reading.notices.emplace_back(
                "its CMYK has no profile to say how the inks print, so it may look too bright; save it with "
                "its profile, or as RGB");
        }
    } else if (is_linear) {
        to_srgb_ = by_channel(model_, [levels = srgb_levels().data()](int level) { return levels[level]; });
    } else {
        to_srgb_ = by_channel(model_, [](int level) { return to_byte(level, full_level); });
        keeps_levels_ = true;
    }
}

void ColorConverter::convert(std::span<const DeepPixel> stored, Rgba* shown) const {
    to_srgb_(stored, shown);
    for (const DeepPixel& pixel : stored) (shown++)->a = to_byte(pixel[deep_alpha], full_level);
}

void ColorConverter::convert(Image& image) const {
    if (keeps_levels_) return;
    image.encoded.clear();
    parallel_blocks(image.pixels.size(), 8192, [&](std::size_t begin, std::size_t end) {
        std::vector<DeepPixel> stored(end - begin);
        for (std::size_t i = begin; i < end; ++i) {
            const glm::u16vec4 wide = glm::u16vec4(image.pixels[i]) * std::uint16_t{257};
            stored[i - begin] = {wide.r, wide.g, wide.b, wide.a,
                                 model_ == ColorModel::inks ? full_level : wide.a};
        }
        convert(stored, &image.pixels[begin]);
    });
}

}  // namespace texwrap::bitmap
