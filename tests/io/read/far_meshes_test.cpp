#include <bit>

#include <fmt/core.h>

#include <texwrap/save.hpp>

#include "io/read/checks.hpp"
#include "support/dice.hpp"

namespace texwrap::test {
namespace {

/// Three for each triangle.
using Corners = std::vector<glm::dvec3>;

const glm::dvec3 on_a_map(512'345.678, 100, -5'412'345.678);

Corners scattered(Dice& dice, glm::dvec3 center, float size) {
    Corners corners(12);
    for (glm::dvec3& corner : corners) corner = center + glm::dvec3(dice.vector(size));
    return corners;
}

std::string each(const Corners& corners, std::string_view form) {
    std::string text;
    for (const glm::dvec3& p : corners) text += fmt::format(fmt::runtime(form), p.x, p.y, p.z);
    return text;
}

std::string faces(const Corners& corners, std::string_view form, std::size_t first) {
    std::string text;
    for (std::size_t i = first; i < corners.size(); i += 3)
        text += fmt::format(fmt::runtime(form), i, i + 1, i + 2);
    return text;
}

template <class Value>
std::string bytes_of(const Value& value) {
    return {reinterpret_cast<const char*>(&value), sizeof value};
}

std::string as_obj(const Corners& corners) {
    return each(corners, "v {} {} {}\n") + faces(corners, "f {} {} {}\n", 1);
}

std::string as_stl(const Corners& corners) {
    std::string text = "solid\n";
    for (auto first = corners.begin(); first != corners.end(); first += 3) {
        text += "facet\nouter loop\n" + each({first, first + 3}, "vertex {} {} {}\n") + "endloop\nendfacet\n";
    }
    return text + "endsolid\n";
}

std::string ply_header(const Corners& corners, std::string_view format) {
    return fmt::format(
        "ply\nformat {} 1.0\nelement vertex {}\nproperty double x\nproperty double y\nproperty double z\n"
        "element face {}\nproperty list uchar int vertex_indices\nend_header\n",
        format, corners.size(), corners.size() / 3);
}

std::string as_text_ply(const Corners& corners) {
    return ply_header(corners, "ascii") + each(corners, "{} {} {}\n") + faces(corners, "3 {} {} {}\n", 0);
}

std::string as_binary_ply(const Corners& corners) {
    std::string bytes = ply_header(corners, "binary_little_endian");
    for (const glm::dvec3& corner : corners) bytes += bytes_of(corner);
    for (std::uint32_t i = 0; i < corners.size(); i += 3) bytes += '\3' + bytes_of(Triangle(0, 1, 2) + i);
    return bytes;
}

std::string x_mesh(const Corners& corners) {
    return fmt::format("Mesh {{ {};\n{}{};\n{}}}\n", corners.size(), each(corners, "{};{};{};,\n"),
                       corners.size() / 3, faces(corners, "3;{},{},{};,\n", 0));
}

std::string as_x(const Corners& corners) {
    return "xof 0302txt 0064\n" + x_mesh(corners);
}

/// Each triangle in a frame of its own, which carries its first corner.
std::string as_x_frames(const Corners& corners) {
    std::string text = "xof 0302txt 0064\n";
    for (auto p = corners.begin(); p != corners.end(); p += 3) {
        text += each({*p}, "Frame {{ FrameTransformMatrix {{ 1,0,0,0,0,1,0,0,0,0,1,0,{},{},{},1;; }}\n") +
                x_mesh({glm::dvec3(0), p[1] - *p, p[2] - *p}) + "}\n";
    }
    return text;
}

const std::array<std::pair<const char*, std::string (*)(const Corners&)>, 5> plain_forms{
    {{"a.obj", as_obj}, {"a.stl", as_stl}, {"a.ply", as_text_ply}, {"a.ply", as_binary_ply}, {"a.x", as_x}}};

/// The farthest that any of the corners is from a vertex.
double largest_miss(const Mesh& mesh, const Corners& corners, double z_sign = 1) {
    double largest = 0;
    for (const glm::dvec3& corner : corners) {
        double least = INFINITY;
        for (const glm::vec3& position : mesh.positions) {
            least = std::min(
                least, glm::distance(mesh.origin + glm::dvec3(position), corner * glm::dvec3(1, 1, z_sign)));
        }
        largest = std::max(largest, least);
    }
    return largest;
}

TEST(FarMeshes, KeepTheirShapeFromEveryFormatIntoEveryFormat) {
    Dice dice;
    const Scratch scratch;
    for (int round = 0; round < 12; ++round) {
        const glm::dvec3 center =
            on_a_map * std::pow(10.0, dice.between(-2.5F, 3)) + glm::dvec3(dice.vector(500));
        const Corners corners = scattered(dice, center, dice.between(0.01F, 100));
        EXPECT_LT(largest_miss(decode(as_x_frames(corners), "a.x"), corners), 5e-5);
        for (const auto& [name, write] : plain_forms) {
            const Mesh mesh = decode(write(corners), name);
            EXPECT_LT(largest_miss(mesh, corners), 5e-5) << name << " " << center.z;
            // A glTF node's translation is read as floats by most programs.
            EXPECT_EQ(mesh.origin, glm::dvec3(glm::vec3(mesh.origin)));
            for (const char* output : {"b.obj", "b.ply", "b.x"}) {
                save_mesh(mesh, scratch / output);
                const Mesh back = load_mesh(scratch / output);
                EXPECT_LT(largest_miss(back, corners, back.handedness == mesh.handedness ? 1 : -1), 1e-4)
                    << name << " to " << output;
            }
        }
    }
}

TEST(FarMeshes, OrdinaryOnesKeepTheirFloatsAndHaveNoOrigin) {
    Dice dice;
    // Small and a little way off; and large, and far from zero only as its own size goes.
    for (const auto& [distance, size] : {std::pair{0.0, 1.0F}, {900, 0.5F}, {0, 1e6F}, {2e5, 1e5F}}) {
        const Corners corners = scattered(dice, glm::dvec3(distance + 0.1), size);
        for (const auto& [name, write] : plain_forms) {
            const Mesh mesh = decode(write(corners), name);
            EXPECT_EQ(mesh.origin, glm::dvec3(0)) << name;
            EXPECT_EQ(mesh.positions, std::vector<glm::vec3>(corners.begin(), corners.end())) << name;
        }
    }
}

TEST(FarMeshes, StrayVerticesColoursAndCommasChangeNothing) {
    const Mesh mesh = decode(
        "v 0 0 0\nv nan 0 0\nv 500000,001 0 7 1 0 0\nv 500000,002 0 7 1 0 0\nv 500000,001 0,001 7 1 0 0\n"
        "f 2 3 4\nf 3 4 5\n",
        "a.obj");
    EXPECT_LT(largest_miss(mesh, {{500000.001, 0, 7}, {500000.002, 0, 7}, {500000.001, 0.001, 7}}), 1e-6);
    EXPECT_EQ(mesh.colors, std::vector<Rgba>(3, {255, 0, 0, 255}));
}

TEST(FarMeshes, AGltfNodeMayCarryTheDistance) {
    const Scratch scratch;
    const std::array<glm::vec3, 3> points{{{0, 0, 0}, {0.01F, 0, 0}, {0, 0, 0.02F}}};
    scratch.write("a.bin", bytes_of(points));
    const Mesh mesh = load_mesh(scratch.write("a.gltf", R"({"asset": {"version": "2.0"},
        "scenes": [{"nodes": [0]}], "nodes": [{"translation": [512345.678, 100, -5412345.678], "children": [1]},
        {"mesh": 0, "scale": [2, 2, 2]}], "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}],
        "bufferViews": [{"buffer": 0, "byteLength": 36}], "buffers": [{"uri": "a.bin", "byteLength": 36}]})"));
    EXPECT_LT(
        largest_miss(mesh, {on_a_map, on_a_map + glm::dvec3(0.02, 0, 0), on_a_map + glm::dvec3(0, 0, 0.04)}),
        1e-6);
}

}  // namespace
}  // namespace texwrap::test
