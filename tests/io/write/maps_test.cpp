#include <gmock/gmock.h>

#include "io/write/gltf_files.hpp"
#include "io/write/house.hpp"
#include "support/layers.hpp"

namespace texwrap::test {
namespace {

using testing::Contains;
using testing::HasSubstr;

constexpr Rgba tilted{160, 128, 250, 255};

/// A triangle whose material has these lines. Each picture is named after what it holds.
class ObjMaps : public testing::Test {
protected:
    Json as_gltf(const std::string& lines) {
        save_png(*picture(2, 2, {200, 100, 50, 255}), folder / "color.png");
        save_png(*picture(2, 2, tilted), folder / "normal.png");
        save_png(*picture(2, 2, {60, 60, 60, 255}), folder / "60.png");
        save_png(*picture(4, 4, {220, 220, 220, 255}), folder / "220.png");
        save_png({2, 2, {{0, 0, 0, 255}, Rgba(255), Rgba(255), Rgba(255)}}, folder / "mask.png");
        folder.write("a.mtl", "newmtl m\nKd 1 1 1\n" + lines);
        save_mesh(load_mesh(folder.write("a.obj",
                                         "mtllib a.mtl\nusemtl m\nv 0 0 0\nv 1 0 0\nv 0 1 0\n"
                                         "vt 0 0\nvt 1 0\nvt 0 1\nf 1/1 2/2 3/3\n")),
                  folder / "out.gltf");
        json = GltfFile(folder / "out.gltf").json;
        return json["materials"][0];
    }
    Image picture_of(const Json& info) const {
        return load_image(
            folder / json["images"][json["textures"][info["index"].get<int>()]["source"].get<int>()]["uri"]);
    }

    Scratch folder;
    Json json;
};

TEST_F(ObjMaps, EachGoesToItsSlotInGltf) {
    const Json material =
        as_gltf("map_Bump -bm 0.3 normal.png\nmap_Pr 60.png\nmap_Pm 220.png\nmap_Ke color.png\n");
    EXPECT_EQ(picture_of(material["normalTexture"]).at(0, 0), tilted);
    EXPECT_NEAR(material["normalTexture"]["scale"], 0.3, 1e-6);
    const Json& pbr = material["pbrMetallicRoughness"];
    const Rgba packed = picture_of(pbr["metallicRoughnessTexture"]).at(0, 0);
    EXPECT_TRUE(packed.g == 60 && packed.b == 220 && pbr["metallicFactor"] == 1 &&
                pbr["roughnessFactor"] == 1);
    EXPECT_EQ(picture_of(material["emissiveTexture"]).at(0, 0), Rgba(200, 100, 50, 255));
    EXPECT_EQ(material["emissiveFactor"], (Json{1, 1, 1}));
}

TEST_F(ObjMaps, AnOpacityMapCutsTheColourOut) {
    const Json material = as_gltf("map_Kd color.png\nmap_d mask.png\n");
    EXPECT_EQ(material["alphaMode"], "MASK");
    const Image colors = picture_of(material["pbrMetallicRoughness"]["baseColorTexture"]);
    EXPECT_TRUE(colors.at(0, 0).a == 0 && colors.at(1, 0) == Rgba(200, 100, 50, 255));
}

TEST_F(ObjMaps, LevelHeightsBecomeNormalsThatPointStraightOut) {
    EXPECT_EQ(picture_of(as_gltf("bump 60.png\n")["normalTexture"]).at(0, 0), Rgba(128, 128, 255, 255));
}

Mesh glowing_metal_house() {
    Mesh mesh = house();
    Material& material = mesh.materials[0];
    material.maps[Slot::roughness].image = material.maps[Slot::metallic].image =
        picture(2, 2, {0, 200, 100, 255});
    material.maps[Slot::emissive].image = picture(2, 2, {0, 0, 40, 255});
    material.maps[Slot::normal] = {.image = picture(2, 2, tilted), .strength = 0.5F};
    material.maps[Slot::occlusion].image = picture(2, 2, {90, 0, 0, 255});
    material.emissive = glm::vec3(1);
    material.metallic = 1;
    material.roughness = 0.5F;
    return mesh;
}

TEST(Maps, GoToObjAsGreyPicturesWithTheirFactorsWorkedIn) {
    const Scratch folder;
    EXPECT_THAT(save_mesh(glowing_metal_house(), folder / "a.obj"),
                testing::ElementsAre(HasSubstr("occlusion")));
    const std::string library = read_file(folder / "a.mtl");
    const auto first_pixel = [&](const std::string& key) {
        const std::size_t end = library.find('\n', library.find("\n" + key) + 1);
        const std::size_t start = library.rfind(' ', end) + 1;
        return load_image(folder / library.substr(start, end - start)).at(0, 0);
    };
    EXPECT_EQ(first_pixel("map_Pr"), Rgba(100, 100, 100, 255));
    EXPECT_EQ(first_pixel("map_Pm"), Rgba(100, 100, 100, 255));
    EXPECT_EQ(first_pixel("map_Ke"), Rgba(0, 0, 40, 255));
    EXPECT_EQ(first_pixel("map_Bump -bm 0.5"), tilted);
    EXPECT_THAT(library, HasSubstr("Pm 1\nPr 1\n"));
}

TEST(Maps, OneThatAFormatCannotHoldIsNamedAndTakesItsFactorAlong) {
    const Scratch folder;
    EXPECT_THAT(save_mesh(glowing_metal_house(), folder / "a.x"), Contains(HasSubstr("emissive maps")));
    EXPECT_EQ(load_mesh(folder / "a.x").materials[0].emissive, glm::vec3(0));
    Mesh turned = glowing_metal_house();
    turned.materials[0].maps[Slot::metallic].transform = {0, 1, -1, 0, 0, 0};
    EXPECT_THAT(save_mesh(turned, folder / "a.obj"), Contains(HasSubstr("metallic maps that are turned")));
    EXPECT_EQ(load_mesh(folder / "a.obj").materials[0].metallic, 0);
}

TEST(Maps, ClearPixelsTakeTheColourBesideThem) {
    const Scratch folder;
    Mesh mesh = house();
    mesh.materials[0].texture = two_texels("logo.png", Rgba(255), Rgba(0));
    for (const char* name : {"a.glb", "a.x", "a.ply"}) {
        save_mesh(mesh, folder / name);
        EXPECT_EQ(load_mesh(folder / name).materials.at(0).texture->at(1, 0), Rgba(255, 255, 255, 0)) << name;
    }
}

}  // namespace
}  // namespace texwrap::test
