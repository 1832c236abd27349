#include <random>

#include <gtest/gtest.h>

#include "image/resizing.hpp"

namespace texwrap::test {
namespace {

constexpr Rgba black{0, 0, 0, 255};
constexpr Rgba white{255};

/// By the formula of IEC 61966-2-1, times alpha.
double mean_light(const Image& image) {
    double sum = 0;
    for (const Rgba pixel : image.pixels) {
        const double level = pixel.g / 255.0;
        sum += (level <= 0.04045 ? level / 12.92 : std::pow((level + 0.055) / 1.055, 2.4)) * pixel.a / 255;
    }
    return sum / static_cast<double>(image.pixels.size());
}

TEST(Mipmaps, ColoursAreMixedAsLightAndDataAsNumbers) {
    EXPECT_EQ(halved({2, 1, {black, white}}).at(0, 0), Rgba(188, 188, 188, 255));
    EXPECT_EQ(halved({2, 1, {black, white}}, Encoding::data).at(0, 0), Rgba(128, 128, 128, 255));
}

TEST(Mipmaps, AClearPixelGivesNoColour) {
    EXPECT_EQ(halved({2, 1, {Rgba(0), white}}).at(0, 0), Rgba(255, 255, 255, 128));
}

TEST(Mipmaps, EveryLevelOfAnySizeKeepsThePicturesLight) {
    std::mt19937 engine(1997);
    for (int round = 0; round < 200; ++round) {
        Image image{1 + static_cast<int>(engine() % 13), 1 + static_cast<int>(engine() % 13)};
        for (int at = 0; at < image.width * image.height; ++at)
            image.pixels.emplace_back(0, engine() % 256, 0, engine() % 256);
        ASSERT_NEAR(mean_light(halved(image)), mean_light(image), 0.005)
            << image.width << " x " << image.height;
    }
}

}  // namespace
}  // namespace texwrap::test
