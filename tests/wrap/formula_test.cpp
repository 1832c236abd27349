#include <gtest/gtest.h>
#include <glm/ext/matrix_transform.hpp>
#include <nlohmann/json.hpp>

#include <texwrap/fit.hpp>

#include "support/scratch.hpp"
#include "support/shapes.hpp"

namespace texwrap::test {
namespace {

using nlohmann::json;

/// The oracle's matrices are for row vectors, so each of their rows is one of glm's columns.
glm::dmat4 matrix(const json& rows) {
    glm::dmat4 result;
    for (int i = 0; i < 16; ++i) result[i / 4][i % 4] = rows[i / 4][i % 4];
    return result;
}

/// With `mirror`, the case is carried over to a right-handed mesh: z negated and the winding reversed.
void expect_oracle_case(const json& given, bool mirror) {
    const std::map<std::string, WrapType> types{
        {"flat", WrapType::flat},     {"cylinder", WrapType::cylinder}, {"sphere", WrapType::sphere},
        {"chrome", WrapType::chrome}, {"sheet", WrapType::sheet},       {"box", WrapType::box}};
    const bool relative = given.contains("object_frame");
    const glm::vec3 flip(1, 1, mirror ? -1 : 1);
    const glm::vec3 value_flip = relative ? glm::vec3(1) : flip;
    const auto vector = [](const json& v) {
        return glm::vec3(v[0].get<float>(), v[1].get<float>(), v[2].get<float>());
    };
    const auto pair = [](const json& v) { return glm::vec2(v[0].get<float>(), v[1].get<float>()); };
    const Wrap wrap{.type = types.at(given["type"]),
                    .frame = relative ? Frame::camera : Frame::object,
                    .origin = vector(given["origin"]) * value_flip,
                    .direction = vector(given["direction"]) * value_flip,
                    .up = vector(given["up"]) * value_flip,
                    .texture_origin = pair(given["texture_origin"]),
                    .texture_scale = pair(given["texture_scale"]),
                    .seams = Seams::none};
    Pose pose;
    if (relative) {
        const glm::dmat4 mirrored = glm::scale(glm::dmat4(1), glm::dvec3(flip));
        pose.object_to_world = mirrored * matrix(given["object_frame"]) * mirrored;
        pose.world_to_camera = glm::inverse(matrix(given["reference_frame"])) * mirrored;
    }
    Mesh mesh{.handedness = mirror ? Handedness::right : Handedness::left};
    for (const json& position : given["positions"]) mesh.positions.push_back(vector(position) * flip);
    for (const json& normal : given["normals"]) mesh.normals.push_back(glm::normalize(vector(normal)) * flip);
    for (std::uint32_t v = 0; v < mesh.positions.size(); v += 3) {
        mesh.triangles.emplace_back(v, v + (mirror ? 2 : 1), v + (mirror ? 1 : 2));
    }
    finish(mesh);

    const Mesh result = wrapped(mesh, wrap, pose);
    ASSERT_EQ(result.triangles.size(), mesh.triangles.size());
    for (std::size_t corner = 0; corner < mesh.positions.size(); ++corner) {
        const glm::vec2 expected = pair(given["uv"][mesh.triangles[corner / 3][corner % 3]]);
        const glm::vec2 uv = result.uvs[result.triangles[corner / 3][corner % 3]];
        EXPECT_NEAR(uv.x, expected.x, 2e-5) << "corner " << corner;
        EXPECT_NEAR(uv.y, expected.y, 2e-5) << "corner " << corner;
    }
}

TEST(Oracle, EveryCaseMatchesDirect3DInBothHandednesses) {
    const json cases = json::parse(read_file(source_dir / "tests/data/createwrap.json"));
    ASSERT_GT(cases.size(), 50U);
    for (std::size_t i = 0; i < 2 * cases.size(); ++i) {
        SCOPED_TRACE(testing::Message() << "case " << i / 2 << ", mirrored " << i % 2);
        expect_oracle_case(cases[i / 2], i % 2 == 1);
    }
}

glm::vec2 uv_at(const Wrap& wrap, glm::vec3 position, glm::vec3 normal = {0, 0, -1}) {
    glm::vec2 uv;
    wrap_points(wrap, Handedness::left, {&position, 1}, {&normal, 1}, {&uv, 1});
    return uv;
}

void expect_near(glm::vec2 uv, glm::vec2 expected) {
    EXPECT_LT(glm::distance(uv, expected), 1e-6) << uv.x << ", " << uv.y;
}

TEST(Formula, TurnFollowsAtan2) {
    for (int i = 1; i < 2000; ++i) {
        const glm::vec3 point(std::sin(tau * i / 2000), std::cos(tau * i / 2000), 0);
        ASSERT_NEAR(uv_at({.type = WrapType::cylinder}, point).x, i / 2000.0, 2e-7);
    }
}

TEST(Formula, SouthPoleIsOne) {
    expect_near(uv_at({.type = WrapType::sphere}, {0, 0, -3}), {0, 1});
}

TEST(Formula, TorusRunsFromTheHoleOverTheTop) {
    const Wrap torus{.type = WrapType::torus, .radius = 2};
    expect_near(uv_at(torus, {2, 0, 1}), {0.25F, 0.25F});
    expect_near(uv_at(torus, {0, -3, 0}), {0.5F, 0.5F});
    expect_near(uv_at(torus, {-2, 0, -1}), {0.75F, 0.75F});
}

TEST(Formula, MatcapShowsTheNormalOfADistantBall) {
    // For an eye ray along z, the sphere map is half the normal, about the middle.
    expect_near(uv_at({.type = WrapType::matcap}, {0, 0, 9}, {0.6F, 0, -0.8F}), {0.8F, 0.5F});
    expect_near(uv_at({.type = WrapType::matcap}, {0, 0, 9}, {0, 0.6F, -0.8F}), {0.5F, 0.2F});
}

TEST(Formula, SourcesFeedTheShape) {
    expect_near(uv_at({.source = Source::normal}, {5, 6, 7}, {0.6F, 0, -0.8F}), {0.6F, 0});
    expect_near(uv_at({.source = Source::reflection}, {0, 0, 7}, {0.6F, 0, -0.8F}), {0.96F, 0});
    Mesh mesh = cuboid({2, 4, 4});
    for (glm::vec3& position : mesh.positions) position.x += 10;
    const Projection rays = project({.direction = {0, 0, -1}, .source = Source::centroid}, mesh);
    expect_near(rays.uv({11, 2, 2}, {1, 0, 0}, {1, 0, 0}), {1 / 3.0F, 2 / 3.0F});
}

TEST(Formula, UpAlongXStillGivesAWrap) {
    const Wrap wrap{.direction = {2, 0, 0}, .up = {0, 0, 0}};
    EXPECT_TRUE(up_is_replaced(wrap));
    expect_near(uv_at(wrap, {9, 2, -3}), {3, 2});
}

TEST(Formula, BadValuesAreRefused) {
    EXPECT_THROW(validate({.direction = {0, 0, 0}}), Error);
    EXPECT_THROW(validate({.origin = {NAN, 0, 0}}), Error);
    EXPECT_THROW(validate({.texture_scale = {1e30F, 1}}), Error);
}

void expect_upright_pictures(Handedness handedness, UpAxis up_axis, glm::vec3 upward, glm::vec3 front) {
    using enum WrapType;
    Mesh cube = cuboid({4, 4, 4});
    cube.handedness = handedness;
    const glm::vec3 center(30, -7, 12);
    for (glm::vec3& position : cube.positions) position += center;
    for (const WrapType type : {flat, sheet, box, cylinder, sphere}) {
        const Projection projection = project(fit({.type = type}, {Value::type}, {&cube, up_axis}), cube);
        const auto at = [&](glm::vec3 offset) {
            return projection.uv(center + 2.0F * front + offset, front, front);
        };
        const bool round = type == cylinder || type == sphere;
        expect_near(at({0, 0, 0}), {0.5F, 0.5F});
        expect_near(at({2, 0, 0}), {round ? 0.625F : 1, 0.5F});
        expect_near(at(2.0F * upward), {0.5F, type == sphere ? 0.25F : 0});
    }
}

TEST(Fit, EveryTypeShowsOneUprightPictureFromTheFront) {
    expect_upright_pictures(Handedness::left, UpAxis::y, {0, 1, 0}, {0, 0, -1});
    expect_upright_pictures(Handedness::right, UpAxis::y, {0, 1, 0}, {0, 0, 1});
    expect_upright_pictures(Handedness::right, UpAxis::z, {0, 0, 1}, {0, -1, 0});
}

TEST(Fit, GivenValuesStayAndAreNotMadeUpFor) {
    const Mesh mesh = cuboid({2, 4, 8});
    const Wrap wrap = fit({.origin = {9, 9, 9}, .direction = {0, -1, 0}},
                          {Value::type, Value::origin, Value::direction}, {&mesh});
    EXPECT_EQ(wrap.origin, glm::vec3(9));
    EXPECT_EQ(wrap.up, glm::vec3(0, 0, -1));
    EXPECT_EQ(wrap.texture_origin, glm::vec2(-0.5F));
    EXPECT_EQ(wrap.texture_scale, glm::vec2(0.5F, -0.125F));
}

TEST(Fit, ChromeSitsAtTheEye) {
    const Mesh mesh = cuboid({1, 1, 1});
    const Wrap expected{WrapType::chrome, Frame::camera, {0, 0, 0}, {0, 1, 0}, {0, 0, -1}, {0, -1}, {1, -1}};
    EXPECT_EQ(fit({.type = WrapType::chrome}, {Value::type}, {&mesh}), expected);
}

TEST(Fit, TorusFindsTheRingInAnyTessellation) {
    for (const Mesh& mesh : {ring(3, 1, 8, 4), ring(3, 1, 64, 32)}) {
        EXPECT_NEAR(fit({.type = WrapType::torus}, {Value::type}, {&mesh}).radius, 3, 1e-5);
    }
}

}  // namespace
}  // namespace texwrap::test
