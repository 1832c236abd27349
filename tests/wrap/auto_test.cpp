#include <gtest/gtest.h>
#include <rapidcheck.h>
#include <glm/ext/matrix_transform.hpp>

#include <texwrap/findings.hpp>
#include <texwrap/load.hpp>
#include <texwrap/placing.hpp>

#include "support/shapes.hpp"

namespace texwrap::test {
namespace {

using enum WrapType;

Mesh sample(const std::string& name) {
    return load_mesh(std::string(TEXWRAP_SOURCE_DIR "/assets/meshes/") + name);
}

Mesh moved(Mesh mesh, const glm::mat3& turn, glm::vec3 shift) {
    for (glm::vec3& position : mesh.positions) position = turn * position + shift;
    for (glm::vec3& normal : mesh.normals) normal = turn * normal;
    return mesh;
}

/// 6 by 4, facing +z.
Mesh wavy_sheet(float amplitude, std::uint32_t cells) {
    Mesh mesh;
    for (std::uint32_t row = 0; row <= cells; ++row) {
        for (std::uint32_t column = 0; column <= cells; ++column) {
            const float x = 6.0F * column / cells - 3;
            mesh.positions.emplace_back(x, 4.0F * row / cells - 2, amplitude * std::cos(3 * x));
            mesh.normals.emplace_back(0, 0, 1);
            const std::uint32_t corner = row * (cells + 1) + column;
            if (row < cells && column < cells) {
                add_face(mesh, corner, corner + 1, corner + cells + 2, corner + cells + 1);
            }
        }
    }
    finish(mesh);
    return mesh;
}

/// How many triangles are smeared, streaked or mirrored.
std::size_t faults_of(const Mesh& mesh, const Wrap& wrap) {
    WrappedMesh result;
    apply_layers(std::make_shared<Mesh>(mesh), std::array{Layer{.wrap = wrap}}, result);
    const Findings findings = analyze(result);
    return findings.smeared + findings.streaked + findings.mirrored;
}

struct Case {
    std::string name;
    Mesh mesh;
    WrapType type;
    /// Through the origin. Zero where any will do.
    glm::vec3 axis{0};
    bool is_flawless = true;
};

std::vector<Case> cases() {
    const glm::vec3 y(0, 1, 0);
    const glm::vec3 z(0, 0, 1);
    std::vector<Case> all{
        {"cube", cuboid({2, 2, 2}), box},
        {"brick", cuboid({4, 1, 2}), box},
        {"beam", cuboid({1, 1, 12}), box},
        {"house", sample("house.x"), box},
        {"ball", globe(48, 24), sphere},
        {"coarse ball", globe(8, 4), sphere},
        {"odd ball", globe(7, 5), sphere},
        {"ring", ring(3, 1, 48, 24), torus, y},
        {"fat ring", ring(1.2F, 1, 32, 16), torus, y},
        {"thin ring", ring(3, 0.1F, 16, 8), torus, y},
        {"coarse ring", ring(3, 1, 8, 4), torus, y},
        {"quad", wavy_sheet(0, 1), flat, z},
        {"wavy sheet", wavy_sheet(0.4F, 40), flat},
        {"plate", cuboid({6, 4, 0.2F}), sheet, z, false},
        {"open tube", lathe({{{1, 1}, {1, 0}}, {{1, -1}, {1, 0}}}, 24), cylinder, y},
        {"beaker", lathe({{{1.3F, 1}, {1, 0}}, {{1, -1}, {1, 0}}}, 24), cylinder, y},
        {"tube", sample("tube.x"), cylinder, y, false},
        {"mug", sample("mug.x"), cylinder, y, false},
        {"bottle", sample("bottle.x"), cylinder, y, false},
        {"drinks can", sample("can.stl"), cylinder, z},
    };
    for (const std::uint32_t segments : {8, 9, 32, 256}) {
        for (const float height : {0.1F, 0.5F, 1.73F, 2.0F, 10.0F}) {
            all.push_back({"can " + std::to_string(segments) + " x " + std::to_string(height),
                           can(1, height, segments), cylinder, y});
        }
    }
    return all;
}

void expect_suited(const Case& shape, const glm::mat3& turn, glm::vec3 shift) {
    SCOPED_TRACE(shape.name);
    const Mesh mesh = moved(shape.mesh, turn, shift);
    const Wrap wrap = fit({}, {}, {&mesh});
    ASSERT_EQ(wrap.type, shape.type);
    if (shape.axis != glm::vec3(0)) {
        EXPECT_LT(glm::length(glm::cross(wrap.direction, turn * shape.axis)), 0.005);
        EXPECT_LT(glm::length(glm::cross(wrap.origin - shift, turn * shape.axis)), 0.005 * (1 + wrap.radius));
    }
    if (shape.is_flawless) {
        EXPECT_EQ(faults_of(mesh, wrap), 0);
    }
}

TEST(Auto, SuitsShapesThatStandOrLieFarFromTheOrigin) {
    for (const Case& shape : cases()) {
        expect_suited(shape, glm::mat3(1), {0, 0, 0});
        expect_suited(shape, {0, 1, 0, -1, 0, 0, 0, 0, 1}, {500, -200, 100});
        expect_suited(shape, {1, 0, 0, 0, 0, 1, 0, -1, 0}, {0, 30, 0});
    }
}

TEST(Auto, AVaseGetsItsCylinderWhileItStands) {
    expect_suited({"vase", sample("vase.obj"), cylinder, {0, 1, 0}, false}, glm::mat3(1), {0, 30, 0});
}

TEST(Auto, SuitsShapesAtAnyTilt) {
    const std::vector<Case> shapes = cases();
    EXPECT_TRUE(rc::check([&] {
        const auto below = [](int limit) { return *rc::gen::resize(100, rc::gen::inRange(0, limit)); };
        const glm::vec3 about(below(19) - 9, below(19) - 9, below(19) - 9.5);
        const glm::mat3 turn(glm::rotate(glm::mat4(1), glm::radians(1.0F * below(360)), about));
        expect_suited(shapes[below(shapes.size())], turn, {below(100), below(100), -below(100)});
        RC_ASSERT(!HasFailure());
    }));
}

TEST(Auto, NoTriangleTurnsOverAtTheFittedPolesOfATiltedBall) {
    for (int degrees = 5; degrees < 90; degrees += 3) {
        const Mesh ball =
            moved(globe(8, 6), glm::rotate(glm::mat4(1), glm::radians(1.0F * degrees), {2, 0, 1}), {0, 0, 0});
        const Wrap wrap = fit({}, {}, {&ball});
        EXPECT_EQ(faults_of(ball, wrap), 0) << degrees;
        EXPECT_GT(wrap.direction.y, 0.95) << degrees;
    }
}

TEST(Auto, AnUprightShapeGetsThePlainFitOfItsType) {
    for (const char* name : {"cube.x", "house.x", "sphere.x", "ball.x", "torus.x", "cylinder.x",
                             "rectangle.x", "can.stl", "linked-tori.x", "teapot.x"}) {
        const Mesh mesh = sample(name);
        const Target target{&mesh, mesh.up_axis};
        const Wrap wrap = fit({}, {}, target);
        const Wrap plain = fit({.type = wrap.type, .caps = wrap.caps}, {Value::type, Value::caps}, target);
        EXPECT_EQ(wrap.direction, plain.direction) << name;
        EXPECT_EQ(wrap.up, plain.up) << name;
        EXPECT_EQ(wrap.texture_scale, plain.texture_scale) << name;
        EXPECT_LT(glm::distance(wrap.origin, plain.origin), 1e-3) << name;
    }
}

TEST(Auto, ATiltedBoxOrRectangleIsCoveredFromCornerToCorner) {
    const glm::mat3 turn(glm::rotate(glm::mat4(1), 0.5F, {1, 2, 3}));
    const Mesh house = moved(sample("house.x"), turn, {9, 0, 0});
    EXPECT_LT(glm::distance(fit({}, {}, {&house}).up, turn[1]), 1e-4);
    for (const Mesh& shape : {cuboid({2, 2, 2}), wavy_sheet(0, 1)}) {
        const Mesh mesh = moved(shape, turn, {9, 0, 0});
        const Mesh result = wrapped(mesh, fit({}, {}, {&mesh}));
        // Each triangle holds half of the picture.
        EXPECT_NEAR(area_in_picture(result), 0.5 * shape.triangles.size(), 1e-2);
        for (const glm::vec2 uv : result.uvs) {
            EXPECT_NEAR(std::abs(uv.x - 0.5), 0.5, 1e-3);
            EXPECT_NEAR(std::abs(uv.y - 0.5), 0.5, 1e-3);
        }
    }
}

TEST(Auto, AFewSlantedFacetsDoNotTiltTheBox) {
    Mesh mesh = sample("linked-tori.x");
    const Mesh block =
        moved(cuboid({1.7F, 1.7F, 1.7F}), glm::rotate(glm::mat4(1), 0.1F, {0, 1, 0}), {0, 0, 0});
    for (const Triangle& triangle : block.triangles) {
        mesh.triangles.push_back(triangle + static_cast<unsigned>(mesh.positions.size()));
    }
    mesh.positions.insert(mesh.positions.end(), block.positions.begin(), block.positions.end());
    mesh.normals.insert(mesh.normals.end(), block.normals.begin(), block.normals.end());
    finish(mesh);
    const Wrap wrap = fit({}, {}, {.mesh = &mesh, .artwork = Artwork::material});
    EXPECT_EQ(wrap.direction, glm::vec3(0, 0, 1));
}

TEST(Auto, GivenValuesWin) {
    const Mesh tin = can(1, 3, 32);
    EXPECT_FALSE(fit({}, {Value::caps}, {&tin}).caps);
    EXPECT_EQ(fit({.source = Source::normal}, {}, {&tin}).source, Source::normal);
    const Wrap downward = fit({.origin = {1, 2, 3}, .direction = {0, -2, 0}, .up = {1, 1, 0}},
                              {Value::origin, Value::direction, Value::up}, {&tin});
    EXPECT_EQ(downward.type, cylinder);
    EXPECT_EQ(glm::mat3(downward.origin, downward.direction, downward.up),
              glm::mat3(1, 2, 3, 0, -2, 0, 1, 1, 0));
    EXPECT_EQ(fit({.direction = {1, 0, 0}}, {Value::direction}, {&tin}).type, box);
    const Mesh cube = cuboid({1, 1, 1});
    EXPECT_EQ(fit({.caps = true}, {Value::caps}, {&cube}).type, cylinder);
    EXPECT_FALSE(up_is_replaced(fit({.up = {0, 0, 1}}, {Value::up}, {&cube})));
    EXPECT_THROW(fit({.direction = {0, 0, 0}}, {Value::direction}, {&cube}), Error);
}

TEST(Auto, LooksOnlyAtTheChosenPartsAndInTheGivenFrame) {
    const Mesh tori = sample("linked-tori.x");
    const Wrap left = fit({}, {}, {.mesh = &tori, .parts = {"left"}});
    EXPECT_EQ(left.type, torus);
    EXPECT_LT(glm::distance(left.origin, {-0.9F, 0, 0}), 1e-3);
    EXPECT_NEAR(left.radius, 1.8, 1e-3);

    const Mesh tin = can(1, 3, 32);
    const Pose on_its_side{glm::rotate(glm::dmat4(1), tau / 4, {0, 0, 1})};
    EXPECT_EQ(fit({.frame = Frame::world}, {Value::frame}, {&tin, UpAxis::y, on_its_side}).direction,
              glm::vec3(1, 0, 0));
}

TEST(Auto, ASurfaceOfNoAreaStillGetsAValidWrap) {
    for (const Mesh& mesh :
         {Mesh{}, cuboid({0, 0, 0}), cuboid({1, 0, 0}), cuboid({1e-30F, 1e-30F, 1e-30F})}) {
        for (const bool label : {false, true}) {
            EXPECT_NO_THROW(validate(fit({}, {}, {.mesh = &mesh, .label = label})));
        }
    }
}

TEST(LabelFit, SitsOnTheFrontOfAMugsWallAtAnyScale) {
    const Mesh mug = sample("mug.x");
    const Target target{.mesh = &mug, .picture_aspect = 1.5F, .label = true};
    for (const Values& given : {Values{}, Values{Value::type}, Values{Value::texture_scale}}) {
        const Wrap wrap = fit({.type = cylinder, .texture_scale = {5, -1}}, given, target);
        EXPECT_EQ(wrap.type, cylinder);
        EXPECT_FALSE(wrap.caps);
        const glm::vec2 front = project(wrap, mug).uv({0, 0, -2}, {0, 0, -1}, {0, 0, -1});
        EXPECT_NEAR(front.x, 0.5, 1e-3);
        EXPECT_NEAR(front.y, 0.5, 0.1);
    }
    const glm::vec2 size = picture_size(fit({}, {}, target), target);
    EXPECT_NEAR(size.x / size.y, 1.5, 0.01);
    EXPECT_NEAR(size.y, 0.6 * 4.3, 0.1);
}

TEST(LabelFit, StaysOnABottlesBodyAndWithinSight) {
    const Mesh bottle = sample("bottle.x");
    const Wrap tall = fit({}, {}, {.mesh = &bottle, .picture_aspect = 0.5F, .label = true});
    ASSERT_LT(tall.texture_scale.y, 0) << "the picture is upside down";
    // The body is straight from y = -3.7 to 0.3.
    EXPECT_LT(tall.origin.y - 0.5 / tall.texture_scale.y, 0.3);
    EXPECT_GT(tall.origin.y + 0.5 / tall.texture_scale.y, -3.7);
    EXPECT_NEAR(360 / fit({}, {}, {.mesh = &bottle, .picture_aspect = 4, .label = true}).texture_scale.x, 140,
                0.01);
}

TEST(LabelFit, IsFlatOnTheFaceOfWhatIsNotRound) {
    const Mesh crate = cuboid({10, 5, 4});
    const Target target{.mesh = &crate, .picture_aspect = 1.5F, .label = true};
    const Wrap wrap = fit({}, {}, target);
    EXPECT_EQ(wrap.type, flat);
    EXPECT_LT(glm::distance(picture_size(wrap, target), {4.5F, 3}), 1e-5);
    EXPECT_EQ(project(wrap, crate).uv({0, 0, 2}, {0, 0, 1}, {0, 0, 1}), glm::vec2(0.5F));

    // The house's front wall runs from y = -3 to 0.
    const Mesh house = sample("house.x");
    const Wrap sign = fit({}, {}, {.mesh = &house, .label = true});
    ASSERT_LT(sign.texture_scale.y, 0) << "the picture is upside down";
    EXPECT_LT(sign.origin.y - 0.5 / sign.texture_scale.y, 0);
    EXPECT_GT(sign.origin.y + 0.5 / sign.texture_scale.y, -3);
}

}  // namespace
}  // namespace texwrap::test
