#include <gmock/gmock.h>

#include <texwrap/save.hpp>

#include "core/text.hpp"
#include "scene/material_set.hpp"
#include "scene/parameters.hpp"
#include "support/layers.hpp"
#include "support/scratch.hpp"

namespace texwrap::test {
namespace {

using testing::Contains;
using testing::ElementsAreArray;
using testing::HasSubstr;

/// Colour, normal, roughness, metallic and occlusion. Empty if the names are no set.
Names slots_of(Names names) {
    std::erase(names, "");
    std::ranges::sort(names);
    names.erase(std::unique(names.begin(), names.end()), names.end());
    const std::optional<MaterialSet> set = material_set_of(names);
    if (!set) return {};
    Names slots{set->color};
    for (const Slot slot : wrap_slots) slots.push_back(set->maps[slot]);
    return slots;
}

TEST(MaterialSet, TheUsualNamingsGoIntoTheirSlots) {
    const std::vector<Names> sets{
        {"Wood_Color.jpg", "Wood_NormalGL.jpg", "Wood_Roughness.jpg", "", ""},
        {"Metal032_1K-JPG_Color.jpg", "Metal032_1K-JPG_NormalGL.jpg", "Metal032_1K-JPG_Roughness.jpg",
         "Metal032_1K-JPG_Metalness.jpg", "Metal032_1K-JPG_AmbientOcclusion.jpg"},
        {"rough_wood_diff_2k.jpg", "rough_wood_nor_gl_2k.png", "rough_wood_arm_2k.jpg",
         "rough_wood_arm_2k.jpg", "rough_wood_arm_2k.jpg"},
        {"Can_BaseColor.png", "Can_Normal.png", "Can_OcclusionRoughnessMetallic.png",
         "Can_OcclusionRoughnessMetallic.png", "Can_OcclusionRoughnessMetallic.png"},
        {"T_Rock_D.tga", "T_Rock_N.tga", "T_Rock_R.tga", "", "T_Rock_AO.tga"},
        {"Tiles_COL_VAR1_3K.jpg", "Tiles_NRM_3K.jpg", "Tiles_GLOSS_3K.jpg", "", ""},
        {"brick wall.png", "brick wall normal.png", "", "", ""},
    };
    for (const Names& set : sets) EXPECT_THAT(slots_of(set), ElementsAreArray(set));
}

TEST(MaterialSet, OtherGroupsOfPicturesAreNoSet) {
    EXPECT_EQ(slots_of({"picture.bmp", "picture.ppm"}), Names());
    EXPECT_EQ(slots_of({"sky_f.png", "sky_b.png", "sky_r.png", "sky_l.png", "sky_u.png", "sky_d.png"}),
              Names());
    EXPECT_EQ(slots_of({"oak_color.png", "ash_color.png", "oak_normal.png"}), Names());
}

TEST(MaterialSet, OpensWithDirectXNormalsAndGlossTurnedAndSurvivesSaving) {
    const Scratch folder;
    Names sources{"builtin:cube"};
    for (const char* name : {"Oak_Color.png", "Oak_NormalDX.png", "Oak_Gloss.png", "Oak_Height.png"}) {
        save_png(*picture(2, 2, {10, 55, 200, 255}), folder / name);
        sources.push_back(to_utf8(folder / name));
    }
    LoadLog log;
    Scene scene = open_scene(sources, &log);
    EXPECT_THAT(log.notices, Contains(HasSubstr("Oak_Height.png")));
    assign(scene, 0, *find_parameter("metallic"), Numbers{0.25});
    save_scene(scene, folder / "oak.texwrap");
    const Material material =
        bake(wrap_scene(open_scene(Names{to_utf8(folder / "oak.texwrap")}))).materials.at(0);
    EXPECT_EQ(material.texture->at(0, 0).g, 55);
    EXPECT_EQ(material.maps[Slot::normal].image->at(0, 0), Rgba(10, 200, 200, 255));
    EXPECT_EQ(material.maps[Slot::roughness].image->at(0, 0).g, 200);
    EXPECT_TRUE(material.roughness == 1 && material.metallic == 0.25F);
}

TEST(OwnLook, ATexturedFileOpensInItUntilItGetsAPicture) {
    const Scratch folder;
    Mesh mesh = cuboid({1, 1, 1});
    for (const glm::vec3 position : mesh.positions) mesh.uvs.emplace_back(7 * position.x, position.z);
    mesh.materials = {{.texture = picture(2, 2, {1, 2, 3, 255})}};
    mesh.parts[0].material = 0;
    for (const char* name : {"a.obj", "a.glb"}) {
        save_mesh(mesh, folder / name);
        const Mesh shown = bake(wrap_scene(open_scene(Names{to_utf8(folder / name)})));
        EXPECT_EQ(shown.materials.at(0).texture->at(0, 0), Rgba(1, 2, 3, 255)) << name;
        EXPECT_EQ(u_range_of(shown), glm::vec2(-3.5F, 3.5F)) << name;
        Scene scene = open_scene(Names{to_utf8(folder / name)});
        refit(scene.current());
        settle(scene);
        EXPECT_EQ(scene.current().wrap.type, WrapType::mesh);
        assign(scene, 0, *find_parameter("type"), std::string("auto"));
        settle(scene);
        EXPECT_EQ(scene.current().wrap.type, WrapType::box);
        EXPECT_EQ(open_scene(Names{to_utf8(folder / name), "builtin:bricks"}).current().wrap.type,
                  WrapType::box);
    }
}

TEST(Units, GltfIsInMetresAndSaysWhenThatIsAGuess) {
    const Scratch folder;
    Scene scene = open_scene(
        Names{to_utf8(folder.write("a.stl",
                                   "solid\nfacet normal 0 0 0\nouter loop\nvertex 0 0 0\nvertex 40 0 0\n"
                                   "vertex 0 0 110\nendloop\nendfacet\nendsolid\n"))});
    const auto height = [&] { return bounds_of(load_mesh(folder / "a.glb").positions).size().y; };
    EXPECT_THAT(export_scene(scene, wrap_scene(scene), folder / "a.glb"),
                Contains(HasSubstr("assumed to be in mm")));
    EXPECT_FLOAT_EQ(height(), 0.11F);
    scene.unit = UnitChoice::m;
    EXPECT_EQ(export_scene(scene, wrap_scene(scene), folder / "a.glb"), Notices());
    EXPECT_FLOAT_EQ(height(), 110);
}

}  // namespace
}  // namespace texwrap::test
