#include "image/color_space.hpp"

#include <algorithm>
#include <cmath>

namespace texwrap {

float to_linear(float level) {
    const double within = std::clamp(level, 0.0F, 1.0F);
    return static_cast<float>(within <= 0.04045 ? within / 12.92 : std::pow((within + 0.055) / 1.055, 2.4));
}

float to_srgb(float light) {
    if (light >= 1) return 1;
    return light > 0.0031308F ? 1.055F * std::pow(light, 1 / 2.4F) - 0.055F : 12.92F * light;
}

ByteCodec::ByteCodec(Encoding encoding) {
    const bool is_color = encoding == Encoding::color;
    for (int byte = 0; byte < 256; ++byte) {
        const float level = static_cast<float>(byte) / 255;
        alphas_[byte] = level;
        values_[byte] = is_color ? to_linear(level) : level;
    }
    for (int step = 0; step <= steps; ++step) {
        const float value = static_cast<float>(step) / steps;
        bytes_[step] = std::lround(255 * (is_color ? to_srgb(value) : value));
    }
}

const ByteCodec& ByteCodec::of(Encoding encoding) {
    static const ByteCodec color(Encoding::color);
    static const ByteCodec data(Encoding::data);
    return encoding == Encoding::color ? color : data;
}

}  // namespace texwrap
