// The steps that all readers share: cutting polygons, welding and computing normals.

#include <numbers>
#include <numeric>

#include <rapidcheck.h>

#include "io/read/checks.hpp"
#include "io/read/triangulate.hpp"
#include "mesh/weld.hpp"

namespace texwrap::test {
namespace {

constexpr float turn = 2 * std::numbers::pi_v<float>;

/// Triangles whose areas sum to the outline's cannot overlap or stick out, as their signed areas do so
/// anyway.
bool is_cut_cleanly(const std::vector<glm::vec2>& outline, int axis = 0) {
    Mesh mesh;
    double shoelace = 0;
    for (std::size_t at = 0; at < outline.size(); ++at) {
        const glm::dvec2 point = outline[at];
        const glm::dvec2 next = outline[(at + 1) % outline.size()];
        shoelace += (point.x * next.y - next.x * point.y) / 2;
        glm::vec3& position = mesh.positions.emplace_back(7);
        position[axis] = outline[at].x;
        position[(axis + 1) % 3] = outline[at].y;
    }
    std::vector<std::uint32_t> corners(outline.size());
    std::iota(corners.begin(), corners.end(), 0);
    mesh.triangles.resize(outline.size() - 2);
    double signed_area = 0;
    const bool finished = read::triangulate(mesh.positions, corners, mesh.triangles);
    for (const Triangle& triangle : mesh.triangles) {
        signed_area += area_vector(mesh, triangle)[(axis + 2) % 3];
    }
    return finished && std::abs(area(mesh) / std::abs(shoelace) - 1) < 1e-9 &&
           std::abs(signed_area / shoelace - 1) < 1e-9;
}

/// Starts anywhere, runs either way and lies in any plane.
bool is_cut_cleanly_as_drawn_at_random(std::vector<glm::vec2> outline) {
    std::rotate(outline.begin(), outline.begin() + *rc::gen::inRange<int>(0, outline.size()), outline.end());
    if (*rc::gen::element(false, true)) std::reverse(outline.begin(), outline.end());
    return is_cut_cleanly(outline, *rc::gen::inRange(0, 3));
}

TEST(Polygons, SkylinesWithRepeatedAndCollinearCornersAreCutCleanly) {
    EXPECT_TRUE(rc::check([] {
        const int columns = *rc::gen::inRange(1, 30);
        std::vector<glm::vec2> outline;
        for (const int side : {-1, 1}) {
            for (int column = 0; column < columns; ++column) {
                const int height = side * *rc::gen::resize(100, rc::gen::inRange(1, 5));
                const int x = side < 0 ? column : columns - column;
                outline.insert(outline.end(), {{x, height}, {x - side, height}});
            }
        }
        RC_ASSERT(is_cut_cleanly_as_drawn_at_random(outline));
    }));
}

TEST(Polygons, HolesJoinedByDoubledEdgesStayOpen) {
    EXPECT_TRUE(rc::check([] {
        std::vector<glm::vec2> outline;
        const int holes = *rc::gen::inRange(1, 8);
        for (int x = 0; x < 6 * holes; x += 6) {
            const int top = *rc::gen::inRange(2, 6);
            outline.insert(outline.end(),
                           {{x, 0}, {x + 1, 1}, {x + 1, top}, {x + 4, top}, {x + 4, 1}, {x + 1, 1}, {x, 0}});
        }
        outline.insert(outline.end(), {{6 * holes, 0}, {6 * holes, 6}, {0, 6}});
        RC_ASSERT(is_cut_cleanly_as_drawn_at_random(outline));
    }));
}

TEST(Polygons, ALongSpiralIsCutCleanly) {
    std::vector<glm::vec2> outline(20'000);
    for (std::size_t at = 0; at < outline.size() / 2; ++at) {
        const float turns = static_cast<float>(at) / 200;
        const glm::vec2 way(std::cos(turn * turns), std::sin(turn * turns));
        outline[at] = (1.5F + turns) * way;
        outline[outline.size() - 1 - at] = (1 + turns) * way;
    }
    EXPECT_TRUE(is_cut_cleanly(outline));
}

TEST(Welding, AgreesWithComparingEachPair) {
    EXPECT_TRUE(rc::check([] {
        std::vector<glm::vec3> points(*rc::gen::inRange(1, 600));
        const auto number = rc::gen::element(0.0F, -0.0F, 1.0F, -1.0F, 1e-40F, 1e30F);
        for (glm::vec3& point : points) point = {*number, *number, *number};
        const std::vector<std::uint32_t> first = first_equal_points(points);
        std::vector<std::uint32_t> numbers(points.size());
        Welder welder(points.size());
        welder.add(points, numbers.data());
        const std::vector<glm::vec3> distinct = welder.take();
        for (std::size_t at = 0; at < points.size(); ++at) {
            const std::size_t expected = std::find(points.begin(), points.end(), points[at]) - points.begin();
            RC_ASSERT((first.empty() ? at : first[at]) == expected);
            RC_ASSERT(numbers[at] == numbers[expected] && distinct[numbers[at]] == points[at]);
        }
    }));
}

/// A closed cylinder along y. With `loose`, each triangle has vertices of its own.
Mesh cylinder(std::uint32_t sides, float size, bool loose) {
    Mesh mesh;
    for (std::uint32_t side = 0; side < sides; ++side) {
        const double angle = 2 * std::numbers::pi * side / sides;
        for (const float y : {-size, size}) {
            mesh.positions.emplace_back(size * std::sin(angle), y, size * std::cos(angle));
        }
        const std::uint32_t here = 2 * side;
        const std::uint32_t next = 2 * ((side + 1) % sides);
        mesh.triangles.insert(mesh.triangles.end(), {{here, next, next + 1},
                                                     {here, next + 1, here + 1},
                                                     {2 * sides, next, here},
                                                     {2 * sides + 1, here + 1, next + 1}});
    }
    mesh.positions.insert(mesh.positions.end(), {{0, -size, 0}, {0, size, 0}});
    if (!loose) return mesh;
    Mesh soup;
    for (const Triangle& corners : mesh.triangles) {
        soup.triangles.push_back(Triangle(0, 1, 2) + static_cast<std::uint32_t>(soup.positions.size()));
        for (int corner = 0; corner < 3; ++corner) soup.positions.push_back(mesh.positions[corners[corner]]);
    }
    return soup;
}

TEST(Normals, ACylinderIsSmoothRoundItsSideAndSharpAtItsRims) {
    for (const auto& [sides, size, loose] : {std::tuple{10U, 1.0F, false},
                                             {10U, 1.0F, true},
                                             {64U, 1e-30F, false},
                                             {64U, 3e38F, false},
                                             {6000U, 1.0F, true}}) {
        Mesh mesh = cylinder(sides, size, loose);
        compute_missing_normals(mesh);
        EXPECT_EQ(mesh.positions.size(), loose ? 12 * sides : 4 * sides + 2);
        for (std::size_t corner = 0; corner < 3 * mesh.triangles.size(); ++corner) {
            const std::uint32_t vertex = mesh.triangles[corner / 3][corner % 3];
            const glm::vec3 outward =
                mesh.positions[vertex] / size * (corner % 12 < 6 ? glm::vec3(1, 0, 1) : glm::vec3(0, 1, 0));
            ASSERT_LT(glm::distance(mesh.normals[vertex], outward), 5e-3) << sides << " sides, size " << size;
        }
    }
}

TEST(Normals, TheCreaseAngleDecidesAndGivenNormalsStay) {
    // The sides of an octagonal prism meet at 45 degrees, and its ends at 90.
    for (const auto& [angle, vertices] : {std::pair{44.0F, 50U}, {46.0F, 34U}, {91.0F, 18U}}) {
        Mesh mesh = cylinder(8, 1, false);
        mesh.uvs.resize(mesh.positions.size());
        mesh.normals.resize(mesh.positions.size());
        mesh.normals.back() = {1, 0, 0};
        compute_missing_normals(mesh, angle);
        EXPECT_EQ(mesh.positions.size(), vertices);
        EXPECT_EQ(broken_vertex_promise(mesh), "");
        EXPECT_TRUE(mesh.normals[17] == glm::vec3(1, 0, 0));
    }
}

TEST(Normals, ABentPolygonIsNotCreasedAndATwoSidedSheetIs) {
    const std::string corners = "v 0 0 0\nv 1 0 0.5\nv 1 1 0\nv 0 1 0.5\n";
    EXPECT_EQ(decode(corners + "f 1 2 3 4\n", "a.obj").positions.size(), 4U);
    const Mesh sheet = decode(corners + "f 1 2 3 4\nf 4 3 2 1\n", "a.obj");
    ASSERT_EQ(sheet.positions.size(), 8U);
    for (std::size_t at = 0; at < 8; ++at) {
        EXPECT_EQ(sheet.normals[sheet.polygon_corners[at]].z, at < 4 ? 1 : -1);
    }
}

}  // namespace
}  // namespace texwrap::test
