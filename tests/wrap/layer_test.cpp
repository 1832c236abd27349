#include <gtest/gtest.h>

#include <texwrap/mesh_index.hpp>

#include "image/look.hpp"
#include "support/dice.hpp"
#include "support/layers.hpp"
#include "support/mesh_promises.hpp"
#include "support/one_thread.hpp"

namespace texwrap::test {
namespace {

using enum WrapType;

constexpr Rgba red{255, 0, 0, 255};
constexpr Rgba blue{0, 0, 255, 255};
constexpr Rgba clear{0, 255, 0, 0};

/// Walls at radius 1 and 0.8, from y = -1 to 1.
Mesh tube(std::uint32_t segments) {
    return lathe({{{0.8F, 1}, {0, 1}},
                  {{1, 1}, {0, 1}},
                  {{1, 1}, {1, 0}},
                  {{1, -1}, {1, 0}},
                  {{1, -1}, {0, -1}},
                  {{0.8F, -1}, {0, -1}},
                  {{0.8F, -1}, {-1, 0}},
                  {{0.8F, 1}, {-1, 0}}},
                 segments);
}

/// Adds a part "bar" that stands in front of the mesh, at z = 1.5.
Mesh with_bar(Mesh mesh, glm::vec3 size) {
    const Mesh bar = cuboid(size);
    const auto first = static_cast<std::uint32_t>(mesh.positions.size());
    mesh.parts.push_back({"bar", static_cast<std::uint32_t>(mesh.triangles.size()), 12, -1});
    for (const glm::vec3 position : bar.positions) mesh.positions.push_back(position + glm::vec3(0, 0, 1.5F));
    mesh.normals.insert(mesh.normals.end(), bar.normals.begin(), bar.normals.end());
    for (const Triangle triangle : bar.triangles) mesh.triangles.push_back(triangle + first);
    return mesh;
}

/// Looks along -z, upright, centred on the z axis.
Layer flat_label(glm::vec2 size, const ImagePtr& image = picture(8, 8, red)) {
    return {.wrap = {.direction = {0, 0, -1},
                     .texture_origin = {-0.5F, -0.5F},
                     .texture_scale = {1 / size.x, -1 / size.y}},
            .material = {.texture = image},
            .label = true};
}

/// The texel, times the surface's colours, that one sees looking along -z from a point.
glm::vec4 seen_from(const WrappedMesh& wrapped, glm::vec3 eye) {
    const auto mesh = std::make_shared<Mesh>(bake(wrapped));
    const Hit hit = MeshIndex(mesh).cast({eye, {0, 0, -1}}).value_or(Hit{});
    const Material& material = mesh->materials.at(mesh->parts[part_of(*mesh, hit.triangle)].material);
    glm::vec2 uv(0);
    glm::vec4 light(0);
    for (int k = 0; k < 3; ++k) {
        const std::uint32_t v = mesh->triangles[hit.triangle][k];
        uv += hit.weights[k] * mesh->uvs[v];
        light += hit.weights[k] * to_linear(to_color(mesh->colors.empty() ? Rgba(255) : mesh->colors[v]));
    }
    light *= to_linear(material.color);
    if (material.texture) {
        const glm::ivec2 texel =
            glm::fract(uv) * glm::vec2(material.texture->width, material.texture->height);
        light *= to_linear(to_color(material.texture->at(texel.x, texel.y)));
    }
    return 255.0F * to_srgb(light);
}

testing::AssertionResult is_color(glm::vec4 seen, glm::vec4 wanted) {
    if (glm::distance(seen, wanted) < 3) return testing::AssertionSuccess();
    return testing::AssertionFailure() << seen.r << ' ' << seen.g << ' ' << seen.b << ' ' << seen.a;
}

TEST(Layers, UntouchedPartsKeepTheirLookAndStayJoined) {
    Dice dice;
    Mesh mesh = cuboid({2, 2, 2});
    for (const glm::vec3 position : mesh.positions) {
        mesh.uvs.emplace_back(position.x + position.z, position.y);
    }
    mesh.materials = {{.name = "own"}};
    mesh.parts = {{"some", 0, 6, 0}, {"others", 6, 6, 0}};
    for (int round = 0; round < 300; ++round) {
        SCOPED_TRACE(round);
        Layer layer{.wrap = dice.wrap(std::array{sphere, cylinder, torus}[round % 3]),
                    .material = {.texture = picture(4, 4, red)},
                    .parts = {"some"},
                    .refine = round % 5 == 0 ? 0.2F : 0};
        layer.wrap.texture_scale = {0.7F, 0.6F};
        const WrappedMesh wrapped = applied(mesh, {layer});
        const Mesh baked = bake(wrapped);
        ASSERT_EQ(broken_promise(baked), "");
        ASSERT_EQ(open_edges_of(baked), 0);
        ASSERT_EQ(wrapped.looks[1].material, mesh.materials[0]);
        const Mesh others = shown_by(wrapped, -1);
        ASSERT_NEAR(area_of(others), 12, 1e-4);
        for (const std::uint32_t v : corners_of(others)) {
            const glm::vec3 position = others.positions[v];
            ASSERT_LT(glm::distance(others.uvs[v], {position.x + position.z, position.y}), 1e-5);
        }
    }
}

TEST(Layers, LaterOnesLieOverEarlierOnSharedVertices) {
    Mesh mesh = globe(8, 4);
    mesh.parts = {{"north", 0, 24, -1}, {"south", 24, 24, -1}};
    const Layer all{.wrap = {.texture_scale = {2, 2}}, .material = {.texture = picture(2, 2, red)}};
    const Layer south{
        .wrap = {.texture_scale = {3, 3}}, .material = {.texture = picture(2, 2, blue)}, .parts = {"south"}};
    const WrappedMesh wrapped = applied(mesh, {all, south});
    for (const int layer : {0, 1}) {
        const Mesh shown = shown_by(wrapped, layer);
        EXPECT_EQ(shown.triangles.size(), 24);
        for (const std::uint32_t v : corners_of(shown)) {
            EXPECT_EQ(shown.uvs[v], glm::vec2(-shown.positions[v].x, shown.positions[v].y) * (2.0F + layer));
        }
    }
    EXPECT_EQ(wrapped.looks[1].material, south.material);
    EXPECT_EQ(bake(wrapped).polygons.size(), mesh.polygons.size());
    EXPECT_EQ(shown_by(applied(mesh, {south, all}), 1).triangles.size(), 48);
}

TEST(Layers, ABoxShowsAPictureOnEachSide) {
    Layer layer{.wrap = {.type = box}, .material = {.texture = picture(1, 1, red)}};
    for (int side = 1; side < 6; ++side) layer.sides[side] = picture(1, 1, blue);
    const Mesh baked = bake(applied(cuboid({1, 2, 3}), {layer}));
    // In a right-handed mesh, the wrap's x is the mesh's -x.
    const std::array<glm::vec3, 6> normals{
        {{0, 0, -1}, {0, 0, 1}, {-1, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, -1, 0}}};
    ASSERT_EQ(baked.parts.size(), 6);
    for (int side = 0; side < 6; ++side) {
        const Part& part = baked.parts[side];
        EXPECT_EQ(part.name, "shape");
        EXPECT_EQ(baked.normals[baked.triangles[part.first_triangle].x], normals[side]);
        EXPECT_EQ(baked.materials[part.material].texture,
                  side == 0 ? layer.material.texture : layer.sides[side]);
    }
    EXPECT_EQ(baked.polygons.size(), 6);
}

TEST(Layers, WhatCannotWorkIsSaid) {
    const Mesh cube = cuboid({2, 2, 2});
    const WrappedMesh bare =
        applied(cube, {{.wrap = {.type = mesh}, .material = {.texture = picture(1, 1, red)}}});
    EXPECT_EQ(bare.notices.size(), 1);
    EXPECT_FALSE(bare.looks[0].material);
    EXPECT_EQ(bare.wrapping.uvs.size(), 24);
    EXPECT_THROW(applied(cube, {{.wrap = {.type = sphere}, .label = true}}), Error);
    EXPECT_THROW(applied(cube, {{.parts = {"lid"}}}), Error);
    EXPECT_THROW(applied(cube, {{.refine = -1}}), Error);
    Progress progress;
    progress.cancel();
    EXPECT_THROW(applied(cube, {flat_label({1, 1})}, {.progress = &progress}), Cancelled);
}

TEST(Label, ACylinderLabelIsOneWholeCopyOnTheOuterWallWhereverTheSeamIs) {
    Dice dice;
    for (int round = 0; round < 200; ++round) {
        SCOPED_TRACE(round);
        Mesh mesh = tube(round % 2 == 0 ? 24 : 7);
        mesh.handedness = round % 3 == 0 ? Handedness::left : Handedness::right;
        const float turns = round % 10 < 2 ? 1 : round % 10 == 2 ? 0.5F : dice.between(0.02F, 1);
        const float middle = round % 4 == 0 ? 0 : dice.between(-1, 2);
        const float repeats = (round % 7 < 2 ? -1 : 1) / turns;
        Layer layer = flat_label({1, dice.between(0.1F, 1.9F)});
        layer.wrap = {.type = cylinder,
                      .direction = {0, 1, 0},
                      .up = {0, 0, -1},
                      .texture_origin = {repeats * middle - 0.5F, -0.5F},
                      .texture_scale = {repeats, layer.wrap.texture_scale.y}};
        const WrappedMesh wrapped = applied(mesh, {layer});
        const Mesh baked = bake(wrapped);
        ASSERT_EQ(broken_promise(baked), "");
        ASSERT_EQ(open_edges_of(baked), 0);
        ASSERT_NEAR(area_of(baked), area_of(mesh), 1e-4);
        const Mesh label = shown_by(wrapped, 0);
        ASSERT_NEAR(area_in_picture(label), 1, 1e-3);
        const glm::dmat3 axes = wrap_axes(layer.wrap, mesh.handedness);
        for (const std::uint32_t v : corners_of(label)) {
            const glm::dvec3 point = glm::dvec3(label.positions[v]) * axes;
            ASSERT_GT(std::hypot(point.x, point.y), 0.9);
            ASSERT_LT(std::abs(label.uvs[v].x - 0.5), 0.501);
            const double turn = middle + (label.uvs[v].x - 0.5) / repeats;
            ASSERT_NEAR(std::remainder(turn - std::atan2(point.x, point.y) / tau, 1), 0, 1e-4);
        }
    }
}

TEST(Label, AFlatLabelIsOneWholeCopyOnTheNearSide) {
    Dice dice;
    const std::array shapes{globe(16, 8), cuboid({2, 2, 2}), can(1, 2, 9)};
    for (int round = 0; round < 200; ++round) {
        SCOPED_TRACE(round);
        Layer layer = flat_label({dice.between(0.01F, 0.6F), dice.between(0.01F, 0.6F)});
        layer.wrap.origin = dice.vector(0.15F);
        layer.wrap.direction = dice.direction();
        layer.wrap.up = dice.direction();
        const WrappedMesh wrapped = applied(shapes[round % 3], {layer});
        ASSERT_EQ(open_edges_of(bake(wrapped)), 0);
        const Mesh label = shown_by(wrapped, 0);
        ASSERT_NEAR(area_in_picture(label), 1, 1e-3);
        for (const std::uint32_t v : corners_of(label)) {
            ASSERT_LT(glm::dot(label.positions[v], layer.wrap.direction), 0);
        }
    }
}

TEST(Label, NothingShowsInsideATubeOrIsCutThere) {
    for (const float tilt : {0.0F, 0.1F, 0.3F}) {
        Layer layer = flat_label({3, 3});
        layer.wrap.direction.y = -tilt;
        const Mesh label = shown_by(applied(tube(32), {layer}), 0);
        EXPECT_GT(area_of(label), 0.99 * tau);
        for (const std::uint32_t v : corners_of(label)) {
            const glm::vec3 position = label.positions[v];
            EXPECT_TRUE(position.y == 1 || (position.z > -1e-6 && std::hypot(position.x, position.z) > 0.99));
        }
    }
    const Mesh baked = bake(applied(tube(32), {flat_label({1, 1})}));
    // Of 32 quads in each of 4 rings, only the six within 30 degrees of the front and their two neighbours
    // may be cut.
    EXPECT_GE(baked.polygons.size(), 4 * 32 - 8);
}

TEST(Label, WhatAHandleCatchesIsBareOnTheWall) {
    const Mesh mug = with_bar(tube(64), {0.2F, 2, 0.2F});
    const Layer layer = flat_label({1, 1});
    const WrappedMesh wrapped = applied(mug, {layer});
    EXPECT_NEAR(area_in_picture(shown_by(wrapped, 0)), 1, 1e-4);
    for (const PartLook& look : wrapped.looks) {
        const Material material = look.material.value_or(Material{});
        EXPECT_EQ(material.texture, look.layer == 0 ? layer.material.texture : nullptr);
        EXPECT_EQ(material.color, glm::vec4(1));
        EXPECT_EQ(material.sampling.edge_v, look.layer == 0 ? Edge::clamp : Edge::repeat);
    }
    // A part that is not chosen hides nothing.
    Layer behind = flat_label({0.1F, 0.1F});
    EXPECT_NEAR(area_in_picture(shown_by(applied(mug, {behind}), 0)), 1, 1e-4);
    behind.parts = {"shape"};
    EXPECT_TRUE(is_color(seen_from(applied(mug, {behind}), {0.01F, 0, 1.2F}), red));
}

TEST(Label, TransparentPixelsShowWhatLiesBeneath) {
    // Opaque at the top left, half transparent at the top right, and clear below.
    Image image{16, 16, std::vector(256, clear)};
    for (int i = 0; i < 128; ++i) image.pixels[i] = i % 16 < 8 ? red : Rgba(255, 0, 0, 128);
    const Layer label = flat_label({1.6F, 1.6F}, std::make_shared<Image>(image));
    Mesh cube = cuboid({2, 2, 2});
    const WrappedMesh on_bare = applied(cube, {label});
    EXPECT_TRUE(is_color(seen_from(on_bare, {-0.4F, 0.4F, 5}), red));
    // Half of red's light and half of the grey's, 0.604.
    EXPECT_TRUE(is_color(seen_from(on_bare, {0.4F, 0.4F, 5}), {231, 149, 149, 255}));
    EXPECT_TRUE(is_color(seen_from(on_bare, {0.4F, -0.4F, 5}), {204, 204, 204, 255}));
    EXPECT_TRUE(is_color(
        seen_from(applied(cube, {flat_label({1, 1}, picture(1, 1, blue)), label}), {0.45F, -0.45F, 5}),
        blue));

    // Stripes far finer than the label's pixels, on the file's own coordinates and vertex colours.
    const auto stripes = std::make_shared<Image>(Image{2, 1, {Rgba(255), Rgba(0, 0, 0, 255)}});
    cube.materials = {
        {.color = {1, 0.5F, 1, 1}, .texture = stripes, .sampling = {.mag_filter = MagFilter::nearest}}};
    cube.parts[0].material = 0;
    for (const glm::vec3 position : cube.positions) {
        cube.uvs.emplace_back(20 * position.x, 0);
        cube.colors.emplace_back(255, 255, position.y > 0 ? 200 : 0, 255);
    }
    const WrappedMesh on_own = applied(cube, {{.wrap = {.type = mesh}}, label});
    EXPECT_TRUE(is_color(seen_from(on_own, {-0.4F, 0.4F, 5}), red));
    for (int stripe = 0; stripe < 80; ++stripe) {
        // Blue is a quarter of the light of 200.
        const glm::vec4 wanted = stripe % 2 == 0 ? glm::vec4(255, 128, 106, 255) : glm::vec4(0, 0, 0, 255);
        EXPECT_TRUE(is_color(seen_from(on_own, {(stripe + 0.5F) / 40 - 1, -0.5F, 5}), wanted)) << stripe;
    }
}

TEST(Label, SurfacesBehindEachOtherKeepTheirOwnColours) {
    Mesh mug = with_bar(tube(16), {0.2F, 2, 0.2F});
    mug.materials = {{.color = {0, 0, 1, 1}}, {.color = {1, 0, 0, 1}}};
    mug.parts[0].material = 0;
    mug.parts[1].material = 1;
    const WrappedMesh wrapped = applied(mug, {flat_label({1, 1}, picture(8, 8, clear))});
    EXPECT_TRUE(is_color(seen_from(wrapped, {0.0999F, 0, 5}), red));
    EXPECT_TRUE(is_color(seen_from(wrapped, {0.05F, 0, 1.2F}), blue));
}

TEST(Layers, ResultsDoNotDependOnThreadsOrTheIndex) {
    const auto mesh = std::make_shared<Mesh>(globe(300, 150));
    const std::array layers{Layer{.wrap = {.type = sphere, .direction = {1, 2, 3}},
                                  .material = {.texture = picture(64, 64, blue)},
                                  .refine = 0.02F},
                            flat_label({1.5F, 1.5F}, picture(8, 8, {9, 9, 9, 9}))};
    WrappedMesh several;
    const MeshIndex index(mesh);
    apply_layers(mesh, layers, several, {.index = &index});
    const OneThread one_thread;
    WrappedMesh one;
    apply_layers(mesh, layers, one);
    EXPECT_TRUE(bake(one).positions == bake(several).positions);
    EXPECT_TRUE(bake(one).triangles == bake(several).triangles);
    EXPECT_TRUE(bake(one).uvs == bake(several).uvs);
}

TEST(Layers, ARayFindsABlockerInAStackOfSheetsAfterFewTests) {
    // Each sheet's box holds the ray's origin, and only the last hundredth lie ahead of it.
    Mesh stack;
    for (std::uint32_t sheet = 0; sheet < 5000; ++sheet) {
        const float z = static_cast<float>(sheet) / 5000;
        stack.positions.insert(stack.positions.end(), {{-1, -1, z - 2}, {1, -1, z - 2}, {0, 1, z + 2}});
        stack.triangles.push_back(Triangle(0, 1, 2) + 3 * sheet);
    }
    stack.normals.assign(stack.positions.size(), {0, 0, 1});
    const MeshIndex index(std::make_shared<const Mesh>(stack));
    std::vector<std::uint32_t> asked;
    EXPECT_TRUE(index.is_blocked({{0, 0, 0.9901F}},
                                 [&](std::uint32_t sheet) { return asked.emplace_back(sheet) > 0; }));
    EXPECT_EQ(asked.size(), 1U);
    EXPECT_GT(asked.at(0), 4950U);
    EXPECT_FALSE(index.is_blocked({{0, 0, 0.9901F}}, [](std::uint32_t sheet) { return sheet < 4900; }));
    EXPECT_FALSE(index.is_blocked({{0, 0, 1.01F}}, [](std::uint32_t) { return true; }));
}

TEST(Layers, AHundredThousandMaterialsKeepTheirPartsAndEqualOnesAreJoined) {
    constexpr std::uint32_t count = 100'000;
    Mesh mesh{.positions = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}},
              .normals = std::vector<glm::vec3>(3, {0, 0, 1})};
    for (std::uint32_t part = 0; part < count; ++part) {
        mesh.triangles.emplace_back(0, 1, 2);
        mesh.materials.push_back({.name = std::to_string(part / 2)});
        mesh.parts.push_back({"", part, 1, static_cast<int>(part)});
    }
    const Mesh result = bake(applied(mesh, {Layer()}));
    EXPECT_EQ(result.materials.size(), count / 2);
    EXPECT_EQ(result.materials[result.parts[77'777].material].name, "38888");
}

TEST(Layers, AnIndexOfAnotherMeshIsRefused) {
    const MeshIndex index(std::make_shared<const Mesh>(globe(8, 4)));
    EXPECT_THROW(applied(globe(8, 4), {Layer()}, {.index = &index}), Error);
}

TEST(Label, CostsOnlyAPatchOverTheCallersMesh) {
    const auto mesh = std::make_shared<const Mesh>(globe(200, 100));
    WrappedMesh wrapped;
    apply_layers(mesh, std::array{flat_label({0.2F, 0.2F})}, wrapped);
    EXPECT_EQ(wrapped.mesh, mesh);
    EXPECT_NEAR(area_in_picture(shown_by(wrapped, 0)), 1, 1e-4);
    EXPECT_LT(wrapped.wrapping.added_triangles.size(), mesh->triangles.size() / 100);
}

}  // namespace
}  // namespace texwrap::test
