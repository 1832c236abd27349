#include <fmt/core.h>
#include <gmock/gmock.h>

#include <texwrap/findings.hpp>
#include <texwrap/load.hpp>

#include "support/dice.hpp"
#include "support/mesh_promises.hpp"
#include "support/one_thread.hpp"
#include "support/stickers.hpp"
#include "wrap/label.hpp"

namespace texwrap::test {
namespace {

using testing::HasSubstr;

Mesh stuck_on(const Mesh& mesh, const Layer& layer) {
    return shown_by(applied(mesh, {layer}), 0);
}

/// One whole copy that reads rightly, on a surface that has kept its shape.
void expect_whole(const Mesh& mesh, const WrappedMesh& wrapped, int layer = 0) {
    const Mesh baked = bake(wrapped);
    EXPECT_EQ(broken_promise(baked), "");
    EXPECT_NEAR(area_of(baked) / area_of(mesh), 1, 1e-5);
    EXPECT_NEAR(area_in_picture(shown_by(wrapped, layer)), 1, 2e-3);
    EXPECT_EQ(analyze(wrapped).by_layer[layer].mirrored, 0);
}

TEST(Sticker, EveryLengthIsTrueOnAConeAnOvalAndAnEdge) {
    Dice dice;
    Mesh oval = can(30, 150, 48);
    for (glm::vec3& position : oval.positions)
        position = position * glm::vec3(1.5F, 1, 0.7F) + glm::vec3(0, 55, 0);
    Mesh box = cuboid({40, 400, 200});
    for (glm::vec3& position : box.positions) position += glm::vec3(0, 55, -70);
    const std::array shapes{cup(9), cup(500), oval, box};
    for (int round = 0; round < 120; ++round) {
        SCOPED_TRACE(round);
        Mesh mesh = shapes[round % shapes.size()];
        mesh.handedness = round % 3 == 0 ? Handedness::left : Handedness::right;
        const glm::vec2 size(dice.between(1, 60), dice.between(1, 60));
        const WrappedMesh wrapped = applied(mesh, {sticker({dice.between(-19, 19), dice.between(50, 60), 35},
                                                           size, dice.between(-180, 180))});
        expect_whole(mesh, wrapped);
        ASSERT_EQ(open_edges_of(bake(wrapped)), 0);
        ASSERT_LT(scale_error_of(shown_by(wrapped, 0), size), 0.002);
    }
}

TEST(Sticker, StandsUprightOnItsCentreAndTurnsAnticlockwise) {
    for (const Handedness handedness : {Handedness::left, Handedness::right}) {
        Mesh mesh = cuboid({10, 10, 10});
        mesh.handedness = handedness;
        // One who looks along -z has +x on the right, or in a left-handed mesh on the left.
        const float right = handedness == Handedness::right ? 1 : -1;
        const Mesh upright = stuck_on(mesh, sticker({1, 2, 7}, {4, 2}));
        EXPECT_LT(glm::distance(point_with(upright, {0, 0}), {1 - 2 * right, 3, 5}), 1e-4);
        const Mesh turned = stuck_on(mesh, sticker({1, 2, 7}, {4, 2}, 90));
        EXPECT_LT(glm::distance(point_with(turned, {1, 0.5F}), {1, 4, 5}), 1e-4);
        EXPECT_LT(glm::distance(point_with(turned, {0.5F, 0}), {1 - right, 2, 5}), 1e-4);
    }
}

TEST(Sticker, GoesRightRoundButNotOverItself) {
    for (const std::uint32_t segments : {4, 7, 200}) {
        const Mesh mesh = can(10, 300, segments);
        const auto girth = static_cast<float>(segments * 20 * std::sin(tau / 2 / segments));
        for (const glm::vec2 size : {glm::vec2(girth, 5), glm::vec2(0.99F * girth, 250)}) {
            SCOPED_TRACE(testing::Message() << segments << " " << size.y);
            const WrappedMesh wrapped = applied(mesh, {sticker({2, 0, 9}, size)});
            expect_whole(mesh, wrapped);
            EXPECT_EQ(open_edges_of(bake(wrapped)), 0);
            EXPECT_LT(scale_error_of(shown_by(wrapped, 0), size), 0.002);
        }
        EXPECT_THAT(refusal_of(mesh, {sticker({2, 0, 9}, {1.1F * girth, 5})}),
                    HasSubstr(fmt::format("only {:.3g} round", girth)));
    }
    EXPECT_THAT(refusal_of(globe(32, 16), {sticker({0, 0, 1}, {7, 7})}), HasSubstr("does not fit"));
    EXPECT_THAT(refusal_of(globe(32, 16), {sticker({0, 0, 50}, {1, 1})}), HasSubstr("far from the surface"));
}

TEST(Sticker, OnABallItErrsLessThanAnExponentialMap) {
    // The larger one is solved on a lattice.
    for (const std::uint32_t rings : {24, 400}) {
        const Mesh ball = globe(2 * rings, rings);
        const WrappedMesh wrapped = applied(ball, {sticker({0.3F, 0.2F, 1}, {1.2F, 1.2F})});
        expect_whole(ball, wrapped);
        // That map has angle / sin(angle) - 1, and 95% of the square lies within 0.72 radians.
        EXPECT_LT(scale_error_of(shown_by(wrapped, 0), {1.2, 1.2}, 0.95), 0.7 * (0.72 / std::sin(0.72) - 1));
        const OneThread one;
        EXPECT_EQ(stuck_on(ball, sticker({0.3F, 0.2F, 1}, {1.2F, 1.2F})).uvs, shown_by(wrapped, 0).uvs);
    }
}

TEST(Sticker, NeverFoldsOnACornerOrANoisyScan) {
    Dice dice;
    const Mesh cube = cuboid({2, 2, 2});
    for (int round = 0; round < 30; ++round) {
        SCOPED_TRACE(round);
        expect_whole(cube, applied(cube, {sticker({dice.between(0.7F, 1), dice.between(0.7F, 1), 1}, {1, 1},
                                                  dice.between(0, 90))}));
    }
    for (const int side : {60, 260}) {
        const Mesh scan = sheet(side, side, [&](float x, float y) {
            return glm::vec3(std::sin(2 * x - 1), 2 * y - 1, std::cos(2 * x - 1)) +
                   dice.vector(0.7F / static_cast<float>(side));
        });
        const WrappedMesh wrapped = applied(scan, {sticker({0, 0, 1}, {1, 1})});
        expect_whole(scan, wrapped);
        const Mesh label = shown_by(wrapped, 0);
        // The noise itself takes up some of the paper.
        EXPECT_LT(glm::distance(point_with(label, {0.5F, 0.01F}), {0, 0.49F, 1}), 0.05);
        EXPECT_LT(glm::distance(point_with(label, {0.99F, 0.5F}), {std::sin(0.49), 0, std::cos(0.49)}), 0.05);
    }
}

TEST(Sticker, BridgesABoreAndDoesNotComeOutAtTheBack) {
    for (const float thickness : {0.01F, 0.3F, 3.0F}) {
        Mesh washer = lathe({{{0.2F, 0}, {0, 1}},
                             {{3, 0}, {0, 1}},
                             {{3, -thickness}, {0, -1}},
                             {{0.2F, -thickness}, {0, -1}},
                             {{0.2F, 0}, {0, 1}}},
                            64);
        for (glm::vec3& position : washer.positions) position = {position.x, -position.z, position.y};
        // With all of the bore under it, and then half.
        for (const auto& [width, bare] : {std::pair{2.0F, 1.0}, std::pair{1.2F, 0.5}}) {
            const Mesh label = stuck_on(washer, sticker({0.6F, 0, 0}, {width, 1}));
            EXPECT_NEAR(area_of(label), width - bare * tau / 2 * 0.04, 2e-3);
            EXPECT_EQ(bounds_of(label.positions).min.z, 0);
            EXPECT_LT(scale_error_of(label, {width, 1}), 0.002);
        }
    }
}

TEST(Sticker, CrossesACrackButNoGapAndStopsWithTheSurface) {
    const Mesh left = sheet(2, 3, [](float x, float y) { return glm::vec3(x - 1, 2 * y - 1, 0); });
    // Folded back, and with other vertices along the joint.
    const Mesh right =
        sheet(3, 7, [](float x, float y) { return glm::vec3(0.8F * x, 2 * y - 1, -0.6F * x); });
    const Layer layer = sticker({-0.2F, 0.1F, 0}, {1, 1});
    const Mesh across = stuck_on(joined(left, right, {1e-6F, 0, 0}), layer);
    EXPECT_NEAR(area_of(across), 1, 1e-3);
    EXPECT_LT(glm::distance(point_with(across, {1, 0}), {0.24F, 0.6F, -0.18F}), 1e-3);

    const WrappedMesh stopped = applied(joined(left, right, {0.01F, 0, 0}), {layer});
    EXPECT_NEAR(area_of(shown_by(stopped, 0)), 0.7, 1e-4);
    EXPECT_THAT(stopped.notices.at(0), HasSubstr("30% of the sticker"));
    Layer on_one_part = layer;
    on_one_part.parts = {"shape"};
    EXPECT_NEAR(area_of(stuck_on(joined(left, right), on_one_part)), 0.7, 1e-4);
    // A double-sided sheet has it on one side.
    EXPECT_NEAR(area_of(stuck_on(joined(rewound(left, [](std::size_t) { return true; }), left), layer)), 0.7,
                1e-4);
}

TEST(Sticker, LiesAsTrueOverCutsAndOtherStickers) {
    Dice dice;
    const Mesh mesh = cup(24);
    for (int round = 0; round < 40; ++round) {
        SCOPED_TRACE(round);
        std::vector<Layer> layers{
            {.wrap = dice.wrap(WrapType::sphere), .material = {.texture = picture(16, 16)}, .refine = 1}};
        layers[0].wrap.origin.y = 50;
        for (int more = 0; more < 3; ++more) {
            // Compilers differ in the order of a call's arguments.
            const float degrees = dice.between(0, 360);
            layers.push_back(sticker({dice.between(-15, 15), dice.between(45, 65), 40}, {40, 30}, degrees));
            if (round % 2 == 0) layers.back().material.color.a = 0.5F;
        }
        const WrappedMesh wrapped = applied(mesh, layers);
        expect_whole(mesh, wrapped, 3);
        ASSERT_EQ(open_edges_of(bake(wrapped)), 0);
        ASSERT_LT(scale_error_of(shown_by(wrapped, 3), {40, 30}, 0.99), 0.002);
    }
}

TEST(Sticker, ADraftIsNearTheRealOne) {
    for (const Mesh& mesh : {globe(64, 32), cuboid({1, 2, 2})}) {
        const Layer layer = sticker({0.3F, 0.1F, 1}, {1, 0.6F}, 20);
        const Mesh label = stuck_on(mesh, layer);
        const SiteFinder sites(mesh, nullptr, {});
        const LabelDraft draft = draft_of(label_projection(layer.wrap, sites, {}), sites);
        for (int node = 0; node < std::ssize(draft.sites); ++node) {
            const glm::vec2 uv = glm::vec2(glm::ivec2(node % LabelDraft::side, node / LabelDraft::side)) /
                                 (LabelDraft::side - 1.0F);
            ASSERT_LT(glm::distance(glm::vec3(draft.sites[node].value().point), point_with(label, uv)), 0.15)
                << node;
        }
    }
}

TEST(Sticker, OnRealShapesItIsWithinTheGoalsThatSlimSets) {
    const char* models = std::getenv("TEXWRAP_MODELS");
    if (models == nullptr) GTEST_SKIP() << "TEXWRAP_MODELS is not set";
    for (const auto& [name, center, width, goal] :
         {std::tuple{"stanford-bunny", glm::vec3(-0.01349, 0.10723, 0.04297), 0.03892F, 0.075},
          {"stanford-bunny", {0.02788, 0.12014, 0.00144}, 0.03892F, 0.055},
          {"spot", {0.32442, 0.07911, 0.18974}, 0.42948F, 0.05},
          {"fandisk", {2.36574, 15.4969, -1.11573}, 1.31113F, 0.09},
          {"cow", {0.54688, -0.39094, 1.36324}, 2.08878F, 0.1}}) {
        SCOPED_TRACE(name);
        const Mesh mesh = load_mesh(fmt::format("{}/shapes/{}.obj", models, name));
        Layer layer = sticker(center, {width, width});
        layer.wrap = fit(layer.wrap, {Value::type, Value::origin, Value::texture_scale}, {&mesh});
        const WrappedMesh wrapped = applied(mesh, {layer});
        expect_whole(mesh, wrapped);
        EXPECT_LT(scale_error_of(shown_by(wrapped, 0), {width, width}, 0.95), goal);
    }
}

}  // namespace
}  // namespace texwrap::test
