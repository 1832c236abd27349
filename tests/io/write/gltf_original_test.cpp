#include <gmock/gmock.h>

#include <texwrap/scene.hpp>

#include "io/write/gltf_files.hpp"
#include "io/write/validator.hpp"
#include "support/layers.hpp"

namespace texwrap::test {
namespace {

namespace fs = std::filesystem;
using testing::Contains;
using testing::HasSubstr;
using testing::IsEmpty;

/// Every map, and extensions that are known and unknown.
void add_rich_material(MadeGltf& made) {
    Json occlusion = made.add_texture({90, 0, 0, 255});
    occlusion.update(Json::parse(R"({"texCoord": 1, "strength": 0.5,
        "extensions": {"KHR_texture_transform": {"scale": [3, 4], "rotation": 0.25}}})"));
    made.json["materials"] = {
        {{"name", "varnish"},
         {"alphaMode", "MASK"},
         {"alphaCutoff", 0.25},
         {"pbrMetallicRoughness",
          {{"baseColorTexture", made.add_texture({200, 100, 50, 255})},
           {"metallicRoughnessTexture", made.add_texture({0, 60, 255, 255})}}},
         {"normalTexture", made.add_texture({160, 128, 250, 255})},
         {"occlusionTexture", occlusion},
         {"emissiveTexture", made.add_texture({0, 0, 40, 255})},
         {"emissiveFactor", {1, 1, 1}},
         {"extensions",
          {{"KHR_materials_clearcoat",
            {{"clearcoatFactor", 1}, {"clearcoatTexture", made.add_texture({7, 7, 7, 255})}}},
           {"KHR_materials_ior", {{"ior", 1.33}}}}}}};
    made.json["extensionsUsed"] = {"KHR_materials_clearcoat", "KHR_materials_ior", "KHR_texture_transform"};
    made.primitive()["material"] = 0;
    Json& attributes = made.primitive()["attributes"];
    attributes["TEXCOORD_1"] = made.add_floats({0, 0, 2, 0, 2, 2, 0, 2}, "VEC2", 4);
    attributes["TANGENT"] = made.add_floats({1, 0, 0, 1, 1, 0, 0, 1, 1, 0, 0, 1, 1, 0, 0, 1}, "VEC4", 4);
}

/// The square, a mirrored copy 5 to its right, a hidden one, a camera and a lamp. The copy is animated.
void add_tree(MadeGltf& made) {
    made.json["nodes"] = Json::parse(R"([
        {"name": "room", "children": [1, 2, 3, 4], "extras": {"owner": 7}},
        {"name": "square", "mesh": 0},
        {"name": "mirrored", "mesh": 0, "translation": [5, 0, 0], "scale": [-1, 1, 1]},
        {"name": "hidden", "mesh": 0, "extensions": {"KHR_node_visibility": {"visible": false}}},
        {"name": "rig", "camera": 0, "extensions": {"KHR_lights_punctual": {"light": 0}}}])");
    made.json["cameras"] =
        Json::parse(R"([{"type": "perspective", "perspective": {"yfov": 1, "znear": 0.1}}])");
    made.json["extensions"] = Json::parse(R"({"KHR_lights_punctual": {"lights": [{"type": "point"}]}})");
    made.json["extensionsUsed"].push_back("KHR_lights_punctual");
    made.json["extensionsUsed"].push_back("KHR_node_visibility");
    made.json["asset"]["copyright"] = "© 1997 \"Someone\"";
    const std::size_t times = made.add_floats({0, 1}, "SCALAR", 2);
    made.json["accessors"][times].update({{"min", {0}}, {"max", {1}}});
    made.json["animations"] = {
        {{"samplers", {{{"input", times}, {"output", made.add_floats({5, 0, 0, 5, 1, 0}, "VEC3", 2)}}}},
         {"channels", {{{"sampler", 0}, {"target", {{"node", 2}, {"path", "translation"}}}}}}}};
}

/// Looks along -z.
Layer label_at(float x, Rgba color) {
    return {.wrap = {.origin = {x, 0, 0},
                     .direction = {0, 0, -1},
                     .texture_origin = {-0.5F, -0.5F},
                     .texture_scale = {1, -1}},
            .material = {.name = "label", .texture = picture(2, 2, color)},
            .label = true};
}

class GltfOriginal : public testing::Test {
protected:
    GltfFile exported(const Mesh& mesh, const std::vector<Layer>& layers) {
        const fs::path path = out / (std::to_string(count++) + ".gltf");
        notices = save_mesh(bake(applied(mesh, layers), ClearLabels::exact), path);
        last = path;
        return GltfFile(path);
    }
    GltfFile exported(const std::vector<Layer>& layers = {{.wrap = {.type = WrapType::mesh}}}) {
        return exported(load_mesh(made.write()), layers);
    }
    void TearDown() override {
        if (has_validator()) {
            EXPECT_EQ(validate_gltf(out.path()), std::to_string(count) + " files\n");
        }
    }

