#include <gmock/gmock.h>

#include <texwrap/findings.hpp>

#include "support/dice.hpp"
#include "support/stickers.hpp"

namespace texwrap::test {
namespace {

using enum WrapType;
using testing::HasSubstr;

Target labelled(const Mesh& mesh) {
    return {.mesh = &mesh, .label = true};
}

/// Fitted to the front.
Layer label(WrapType type, const Mesh& mesh, glm::vec2 size, float rotation = 0) {
    const Wrap wrap = fit({.type = type, .rotation = rotation}, {Value::type}, labelled(mesh));
    return {.wrap = with_picture_size(wrap, size, labelled(mesh)),
            .material = {.texture = picture(8, 8)},
            .label = true};
}

Mesh tube() {
    return lathe({{{0.9F, 1}, {0, 1}},
                  {{1, 1}, {1, 0}},
                  {{1, -1}, {1, 0}},
                  {{0.9F, -1}, {-1, 0}},
                  {{0.9F, 1}, {-1, 0}}},
                 48);
}

TEST(EveryLabel, LandsOnTheOutsideHoweverTheMeshIsWound) {
    Dice dice;
    for (const float share : {0.02F, 0.5F, 1.0F}) {
        const Mesh mesh = rewound(tube(), [&](std::size_t) { return dice.between(0, 1) < share; });
        for (const WrapType type : {flat, cylinder, WrapType::sticker}) {
            SCOPED_TRACE(testing::Message() << share << " " << static_cast<int>(type));
            const WrappedMesh wrapped = applied(mesh, {label(type, mesh, {1, 1})});
            const Mesh shown = shown_by(wrapped, 0);
            EXPECT_NEAR(area_in_picture(shown), 1, 1e-3);
            for (const glm::vec3 point : shown.positions) ASSERT_GT(std::hypot(point.x, point.z), 0.99);
            EXPECT_GT(point_with(shown, {0.9F, 0.1F}).x, 0.3);
            EXPECT_GT(point_with(shown, {0.9F, 0.1F}).z, 0.8);
            EXPECT_EQ(analyze(wrapped).mirrored, 0);
        }
    }
}

TEST(EveryLabel, WhatStandsInFrontCastsAShadow) {
    Dice dice;
    for (int round = 0; round < 60; ++round) {
        SCOPED_TRACE(round);
        const bool is_round = round % 3 == 0;
        const Mesh ground = is_round ? can(2, 8, 40) : cuboid({8, 8, 4});
        Mesh obstacle = round % 2 == 0 ? cuboid({dice.between(0.02F, 1.4F), 6, 0.2F}) : globe(20, 10);
        for (glm::vec3& position : obstacle.positions) position *= round % 2 == 0 ? 1 : 0.5F;
        const Mesh mesh =
            joined(ground, obstacle, {dice.between(-0.5F, 0.5F), dice.between(-0.5F, 0.5F), 2.8F});
        const WrappedMesh wrapped =
            applied(mesh, {label(is_round ? cylinder : flat, ground, {2, 2}, round % 4 < 2 ? 0 : 30)});
        ASSERT_EQ(open_edges_of(bake(wrapped)), 0);
        // Faces that the beams all but graze are left out.
        ASSERT_NEAR(area_in_picture(shown_by(wrapped, 0)), 1, is_round ? 0.01 : 2e-3);
    }
}

TEST(EveryLabel, ACylindersSizeIsTrueAtItsCentreAndStaysSoWhenItMoves) {
    const Mesh mesh = cup(96);
    Layer layer = label(cylinder, mesh, {10, 8});
    for (const float height : {10.0F, 100.0F}) {
        layer.wrap = placed_at(layer.wrap, {0, height, 27 + 18 * height / 110}, {0, 0, 1}, labelled(mesh));
        const Mesh shown = shown_by(applied(mesh, {layer}), 0);
        EXPECT_NEAR(point_with(shown, {0.5F, 0.5F}).y, height, 0.01);
        EXPECT_NEAR(glm::distance(point_with(shown, {0.25F, 0.5F}), point_with(shown, {0.75F, 0.5F})), 5,
                    0.03);
        EXPECT_NEAR(glm::distance(point_with(shown, {0.5F, 0}), point_with(shown, {0.5F, 1})), 8, 0.03);
    }
}

TEST(EveryLabel, RotatesAnticlockwiseWithoutShear) {
    const Mesh mesh = can(50, 200, 400);
    for (const WrapType type : {flat, cylinder}) {
        const WrappedMesh wrapped = applied(mesh, {label(type, mesh, {10, 4}, 30)});
        const Mesh shown = shown_by(wrapped, 0);
        EXPECT_NEAR(area_in_picture(shown), 1, 1e-3);
        EXPECT_LT(scale_error_of(shown, {10, 4}), 0.007);
        EXPECT_LT(glm::distance(glm::vec2(point_with(shown, {0.9F, 0.5F})), {4 * std::sqrt(0.75), 2}), 0.02);
        EXPECT_LT(analyze(wrapped).max_error_texels, 0.1);
    }
}

TEST(EveryLabel, OneThatLandsNowhereIsAnErrorWithItsCause) {
    const Mesh cube = cuboid({2, 2, 2});
    Layer astray = label(flat, cube, {1, 1});
    astray.wrap.origin.x = 5;
    EXPECT_THAT(refusal_of(cube, {{}, astray}),
                HasSubstr("the label of wrap 2 lands nowhere: its outline misses"));
    EXPECT_EQ(applied(cube, {{}, astray}, {.leaves_out_bad_labels = true}).failures.size(), 1);
    const Mesh floor = test::sheet(1, 1, [](float x, float y) { return glm::vec3(x, 0, y); });
    EXPECT_THAT(refusal_of(floor, {label(flat, cube, {1, 1})}), HasSubstr("run along the surface"));
    astray.wrap.texture_scale.x = 0;
    EXPECT_THAT(refusal_of(cube, {astray}), HasSubstr("scale is zero"));
}

TEST(EveryLabel, AutoSticksUnlessAProjectorIsExact) {
    const auto auto_on = [](const Mesh& mesh) { return fit({}, {}, labelled(mesh)); };
    EXPECT_EQ(auto_on(cuboid({3, 2, 1})).type, flat);
    EXPECT_EQ(auto_on(can(1, 3, 48)).type, cylinder);
    EXPECT_EQ(auto_on(cup(48)).type, WrapType::sticker);
    EXPECT_LT(glm::distance(auto_on(globe(48, 24)).origin, {0, 0, 1}), 0.05);

    // A tapered wall from y = 0 to 50, under a taller shoulder that curves.
    std::vector<ProfilePoint> profile;
    for (int step = 12; step >= 0; --step) {
        const glm::vec2 normal(std::cos(step * tau / 48), std::sin(step * tau / 48));
        profile.push_back({glm::vec2(step == 12 ? 0 : 40 * normal.x, 50 + 60 * normal.y), normal});
    }
    profile.push_back({{35, 0}, {1, 0}});
    const Mesh jar = lathe(profile, 64);
    const Bounds spot =
        bounds_of(shown_by(applied(jar, {{.wrap = auto_on(jar), .material = {.texture = picture(1, 1)}}}), 0)
                      .positions);
    EXPECT_GT(spot.min.y, 0);
    EXPECT_LT(spot.max.y, 56);
    EXPECT_GT(spot.size().y, 30);
    EXPECT_NEAR(spot.center().x, 0, 0.5);
}

TEST(EveryLabel, ArtworkStartsAtItsPrintedSizeWhereThatFits) {
    for (const Mesh& mesh : {cup(48), can(40, 110, 48), cuboid({90, 110, 50})}) {
        Target target = labelled(mesh);
        target.picture_aspect = 2;
        const float usual = picture_size(fit({}, {}, target), target).x;
        target.printed_width = 37;
        EXPECT_LT(glm::distance(picture_size(fit({}, {}, target), target), {37, 18.5F}), 1e-3);
        target.printed_width = 900;
        EXPECT_EQ(picture_size(fit({}, {}, target), target).x, usual);
    }
}

}  // namespace
}  // namespace texwrap::test
