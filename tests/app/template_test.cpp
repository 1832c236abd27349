#include <fmt/core.h>
#include <gmock/gmock.h>

#include <texwrap/load.hpp>
#include <texwrap/save.hpp>

#include "support/shell.hpp"
#include "support/stickers.hpp"

namespace texwrap::test {
namespace {

using testing::HasSubstr;

/// Templates are measured as Poppler draws them, at ten pixels to a millimetre.
class Template : public testing::Test {
protected:
    Template() {
        save_mesh(cup(128), scratch / "cup.obj");
        // Red above and blue below.
        Image art{64, 32, std::vector(64 * 32, Rgba(255, 0, 0, 255))};
        std::fill(art.pixels.begin() + 64 * 16, art.pixels.end(), Rgba(0, 0, 255, 255));
        save_png(art, scratch / "art.png");
    }

    Outcome run(const std::string& command) const { return shell(scratch.path(), command); }

    Image printed(const std::string& options) const {
        const Outcome outcome = run("texwrap export cup.obj art.png --label --unit mm -o t.pdf " + options +
                                    "\npdftoppm -r 254 -singlefile t.pdf t");
        EXPECT_EQ(outcome.status, 0) << outcome.err;
        return load_image(scratch / "t.ppm");
    }

    /// In millimetres, of the pixels that are nearly this colour.
    static Bounds box_of(const Image& page, glm::ivec3 color) {
        std::vector<glm::vec3> points;
        for (int y = 0; y < page.height; ++y) {
            for (int x = 0; x < page.width; ++x) {
                if (glm::distance(glm::vec3(page.at(x, y)), glm::vec3(color)) < 90)
                    points.emplace_back(0.1F * x, 0.1F * y, 0);
            }
        }
        return bounds_of(points);
    }

    static constexpr glm::ivec3 cut{255, 0, 255};
    static constexpr glm::ivec3 red{255, 0, 0};
    Scratch scratch;
};

TEST_F(Template, AStickerIsPrintedAtItsSizeWithBleedAndABar) {
    for (const auto& [option, bleed] : {std::pair{"", 2}, std::pair{"--bleed 5", 5}}) {
        const Image page = printed(std::string("--picture-size 60,0 --rotate 25 ") + option);
        const Bounds line = box_of(page, cut);
        EXPECT_NEAR(line.size().x, 60, 0.2);
        EXPECT_NEAR(line.size().y, 30, 0.2);
        EXPECT_NEAR(box_of(page, red).size().x, 60 + 2 * bleed, 0.25);
        EXPECT_NEAR(box_of(page, red).min.y, line.min.y - bleed, 0.25);
        int longest = 0;
        int length = 0;
        for (const Rgba pixel : page.pixels)
            longest =
                std::max(longest, length = std::max({pixel.r, pixel.g, pixel.b}) < 128 ? length + 1 : 0);
        EXPECT_NEAR(longest, 500, 2);
    }
}

TEST_F(Template, ABandRoundACupIsASectorWithLevelArtwork) {
    const Image page = printed("--type cylinder --place 0,55,36 --picture-size 226.2,40");
    // The cone's apex is 165 below its foot, and the wall is this much longer than it is tall.
    const double slant = std::hypot(110, 18) / 110;
    const double middle = (165 + 55) * slant;
    const double half_angle = tau / 2 * 36 / middle;
    const Bounds line = box_of(page, cut);
    EXPECT_NEAR(line.size().x, 2 * (middle + 20) * std::sin(half_angle), 0.4);
    EXPECT_NEAR(line.size().y, middle + 20 - (middle - 20) * std::cos(half_angle), 0.4);
    // The border between the colours is an arc about the apex.
    const glm::dvec2 apex(line.center().x, line.min.y + middle + 20);
    for (const double angle : {-0.95 * half_angle, 0.0, 0.6 * half_angle}) {
        const auto color_at = [&](double radius) {
            const glm::ivec2 pixel(10.0 * (apex + radius * glm::dvec2(std::sin(angle), -std::cos(angle))));
            return page.at(pixel.x, pixel.y);
        };
        EXPECT_EQ(color_at(middle + 1), Rgba(255, 0, 0, 255));
        EXPECT_EQ(color_at(middle - 1), Rgba(0, 0, 255, 255));
    }
}

TEST_F(Template, ItStatesStretchAndHasAPageForEachLabel) {
    const Outcome outcome =
        run("texwrap export builtin:sphere art.png --label --unit cm --picture-size 4,0 "
            "--and art.png --type sticker --picture-size 0.1,0 -o t.pdf\npdfinfo t.pdf\npdftotext t.pdf -");
    EXPECT_THAT(outcome.err, HasSubstr("wrap 1 lies on a surface that cannot be flattened"));
    EXPECT_THAT(outcome.out, testing::ContainsRegex("Pages: +2"));
    EXPECT_THAT(outcome.out, HasSubstr("is 40.0 x 20.0 mm"));
    EXPECT_THAT(outcome.out, HasSubstr("stretch or gather by up to"));
}

TEST_F(Template, AnSvgIsInMillimetres) {
    const std::string svg =
        run("texwrap export cup.obj art.png --label --unit cm --picture-size 6,0 -o t.svg\ncat t.svg").out;
    EXPECT_THAT(svg, HasSubstr(R"(width="130.0000mm")"));
    EXPECT_THAT(svg, HasSubstr(R"(viewBox="0 0 130.0000)"));
    for (const char* corner : {"12.0000 12.0000", "72.0000 42.0000"}) EXPECT_THAT(svg, HasSubstr(corner));
    const Outcome decoded = run(R"(sed -n 's/.*base64,\([^"]*\).*/\1/p' t.svg | base64 -d >t.png)");
    EXPECT_EQ(decoded.status, 0);
    EXPECT_EQ(load_image(scratch / "t.png").pixels.front(), Rgba(255, 0, 0, 255));
}

TEST_F(Template, WhatCannotBePrintedIsRefusedAndNothingIsWritten) {
    for (const auto& [options, cause] :
         {std::pair{"--label", "--unit"}, {"--unit mm", "--label"}, {"--label --unit m", "5 m"}}) {
        const Outcome outcome = run(fmt::format("texwrap export cup.obj art.png {} -o t.pdf", options));
        EXPECT_EQ(outcome.status, 1);
        EXPECT_THAT(outcome.err, HasSubstr(cause));
        EXPECT_FALSE(std::filesystem::exists(scratch / "t.pdf"));
    }
}

}  // namespace
}  // namespace texwrap::test
