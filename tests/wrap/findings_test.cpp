#include <gtest/gtest.h>

#include <texwrap/findings.hpp>

#include "support/dice.hpp"
#include "support/layers.hpp"

namespace texwrap::test {
namespace {

using enum WrapType;

const Wrap globe_wrap{.type = sphere, .direction = {0, 1, 0}, .up = {0, 0, -1}};
const Material map{.texture = picture(1024, 512)};

Findings findings_of(const Mesh& mesh, const Wrap& wrap, const Material& material = map) {
    return analyze(applied(mesh, {{.wrap = wrap, .material = material}}));
}

/// The largest error in texels of `map` on a grid over each triangle, by the formulas of the sphere, cylinder
/// and torus in doubles, outside 2 degrees of the poles.
double measured_error(const Mesh& mesh, const Wrap& wrap, int steps) {
    const glm::dmat3 axes = wrap_axes(wrap, mesh.handedness);
    const std::vector<glm::vec3>& fed = wrap.source == Source::normal ? mesh.normals : mesh.positions;
    const glm::dvec3 origin = wrap.source == Source::normal ? glm::vec3(0) : wrap.origin;
    const glm::dvec2 scale(wrap.texture_scale);
    double largest = 0;
    for (const Triangle& t : mesh.triangles) {
        std::array<std::array<double, 5>, 3> corners{};
        for (int k = 0; k < 3; ++k) {
            const glm::dvec3 p = (glm::dvec3(fed[t[k]]) - origin) * axes;
            corners[k] = {p.x, p.y, p.z, mesh.uvs[t[k]].x / scale.x, mesh.uvs[t[k]].y / scale.y};
        }
        for (int i = 0; i <= steps; ++i) {
            for (int j = 0; i + j <= steps; ++j) {
                const auto at = [&](int c) {
                    return (corners[0][c] * i + corners[1][c] * j + corners[2][c] * (steps - i - j)) / steps;
                };
                const double z = at(2);
                const double radius = std::hypot(at(0), at(1));
                if (radius < std::max(1e-3, std::tan(tau / 180) * std::abs(z))) continue;
                const double a = std::remainder(at(3) - std::atan2(at(0), at(1)) / tau, 1);
                const double b =
                    wrap.type == torus
                        ? std::remainder(at(4) - 0.5 + std::atan2(z, radius - wrap.radius) / tau, 1)
                        : at(4) - (wrap.type == sphere ? std::atan2(radius, z) / (tau / 2) : z);
                largest = std::max(largest, std::hypot(1024 * scale.x * a, 512 * scale.y * b));
            }
        }
    }
    return largest;
}

TEST(Findings, AFlatWrapMirrorsTheBackOfACubeAndStreaksItsSides) {
    for (const Handedness handedness : {Handedness::left, Handedness::right}) {
        for (const float scale : {1e-9F, 0.5F, 1e6F}) {
            Mesh cube = cuboid({2, 2, 2});
            cube.handedness = handedness;
            const Findings found =
                findings_of(cube, {.texture_origin = {-0.5F, -0.5F}, .texture_scale = {scale, -scale}});
            EXPECT_EQ(found.triangles, 12);
            EXPECT_EQ(found.mirrored, 2);
            EXPECT_EQ(found.streaked, 8);
            EXPECT_EQ(found.smeared + found.open_seams, 0);
            // The face at +z turns away from the projector.
            EXPECT_TRUE(found.by_triangle[8].mirrored && found.by_triangle[9].mirrored);
            EXPECT_EQ(found.max_error_texels, 0);
            EXPECT_NEAR(found.stretch.median, 2, 1e-5);
            EXPECT_NEAR(found.density.median / scale, std::sqrt(1024 * 512), 1e-2);
        }
    }
    EXPECT_EQ(findings_of(cuboid({2, 2, 2}), {.direction = {1, 1, 1}, .texture_scale = {1, -1}}).mirrored, 6);
    EXPECT_EQ(findings_of(cuboid({2, 2, 2}), {.texture_scale = {1, 0}}).streaked, 12);
}

TEST(Findings, WellFittedWrapsHaveNone) {
    Wrap tiny = globe_wrap;
    tiny.texture_origin = {-0.5F, -0.5F};
    tiny.texture_scale = {1e-8F, 1e-8F};
    Wrap round_ring = globe_wrap;
    round_ring.type = torus;
    const Wrap capped{.type = cylinder, .direction = {0, 1, 0}, .texture_scale = {1, -1e-4F}, .caps = true};
    const std::vector<std::pair<Mesh, Wrap>> cases{
        {globe(64, 32), globe_wrap},         {globe(4, 3000), globe_wrap},
        {globe(6000, 3), globe_wrap},        {globe(64, 32), tiny},
        {ring(1, 0.3F, 24, 12), round_ring}, {can(1, 1e4F, 16), capped},
        {cuboid({1, 2, 3}), {.type = box}},  {cuboid({1, 2, 3}), globe_wrap}};
    for (const auto& [mesh, wrap] : cases) {
        SCOPED_TRACE(mesh.triangles.size());
        const Findings found = findings_of(mesh, wrap);
        EXPECT_EQ(found.smeared, 0);
        EXPECT_EQ(found.streaked, 0);
        EXPECT_EQ(found.mirrored, 0);
    }
}

TEST(Findings, OnlyAnUnrepairedSeamSmears) {
    Dice dice;
    const Mesh ball = globe(64, 32);
    for (int round = 0; round < 24; ++round) {
        SCOPED_TRACE(round);
        Wrap wrap = dice.wrap(round % 2 == 0 ? sphere : chrome);
        wrap.origin.z += round % 2 == 0 ? 0 : 5;
        wrap.texture_scale.x = dice.between(0.01F, 4);
        EXPECT_EQ(findings_of(ball, wrap).smeared, 0);
        wrap.seams = Seams::none;
        EXPECT_GT(findings_of(ball, wrap).smeared, 10);
    }
}

TEST(Findings, RepeatsThatDoNotMeetAreCounted) {
    const std::vector<std::tuple<glm::vec2, Edge, int>> cases{{{2, 1}, Edge::repeat, 0},
                                                              {{1.5F, 1}, Edge::repeat, 1},
                                                              {{1.5F, 0.5F}, Edge::repeat, 2},
                                                              {{3, 1}, Edge::mirror, 1},
                                                              {{1, 1}, Edge::clamp, 0}};
    for (const auto& [scale, edge, count] : cases) {
        const Findings found =
            findings_of(ring(1, 0.3F, 9, 7), {.type = torus, .direction = {0, 1, 0}, .texture_scale = scale},
                        {.texture = map.texture, .sampling = {.edge_u = edge}});
        EXPECT_EQ(found.open_seams, count);
    }
    const Layer label{.wrap = {.type = cylinder, .direction = {0, 1, 0}, .texture_scale = {3.3F, 2}},
                      .material = map,
                      .label = true};
    EXPECT_EQ(analyze(applied(can(1, 2, 9), {label})).open_seams, 0);
}

TEST(Findings, SpreadsAreWeightedByArea) {
    // The faces at x, y and z hold 20/29, 5/29 and 4/29 of the area; their pictures are 1, 4 and 9 pixels
    // wide.
    Layer layer{.wrap = {.type = box}};
    for (int side = 0; side < 6; ++side) layer.sides[side] = picture(std::array{9, 1, 4}[side / 2], 1);
    const Findings found = analyze(applied(cuboid({1, 4, 5}), {layer}));
    EXPECT_NEAR(found.density.low, 1, 1e-5);
    EXPECT_NEAR(found.density.median, 1, 1e-5);
    EXPECT_NEAR(found.density.high, 3, 1e-5);
    EXPECT_NEAR(found.stretch.high, 9, 1e-5);
}

TEST(Findings, TheLargestErrorIsWhatADenseSearchFinds) {
    Dice dice;
    for (int round = 0; round < 12; ++round) {
        SCOPED_TRACE(round);
        Wrap wrap = round == 0 ? globe_wrap : dice.wrap(sphere);
        wrap.seams = round % 4 == 3 ? Seams::none : Seams::repair;
        const WrappedMesh wrapped =
            applied(round % 2 == 0 ? cuboid({2, 2, 2}) : globe(6, 3), {{.wrap = wrap, .material = map}});
        const double measured = measured_error(bake(wrapped), wrap, 120);
        EXPECT_NEAR(analyze(wrapped).max_error_texels, measured, 0.04 * measured);
    }
}

TEST(Findings, HalfOfACubesTopIs290TexelsOffBesideAnUnrepairedPole) {
    // The corners lie 54.74 degrees from the pole. At 2 degrees from it on the diagonal, v is 150 texels off,
    // and u 249.7: a quarter turn, less 2.5% for the way from the pole.
    Mesh half{.positions = {{1, 1, -1}, {-1, 1, 1}, {1, 1, 1}},
              .normals = std::vector(3, glm::vec3(0, 1, 0)),
              .triangles = {{0, 1, 2}}};
    finish(half);
    Wrap wrap = globe_wrap;
    wrap.seams = Seams::none;
    EXPECT_NEAR(findings_of(half, wrap).max_error_texels, std::hypot(150, 249.7), 2);
}

TEST(Refine, ACubeUnderASphereWrapNeedsAbout5000Triangles) {
    const WrappedMesh wrapped =
        applied(cuboid({2, 2, 2}), {{.wrap = globe_wrap, .material = map, .refine = 1}});
    const Findings found = analyze(wrapped);
    EXPECT_LT(found.triangles, 5500);
    EXPECT_NEAR(area_of(bake(wrapped)), 24, 1e-4);
    EXPECT_EQ(found.smeared + found.streaked + found.mirrored, 0);
    EXPECT_LE(found.max_error_texels, 1);
    EXPECT_LE(measured_error(bake(wrapped), globe_wrap, 12), 1);
}

TEST(Refine, TheErrorIsWithinTheLimitAndTheShapeStaysClosed) {
    Dice dice;
    const std::array shapes{globe(7, 4), cuboid({2, 2, 2}), can(1, 2, 5)};
    for (int round = 0; round < 36; ++round) {
        SCOPED_TRACE(round);
        Layer layer{.wrap = dice.wrap(round % 2 == 0 ? sphere : cylinder),
                    .material = map,
                    .refine = dice.between(3, 12)};
        if (round % 5 == 0) layer.wrap.texture_scale = {-1.3F, 0.4F};
        if (round % 12 == 6) layer.wrap.source = Source::normal;
        const bool is_ring = round % 12 == 11;
        if (is_ring) layer.wrap = {.type = torus, .origin = dice.vector(0.05F), .direction = {0, 1, 0}};
        const Mesh mesh = is_ring ? ring(1, 0.4F, 9, 5) : shapes[round % 3];
        const WrappedMesh wrapped = applied(mesh, {layer});
        const Mesh baked = bake(wrapped);
        ASSERT_EQ(open_edges_of(baked), 0);
        ASSERT_NEAR(area_of(baked), area_of(mesh), 1e-4);
        ASSERT_LE(measured_error(baked, layer.wrap, 10), layer.refine);
        const Findings found = analyze(wrapped);
        ASSERT_LE(found.max_error_texels, layer.refine);
        if (round % 2 == 0 && round % 5 != 0 && layer.wrap.source == Source::position) {
            EXPECT_EQ(found.mirrored, 0);
        }
    }
}

TEST(Refine, EndsWhereverTheAxisGrazesAndHoweverFarAVertexStrays) {
    const std::array shapes{globe(8, 5), cuboid({2, 2, 2}), can(1, 2, 9), ring(1, 0.4F, 9, 5)};
    Dice dice;
    for (int round = 0; round < 240; ++round) {
        SCOPED_TRACE(round);
        Mesh mesh = shapes[round % 4];
        Wrap wrap = dice.wrap(std::array{sphere, cylinder, sphere, torus, chrome}[round % 5]);
        // The axis runs through a vertex, and often along a face.
        if (round % 3 == 0) wrap.origin = mesh.positions[round % mesh.positions.size()] - wrap.direction;
        if (round % 7 == 0) {
            const glm::vec3 stray = mesh.positions[round % mesh.positions.size()];
            std::replace(mesh.positions.begin(), mesh.positions.end(), stray,
                         stray * std::pow(10.0F, dice.between(2, 9)));
        }
        const Mesh refined = bake(applied(mesh, {{.wrap = wrap, .material = map, .refine = 24}}));
        ASSERT_LT(refined.triangles.size(), 200'000);
        ASSERT_EQ(bounds_of(refined.positions).size(), bounds_of(mesh.positions).size());
        // Far out, floats are coarser than the needle to a stray vertex is wide.
        ASSERT_TRUE(round % 7 == 0 || std::abs(area_of(refined) - area_of(mesh)) < 1e-3);
    }
}

TEST(Refine, EndsOnFacesThatMeetTheAxisOrTheOrigin) {
    const Mesh disc = lathe({{{0, 0}, {0, 1}}, {{1, 0}, {0, 1}}}, 7);
    for (const WrapType type : {sphere, cylinder, torus, chrome, matcap}) {
        for (const glm::vec3 direction : {glm::vec3(0, 1, 0), glm::vec3(1, 0, 0.3F)}) {
            const Wrap wrap{.type = type, .origin = {0.1F, 0, 0}, .direction = direction, .radius = 0.5F};
            const WrappedMesh wrapped = applied(disc, {{.wrap = wrap, .material = map, .refine = 4}});
            EXPECT_NEAR(area_of(bake(wrapped)), 3.5 * std::sin(tau / 7), 1e-4);
            const Findings found = analyze(wrapped);
            EXPECT_LE(found.max_error_texels, 4) << static_cast<int>(type) << ' ' << direction.x;
            EXPECT_LT(found.triangles, 50'000);
        }
    }
    for (const float tiny : {1e-3F, 1e-30F}) {
        EXPECT_THROW(applied(cuboid({2, 2, 2}), {{.wrap = globe_wrap, .refine = tiny}}), Error);
    }
    EXPECT_EQ(bake(applied(cuboid({2, 2, 2}), {{.wrap = {.type = box}, .refine = 1e-6F}})).polygons.size(),
              6);
}

TEST(Refine, ALongPipeIsRefinedToItsEnds) {
    const Wrap wrap{.type = cylinder, .direction = {0, 1, 0}, .caps = true};
    Mesh pipe = lathe({{{1, 300}, {1, 0}}, {{1, 200}, {1, 0}}}, 4);
    const Mesh baked = bake(applied(pipe, {{.wrap = wrap, .material = map, .refine = 1}}));
    EXPECT_NEAR(area_of(baked), 400 * std::sqrt(2), 1e-2);
    for (std::size_t v = 0; v < baked.uvs.size(); ++v) {
        ASSERT_NEAR(baked.uvs[v].y, baked.positions[v].y, 1e-4);
    }
    // The error does not depend on the place along the axis.
    pipe = baked;
    for (std::size_t v = 0; v < pipe.positions.size(); ++v) pipe.positions[v].y = pipe.uvs[v].y = 0;
    EXPECT_LE(measured_error(pipe, wrap, 12), 1);
}

TEST(Refine, AClampedPictureIsCutAlongTheSeam) {
    Wrap wrap = globe_wrap;
    wrap.up = {0.3F, 0, -1};
    const Material clamped{.texture = map.texture, .sampling = {.edge_u = Edge::clamp}};
    const Mesh baked = bake(applied(cuboid({2, 2, 2}), {{.wrap = wrap, .material = clamped, .refine = 4}}));
    EXPECT_LT(glm::distance(u_range_of(baked), {0, 1}), 2e-4);
    EXPECT_LE(measured_error(baked, wrap, 10), 4);
}

}  // namespace
}  // namespace texwrap::test
