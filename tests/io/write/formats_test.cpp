#include <bit>
#include <cmath>
#include <cstring>
#include <set>

#include <assimp/postprocess.h>
#include <assimp/scene.h>
#include <fmt/format.h>
#include <gtest/gtest.h>
#include <rapidcheck.h>
#include <assimp/Importer.hpp>
#include <nlohmann/json.hpp>

#include <texwrap/load.hpp>
#include <texwrap/save.hpp>

#include "io/write/house.hpp"
#include "io/write/validator.hpp"

namespace texwrap {
namespace {

namespace fs = std::filesystem;
using Json = nlohmann::json;
using test::house;
using test::house_in_parts;
using test::two_texels;

/// Position, normal and texture coordinate in 256ths: right-handed, and with v upward.
using Corner = std::array<long, 8>;
/// Each face starts at its least corner.
using Faces = std::multiset<std::vector<Corner>>;

Corner corner_of(const std::array<float, 8>& values) {
    Corner corner{};
    for (std::size_t i = 0; i < 8; ++i) corner[i] = std::lround(values[i] * 256);
    return corner;
}

void add_face(Faces& faces, std::vector<Corner> corners) {
    std::rotate(corners.begin(), std::min_element(corners.begin(), corners.end()), corners.end());
    faces.insert(corners);
}

Faces expected_faces(const Mesh& mesh, bool with_polygons) {
    Faces faces;
    const float z_sign = mesh.handedness == Handedness::left ? -1 : 1;
    const auto add = [&](const std::uint32_t* vertices, std::size_t count) {
        std::vector<Corner> corners;
        for (const std::uint32_t i : std::span(vertices, count)) {
            const glm::vec3 p = mesh.positions[i];
            const glm::vec3 n = mesh.normals[i];
            const glm::vec2 uv = mesh.uvs.empty() ? glm::vec2(0, 1) : mesh.uvs[i];
            corners.push_back(corner_of({p.x, p.y, p.z * z_sign, n.x, n.y, n.z * z_sign, uv.x, 1 - uv.y}));
        }
        if (z_sign < 0) std::reverse(corners.begin(), corners.end());
        add_face(faces, corners);
    };
    std::vector<bool> in_polygon(mesh.triangles.size());
    for (const Polygon& polygon : with_polygons ? mesh.polygons : std::vector<Polygon>{}) {
        add(&mesh.polygon_corners[polygon.first_corner], polygon.corner_count);
        std::fill_n(in_polygon.begin() + polygon.first_triangle, polygon.corner_count - 2, true);
    }
    for (std::size_t i = 0; i < in_polygon.size(); ++i) {
        if (!in_polygon[i]) add(&mesh.triangles[i].x, 3);
    }
    return faces;
}

/// A mesh that was saved, as Assimp reads it.
class ReadBack {
public:
    ReadBack(const Mesh& mesh, const std::string& extension, unsigned steps = 0) {
        save_mesh(mesh, scratch_ / ("out" + extension));
        scene = importer_.ReadFile(scratch_ / ("out" + extension), steps | aiProcess_ValidateDataStructure);
        if (scene == nullptr) throw std::runtime_error(importer_.GetErrorString());
    }

    const aiScene* scene = nullptr;

    std::span<aiMesh*> meshes() const { return {scene->mMeshes, scene->mNumMeshes}; }

    Faces faces() const {
        Faces faces;
        for (const aiMesh* mesh : meshes()) {
            for (const aiFace& face : std::span(mesh->mFaces, mesh->mNumFaces)) {
                std::vector<Corner> corners;
                for (const unsigned i : std::span(face.mIndices, face.mNumIndices)) {
                    const aiVector3D p = mesh->mVertices[i];
                    const aiVector3D n = mesh->mNormals[i];
                    const aiVector3D uv =
                        mesh->HasTextureCoords(0) ? mesh->mTextureCoords[0][i] : aiVector3D();
                    corners.push_back(corner_of({p.x, p.y, p.z, n.x, n.y, n.z, uv.x, uv.y}));
                }
                add_face(faces, corners);
            }
        }
        return faces;
    }

