#include <fmt/core.h>
#include <gtest/gtest.h>

#include <texwrap/texwrap.hpp>

#include "core/text.hpp"
#include "scene/parameters.hpp"
#include "scene/units.hpp"
#include "support/scratch.hpp"
#include "support/shapes.hpp"

namespace texwrap::test {
namespace {

const glm::dvec3 on_a_map(512'345.678, 100, 5'412'345.678);

std::string obj_at(const Mesh& mesh, glm::dvec3 place) {
    std::string text;
    for (const glm::vec3& position : mesh.positions) {
        const glm::dvec3 p = place + glm::dvec3(position);
        text += fmt::format("v {} {} {}\n", p.x, p.y, p.z);
    }
    for (const Triangle& t : mesh.triangles) text += fmt::format("f {} {} {}\n", t.x + 1, t.y + 1, t.z + 1);
    return text;
}

class SizeAndPlace : public testing::Test {
protected:
    Scene scene_of(const std::string& settings, glm::dvec3 place = on_a_map,
                   const Mesh& shape = can(0.5F, 2, 24)) const {
        scratch.write("shape.obj", obj_at(shape, place));
        return open_scene(
            Names{to_utf8(scratch.write("a.texwrap", "version = 1\nmesh = 'shape.obj'\n" + settings))});
    }

    /// Of a point in the file's coordinates, on a face that looks along +z.
    static glm::vec2 uv_at(const Scene& scene, glm::dvec3 point) {
        return wrap_scene(scene).projections[0].uv(point - scene.mesh.data->origin, {0, 0, 1}, {0, 0, 1});
    }

    Scratch scratch;
};

TEST(UnitNames, AreSymbolsOrLengths) {
    EXPECT_EQ(unit_name(0), "unknown");
    EXPECT_EQ(unit_name(0.0254F), "in");
    EXPECT_EQ(unit_name(1e-6), "µm");
    EXPECT_EQ(unit_name(1200.0 / 3937), "0.3048006 m");
    EXPECT_EQ(unit_suffix(0.1), "(×0.1 m)");
    EXPECT_EQ(per_unit(0.001), "per mm");
}

TEST_F(SizeAndPlace, AChosenUnitIsSavedAndMovesNothing) {
    const Scene plain = scene_of("", {});
    EXPECT_EQ(unit_of(plain), 0);
    for (const auto& [name, metres] :
         {std::pair{"mm", 0.001}, {"cm", 0.01}, {"m", 1}, {"in", 0.0254}, {"ft", 0.3048}}) {
        save_scene(scene_of(fmt::format("unit = '{}'", name), {}), scratch / "b.texwrap");
        const Scene scene = open_scene(Names{to_utf8(scratch / "b.texwrap")});
        EXPECT_EQ(unit_of(scene), metres);
        EXPECT_EQ(scene.current().wrap, plain.current().wrap);
        EXPECT_EQ(scene.mesh.data->positions, plain.mesh.data->positions);
    }
}

TEST_F(SizeAndPlace, AFarMeshIsWrappedAsANearOneAndItsSceneComesBack) {
    for (const std::string type : {"flat", "cylinder", "sphere", "chrome", "box", "torus", "auto"}) {
        for (const char* frame : {"object", "world", "camera"}) {
            SCOPED_TRACE(type + " " + frame);
            const std::string settings =
                fmt::format("[view]\nsteps = 9\n[[wrap]]\ntype = '{}'\nframe = '{}'", type, frame);
            const Scene near = scene_of(settings, {});
            const Scene far = scene_of(settings);
            const glm::dvec3 shift = far.current().wrap.frame == Frame::camera ? glm::dvec3(0) : on_a_map;
            EXPECT_LT(
                glm::distance(exact_origin(far.current().wrap), exact_origin(near.current().wrap) + shift),
                1e-4);
            const glm::dvec3 point(0.2, 0.3, 0.45);
            EXPECT_LT(glm::distance(uv_at(far, on_a_map + point), uv_at(near, point)), 1e-3);
            save_scene(far, scratch / "b.texwrap");
            EXPECT_EQ(open_scene(Names{to_utf8(scratch / "b.texwrap")}).current().wrap, far.current().wrap);
        }
    }
}

TEST_F(SizeAndPlace, AutoFindsAFarBall) {
    const Wrap wrap = scene_of("", on_a_map, globe(32, 16)).current().wrap;
    EXPECT_EQ(wrap.type, WrapType::sphere);
    EXPECT_LT(glm::distance(exact_origin(wrap), on_a_map), 1e-4);
}

TEST_F(SizeAndPlace, OriginsPointsAndCallsAreInTheFilesCoordinates) {
    Scene scene = scene_of(
        "[[wrap]]\ntype = 'flat'\norigin = [512345.7, 100, 5412345.5]\ndirection = [0, 0, -1]\nup = [0, 1, "
        "0]\n"
        "texture-origin = [0, 0]\ntexture-scale = [1, 1]");
    EXPECT_LT(glm::distance(uv_at(scene, {512'345.8, 100.25, 5'412'346}), {0.1F, 0.25F}), 1e-5);
    EXPECT_EQ(point_text(on_a_map - scene.mesh.data->origin, scene), "512345.678, 100, 5412345.678 units");

    SceneWrap& wrap = scene.current();
    const glm::dvec3 point = on_a_map + glm::dvec3(0.01, 0.3, 0.5);
    for (const WrapType type : {WrapType::flat, WrapType::cylinder}) {
        wrap.given = {Value::type};
        wrap.wrap.type = type;
        refit(wrap);
        settle(scene);
        place(wrap, placed_at(wrap.wrap, point, {0, 0, 1}, target_of(scene, wrap)));
        place(wrap, quarter_turned(quarter_turned(wrap.wrap, 1, target_of(scene, wrap)), -1,
                                   target_of(scene, wrap)));
        EXPECT_LT(glm::distance(uv_at(scene, point), glm::vec2(0.5F)), 1e-4);
        EXPECT_EQ(exact_origin(parse_create_wrap(format_create_wrap(wrap.wrap))), exact_origin(wrap.wrap));
    }
    EXPECT_NEAR(picture_size(wrap.wrap, target_of(scene, wrap)).x, tau / 2, 0.02);
}

}  // namespace
}  // namespace texwrap::test
