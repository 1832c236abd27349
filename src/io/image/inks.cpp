#include "io/image/inks.hpp"

namespace texwrap::bitmap {
namespace {

/// The sRGB look of every overprint of solid SWOP inks. The index has a bit for each ink, cyan's lowest.
constexpr std::array<glm::vec3, 16> overprints{{
    {255, 255, 255},
    {0, 174, 239},
    {236, 0, 140},
    {46, 48, 146},  // Paper, C, M, CM
    {255, 242, 0},
    {0, 166, 80},
    {237, 28, 36},
    {54, 54, 57},  // The same with Y
    {35, 31, 32},
    {0, 14, 35},
    {35, 0, 0},
    {0, 0, 1},  // With K
    {27, 26, 0},
    {0, 18, 0},
    {34, 0, 0},
    {0, 0, 0},  // With Y and K
}};

/// How far each ink's dots act larger than they are at a 50% tint, in red, green and blue.
constexpr std::array<glm::vec3, 4> dot_gains{{
    {0.07F, 0.09F, 0.06F},
    {0.08F, -0.10F, 0.04F},
    {0, 0.11F, -0.10F},
    {-0.01F, -0.03F, -0.04F},
}};

}  // namespace

// Neugebauer's model: each overprint counts by the share of the paper that it covers. Mixing sRGB levels
// rather than light stands in for Yule and Nielsen's correction.
void inks_as_printed(std::span<const DeepPixel> stored, Rgba* shown) {
    for (const DeepPixel& pixel : stored) {
        std::array<glm::vec3, 16> mixes = overprints;
        for (int ink = 3; ink >= 0; --ink) {
            const float tint = static_cast<float>(pixel[ink]) / full_level;
            const glm::vec3 cover = tint + 4 * tint * (1 - tint) * dot_gains[ink];
            for (int i = 0; i < 1 << ink; ++i) mixes[i] += (mixes[i + (1 << ink)] - mixes[i]) * cover;
        }
        *shown++ = {glm::clamp(mixes[0], 0.0F, 255.0F) + 0.5F, 255};
    }
}

void inks_as_filters(std::span<const DeepPixel> stored, Rgba* shown) {
    constexpr std::uint64_t full = full_level;
    for (const DeepPixel& pixel : stored) {
        for (int i = 0; i < 3; ++i) (*shown)[i] = to_byte((full - pixel[i]) * (full - pixel[3]), full * full);
        ++shown;
    }
}

}  // namespace texwrap::bitmap
