#include <optional>

#include <fmt/core.h>

#include <texwrap/save.hpp>

#include "io/read/checks.hpp"

namespace texwrap::test {
namespace {

using Names = std::vector<std::string>;

Names part_names(const Mesh& mesh) {
    Names names;
    for (const Part& part : mesh.parts) names.push_back(part.name);
    return names;
}

/// In the pyramids, the picture lies on the base as seen from above, and the tip has (0.5, 0.25).
void expect_pyramid_uvs(
    const Mesh& mesh, glm::vec2 (*move)(glm::vec2) = [](glm::vec2 uv) { return uv; }) {
    ASSERT_FALSE(mesh.uvs.empty());
    for (std::size_t at = 0; at < mesh.positions.size(); ++at) {
        const glm::vec3 point = mesh.positions[at];
        const glm::vec2 uv = point.y > 1 ? glm::vec2(0.5, 0.25) : glm::vec2(point.x + 1, point.z + 1) / 2.0F;
        EXPECT_LT(glm::distance(mesh.uvs[at], move(uv)), 1e-6);
    }
}

void expect_pyramid(const Mesh& mesh) {
    EXPECT_EQ(mesh.triangles.size(), 6U);
    EXPECT_NEAR(volume(mesh), 4, 1e-5);
    EXPECT_NEAR(area(mesh), 4 + 4 * std::sqrt(10.0), 1e-5);
    EXPECT_LT(glm::distance(bounds_of(mesh.positions).max, {1, 3, 1}), 1e-6);
}

void write_picture(const std::filesystem::path& path) {
    std::filesystem::create_directories(path.parent_path());
    save_png({.width = 1, .height = 1, .pixels = {Rgba(10, 20, 30, 40)}}, path);
}

TEST(MeshFormats, EachFormOfEachFormatGivesThePyramid) {
    struct Case {
        const char* name;
        bool has_uvs;
        std::size_t polygons;
        std::optional<Rgba> tip_color;
    };
    const Rgba slate(16, 32, 48, 255);
    const Rgba yellow(255, 255, 0, 255);
    // 55 / 255 of the light is 128 in sRGB.
    const Rgba orange(255, 128, 0, 255);
    for (const auto& [name, has_uvs, polygons, tip_color] :
         std::vector<Case>{{"obj/pyramid.obj", true, 1, yellow},
                           {"x/pyramid.x", true, 1, yellow},
                           {"x/pyramid_binary.x", true, 1, yellow},
                           {"x/pyramid_tzip.x", true, 1, yellow},
                           {"x/pyramid_bzip64.x", true, 1, yellow},
                           {"x/pyramid_declared.x", true, 1, slate},
                           {"x/pyramid_flexible.x", true, 1, slate},
                           {"stl/pyramid.stl", false, 1},
                           {"stl/pyramid_binary.stl", false, 0},
                           {"stl/pyramid_materialise.stl", false, 0, Rgba(255, 0, 0, 255)},
                           {"stl/pyramid_viscam.stl", false, 0, Rgba(0, 0, 255, 255)},
                           {"ply/pyramid.ply", true, 1, slate},
                           {"ply/pyramid_big.ply", true, 1, slate},
                           {"ply/pyramid_little.ply", false, 0},
                           {"ply/pyramid_strips.ply", false, 0},
                           {"gltf/pyramid.gltf", true, 0, orange},
                           {"gltf/pyramid.glb", true, 0, orange},
                           {"gltf/pyramid_meshopt.glb", false, 0},
                           {"../../data/meshes/pyramid_draco.glb", true, 0},
                           {"../../data/meshes/pyramid.dae", true, 1},
                           {"../../data/meshes/pyramid.fbx", true, 1}}) {
        SCOPED_TRACE(name);
        const Mesh mesh = decode(fixture(name), name);
        expect_pyramid(mesh);
        if (has_uvs) expect_pyramid_uvs(mesh);
        EXPECT_EQ(!mesh.uvs.empty(), has_uvs);
        EXPECT_EQ(mesh.polygons.size(), polygons);
        EXPECT_EQ(mesh.handedness == Handedness::left, contains(name, ".x"));
        EXPECT_EQ(mesh.up_axis == UpAxis::z,
                  contains(name, ".stl") || contains(name, ".dae") || contains(name, ".fbx"));
        const auto tip = std::find(mesh.positions.begin(), mesh.positions.end(), glm::vec3(0, 3, 0)) -
                         mesh.positions.begin();
        EXPECT_TRUE(tip_color ? mesh.colors.at(tip) == *tip_color : mesh.colors.empty());
    }
}

TEST(MeshFormats, TextAsEditorsSaveItGivesTheSameMesh) {
    for (const char* name : {"obj/pyramid.obj", "x/pyramid.x", "stl/pyramid.stl", "ply/pyramid.ply",
                             "gltf/pyramid.gltf", "../../data/meshes/pyramid.dae"}) {
        const std::string plain = fixture(name) + '\n';
        std::string utf16 = "\xFF\xFE";
        for (const char letter : plain) utf16 += {letter, '\0'};
        const Mesh expected = decode(plain, name);
        for (const std::string& saved :
             {replaced(plain, "\n", "\r\n"), replaced(plain, "\n", "\r"), replaced(plain, "\n", " \t\n"),
              "\xEF\xBB\xBF" + plain, utf16, std::string(plain, 0, plain.find_last_not_of('\n') + 1)}) {
            const Mesh mesh = decode(saved, name);
            EXPECT_TRUE(mesh.positions == expected.positions && mesh.triangles == expected.triangles &&
                        mesh.uvs == expected.uvs)
                << name;
            EXPECT_EQ(part_names(mesh), part_names(expected));
        }
    }
}

TEST(MeshFormats, PartsKeepTheirNames) {
    EXPECT_EQ(part_names(decode(fixture("obj/pyramid.obj"), "a.OBJ")), (Names{"tomb", "sides"}));
    EXPECT_EQ(part_names(decode(fixture("stl/pyramid.stl"), "a.Stl")), (Names{"base", "sides"}));
    EXPECT_EQ(part_names(decode(fixture("x/pyramid.x"), "a.X")), (Names{"tomb", "tomb"}));
    EXPECT_EQ(part_names(decode(fixture("gltf/pyramid.glb"), "a.glb")), Names{"tomb"});
    EXPECT_EQ(part_names(decode(fixture("../../data/meshes/pyramid.dae"), "a.dae")), Names{"tomb"});
    EXPECT_EQ(part_names(decode(fixture("ply/pyramid.ply"), u8"金字塔.ply")), Names{"金字塔"});
}

TEST(MeshFormats, SaysWhatIsLeftOut) {
    EXPECT_EQ(decode(fixture("x/pyramid.x"), "a.x").left_out, Names{"animation"});
    EXPECT_EQ(decode(fixture("obj/pyramid.obj"), "a.obj").left_out, Names{"lines and points"});
    const std::string skinned = replaced(fixture("gltf/pyramid.gltf"), "\"mesh\":0", "\"mesh\":0,\"skin\":0");
    EXPECT_EQ(decode(replaced(skinned, "\"scene\":0", "\"animations\":[{}]"), "a.gltf").left_out,
              (Names{"animation", "skins"}));
}

TEST(MeshFormats, MissingCoordinatesGetANotice) {
    LoadLog log;
    decode("v 0 0 0\nv 1 0 0\nv 0 1 0\nvt 1 1\nf 1/1 2/2 3/1\n", "a.obj", &log);
    decode("xof 0303txt 0032 Mesh { 3; 0;0;0;, 1;0;0;, 0;1;0;; 1; 3;0,1,2;; MeshTextureCoords { 1; 1;1;; } }",
           "a.x", &log);
    ASSERT_EQ(log.notices.size(), 2U);
    for (const std::string& notice : log.notices) EXPECT_HOLDS(notice, "texture coordinates");
}

TEST(Obj, MaterialsAreReadAsToolsWriteThem) {
    const Scratch folder;
    write_picture(folder / "Maps/old stone.png");
    folder.write("Input.MTL",
                 "\xEF\xBB\xBFnewmtl stone\r\nKd 0 0 0\r\nMAP_KD -s 2 3 -o 0.5 -clamp on "
                 "\"D:\\art\\maps\\OLD STONE.png\"\r\n"
                 "newmtl Gold Leaf\r\nKd 1 0,5 0\r\nKs 0.25\r\nTr 0.25\r\nmap_Bump -bm 2 gone.png\r\n");
    LoadLog log;
    const Mesh mesh = load_mesh(folder.write("a.obj", fixture("obj/pyramid.obj")), &log);
    ASSERT_EQ(mesh.materials.size(), 2U);
    EXPECT_TRUE(mesh.materials[0].texture && mesh.materials[0].color == glm::vec4(1));
    EXPECT_EQ(mesh.materials[0].sampling.edge_v, Edge::clamp);
    EXPECT_TRUE(mesh.materials[1].color == glm::vec4(1, 0.5, 0, 0.75) &&
                mesh.materials[1].specular == glm::vec3(0.25));
    EXPECT_EQ(log.notices, Names{"a.obj: the texture \"gone.png\" was not found"});
    EXPECT_EQ(log.files.size(), 3U);
    // The file's (1, 1) becomes (2.5, 3) on the base, and stays as it is on the sides.
    EXPECT_TRUE(mesh.uvs[mesh.polygon_corners[1]] == glm::vec2(2.5, 1 - 3));
    EXPECT_TRUE(mesh.uvs[mesh.triangles[2].x] == glm::vec2(1, 1 - 1));
}

TEST(Obj, LinesThatTinyobjloaderMisreads) {
    const Scratch folder;
    write_picture(folder / "a b.png");
    const auto material = [&](const std::string& lines) {
        folder.write("a.mtl", "newmtl  m\n" + lines);
        return decode("mtllib a.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nusemtl m\nf 1 2 3", folder / "a.obj")
            .materials.at(0);
    };
    // The comments say what it makes of each by itself.
    for (const auto& [line, color] :
         std::vector<std::pair<const char*, glm::vec4>>{{"Kd 1 0,5 0", {1, 0.5, 0, 1}},          // No green.
                                                        {"Kd 0.25", {0.25, 0.25, 0.25, 1}},      // Red.
                                                        {"KD 0 1 0", {0, 1, 0, 1}},              // Black.
                                                        {"Ns 5", glm::vec4(1)},                  // Black.
                                                        {"Kd spectral a.rfl", glm::vec4(1)}}) {  // Black.
        EXPECT_EQ(material(line).color, color) << line;
    }
    EXPECT_EQ(material("Ns 5").roughness, Material().roughness);              // A mirror.
    for (const char* line : {"map_kd a b.png",                                // No map.
                             "map_Kd -s 2 3 a b.png",                         // "b.png".
                             "map_Kd -cc on -texres 512 -mm 0 1 a b.png"}) {  // The options as a name.
        EXPECT_TRUE(material(line).texture) << line;
    }
}

TEST(MeshFormats, TexturesAreFoundBesideTheMesh) {
    const Scratch folder;
    for (const char* name : {"STONE.BMP", "Textures/stone wall.png", "a.png"}) write_picture(folder / name);
    for (const char* name : {"x/pyramid.x", "x/pyramid_binary.x", "gltf/pyramid.glb", "ply/pyramid_big.ply",
                             "../../data/meshes/pyramid.dae"}) {
        const Mesh mesh = decode(fixture(name), folder / std::filesystem::path(name).filename());
        const ImagePtr texture = mesh.materials.at(mesh.parts[0].material).texture;
        EXPECT_TRUE(texture && texture->pixels[0] == Rgba(10, 20, 30, 40)) << name;
    }
}

/// A strip of quads, so long that it is parsed in several stretches.
TEST(MeshFormats, LargeTextFilesAreJoinedRightly) {
    constexpr int quads = 20'000;
    std::string obj;
    std::string stl = "solid\n";
    for (int at = 0; at < quads; ++at) {
        obj += fmt::format(
            "v {0} 0 0\nv {1} 0 0\nv {1} 1 0\nv {0} 1 0\nvt {0} 1\nusemtl m{2}\nf -4/-1 -3/-1 \\\n-2/-1 "
            "{3}/{1}\n",
            at, at + 1, at % 3, 4 * at + 4);
        stl += fmt::format(
            "facet normal 0 0 1\nouter loop\nvertex {0} 0 0\nvertex {1} 0 0\nvertex {1} 1 0\nvertex {0} 1 "
            "0\nendloop\nendfacet\n",
            at, at + 1);
    }
    const Mesh mesh = decode(obj, "a.obj");
    EXPECT_EQ(area(mesh), quads);
    ASSERT_EQ(part_names(mesh), (Names{"m0", "m1", "m2"}));
    ASSERT_EQ(mesh.polygons.size(), std::size_t{quads});
    for (const Polygon& polygon : mesh.polygons) {
        const std::uint32_t corner = mesh.polygon_corners[polygon.first_corner];
        const Part& part = mesh.parts[static_cast<int>(mesh.positions[corner].x) % 3];
        ASSERT_EQ(mesh.uvs[corner].x, mesh.positions[corner].x);
        ASSERT_LT(polygon.first_triangle - part.first_triangle, part.triangle_count);
    }
    EXPECT_HOLDS(refusal(obj + "v 1 2\n" + obj + "v x\n", "a.obj"), fmt::format("line {}:", 8 * quads + 1));
    const Mesh welded = decode(stl + "endsolid\n", "a.stl");
    EXPECT_EQ(area(welded), quads);
    EXPECT_EQ(welded.positions.size(), 2U * quads + 2);
}

TEST(X, FramesNestAndReferencesPlaceAMeshAgain) {
    // The outer frame turns x to -z, after the inner one has moved the mesh along x.
    const Mesh mesh = decode(
        fixture("x/pyramid.x") +
            "Frame { FrameTransformMatrix { 0,0,-1,0, 0,1,0,0, 1,0,0,0, 0,0,0,1;; }"
            "Frame { FrameTransformMatrix { 1,0,0,0, 0,1,0,0, 0,0,1,0, 10,0,0,1;; } {outer} } {tomb} }",
        "a.x");
    EXPECT_EQ(mesh.triangles.size(), 12U);
    EXPECT_TRUE(bounds_of(mesh.positions).min == glm::vec3(-1, 0, -11));
    EXPECT_TRUE(mesh.materials.at(0).color == glm::vec4(1, 0.5, 0.25, 1));
}

TEST(MeshFormats, MirroredNodesStayRightSideOut) {
    const std::string x = replaced(fixture("x/pyramid.x"), "outer {\nFrameTransformMatrix { 1.0",
                                   "outer { FrameTransformMatrix { -2.0");
    const std::string reversed = replaced(x, "4;0,1,2,3;,\n3;1,0,4;,\n3;2,1,4;,\n3;3,2,4;,\n3;0,3,4;",
                                          "4;3,2,1,0;3;4,0,1;3;4,1,2;3;4,2,3;3;4,3,0;");
    for (const Mesh& mesh :
         {decode(x, "a.x"), decode(reversed, "a.x"),
          decode(replaced(fixture("gltf/pyramid.gltf"), "[-1,1,1]", "[2,1,1]"), "a.gltf")}) {
        EXPECT_NEAR(volume(mesh), 8, 1e-5);
        // The first vertex had the normal (-1, -1, -1), and is stretched to twice its x.
        EXPECT_LT(glm::distance(mesh.normals[0], glm::vec3(1, -2, -2) / 3.0F), 1e-6);
    }
}

TEST(Gltf, MaterialsSamplersAndTextureTransformsAreRead) {
    const Scratch folder;
    write_picture(folder / "stone wall.png");
    const std::string json =
        replaced(fixture("gltf/pyramid.gltf"), R"("offset":[0,0],"scale":[1,1],"rotation":0)",
                 R"("offset":[0,1],"scale":[2,3],"rotation":1.57079633)");
    const Mesh mesh = decode(json, folder / "a.gltf");
    expect_pyramid_uvs(mesh, [](glm::vec2 uv) { return glm::vec2(3 * uv.y, 1 - 2 * uv.x); });
    EXPECT_LT(glm::distance(mesh.materials[0].color, {1, 0.5, 0, 0.5}), 1e-3);
    EXPECT_TRUE((mesh.materials[0].sampling ==
                 Sampling{Edge::clamp, Edge::mirror, MagFilter::nearest, MinFilter::linear_mipmap_nearest}));
    const Material opaque = decode(replaced(json, "BLEND", "OPAQUE"), folder / "a.gltf").materials[0];
    EXPECT_TRUE(opaque.alpha_mode == AlphaMode::opaque && mesh.materials[0].alpha_mode == AlphaMode::blend);
}

TEST(Gltf, InstancesAndSharedAccessorsAreRead) {
    const std::string json = fixture("gltf/pyramid.gltf");
    const std::string instanced =
        R"("mesh":0,"extensions":{"EXT_mesh_gpu_instancing":{"attributes":{"TRANSLATION":0}}})";
    const Mesh five = decode(replaced(json, "\"mesh\":0", instanced), "a.gltf");
    EXPECT_NEAR(volume(five), 5 * 4, 1e-4);
    EXPECT_TRUE(bounds_of(five.positions).max == glm::vec3(2, 6, 2));
    const Mesh side = decode(replaced(json, "\"count\":18", "\"count\":3,\"byteOffset\":30"), "a.gltf");
    EXPECT_NEAR(area(side), std::sqrt(10.0), 1e-6);
    expect_pyramid_uvs(side);
}

TEST(MeshFormats, WhatIsExportedIsReadBack) {
    const Scratch folder;
    write_picture(folder / "stone wall.png");
    const Mesh original = decode(fixture("gltf/pyramid.glb"), folder / "a.glb");
    for (const std::string name : {"out.glb", "out.gltf", "out.obj", "out.ply"}) {
        SCOPED_TRACE(name);
        save_mesh(original, folder / name);
        const Mesh mesh = load_mesh(folder / name);
        expect_pyramid(mesh);
        expect_pyramid_uvs(mesh);
        EXPECT_TRUE(mesh.colors.at(0) == glm::u8vec4(255, 128, 0, mesh.colors[0].a));
        EXPECT_TRUE(mesh.materials.at(0).texture);
    }
}

}  // namespace
}  // namespace texwrap::test
