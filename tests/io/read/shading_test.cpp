#include <algorithm>

#include <fmt/core.h>
#include <glm/ext/matrix_transform.hpp>

#include "io/read/checks.hpp"
#include "support/dice.hpp"
#include "support/shapes.hpp"

namespace texwrap::test {
namespace {

double degrees_between(glm::dvec3 a, glm::dvec3 b) {
    return glm::degrees(std::atan2(glm::length(glm::cross(a, b)), glm::dot(a, b)));
}

/// The most that a corner's normal leans from its triangle's.
double tilt_of(const Mesh& mesh, std::size_t triangle) {
    const Triangle& corners = mesh.triangles[triangle];
    double most = 0;
    for (int k = 0; k < 3; ++k)
        most = std::max(most, degrees_between(mesh.normals[corners[k]], area_vector(mesh, corners)));
    return most;
}

/// Two triangles on one edge, whose normals differ by the angle.
Mesh hinge(double degrees, const std::string& faces) {
    const double angle = glm::radians(degrees);
    return decode(fmt::format("v 0 0 0\nv 0 1 0\nv -1 0 0\nv {} 0 {}\nvn 1 0 0\nvt 0 1\nvt 1 1\n{}\n",
                              std::cos(angle), -std::sin(angle), faces),
                  "a.obj");
}

TEST(SmoothingGroups, DecideInPlaceOfTheCreaseAngle) {
    struct Case {
        const char* before_first;
        const char* before_second;
        bool smooth_at_20;
        bool smooth_at_90;
    };
    for (const Case& each : {Case{"", "", true, false},
                             {"s 1", "", true, true},
                             {"s on", "", true, true},
                             {"S 07 # wall", "g other\ns 7", true, true},
                             {"s off", "", false, false},
                             {"s 0", "", false, false},
                             {"s 1", "s 2", false, false},
                             {"s 1", "s OFF", false, false},
                             {"", "s 1", false, false}}) {
        // The second form has a seam of texture coordinates along the edge.
        for (const char* form : {"{}\nf 1 2 3\n{}\nf 2 1 4", "{}\nf 1/1 2/1 3/1\n{}\nf 2/2 1/2 4/2"}) {
            const std::string faces = fmt::format(fmt::runtime(form), each.before_first, each.before_second);
            EXPECT_NEAR(tilt_of(hinge(20, faces), 1), each.smooth_at_20 ? 10 : 0, 0.3) << faces;
            EXPECT_NEAR(tilt_of(hinge(90, faces), 1), each.smooth_at_90 ? 45 : 0, 0.3) << faces;
        }
    }
}

TEST(SmoothingGroups, GiveWayToTheFilesNormals) {
    const Mesh mesh = hinge(20, "s off\nf 1//1 2//1 3//1\nf 2 1 4");
    EXPECT_EQ(mesh.normals[mesh.triangles[0].x], glm::vec3(1, 0, 0));
    EXPECT_NEAR(tilt_of(mesh, 1), 0, 0.01);
}

TEST(SmoothingGroups, JoinNeitherTheSidesOfASheetNorThingsThatOnlyTouch) {
    EXPECT_NEAR(tilt_of(hinge(90, "s 1\nf 1 2 3\nf 3 2 1"), 1), 0, 0.01);
    EXPECT_NEAR(tilt_of(hinge(90, "v 0 0 0\nv 0 1 0\ns 1\nf 1 2 3\nf 6 5 4"), 1), 0, 0.01);
}

TEST(SmoothingGroups, StayWithTheirFacesPastDroppedOnesAndThroughALongFile) {
    const std::string padding = repeated("# " + std::string(200, 'x') + "\n", 6000);
    const Mesh mesh = hinge(90, "v nan 0 0\ns off\nf 1 2 5 3\ns 3\nf 1 2 3\n" + padding + "f 2 1 4");
    ASSERT_EQ(mesh.triangles.size(), 2U);
    EXPECT_NEAR(tilt_of(mesh, 1), 45, 0.3);
}

/// A closed outline in x and y, drawn out along z. Side i is triangles 2i and 2i + 1.
Mesh extruded(const std::vector<glm::dvec2>& outline, double length, const glm::dmat4& placing) {
    Mesh mesh;
    for (const glm::dvec2& point : outline) {
        for (const double z : {0.0, length}) mesh.positions.emplace_back(placing * glm::dvec4(point, z, 1));
    }
    for (std::uint32_t a = 0; a < mesh.positions.size(); a += 2) {
        const std::uint32_t b = (a + 2) % mesh.positions.size();
        mesh.triangles.insert(mesh.triangles.end(), {{a, b, b + 1}, {a, b + 1, a + 1}});
    }
    compute_missing_normals(mesh);
    return mesh;
}

TEST(FlatFaces, ShadeFlatBesideFilletsThatStayRound) {
    Dice dice;
    for (int round = 0; round < 40; ++round) {
        const int steps = 3 + round % 10;
        const double radius = dice.between(0.5F, 4);
        std::vector<glm::dvec2> outline;
        for (int corner = 0; corner < 4; ++corner) {
            const glm::dvec2 center(corner == 0 || corner == 3 ? 20 : -20, corner < 2 ? 6 : -6);
            for (int step = 0; step <= steps; ++step) {
                const double angle = tau / 4 * (corner + static_cast<double>(step) / steps);
                outline.push_back(center + radius * glm::dvec2(std::cos(angle), std::sin(angle)));
            }
        }
        const glm::dmat4 placing =
            glm::scale(glm::rotate(glm::dmat4(1), 1.0 * round, glm::dvec3(dice.direction())),
                       glm::dvec3(std::pow(10.0, dice.between(-4, 4))));
        const Mesh mesh = extruded(outline, dice.between(1, 50), placing);
        EXPECT_EQ(mesh.positions.size(), 2 * outline.size());
        for (std::size_t side = 0; side < outline.size(); ++side) {
            // On a true arc the normals at a facet's ends lean by half a step.
            const bool is_flat = static_cast<int>(side) % (steps + 1) == steps;
            EXPECT_NEAR(tilt_of(mesh, 2 * side), is_flat ? 0 : 45.0 / steps, is_flat ? 0.01 : 0.3) << round;
        }
    }
}

TEST(FlatFaces, AreFoundInALargeMeshToo) {
    std::vector<glm::dvec2> outline;
    // A comb of 2,000 teeth, each a half circle of 6 steps between two flat walls.
    for (int tooth = 0; tooth < 2000; ++tooth) {
        outline.emplace_back(-3 * tooth + 1, -10);
        for (int step = 0; step <= 6; ++step) {
            outline.emplace_back(-3 * tooth + std::cos(tau * step / 12), std::sin(tau * step / 12));
        }
        outline.emplace_back(-3 * tooth - 1, -10);
    }
    const Mesh mesh = extruded(outline, 0.5, glm::dmat4(1));
    for (std::size_t tooth = 0; tooth < 2000; tooth += 97) EXPECT_LT(tilt_of(mesh, 18 * tooth), 0.01);
}

TEST(FlatFaces, AreNotSeenInBallsOrRings) {
    for (const std::uint32_t segments : {16U, 48U, 200U}) {
        for (const bool is_ring : {false, true}) {
            Mesh mesh = is_ring ? ring(4, 0.3F, segments, 16) : globe(segments, segments / 2);
            mesh.normals.clear();
            mesh.polygons.clear();
            compute_missing_normals(mesh);
            double most = 0;
            for (std::size_t i = 0; i < mesh.positions.size(); ++i) {
                const glm::vec3 p = mesh.positions[i];
                const glm::vec3 core = is_ring ? 4.0F * glm::normalize(glm::vec3(p.x, 0, p.z)) : glm::vec3(0);
                most = std::max(most, degrees_between(mesh.normals[i], p - core));
            }
            // A facet's own normal would be off by ten times as much.
            EXPECT_LT(most, is_ring ? 1.1 : 25.0 / segments) << segments << " " << is_ring;
        }
    }
}

}  // namespace
}  // namespace texwrap::test
