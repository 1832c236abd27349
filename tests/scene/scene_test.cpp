#include <bit>
#include <random>

#include <gtest/gtest.h>

#include <texwrap/save.hpp>

#include "core/text.hpp"
#include "explain/probe.hpp"
#include "scene/camera.hpp"
#include "scene/opening.hpp"
#include "scene/parameters.hpp"
#include "scene/pictures.hpp"
#include "support/scratch.hpp"

namespace texwrap::test {
namespace {

Scene opened(const std::vector<std::filesystem::path>& paths) {
    Names sources(paths.size());
    std::ranges::transform(paths, sources.begin(), to_utf8);
    return open_scene(sources);
}

Scene with_type(const std::string& mesh, const std::string& type) {
    Scene scene = opened({mesh});
    assign(scene, 0, *find_parameter("type"), type);
    refit(scene.current());
    settle(scene);
    return scene;
}

std::string error_of(std::string_view text) {
    try {
        parse_scene_file(text, "job.texwrap");
    } catch (const Error& error) {
        return error.what();
    }
    return "";
}

TEST(SceneFile, Version1OpensWhole) {
    const Scene scene = opened({source_dir / "tests/data/scenes/version-1.texwrap"});
    ASSERT_EQ(scene.wraps.size(), 2U);
    const SceneWrap& first = scene.wraps[0];
    EXPECT_EQ(first.wrap, (Wrap{WrapType::box,
                                Frame::world,
                                {-2, -2.25F, 0.1F},
                                {0, 0.25F, 1},
                                {0, 1, 0},
                                {0.125F, -0.5F},
                                {1 / 3.0F, 1e-5F},
                                Source::centroid,
                                Seams::none,
                                false,
                                2.5F}));
    EXPECT_EQ(first.given.size(), all_values().size() - 3);
    EXPECT_EQ(first.bitmap.image->format, ImageFormat::bmp);
    EXPECT_EQ(first.side_bitmaps[1].image->name, "die-6.png");
    EXPECT_EQ(first.side_bitmaps[4].image->name, "die-2.png");
    EXPECT_EQ(first.back_bitmap.image->name, "checker.png");
    EXPECT_EQ(first.parts, Names{"handle"});
    EXPECT_EQ(first.material.sampling,
              (Sampling{Edge::clamp, Edge::mirror, MagFilter::nearest, MinFilter::linear_mipmap_nearest, 8}));
    EXPECT_TRUE(first.material.combine == Combine::blend && first.channels == Channels::luminance_alpha &&
                first.resize == Resize::down);
    EXPECT_TRUE(first.material.color == glm::vec4(1, 0.5F, 0.25F, 1) &&
                first.material.blend_color == glm::vec3(0, 0.25F, 0.75F));
    EXPECT_TRUE(scene.wraps[1].label && scene.wraps[1].refine == 2 &&
                scene.wraps[1].wrap.direction == glm::vec3(0, 1, 0));
    EXPECT_TRUE(scene.rows == Rows::stored && scene.up_axis == UpAxisChoice::y && scene.compare_with.image);
    EXPECT_EQ(scene.view, (View{ViewMode::uv, 2,    12,      false, {30, -10}, 1.5F, {0.25F, 0},
                                1.1F,         0.5F, true,    true,  true,      true, Overlay::error,
                                Effect::wood, true, Axis::y, -0.5F, {0.5F, 0}, 2}));
}

TEST(SceneFile, EveryNumberAndNameSurvivesExactly) {
    std::mt19937 dice(1997);
    for (int round = 0; round < 200; ++round) {
        Scene scene;
        for (const Parameter& parameter : parameters()) {
            Numbers numbers;
            while (static_cast<int>(numbers.size()) < parameter.count) {
                const float any = parameter.whole || parameter.key == "steps"
                                      ? static_cast<float>(dice() % 16)
                                      : std::bit_cast<float>(static_cast<std::uint32_t>(dice()));
                if (any >= parameter.least && any <= parameter.most) numbers.push_back(any);
            }
            if (parameter.kind == Kind::numbers) assign(scene, 0, parameter, numbers);
            if (parameter.kind == Kind::flag) assign(scene, 0, parameter, dice() % 2 == 0);
            if (parameter.kind == Kind::choice) {
                assign(scene, 0, parameter,
                       std::string(parameter.choices[dice() % parameter.choices.size()]));
            }
        }
        scene.wraps[0].parts = {"a \"b\"\n[view]\\", "茶壶"};
        const std::string text = scene_text(scene, "/");
        ASSERT_TRUE(parse_scene_file(text, "/job.texwrap").steps.front().scene == scene) << text;
    }
}

TEST(SceneFile, MovesWithItsFiles) {
    const Scratch scratch;
    const auto mesh = scratch.write("job/parts/é cube.x", read_file(source_dir / "assets/meshes/cube.x"));
    save_scene(opened({mesh}), scratch / "job/cube.texwrap");
    std::filesystem::rename(scratch / "job", scratch / "moved");
    EXPECT_EQ(opened({scratch / "moved/cube.texwrap"}).mesh.data->triangles.size(), 12U);
}

TEST(SceneFile, ErrorsNameTheLineAndTheCure) {
    EXPECT_EQ(error_of("version = 1\n[[wrap]]\norigni = [1, 2, 3]"),
              "job.texwrap: line 3: unknown key \"origni\"; did you mean \"origin\"?");
    EXPECT_EQ(error_of("version = 1\ntype = 'flat'"), "job.texwrap: line 2: \"type\" belongs under [[wrap]]");
    EXPECT_EQ(error_of("version = 1\n[wrap]\nup = [1, 2]"),
              "job.texwrap: line 3: up takes 3 numbers (x,y,z)");
    EXPECT_EQ(
        error_of("future = 1\nversion = 2"),
        "job.texwrap: line 2: this scene is version 2, from a newer texwrap; this one reads up to version 1");
    for (const char* text : {"", "version = 1\nrows = 3", "version = 1\nwrap = 3",
                             "version = 1\n[view]\nzoom = nan", "version = 1\n[[", "version = 1\n[[step]]"}) {
        EXPECT_TRUE(error_of(text).starts_with("job.texwrap: line ")) << text;
    }
}

TEST(SceneFile, AMissingMeshIsReplacedWithoutLosingValues) {
    const Scratch scratch;
    const auto file = scratch.write(
        "job.texwrap",
        "version = 1\nmesh = 'gone.obj'\n[[wrap]]\ntype = 'flat'\norigin = [7, 8, 9]\nfitted = ['origin']");
    EXPECT_THROW(opened({file}), Error);
    const Wrap wrap = opened({file, "builtin:cube"}).current().wrap;
    EXPECT_EQ(wrap.origin, glm::vec3(7, 8, 9));
    EXPECT_EQ(wrap.texture_scale, glm::vec2(0.2F, -0.2F));
}

TEST(Pictures, RowsChannelsAndSizes) {
    const auto image = std::make_shared<const Image>(
        Image{1, 2, {{255, 0, 0, 10}, {0, 200, 100, 20}}, "", ImageFormat::bmp, RowOrder::bottom_up});
    EXPECT_EQ(treated(image, {}), image);
    EXPECT_EQ(treated(image, {Rows::stored})->pixels.front(), Rgba(0, 200, 100, 20));
    // Luminance is 0.587 * 200 + 0.114 * 100.
    const std::array<Rgba, 7> expected{{{0, 200, 100, 20},
                                        {0, 200, 100, 255},
                                        {129, 129, 129, 255},
                                        {129, 129, 129, 20},
                                        {0, 0, 0, 255},
                                        {0, 200, 0, 255},
                                        {0, 0, 100, 255}}};
    for (std::size_t i = 0; i < expected.size(); ++i) {
        EXPECT_EQ(treated(image, {.channels = static_cast<Channels>(i)})->pixels.back(), expected[i]);
    }
    const auto odd = std::make_shared<const Image>(Image{28, 43, std::vector<Rgba>(28 * 43, Rgba(90))});
    EXPECT_TRUE(treated(odd, {.resize = Resize::up})->width == 32 &&
                treated(odd, {.resize = Resize::up})->height == 64);
    EXPECT_TRUE(treated(odd, {.resize = Resize::down})->width == 16 &&
                treated(odd, {.resize = Resize::down})->height == 32);
}

TEST(Camera, AStepTurnsTheObjectByTheOriginalsAngleAndAxis) {
    Scene scene = opened({"builtin:cube"});
    scene.view.steps = 10;
    const glm::dmat3 turn(pose_of(scene).object_to_world);
    EXPECT_LT(glm::distance(turn * glm::dvec3(1.1, 0.3, 0), {1.1, 0.3, 0}), 1e-12);
    EXPECT_NEAR((turn * glm::dvec3(0, 0, 1)).z, std::cos(0.4), 1e-12);
}

TEST(Camera, SeesEachKindOfMeshFromItsFront) {
    for (const auto& [mesh, backward] : {std::pair{"builtin:cube", glm::vec3(0, 0, 1)},
                                         {"builtin:vase", {0, 0, -1}},
                                         {"builtin:can", {0, 1, 0}}}) {
        const Scene scene = opened({mesh});
        const Camera camera(scene, {400, 300});
        EXPECT_LT(glm::distance(camera.ray_through({200, 150}).direction, backward), 1e-6) << mesh;
        const Ray ray = camera.ray_through({310, 40});
        EXPECT_GT(ray.direction.x, 0);
        EXPECT_LT(glm::distance(
                      camera.to_pixel(ray.origin + ray.direction * static_cast<float>(4 * scene.mesh.radius)),
                      {310, 40}),
                  0.01);
    }
}

TEST(Probe, ExplainsACubeUnderAFlatWrap) {
    const WrappedMesh wrapped = wrap_scene(with_type("builtin:cube", "flat"));
    const MeshIndex index(wrapped.mesh);
    const Findings findings = analyze(wrapped);
    const auto cause = [&](const Ray& ray) {
        const Probe probe = probe_along(ray, wrapped, index).value();
        return cause_at(probe, wrapped.projections[0], findings.by_triangle[probe.triangle]);
    };
    const Probe front = probe_along({{1, 2, -9}, {0, 0, 1}}, wrapped, index).value();
    EXPECT_LT(glm::distance(front.uv, {0.7F, 0.1F}), 1e-6);
    EXPECT_EQ(formula_at(front, wrapped.projections[0])[3], "u = 0.2 × 1 + 0.5 = 0.700");
    EXPECT_EQ(cause({{1, 2, -9}, {0, 0, 1}}), "");
    EXPECT_EQ(cause({{1, 2, 9}, {0, 0, -1}}), "Mirrored: this face turns away from the projector.");
    EXPECT_TRUE(cause({{9, 1, 2}, {-1, 0, 0}}).starts_with("Streaked"));
}

TEST(Probe, FindsThePieceOfARepairedTriangle) {
    const WrappedMesh wrapped = wrap_scene(with_type("builtin:cube", "cylinder"));
    // The seam runs down the middle of the back face, whose corners are at 7/8 and 1/8 of a turn.
    const Probe back = probe_along({{0, 1, 9}, {0, 0, -1}}, wrapped, MeshIndex(wrapped.mesh)).value();
    EXPECT_GE(back.triangle, wrapped.mesh->triangles.size());
    EXPECT_NEAR(back.uv.x, 1, 1e-6);
}

}  // namespace
}  // namespace texwrap::test
