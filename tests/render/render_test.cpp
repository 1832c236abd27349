#include <set>

#include <glm/trigonometric.hpp>

#include "render/palette.hpp"
#include "render/rendering.hpp"
#include "render/uv_view.hpp"
#include "scene/scene_file.hpp"

namespace texwrap::test {
namespace {

TEST_F(Rendering, EachTypeShowsAnUprightUnmirroredPictureOnEachKindOfMesh) {
    for (const char* mesh : {"sphere", "vase", "can"}) {
        for (const char* type : {"flat", "sheet", "box", "cylinder", "sphere"}) {
            stage(mesh, quarters(), {{"type", type}});
            draw();
            const auto seen = [&](int right, int down) {
                return picture.at(size.x / 2 + 14 * right, size.y / 2 + 25 * down);
            };
            EXPECT_TRUE(seen(-1, -1) == red && seen(1, -1) == green && seen(-1, 1) == blue &&
                        seen(1, 1) == white)
                << mesh << " " << type;
        }
    }
}

TEST_F(Rendering, TheBackgroundIsTheBitmapAndFollowsTheRowRule) {
    Image bottom_up = *quarters().image;
    bottom_up.stored_rows = RowOrder::bottom_up;
    stage("rectangle", {"made", std::make_shared<const Image>(bottom_up)}, {{"background", "1"}});
    EXPECT_TRUE(draw().at(2, 2) == red && at({-1, 1, 0}) == red);
    set({{"rows", "stored"}});
    EXPECT_TRUE(draw().at(2, 2) == blue && at({-1, 1, 0}) == blue);
    set({{"background", "0"}});
    EXPECT_EQ(draw().at(2, 2), palette::backdrop);
}

TEST_F(Rendering, TheBmpIsUpsideDownBesideThePpm) {
    stage("rectangle", quarters(), {{"view", "compare"}, {"background", "1"}});
    draw();
    EXPECT_TRUE(picture.at(5, 90) == blue && picture.at(100, 125) == blue);
    EXPECT_TRUE(picture.at(250, 90) == red && picture.at(340, 125) == red);
}

TEST_F(Rendering, EdgesRepeatClampAndMirrorApart) {
    // At (1.25, 0, 0) u is 1.25, and at (0.25, -1.25, 0) v is.
    const auto seen = [&](const char* u, const char* v, const char* scale, glm::vec3 point) {
        stage("rectangle", quarters(),
              {{"texture-origin", "0,0"}, {"texture-scale", scale}, {"edge-u", u}, {"edge-v", v}});
        draw();
        return at(point);
    };
    EXPECT_EQ(seen("repeat", "clamp", "1,-1", {1.25F, -0.25F, 0}), red);
    EXPECT_EQ(seen("clamp", "repeat", "1,-1", {1.75F, -0.25F, 0}), green);
    EXPECT_EQ(seen("clamp", "repeat", "1,-1", {1.25F, -1.25F, 0}), green);
    EXPECT_EQ(seen("mirror", "repeat", "1,-1", {1.75F, -0.25F, 0}), red);
    EXPECT_EQ(seen("repeat", "clamp", "1,-1", {0.25F, -1.25F, 0}), blue);
    EXPECT_EQ(seen("repeat", "mirror", "1,-1", {0.25F, -1.75F, 0}), red);
}

TEST_F(Rendering, MagnifyingPicksOrBlends) {
    stage("rectangle", quarters(2), {{"mag-filter", "nearest"}});
    draw();
    EXPECT_EQ(at({-0.75F, 1, 0}), red);
    set({{"mag-filter", "linear"}});
    draw();
    // Three quarters of red's light, and a quarter of green's.
    EXPECT_NEAR(at({-0.75F, 1, 0}).r, 225, 6);
    EXPECT_NEAR(at({-0.75F, 1, 0}).g, 137, 6);
}

TEST_F(Rendering, EachMinificationFilterReadsItsOwnLevels) {
    // Level 0 holds 0, 80, 175 and 255. Averaged as light, level 1 holds 56 and 220, and level 2 holds 165.
    stage("rectangle",
          bitmap_of(64, 64,
                    [](int x, int) {
                        return Rgba(glm::u8vec3(std::array{0, 80, 175, 255}[x % 4]), 255);
                    }),
          {});
    const double pixel = Camera(scene, size).pixel_size_at({0, 0, 0});
    scene.current().wrap.texture_scale = glm::vec2(std::exp2(1.25) / (64 * pixel));
    const auto greys = [&] {
        draw();
        std::set<int> found;
        for (int x = -80; x < 80; ++x) found.insert(picture.at(size.x / 2 + x, size.y / 2).g);
        return found;
    };
    // At level 1.25, blending between levels lifts 56 by a quarter of the light that it lacks to 165.
    constexpr std::array darkest{0, 0, 56, 56, 99, 99};
    Sampling& sampling = scene.current().material.sampling;
    for (int filter = 0; filter < 6; ++filter) {
        sampling.min_filter = static_cast<MinFilter>(filter);
        const std::set<int> found = greys();
        EXPECT_NEAR(*found.begin(), darkest[filter], 12) << filter;
        EXPECT_EQ(found.size() > 8, filter % 2 == 1)
            << "only a linear filter blends within a level: " << filter;
    }
    // Squeezed along the stripes, they blur to grey unless the filter is anisotropic.
    scene.current().wrap.texture_scale *= glm::vec2(0.25F, 2);
    EXPECT_NEAR(*greys().begin(), 165, 3);
    sampling.anisotropy = 16;
    EXPECT_LT(*greys().begin(), 90);
}

TEST_F(Rendering, MipmapsAverageAndAreTintedByLevel) {
    stage("rectangle", checks(64), {{"min-filter", "nearest"}});
    // Eight texels to a pixel, which is level 3.
    const auto scale = static_cast<float>(8 / (64 * Camera(scene, size).pixel_size_at({0, 0, 0})));
    scene.current().wrap.texture_scale = glm::vec2(scale);
    draw();
    // Half of white's light.
    constexpr Rgba grey(188);
    EXPECT_GT(distance(at({1, 1, 0}), grey), 60);
    scene.current().material.sampling = {};
    draw();
    EXPECT_LT(distance(at({1, 1, 0}), grey), 3);
    scene.view.mipmap_tint = true;
    draw();
    EXPECT_LT(distance(at({1, 1, 0}), glm::mix(glm::vec4(grey), glm::vec4(palette::mipmap_levels[3]), 0.6F)),
              3);
}

TEST_F(Rendering, CombinesAsFixedFunctionOpenGlDoes) {
    const auto seen = [&](Rgba texel, const char* combine, const char* color = "1,0.5,0") {
        stage("rectangle", bitmap_of(1, 1, [=](int, int) { return texel; }),
              {{"combine", combine}, {"color", color}, {"blend-color", "0,0,1"}});
        draw();
        return at({0, 0, 0});
    };
    // The blue is the highlight, which no colour tints.
    const glm::vec4 lit(seen(white, "modulate"));
    EXPECT_GT(lit.r, 200);
    EXPECT_NEAR(lit.g, lit.r / 2, 10);
    EXPECT_LT(lit.b, 50);
    EXPECT_LT(distance(seen({51, 255, 255, 255}, "modulate"), seen(white, "modulate", "0.2,0.5,0")), 2);
    EXPECT_LT(distance(seen({0, 0, 200, 51}, "decal"), 0.8F * lit + glm::vec4(0, 0, 40, 0)), 3);
    EXPECT_LT(distance(seen({51, 255, 102, 255}, "blend"), {0.8F * lit.r, 0, 102 + 0.6F * lit.b, 255}), 3);
}

TEST_F(Rendering, ChannelsResizingRampsAndBackFacesReachTheScreen) {
    stage("rectangle", quarters(), {{"channels", "green"}});
    draw();
    EXPECT_EQ(at({1, -1, 0}), green);
    stage("rectangle", checks(3), {{"power-of-two", "down"}, {"mag-filter", "nearest"}});
    draw();
    // The checks are symmetric, so two by two of them are one grey, which is neither of their colours.
    const Rgba grey = at({-2, 1.5F, 0});
    EXPECT_LT(distance(grey, Rgba(190)), 50);
    for (const glm::vec3 point : {glm::vec3(0.3F, 0.3F, 0), {-0.3F, 1.5F, 0}, {2, -1.5F, 0}}) {
        EXPECT_LE(distance(at(point), grey), 1);
    }
    stage("rectangle", bitmap_of(2, 1, [](int x, int) { return x == 0 ? blue : red; }),
          {{"up", "-1,0,0"}, {"mag-filter", "nearest"}});
    draw();
    EXPECT_TRUE(at({2, -1, 0}) == blue && at({-2, -1, 0}) == blue && at({2, 1, 0}) == red);
    scene.current().back_bitmap = bitmap_of(1, 1, [](int, int) { return green; });
    draw();
    EXPECT_EQ(at({2, 1, 0}), red);
    scene.view.orbit.x = 180;
    draw();
    EXPECT_EQ(at({2, 1, 0}), green);
}

TEST_F(Rendering, PerPixelAgreesWithTheCpuAndDrawsNoLineAtTheSeam) {
    // Smooth, and the same at its left and right edges.
    const SceneBitmap waves = bitmap_of(256, 256, [](int x, int y) {
        return Rgba(128 + 120 * std::cos(glm::radians(x * 360 / 256.0)),
                    128 + 120 * std::cos(glm::radians(y * 360 / 256.0)), 0, 255);
    });
    for (const char* type : {"flat", "cylinder", "sphere", "chrome", "torus", "matcap"}) {
        stage("sphere", waves, {{"type", type}, {"orbit", "177,0"}});
        const Image per_vertex = draw();
        // Two empty pictures would agree too.
        const Image empty{size.x, size.y, std::vector<Rgba>(size.x * size.y, palette::backdrop)};
        ASSERT_GT(share_differing(per_vertex, empty, 40), 0.1) << type;
        scene.view.per_pixel = true;
        EXPECT_LT(share_differing(draw(), per_vertex, 40),
                  follows_normals(scene.current().wrap) ? 0.004 : 0.0003)
            << type;
    }
    stage("cube", quarters(), {{"type", "sphere"}, {"texture-scale", "8,1"}, {"per-pixel", "on"}});
    draw();
    // atan(1.2 / 2.5) is 0.57 of an eighth of a turn, where blending between the corners gives 0.48.
    EXPECT_EQ(at({1.2F, 1, -2.5F}), green);
}

TEST_F(Rendering, TheSliceShowsTheColoursOfEmptySpace) {
    stage("rectangle", quarters(), {{"solid", "on"}, {"slice", "-1"}, {"texture-scale", "0.1,-0.1"}});
    draw();
    EXPECT_LT(distance(at({-3.4F, 2.4F, -1.6F}), red), 30);
    EXPECT_LT(distance(at({-3.4F, -2.4F, -1.6F}), blue), 30);
}

TEST_F(Rendering, FaultsAreColouredAndATexelLightsUpWhereverItLands) {
    stage("cube", checks(1), {{"overlay", "faults"}, {"orbit", "150,0"}});
    draw();
    EXPECT_LT(distance(at({0, 0, 2.5F}), palette::mirrored), 50);
    EXPECT_LT(distance(at({2.5F, 0, 0}), palette::streaked), 50);
    stage("rectangle", quarters(), {{"texture-origin", "0,0"}, {"texture-scale", "0.4,-0.4"}});
    draw(glm::vec2(0.1F, 0.1F));
    for (const float x : {-2.25F, 0.25F, 2.75F}) EXPECT_GT(at({x, -0.25F, 0}).g, 200);
    EXPECT_EQ(at({0.8F, -0.8F, 0}).g, 0);
}

TEST_F(Rendering, TheWireframeFollowsALabelsCuts) {
    stage("cube", checks(1), {{"wireframe", "on"}, {"label", "on"}, {"texture-origin", "-0.5,-0.5"}});
    const auto darkest_at = [&](float x) {
        const glm::ivec2 pixel(Camera(scene, size).to_pixel({x, 0.2F, -2.5F}));
        return std::min({picture.at(pixel.x - 1, pixel.y).g, picture.at(pixel.x, pixel.y).g,
                         picture.at(pixel.x + 1, pixel.y).g});
    };
    // The label's edge lies at x = 0.5 / scale.
    set({{"texture-scale", "0.5,-0.5"}});
    draw();
    EXPECT_LT(darkest_at(1), 130);
    set({{"texture-scale", "0.25,-0.25"}});
    draw();
    EXPECT_EQ(darkest_at(1), 255);
    EXPECT_LT(darkest_at(2), 130);
}

TEST_F(Rendering, MarbleAndWoodAreSolidsOfTheirOwnColours) {
    for (const auto& [effect, light, dark] :
         {std::tuple{"marble", Rgba(240, 237, 230, 255), Rgba(51, 77, 92, 255)},
          {"wood", Rgba(214, 161, 97, 255), Rgba(120, 69, 31, 255)}}) {
        stage("rectangle", quarters(), {{"effect", effect}});
        const Image still = draw();
        std::set<float> shares;
        for (int step = -100; step <= 100; ++step) {
            const Rgba color = at({0.025F * step, 0.3F, 0});
            const float share =
                *shares.insert(static_cast<float>(light.g - color.g) / (light.g - dark.g)).first;
            ASSERT_LT(distance(color, glm::mix(glm::vec4(light), glm::vec4(dark), share)), 8) << effect;
        }
        EXPECT_TRUE(*shares.begin() < 0.15F && *shares.rbegin() > 0.7F) << effect;
        // A solid follows the projector's place, and not its coordinates.
        scene.current().wrap.texture_scale *= 3;
        EXPECT_EQ(share_differing(draw(), still, 1), 0) << effect;
    }
}

TEST_F(Rendering, BumpsThatRiseAwayFromTheLightFaceIt) {
    const auto grey_with_slope = [&](const char* scale) {
        stage("rectangle", bitmap_of(256, 1, [](int x, int) { return Rgba(x, x, x, 255); }),
              {{"combine", "modulate"}, {"effect", "bump"}, {"zoom", "10"}, {"texture-scale", scale}});
        draw();
        return at({0, 0, 0}).g;
    };
    // A slope of 0.02 * 8 * 3.6 radii tilts the normal 30 degrees. The light comes from the left.
    // By Lambert's law the studio then gives 0.824 or 0.694, of which the grey returns 0.67.
    EXPECT_NEAR(grey_with_slope("8,1"), 196, 5);
    EXPECT_NEAR(grey_with_slope("-8,1"), 182, 5);
}

TEST_F(Rendering, TheUvViewHasVDownward) {
    stage("rectangle", quarters(), {{"view", "uv"}});
    draw();
    const glm::ivec2 first(UvFrame(shot).to_pixel({0.3F, 0.1F}));
    const glm::ivec2 last(UvFrame(shot).to_pixel({0.1F, 0.7F}));
    EXPECT_LT(first.y, last.y);
    EXPECT_TRUE(distance(picture.at(first.x, first.y), red) < 100 &&
                distance(picture.at(last.x, last.y), blue) < 100);
}

TEST_F(Rendering, ABitmapTooWideForTheGpuIsStillShown) {
    stage("rectangle", bitmap_of(32768, 2, [](int x, int) { return x < 16384 ? red : blue; }), {});
    draw();
    EXPECT_TRUE(at({-1, 0, 0}) == red && at({1, 0, 0}) == blue);
}

TEST_F(Rendering, EveryLessonStepShowsSomethingNew) {
    EXPECT_GE(lessons().size(), 18U);
    for (const LessonEntry& lesson : lessons()) {
        Image last{size.x, size.y, std::vector<Rgba>(size.x * size.y, palette::backdrop)};
        for (std::size_t step = 1; step <= lesson.file.steps.size(); ++step) {
            const std::string source = "lesson:" + std::string(lesson.name) + ":" + std::to_string(step);
            scene = open_scene(Names{source});
            // This one is there to show that nothing changes.
            const bool repeats = source == "lesson:origin:3";
            EXPECT_EQ(share_differing(draw(), last, 8) > 0.002, !repeats) << source;
            EXPECT_EQ(shot.wrapped->notices, Notices()) << source;
            last = picture;
        }
    }
}

}  // namespace
}  // namespace texwrap::test
