#pragma once

#include <array>
#include <cstdint>

#include <texwrap/image.hpp>

/// Between sRGB and linear light. Channels run from 0 to 1, and alpha stays as it is.
namespace texwrap {

/// What a picture's red, green and blue stand for.
enum class Encoding {
    /// sRGB, to be mixed in linear light and weighted by alpha.
    color,
    /// Numbers, such as roughness, to be mixed as they are.
    data
};

float to_linear(float level);
float to_srgb(float light);

inline glm::vec3 to_linear(glm::vec3 color) {
    return {to_linear(color.r), to_linear(color.g), to_linear(color.b)};
}
inline glm::vec4 to_linear(glm::vec4 color) {
    return {to_linear(glm::vec3(color)), color.a};
}
inline glm::vec3 to_srgb(glm::vec3 light) {
    return {to_srgb(light.r), to_srgb(light.g), to_srgb(light.b)};
}
inline glm::vec4 to_srgb(glm::vec4 light) {
    return {to_srgb(glm::vec3(light)), light.a};
}

/// The same for bytes, by tables. A byte comes back from its own value unchanged.
class ByteCodec {
public:
    static const ByteCodec& of(Encoding encoding);

    glm::vec4 value(Rgba pixel) const {
        return {values_[pixel.r], values_[pixel.g], values_[pixel.b], alphas_[pixel.a]};
    }
    Rgba pixel(glm::vec4 value) const {
        // In this order a NaN becomes 0.
        const glm::ivec4 step(
            glm::min(glm::max(glm::vec4(0), value), 1.0F) * glm::vec4(steps, steps, steps, 255) + 0.5F);
        return {bytes_[step.r], bytes_[step.g], bytes_[step.b], step.a};
    }

private:
    static constexpr int steps = 255 * 64;

    explicit ByteCodec(Encoding encoding);

    std::array<float, 256> values_{};
    std::array<float, 256> alphas_{};
    std::array<std::uint8_t, steps + 1> bytes_{};
};

}  // namespace texwrap
