#include "render/palette.hpp"
#include "render/rendering.hpp"

namespace texwrap::test {
namespace {

ImagePtr plain(Rgba color) {
    return bitmap_of(1, 1, [=](int, int) { return color; }).image;
}

class Materials : public Rendering {
protected:
    /// The middle of a rectangle that has the material as its own. u runs to the right and v down.
    Rgba seen(const Material& material, const std::function<void(Mesh&)>& change = {}) {
        scene = open_scene(Names{"builtin:rectangle"});
        Mesh mesh = *scene.mesh.data;
        mesh.uvs.clear();
        for (const glm::vec3 point : mesh.positions)
            mesh.uvs.emplace_back(0.5F + point.x / 8, 0.5F - point.y / 8);
        mesh.materials = {material};
        mesh.parts[0].material = 0;
        if (change) change(mesh);
        scene.mesh.data = std::make_shared<const Mesh>(mesh);
        scene.mesh.index = {};
        scene.view.background = 0;
        set({{"type", "mesh"}});
        draw();
        return at({0, 0, 0});
    }
};

TEST_F(Materials, ANormalMapShadesAsTheSameTiltOfTheSurfaceDoes) {
    const Rgba level = seen({});
    for (const glm::vec2 tilt : {glm::vec2(0.6F, 0), {0, -0.6F}}) {
        Material material;
        material.maps[Slot::normal].image = plain({glm::vec3(tilt, 0.8F) * 127.5F + 128.0F, 255});
        const Rgba tilted = seen({}, [&](Mesh& mesh) {
            mesh.normals.assign(mesh.normals.size(), {tilt, -0.8F});
        });
        EXPECT_GT(distance(tilted, level), 10);
        EXPECT_LT(distance(seen(material), tilted), 2);
        material.maps[Slot::normal].strength = 0;
        EXPECT_LT(distance(seen(material), level), 2);
    }
}

TEST_F(Materials, RoughnessAndMetalComeFromGreenAndBlue) {
    Material mapped{.metallic = 1, .roughness = 1};
    mapped.maps[Slot::roughness].image = mapped.maps[Slot::metallic].image = plain({0, 51, 204, 255});
    const Rgba wanted = seen({.metallic = 0.8F, .roughness = 0.2F});
    EXPECT_LT(distance(seen(mapped), wanted), 2);
    EXPECT_GT(distance(seen({.metallic = 0.2F, .roughness = 0.8F}), wanted), 20);
}

TEST_F(Materials, AMapUsesItsOwnCoordinatesAndTransform) {
    // Black metal returns no light, so only the glow is seen.
    Material material{.color = {0, 0, 0, 1}, .emissive = glm::vec3(1), .metallic = 1, .roughness = 1};
    Map& glow = material.maps[Slot::emissive];
    glow = {.image = quarters().image, .is_on_second_uvs = true};
    const auto add_second_set = [](Mesh& mesh) { mesh.second_uvs.assign(mesh.uvs.size(), {0.75F, 0.25F}); };
    EXPECT_EQ(seen(material, add_second_set), green);
    glow.transform[2] = {-0.5F, 0.5F};
    EXPECT_EQ(seen(material, add_second_set), blue);
}

TEST_F(Materials, OcclusionDarkensByItsStrength) {
    Material material;
    material.maps[Slot::occlusion].image = plain({0, 255, 255, 255});
    const int dark = seen(material).g;
    material.maps[Slot::occlusion].strength = 0.5F;
    EXPECT_NEAR(seen(material).g, (dark + seen({}).g) / 2.0, 2);
    EXPECT_LT(dark, seen({}).g - 15);
}

TEST_F(Materials, AlphaIsIgnoredCutOrBlended) {
    Material material{
        .texture = plain({255, 255, 255, 102}), .alpha_mode = AlphaMode::opaque, .is_unlit = true};
    EXPECT_EQ(seen(material), white);
    material.alpha_mode = AlphaMode::mask;
    EXPECT_EQ(seen(material), palette::backdrop);
    material.alpha_cutoff = 0.3F;
    EXPECT_EQ(seen(material), white);
    material.alpha_mode = AlphaMode::blend;
    const Rgba blended = glm::mix(glm::vec4(palette::backdrop), glm::vec4(white), 0.4F);
    EXPECT_LT(distance(seen(material), blended), 3);
    material.texture = nullptr;
    EXPECT_LT(distance(seen(material,
                            [](Mesh& mesh) {
                                mesh.colors.assign(mesh.uvs.size(), {255, 255, 255, 102});
                            }),
                       blended),
              3);
}

TEST_F(Materials, AClearLabelChangesNothingAndAWhiteOneLeavesNoRingOnWhite) {
    Material rich{.texture = checks(32).image, .metallic = 0.5F, .roughness = 0.3F};
    rich.maps[Slot::normal].image = plain({204, 128, 230, 255});
    const auto dots = [](int x, int y) { return (x + y) % 2 == 0 ? white : Rgba(0); };
    for (const auto& [material, label] :
         {std::pair{rich, plain(Rgba(0))}, {Material(), bitmap_of(4, 4, dots).image}}) {
        seen(material);
        const Image before = picture;
        scene.wraps.emplace_back().label = true;
        scene.wraps.back().bitmap = {"made", label};
        settle(scene);
        EXPECT_EQ(share_differing(draw(), before, 3), 0);
        EXPECT_EQ(shot.wrapped->looks.back().layer, 1);
    }
}

}  // namespace
}  // namespace texwrap::test