    /// Without pixels where the mesh has no bitmap.
    Image bitmap(std::size_t mesh) const {
        aiString name;
        scene->mMaterials[meshes()[mesh]->mMaterialIndex]->GetTexture(aiTextureType_DIFFUSE, 0, &name);
        if (name.length == 0) return {};
        const aiTexture* embedded = scene->GetEmbeddedTexture(name.C_Str());
        if (embedded == nullptr) return load_image(scratch_ / name.C_Str());
        return decode_image({reinterpret_cast<const std::uint8_t*>(embedded->pcData), embedded->mWidth}, "");
    }

private:
    test::Scratch scratch_;
    Assimp::Importer importer_;
};

std::string saved_text(const Mesh& mesh, const std::string& name, const std::string& name_to_read = "") {
    const test::Scratch scratch;
    save_mesh(mesh, scratch / name);
    return test::read_file(scratch / (name_to_read.empty() ? name : name_to_read));
}

std::vector<std::string> lines_starting(const std::string& text, const std::string& start) {
    std::vector<std::string> lines;
    std::istringstream stream(text);
    for (std::string line; std::getline(stream, line);) {
        if (line.starts_with(start)) lines.push_back(line.substr(start.size()));
    }
    return lines;
}

Mesh with_hostile_names(Mesh mesh) {
    mesh.parts[0].name = mesh.parts[1].name = "a\nv 9 9 9\r\"}; # \xFF\\";
    mesh.parts[2].name = "3 茶壶" + std::string(5000, 'x');
    mesh.materials[0].name = "template";
    mesh.materials[1].name = "TEMPLATE";
    mesh.materials[0].texture =
        two_texels("../-o \"x\"\nend_header\n%20.png", {1, 2, 3, 255}, {4, 5, 6, 255});
    return mesh;
}

Mesh with_every_setting(Mesh mesh) {
    Material& material = mesh.materials[0];
    material.sampling = {Edge::mirror, Edge::clamp, MagFilter::nearest, MinFilter::nearest_mipmap_linear, 8};
    material.combine = Combine::decal;
    material.back_texture = material.texture;
    material.emissive = {2, 0.5, 0};
    for (const Slot slot : all_slots) {
        material.maps[slot].image = two_texels("map", Rgba(static_cast<int>(slot), 0, 0, 255), Rgba(255));
    }
    mesh.colors.assign(mesh.positions.size(), {255, 128, 0, 51});
    mesh.left_out = {"animation", "skins"};
    return mesh;
}

class EachFormat : public testing::TestWithParam<std::string> {
protected:
    static bool is_gltf() { return GetParam().starts_with(".gl"); }