    MadeGltf made;
    Scratch out;
    int count = 0;
    fs::path last;
    Notices notices;
};

TEST_F(GltfOriginal, WhatNoWrapTouchesComesBack) {
    add_rich_material(made);
    add_tree(made);
    made.json["materials"][0]["extensions"]["ACME_flakes"] = {{"flakeTexture", made.add_texture(Rgba(9))}};
    made.json["extensionsUsed"].push_back("ACME_flakes");
    EXPECT_EQ(exported().content(), GltfFile(made.write()).content());
    EXPECT_THAT(notices, IsEmpty());
    EXPECT_EQ(area_of(load_mesh(last)), 8);
}

TEST_F(GltfOriginal, ALabelChangesOnlyTheInstanceThatItLiesOn) {
    add_rich_material(made);
    add_tree(made);
    const Json before = GltfFile(made.write()).content();
    for (const auto& [x, node, other] : {std::tuple{0.0F, 1, 2}, {5.0F, 2, 1}}) {
        const Json after = exported({label_at(x, {255, 0, 0, 255})}).content();
        EXPECT_THAT(notices, IsEmpty());
        for (const char* key : {"asset", "animations", "cameras", "extensions", "scenes"})
            EXPECT_EQ(after[key], before[key]);
        EXPECT_EQ(after["meshes"][after["nodes"][other]["mesh"].get<int>()], before["meshes"][0]);
        const Json primitives = after["meshes"][after["nodes"][node]["mesh"].get<int>()]["primitives"];
        ASSERT_EQ(primitives.size(), 2U);
        EXPECT_EQ(primitives[0]["material"], before["materials"][0]);
        // An opaque label has its own finish.
        EXPECT_EQ(primitives[1]["material"]["pbrMetallicRoughness"]["metallicFactor"], 0);
        EXPECT_FALSE(primitives[1]["material"].contains("emissiveFactor"));

        const Mesh back = load_mesh(last);
        EXPECT_NEAR(area_of(back), 8, 1e-5);
        for (const Part& part : back.parts) {
            const bool is_label = back.materials[part.material].name == "label";
            for (const Triangle& corners :
                 std::span(back.triangles).subspan(part.first_triangle, part.triangle_count)) {
                const glm::vec3 point = back.positions[corners.x];
                EXPECT_GT(glm::cross(back.positions[corners.y] - point, back.positions[corners.z] - point).z,
                          0);
                // The label reads forwards on the mirrored copy too.
                const float across = is_label ? 2 * (point.x - x) : point.x > 2 ? 5 - point.x : point.x;
                const glm::vec2 uv(0.5F + across / 2, 0.5F - point.y / (is_label ? 1 : 2));
                EXPECT_LT(glm::distance(back.uvs[corners.x], uv), 1e-5);
                if (is_label) continue;
                EXPECT_LT(glm::distance(back.second_uvs[corners.x], {1 + across, 1 + point.y}), 1e-5);
            }
        }
    }
}

TEST_F(GltfOriginal, UnderAClearLabelTheSurfaceIsUntouched) {
    add_rich_material(made);
    const Json before = GltfFile(made.write()).content();
    const GltfFile after = exported({label_at(0, {255, 0, 0, 100})});
    const Json primitives = after.json["meshes"][0]["primitives"];
    ASSERT_EQ(primitives.size(), 2U);
    EXPECT_EQ(after.resolved(primitives[0]), before["meshes"][0]["primitives"][0]);
    EXPECT_EQ(after.resolved(primitives[1])["material"]["alphaMode"], "BLEND");
    for (const glm::vec3 point : after.values<glm::vec3>(primitives[1]["attributes"]["POSITION"])) {
        EXPECT_TRUE(point.z > 0 && point.z < 0.002F && std::abs(point.x) < 0.5001F) << point.z;
    }
}

TEST_F(GltfOriginal, AWrapOverEverythingLeavesNoMapOrFactorBehind) {
    add_rich_material(made);
    const std::vector<Layer> layers{{.material = {.texture = picture(2, 2)}}};
    EXPECT_THAT(applied(load_mesh(made.write()), layers).notices,
                Contains(testing::AllOf(HasSubstr("normal map"), HasSubstr("KHR_materials_clearcoat"))));
    const Json after = exported(layers).json;
    ASSERT_EQ(after["materials"].size(), 1U);
    EXPECT_EQ(after["images"].size(), 1U);
    EXPECT_EQ(after["materials"][0]["pbrMetallicRoughness"]["metallicFactor"], 0);
    EXPECT_FALSE(after["materials"][0].contains("emissiveFactor") || after.contains("extensionsUsed"));
}

TEST_F(GltfOriginal, NewVerticesAreSkinnedAndMorphedLikeTheirNeighbours) {
    // The left edge follows joint 0 and the right one joint 1. The morph lifts a point by its x.
    Json& attributes = made.primitive()["attributes"];
    attributes["JOINTS_0"] = made.add_shorts({0, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0}, "VEC4", 4);
    attributes["WEIGHTS_0"] = made.add_floats({1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0}, "VEC4", 4);
    const std::size_t lifts = made.add_floats({0, 0, -1, 0, 0, 1, 0, 0, 1, 0, 0, -1}, "VEC3", 4);
    made.json["accessors"][lifts].update({{"min", {0, 0, -1}}, {"max", {0, 0, 1}}});
    made.primitive()["targets"] = {{{"POSITION", lifts}}};
    made.json.update(Json::parse(R"({"scenes": [{"nodes": [0, 1]}], "skins": [{"joints": [1, 2]}],
                                     "nodes": [{"mesh": 0, "skin": 0}, {"children": [2]}, {"name": "tip"}]})"));
    const GltfFile after = exported({label_at(0, {255, 0, 0, 255})});
    EXPECT_THAT(notices, IsEmpty());
    EXPECT_EQ(after.json["skins"], made.json["skins"]);
    ASSERT_EQ(after.json["meshes"][0]["primitives"].size(), 2U);
    for (const Json& primitive : after.json["meshes"][0]["primitives"]) {
        const auto points = after.values<glm::vec3>(primitive["attributes"]["POSITION"]);
        const auto joints = after.values<glm::u16vec4>(primitive["attributes"]["JOINTS_0"]);
        const auto weights = after.values<glm::vec4>(primitive["attributes"]["WEIGHTS_0"]);
        const auto moves = after.values<glm::vec3>(primitive["targets"][0]["POSITION"]);
        for (std::size_t at = 0; at < points.size(); ++at) {
            EXPECT_NEAR(glm::dot(glm::vec4(joints[at]), weights[at]), (points[at].x + 1) / 2, 1e-5);
            EXPECT_NEAR(moves[at].z, points[at].x, 1e-5);
        }
    }
}

TEST_F(GltfOriginal, GpuInstancesStayUnlessOneOfThemChanges) {
    made.json["nodes"][0]["extensions"]["EXT_mesh_gpu_instancing"]["attributes"]["TRANSLATION"] =
        made.add_floats({0, 0, 0, 5, 0, 0, 10, 0, 0}, "VEC3", 3);
    made.json["extensionsUsed"] = {"EXT_mesh_gpu_instancing"};
    EXPECT_EQ(exported().content(), GltfFile(made.write()).content());
    EXPECT_EQ(exported({label_at(5, {255, 0, 0, 255})}).json["meshes"].size(), 2U);
    const Mesh back = load_mesh(last);
    EXPECT_NEAR(area_of(back), 12, 1e-5);
    EXPECT_EQ(bounds_of(back.positions).max.x, 11);
}

TEST_F(GltfOriginal, PackedMeshesComeBackAndTakeALabel) {
    for (const char* name :
         {"tests/data/meshes/pyramid_draco.glb", "tests/fuzz/inputs/gltf/pyramid_meshopt.glb"}) {
        const Mesh mesh = load_mesh(source_dir / name);
        Layer label = label_at(0, {255, 0, 0, 255});
        label.wrap.origin.y = 1;
        exported(mesh, {label});
        save_mesh(mesh, made.folder / "same.glb");
        for (const fs::path& path : {last, made.folder / "same.glb"}) {
            EXPECT_NEAR(area_of(load_mesh(path)), area_of(mesh), 1e-3) << name;
        }
    }
}

TEST_F(GltfOriginal, AMissingPictureTakesItsFactorAlong) {
    add_rich_material(made);
    const std::size_t glow = made.json["materials"][0]["emissiveTexture"]["index"];
    fs::remove(made.folder / made.json["images"][glow]["uri"]);
    const Json material = exported().json["materials"][0];
    EXPECT_FALSE(material.contains("emissiveTexture"));
    EXPECT_EQ(material.value("emissiveFactor", Json{0, 0, 0}), (Json{0, 0, 0}));
    EXPECT_TRUE(material.contains("normalTexture"));
}

TEST_F(GltfOriginal, AWebpBecomesAPlainTexture) {
    made.json["materials"] = {{{"pbrMetallicRoughness", {{"baseColorTexture", {{"index", 0}}}}}}};
    made.json.update(Json::parse(R"({"images": [{"uri": "a.webp"}],
        "textures": [{"extensions": {"EXT_texture_webp": {"source": 0}}}],
        "extensionsUsed": ["EXT_texture_webp"], "extensionsRequired": ["EXT_texture_webp"]})"));
    made.primitive()["material"] = 0;
    const fs::path webp = source_dir / "tests/data/bitmaps/alpha_lossless.webp";
    fs::copy_file(webp, made.folder / "a.webp");
    EXPECT_FALSE(exported().json.contains("extensionsRequired"));
    EXPECT_EQ(load_mesh(last).materials.at(0).texture->pixels, load_image(webp).pixels);
}

TEST_F(GltfOriginal, AMeshThatTheCallerMovedIsWrittenAnewWithItsMaps) {
    add_rich_material(made);
    add_tree(made);
    Mesh mesh = load_mesh(made.write());
    for (glm::vec3& position : mesh.positions) position.y += 10;
    const Json after = exported(mesh, {{.wrap = {.type = WrapType::mesh}}}).json;
    EXPECT_THAT(notices, Contains(testing::AllOf(HasSubstr("animation"), HasSubstr("node tree"))));
    EXPECT_THAT(notices, Contains(HasSubstr("KHR_materials_clearcoat")));
    EXPECT_EQ(bounds_of(load_mesh(last).positions).min.y, 9);
    EXPECT_EQ(after["asset"]["copyright"], made.json["asset"]["copyright"]);
    const Json& material = after["materials"][0];
    EXPECT_EQ(material["alphaCutoff"], 0.25);
    EXPECT_EQ(material["doubleSided"], false);
    EXPECT_EQ(material["occlusionTexture"]["texCoord"], 1);
    EXPECT_EQ(material["occlusionTexture"]["strength"], 0.5);
    const Json& transform = material["occlusionTexture"]["extensions"]["KHR_texture_transform"];
    EXPECT_NEAR(transform["rotation"], 0.25, 1e-6);
    EXPECT_NEAR(transform["scale"][1], 4, 1e-6);
}

TEST_F(GltfOriginal, AUnitScalesANodeAndNoPosition) {
    Scene scene = open_scene(std::vector<std::string>{made.write()});
    scene.unit = UnitChoice::in;
    EXPECT_THAT(export_scene(scene, wrap_scene(scene, nullptr, false), out / "inches.gltf"), IsEmpty());
    ++count;
    EXPECT_EQ(GltfFile(out / "inches.gltf").content()["meshes"], GltfFile(made.write()).content()["meshes"]);
    EXPECT_FLOAT_EQ(bounds_of(load_mesh(out / "inches.gltf").positions).size().x, 0.0508F);
}

TEST(GltfOriginals, KhronosSamplesComeBackWholeAndKeepTheirMaterialsUnderALabel) {
    const char* models = std::getenv("TEXWRAP_MODELS");
    if (models == nullptr) GTEST_SKIP() << "TEXWRAP_MODELS is not set";
    int count = 0;
    for (const fs::path& path : fs::recursive_directory_iterator(fs::path(models) / "gltf")) {
        if (path.extension() != ".gltf") continue;
        SCOPED_TRACE(path);
        const Scratch out;
        Scene scene = open_scene(std::vector<std::string>{path});
        const WrappedMesh untouched = applied(*scene.mesh.data, {{.wrap = {.type = WrapType::mesh}}});
        EXPECT_THAT(export_scene(scene, untouched, out / "same.gltf"), IsEmpty());
        const Json before = GltfFile(path).content();
        EXPECT_EQ(Json::diff(before, GltfFile(out / "same.gltf").content()), Json::array());

        scene.current().bitmap = {"builtin:logo", picture(4, 4, {255, 0, 0, 128})};
        scene.current().label = true;
        settle(scene);
        export_scene(scene, wrap_scene(scene, nullptr, false), out / "label.gltf");
        const Json after = GltfFile(out / "label.gltf").content();
        for (const Json& material : before.value("materials", Json()))
            EXPECT_THAT(after["materials"], Contains(material));
        EXPECT_GT(after["materials"].size(), before.value("materials", Json()).size());
        ++count;
    }
    EXPECT_GT(count, 0);
}

}  // namespace
}  // namespace texwrap::test
