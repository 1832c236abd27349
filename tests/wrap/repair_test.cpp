#include <gtest/gtest.h>
#include <hwy/targets.h>

#include <texwrap/mesh_index.hpp>

#include "support/dice.hpp"
#include "support/one_thread.hpp"
#include "support/shapes.hpp"

namespace texwrap::test {
namespace {

using enum WrapType;

/// The widest step in u or v along an edge.
float widest_step(const Mesh& mesh, int axis) {
    float widest = 0;
    for (const Triangle& t : mesh.triangles) {
        for (int k = 0; k < 3; ++k) {
            widest = std::max(widest, std::abs(mesh.uvs[t[k]][axis] - mesh.uvs[t[(k + 1) % 3]][axis]));
        }
    }
    return widest;
}

const Wrap upright_sphere{.type = sphere, .direction = {0, 1, 0}, .up = {0, 0, -1}};

TEST(Repair, NoSmearHoleOrCreaseUnderAnyTiltOriginAndScale) {
    Dice dice;
    const std::array shapes{globe(12, 6), cuboid({2, 2, 2}), can(1, 2, 7), ring(1, 0.3F, 9, 6)};
    for (int round = 0; round < 800; ++round) {
        SCOPED_TRACE(round);
        const Mesh& mesh = shapes[round % 4];
        Wrap wrap = dice.wrap(round % 8 < 4 ? sphere : cylinder);
        wrap.texture_scale.x = round % 3 == 0 ? dice.between(0.2F, 3) : -2;
        const Mesh result = wrapped(mesh, wrap);
        ASSERT_LE(widest_step(result, 0), 0.5001F * std::abs(wrap.texture_scale.x));
        ASSERT_EQ(open_edges_of(result), 0);
        ASSERT_NEAR(area_of(result), area_of(mesh), 1e-4);

        const glm::dmat3 axes = wrap_axes(wrap, mesh.handedness);
        for (std::size_t v = 0; v < result.positions.size(); ++v) {
            const glm::dvec3 point = glm::dvec3(result.positions[v] - wrap.origin) * axes;
            const double b = wrap.type == sphere ? std::acos(glm::normalize(point).z) / (tau / 2) : point.z;
            ASSERT_NEAR(result.uvs[v].y, b * wrap.texture_scale.y, 1e-4);
            if (std::hypot(point.x, point.y) < 1e-2) continue;
            const double turn = result.uvs[v].x / wrap.texture_scale.x;
            ASSERT_NEAR(std::remainder(turn - std::atan2(point.x, point.y) / tau, 1), 0, 1e-4);
            // On the unit globe a normal is its position, brought to unit length.
            ASSERT_TRUE(round % 4 != 0 ||
                        glm::distance(result.normals[v], glm::normalize(result.positions[v])) < 1e-5);
        }
    }
}

TEST(Repair, EachPoleCornerLiesMidwayBetweenItsNeighbours) {
    const Mesh result = wrapped(globe(64, 32), upright_sphere);
    int poles = 0;
    for (const Triangle& t : result.triangles) {
        for (int k = 0; k < 3; ++k) {
            if (std::abs(result.positions[t[k]].y) != 1) continue;
            ++poles;
            EXPECT_NEAR(result.uvs[t[k]].x, (result.uvs[t[(k + 1) % 3]].x + result.uvs[t[(k + 2) % 3]].x) / 2,
                        1e-6);
        }
    }
    EXPECT_EQ(poles, 128);
    EXPECT_EQ(result.triangles.size(), 64U * 62);
    EXPECT_NEAR(widest_step(result, 0), 1 / 64.0, 1e-5);
}

TEST(Repair, TheAxisSplitsTheDiagonalsOfACube) {
    const Mesh result = wrapped(cuboid({2, 2, 2}), upright_sphere);
    EXPECT_EQ(result.triangles.size(), 16U);
    EXPECT_EQ(result.polygons.size(), 4U);
}

TEST(Repair, QuadsAcrossTheSeamStayQuads) {
    const Mesh mesh = ring(1, 0.3F, 24, 12);
    for (const WrapType type : {cylinder, torus}) {
        const Mesh result = wrapped(mesh, {.type = type, .direction = {0.1F, 1, 0.13F}, .up = {1, 0, 2}});
        EXPECT_EQ(result.polygons.size(), mesh.polygons.size());
        EXPECT_LT(widest_step(result, 0), 0.1F);
        EXPECT_LT(widest_step(result, 1), 0.3F);
    }
}

TEST(Repair, SeamsNoneLeavesTheTrianglesAsTheyCame) {
    Wrap raw = upright_sphere;
    raw.seams = Seams::none;
    const Mesh mesh = globe(16, 8);
    EXPECT_EQ(wrapped(mesh, raw).triangles, mesh.triangles);
    EXPECT_GT(widest_step(wrapped(mesh, raw), 0), 0.9F);
}

TEST(Repair, AnAtlasCellIsCutAlongTheSeam) {
    Dice dice;
    for (int round = 0; round < 100; ++round) {
        Wrap wrap = dice.wrap(cylinder);
        wrap.texture_origin.x = -0.5F;
        wrap.texture_scale.x = 0.25F;
        const Mesh result = wrapped(can(1, 2, 7), wrap);
        ASSERT_LT(glm::distance(u_range_of(result), {0.5F, 0.75F}), 1e-4) << round;
        wrap.caps = true;
        wrap.direction = {0, 1, 0};
        ASSERT_EQ(open_edges_of(result) + open_edges_of(wrapped(can(1, 2, 7), wrap)), 0) << round;
    }
}

TEST(Repair, ChromeCopiesCornersAndNeverSplits) {
    const Mesh mesh = globe(16, 8);
    const Wrap wrap{.type = chrome, .origin = {0.3F, 0.2F, 9}, .direction = {0, 1, 0}, .up = {0, 0, 1}};
    const Mesh result = wrapped(mesh, wrap);
    EXPECT_EQ(result.triangles.size(), mesh.triangles.size());
    EXPECT_GT(result.positions.size(), mesh.positions.size());
    for (const Triangle& t : result.triangles) {
        glm::dvec3 turns;
        for (int k = 0; k < 3; ++k) {
            const glm::dvec3 ray = glm::normalize(result.positions[t[k]] - wrap.origin);
            const glm::dvec3 fed = -glm::reflect(ray, glm::dvec3(result.normals[t[k]]));
            // In a right-handed mesh, this wrap's x is the mesh's x.
            turns[k] = std::atan2(fed.x, fed.z) / tau;
            ASSERT_NEAR(std::remainder(result.uvs[t[k]].x - turns[k], 1), 0, 1e-4);
        }
        // Each edge goes the short way round, unless the triangle holds a pole and they add up to a turn.
        glm::dvec3 steps;
        for (int k = 0; k < 3; ++k) steps[k] = std::remainder(turns[(k + 1) % 3] - turns[k], 1);
        if (std::abs(steps.x + steps.y + steps.z) > 0.5) continue;
        for (int k = 0; k < 3; ++k) {
            ASSERT_NEAR(result.uvs[t[(k + 1) % 3]].x - result.uvs[t[k]].x, steps[k], 2e-4);
        }
    }
}

TEST(Repair, CapsReadRightlyFromBothEnds) {
    const Mesh result = wrapped(can(2, 1, 8), {cylinder,
                                               Frame::object,
                                               {},
                                               {0, 1, 0},
                                               {0, 0, -1},
                                               {0, -0.5F},
                                               {1, -1},
                                               Source::position,
                                               Seams::repair,
                                               true,
                                               2});
    double signed_area = 0;
    for (const Triangle& t : result.triangles) {
        const glm::vec2 p = result.uvs[t.y] - result.uvs[t.x];
        const glm::vec2 q = result.uvs[t.z] - result.uvs[t.x];
        signed_area += (p.y * q.x - p.x * q.y) / 2;
    }
    // The wall covers the picture once, and each cap an octagon within it.
    EXPECT_NEAR(signed_area, 1 + 2 * std::sqrt(0.5), 1e-5);
}

std::string bytes_of(const Wrapping& wrapping) {
    std::string bytes;
    const auto append = [&](const auto& items) {
        bytes.append(reinterpret_cast<const char*>(items.data()), items.size() * sizeof(items[0]));
    };
    append(wrapping.uvs);
    for (const AddedVertex& added : wrapping.added_vertices) {
        append(std::array{added.position, added.normal, glm::vec3(added.uv, 0)});
    }
    append(wrapping.added_triangles);
    return bytes;
}

TEST(Repair, EveryTargetThreadCountAndIndexGivesTheSameBytes) {
    const auto mesh = std::make_shared<const Mesh>(globe(301, 151));
    const MeshIndex index(mesh);
    Dice dice;
    for (int round = 0; round < 32; ++round) {
        SCOPED_TRACE(round);
        Wrap wrap = dice.wrap(static_cast<WrapType>(round % 8));
        wrap.source = static_cast<Source>(round / 8);
        wrap.caps = round % 16 == 1;
        wrap.radius = 0.7F;
        if (follows_normals(wrap)) wrap.origin.z += 5;
        const auto result = [&](const MeshIndex* used) {
            Wrapping wrapping;
            wrap_mesh(*mesh, project(wrap, *mesh, {}, used), wrapping, {.index = used});
            return bytes_of(wrapping);
        };
        const std::string expected = result(nullptr);
        for (const auto target : hwy::SupportedAndGeneratedTargets()) {
            hwy::SetSupportedTargetsForTest(target);
            EXPECT_TRUE(result(&index) == expected) << hwy::TargetName(target);
        }
        hwy::SetSupportedTargetsForTest(0);
        const OneThread one_thread;
        EXPECT_TRUE(result(&index) == expected);
    }
}

TEST(MeshIndex, RaysHitTheNearestFace) {
    const MeshIndex index(std::make_shared<const Mesh>(globe(200, 100)));
    Dice dice;
    for (int round = 0; round < 200; ++round) {
        const glm::vec3 outward = glm::normalize(dice.direction());
        const auto hit = index.cast({3.0F * outward, -outward});
        ASSERT_TRUE(hit);
        EXPECT_NEAR(hit->distance, 2, 1e-3);
        EXPECT_FALSE(index.cast({3.0F * outward, outward}));
    }
}

}  // namespace
}  // namespace texwrap::test