    static void expect_same_faces(const Mesh& mesh) {
        EXPECT_EQ(ReadBack(mesh, GetParam()).faces(), expected_faces(mesh, !is_gltf()));
    }
};

INSTANTIATE_TEST_SUITE_P(Export, EachFormat, testing::Values(".glb", ".gltf", ".obj", ".x", ".ply"),
                         [](const auto& format) { return format.param.substr(1); });

TEST_P(EachFormat, KeepsEveryCornerInBothHandednesses) {
    for (Mesh mesh : {house(), house_in_parts(), with_hostile_names(house_in_parts())}) {
        expect_same_faces(mesh);
        mesh.handedness = Handedness::left;
        expect_same_faces(mesh);
        mesh.uvs.clear();
        expect_same_faces(mesh);
    }
}

TEST_P(EachFormat, OpensAgainInTexwrap) {
    const test::Scratch scratch;
    const fs::path path = scratch / ("茶 壶" + GetParam());
    for (const Mesh& mesh : {house_in_parts(), with_hostile_names(house_in_parts())}) {
        save_mesh(mesh, path);
        LoadLog log;
        const Mesh back = load_mesh(path, &log);
        EXPECT_EQ(log.notices, Notices{});
        EXPECT_EQ(expected_faces(back, true), expected_faces(mesh, !is_gltf()));
        const ImagePtr texture = back.materials.at(back.parts.at(0).material).texture;
        EXPECT_TRUE(texture && texture->pixels == mesh.materials[0].texture->pixels);
    }
}

TEST_P(EachFormat, KeepsPolygonsThatCrossBlocksOfWork) {
    // Fans of 300 corners need a wide count in PLY, and enough of them span several rounds of blocks.
    Mesh mesh;
    for (std::uint32_t i = 0; i < 700; ++i) {
        mesh.positions.emplace_back(i % 300, i % 300 * (i % 300) / 4, i / 300);
        mesh.normals.emplace_back(0, 0, 1);
    }
    for (std::uint32_t first = 0; first < 400; ++first) {
        mesh.polygons.push_back({static_cast<std::uint32_t>(mesh.triangles.size()), first * 300, 300});
        for (std::uint32_t i = 0; i < 300; ++i) mesh.polygon_corners.push_back(first + i);
        for (std::uint32_t i = 2; i < 300; ++i) mesh.triangles.emplace_back(first, first + i - 1, first + i);
        mesh.triangles.emplace_back(first, first + 7, first + 5);
    }
    EXPECT_TRUE(ReadBack(mesh, GetParam()).faces() == expected_faces(mesh, !is_gltf()));
}

TEST_P(EachFormat, LeadsToTheBitmapOfEachPart) {
    for (const Mesh& mesh : {house_in_parts(), with_hostile_names(house_in_parts())}) {
        const ReadBack back(mesh, GetParam());
        EXPECT_TRUE(back.bitmap(0).pixels == mesh.materials[0].texture->pixels);
        if (GetParam() == ".ply") continue;
        ASSERT_EQ(back.meshes().size(), 3U);
        EXPECT_TRUE(back.bitmap(1).pixels == mesh.materials[1].texture->pixels);
        EXPECT_TRUE(back.bitmap(2).pixels.empty());
        EXPECT_TRUE(ReadBack(house_in_parts(), GetParam()).scene->mRootNode->FindNode("yard"));
    }
}

TEST_P(EachFormat, KeepsAJpegAsItWas) {
    Mesh mesh = house();
    const fs::path jpeg = test::source_dir / "tests/data/bitmaps/baseline.jpg";
    mesh.materials[0].texture = std::make_shared<Image>(load_image(jpeg));
    const std::vector<std::uint8_t> file = ReadBack(mesh, GetParam()).bitmap(0).encoded;
    EXPECT_EQ(std::string(file.begin(), file.end()), test::read_file(jpeg));
}

TEST_P(EachFormat, BakesDecalAndBlendIntoTheBitmap) {
    Mesh mesh = house();
    Material& material = mesh.materials[0];
    material.texture = two_texels("t", {255, 0, 51, 255}, {0, 255, 0, 51});
    material.color = {0, 0, 1, 1};
    material.blend_color = {1, 0.4, 0};
    material.combine = Combine::decal;
    EXPECT_TRUE(ReadBack(mesh, GetParam()).bitmap(0).pixels ==
                (std::vector<Rgba>{{255, 0, 51, 255}, {0, 51, 204, 255}}));
    material.combine = Combine::blend;
    const ReadBack back(mesh, GetParam());
    EXPECT_TRUE(back.bitmap(0).pixels == (std::vector<Rgba>{{255, 0, 204, 255}, {0, 102, 255, 51}}));
    aiColor3D color;
    back.scene->mMaterials[back.meshes()[0]->mMaterialIndex]->Get(AI_MATKEY_COLOR_DIFFUSE, color);
    EXPECT_TRUE(color == aiColor3D(1, 1, 1));
}

TEST_P(EachFormat, KeepsVertexColours) {
    const ReadBack back(with_every_setting(house()), GetParam());
    ASSERT_TRUE(back.meshes()[0]->HasVertexColors(0));
    const aiColor4D color = back.meshes()[0]->mColors[0][5];
    EXPECT_NEAR(color.r, 1, 1e-4);
    // sRGB 128 is 21.586% of white's light.
    EXPECT_NEAR(color.g, is_gltf() ? 0.21586 : 128 / 255.0, 1e-4);
    EXPECT_NEAR(color.b, 0, 1e-4);
    EXPECT_NEAR(color.a, GetParam() == ".obj" ? 1 : 0.2, 1e-4);
}

TEST_P(EachFormat, SaysWhatItCannotCarryAndNothingElse) {
    const test::Scratch scratch;
    const fs::path path = scratch / ("out" + GetParam());
    EXPECT_EQ(save_mesh(house(), path), Notices{});
    Mesh bare = house();
    bare.parts[0].material = -1;
    EXPECT_EQ(save_mesh(bare, path), Notices{});
    const std::string said =
        fmt::format("{}", fmt::join(save_mesh(with_every_setting(house_in_parts()), path), "\n"));
    const std::vector<std::pair<std::string, std::string>> topics_and_formats{
        {"animation, skins", ".glb .gltf .obj .x .ply"},
        {"anisotropy", ".glb .gltf .obj .x .ply"},
        {"back faces", ".glb .gltf .obj .x .ply"},
        {"over vertex colours", ".glb .gltf .obj .x .ply"},
        {"mirrored", ".obj .x .ply"},
        {"clamp", ".obj .x .ply"},
        {"magnification", ".obj .x .ply"},
        {"minification", ".obj .x .ply"},
        {"unlit", ".x .ply"},
        {"hold normal maps", ".x .ply"},
        {"occlusion maps", ".obj .x .ply"},
        {"bump maps", ".glb .gltf .x .ply"},
        {"alpha of vertex", ".obj"},
        {"parts", ".ply"},
        {"material colours", ".ply"},
        {"bitmap for each part", ".ply"}};
    for (const auto& [topic, formats] : topics_and_formats) {
        EXPECT_EQ(said.find(topic) != std::string::npos, formats.find(GetParam()) != std::string::npos)
            << topic;
    }
}

TEST_P(EachFormat, GivesTheSameBytesInAnyLocale) {
    struct DecimalComma : std::numpunct<char> {
        char do_decimal_point() const override { return ','; }
    };
    const std::string name = "out" + GetParam();
    const std::string first = saved_text(with_every_setting(house_in_parts()), name);
    const std::locale before = std::locale::global(std::locale(std::locale(), new DecimalComma));
    EXPECT_EQ(saved_text(with_every_setting(house_in_parts()), name), first);
    std::locale::global(before);
}

TEST(Export, PositionsSurviveExactly) {
    EXPECT_TRUE(rc::check([] {
        const float x = std::bit_cast<float>(*rc::gen::resize(100, rc::gen::arbitrary<std::uint32_t>()));
        RC_PRE(std::isfinite(x));
        Mesh mesh = house();
        mesh.positions[0].x = x;
        RC_ASSERT(std::strtof(lines_starting(saved_text(mesh, "a.obj"), "v ")[0].c_str(), nullptr) == x);
        const std::string text = saved_text(mesh, "a.x");
        RC_ASSERT(std::strtof(&text[text.find("\n12;\n") + 5], nullptr) == x);
        RC_ASSERT(ReadBack(mesh, ".ply").meshes()[0]->mVertices[0].x == x);
        RC_ASSERT(ReadBack(mesh, ".glb").meshes()[0]->mVertices[0].x == x);
    }));
}

TEST(Export, ObjSharesPositionsAcrossSeams) {
    const std::string text = saved_text(house(), "a.obj");
    EXPECT_EQ(lines_starting(text, "v ").size(), 10U);
    EXPECT_EQ(lines_starting(text, "f ")[1], "4/5/5 3/6/6 5/7/7");
}

TEST(Export, MtlCarriesColoursClampAndDecal) {
    Mesh mesh = house();
    EXPECT_EQ(lines_starting(saved_text(mesh, "a.obj", "a.mtl"), "map_Kd ").at(0), "a-bricks.png");
    mesh.materials[0].sampling = {Edge::clamp, Edge::clamp};
    mesh.materials[0].combine = Combine::decal;
    const std::string mtl = saved_text(mesh, "a.obj", "a.mtl");
    EXPECT_EQ(lines_starting(mtl, "map_Kd ").at(0), "-clamp on a-bricks.png");
    EXPECT_EQ(lines_starting(saved_text(house_in_parts(), "a.obj", "a.mtl"), "Kd "),
              (std::vector<std::string>{"1 1 1", "0.5 1 0", "0.8 0.8 0.8"}));
    EXPECT_EQ(lines_starting(mtl, "illum ").at(0), "0");
    EXPECT_EQ(save_mesh(mesh, test::Scratch() / "a.obj"), Notices{});
}

TEST(Export, PlyReadsBackWhateverItsFirstByte) {
    Mesh mesh = house();
    mesh.uvs.clear();
    for (std::uint32_t byte = 0; byte < 256; ++byte) {
        mesh.positions[0].x = std::bit_cast<float>(0x3F800000 | byte);
        EXPECT_EQ(ReadBack(mesh, ".ply").faces(), expected_faces(mesh, true)) << byte;
    }
}

TEST(Export, PlyNamesItsCoordinatesForVtk) {
    EXPECT_EQ(lines_starting(saved_text(house(), "a.ply"), "property float texture_"),
              (std::vector<std::string>{"u", "v"}));
}

TEST(Export, GltfStandsAZUpMeshUpright) {
    for (const Handedness handedness : {Handedness::right, Handedness::left}) {
        Mesh mesh = house();
        mesh.up_axis = UpAxis::z;
        mesh.handedness = handedness;
        mesh.positions[0] = {0.1F, -0.7F, 9.3F};
        // The top is +z and the front -y. Seen from there, a left-handed +x points left.
        const aiVector3D expected(handedness == Handedness::right ? 0.1F : -0.1F, 9.3F, 0.7F);
        EXPECT_TRUE(ReadBack(mesh, ".glb", aiProcess_PreTransformVertices).meshes()[0]->mVertices[0] ==
                    expected);
    }
}

TEST(Export, GltfMaterialsCarryTheSettings) {
    Mesh mesh = with_every_setting(house_in_parts());
    mesh.colors.clear();
    mesh.materials[1].texture = two_texels("glass", Rgba(255), Rgba(7));
    const Json gltf = Json::parse(saved_text(mesh, "a.gltf"));
    EXPECT_EQ(gltf["samplers"],
              Json::parse(R"([{"wrapS":33648, "wrapT":33071, "magFilter":9728, "minFilter":9986},
                                                {"wrapS":10497, "wrapT":10497, "magFilter":9729, "minFilter":9987}])"));
    const Json& brick = gltf["materials"][0];
    const Json& tile = gltf["materials"][1];
    EXPECT_TRUE(brick.at("extensions").contains("KHR_materials_unlit"));
    EXPECT_FALSE(tile.contains("extensions"));
    EXPECT_FALSE(brick.contains("alphaMode"));
    EXPECT_EQ(tile.at("alphaMode"), "BLEND");
    EXPECT_EQ(tile.at("doubleSided"), true);
    EXPECT_NEAR(tile["pbrMetallicRoughness"]["baseColorFactor"][0].get<double>(), 0.21404, 1e-5);
}

TEST(Export, GltfTangentsPointAlongU) {
    Mesh mesh = with_every_setting(house());
    // The wall shows the bitmap upright: u grows along +x and v along -y.
    for (std::size_t i = 0; i < 4; ++i) mesh.uvs[i] = {mesh.positions[i].x, -mesh.positions[i].y};
    const ReadBack back(mesh, ".glb");
    EXPECT_TRUE(back.meshes()[0]->mTangents[0] == aiVector3D(1, 0, 0));
    EXPECT_TRUE(back.meshes()[0]->mBitangents[0] == aiVector3D(0, 1, 0));
}

TEST(Export, EqualBitmapsAreStoredOnce) {
    Mesh mesh = house_in_parts();
    EXPECT_EQ(ReadBack(mesh, ".glb").scene->mNumTextures, 2U);
    mesh.materials[1].texture = std::make_shared<Image>(*mesh.materials[0].texture);
    EXPECT_EQ(ReadBack(mesh, ".glb").scene->mNumTextures, 1U);
}

TEST(Export, TheKhronosValidatorFindsNoErrorOrWarning) {
    if (!test::has_validator()) GTEST_SKIP() << "TEXWRAP_GLTF_VALIDATOR is not set";
    std::vector meshes{house(),
                       house_in_parts(),
                       with_hostile_names(house_in_parts()),
                       with_every_setting(house_in_parts()),
                       with_every_setting(house()),
                       house()};
    meshes[3].up_axis = UpAxis::z;
    meshes[3].handedness = Handedness::left;
    meshes[3].uvs.assign(12, {0, 0});
    meshes[4].uvs.clear();
    meshes[5].parts.clear();
    meshes[5].normals.clear();
    for (const fs::path& path : fs::directory_iterator(test::source_dir / "tests/data/bitmaps")) {
        if (!is_image_file(path)) continue;
        meshes.emplace_back(house()).materials[0].texture = std::make_shared<Image>(load_image(path));
    }
    const test::Scratch scratch;
    for (std::size_t i = 0; i < meshes.size(); ++i) {
        for (const char* extension : {"glb", "gltf"}) {
            save_mesh(meshes[i], scratch / fmt::format("茶 {}.{}", i, extension));
        }
    }
    EXPECT_EQ(test::validate_gltf(scratch.path()), fmt::format("{} files\n", 2 * meshes.size()));
}

}  // namespace
}  // namespace texwrap
