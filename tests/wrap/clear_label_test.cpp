#include <gtest/gtest.h>

#include "support/dice.hpp"
#include "support/layers.hpp"
#include "support/mesh_promises.hpp"

namespace texwrap::test {
namespace {

constexpr Rgba red{255, 0, 0, 255};
constexpr Rgba black{0, 0, 0, 255};

/// 1 x 1, looking along -z. Its left half is red and its right half clear.
Layer half_clear_label() {
    Image image{8, 8, std::vector(64, Rgba(0))};
    for (int at = 0; at < 64; ++at) image.pixels[at] = at % 8 < 4 ? red : Rgba(0);
    return {.wrap = {.direction = {0, 0, -1}, .texture_origin = {-0.5F, -0.5F}, .texture_scale = {1, -1}},
            .material = {.texture = std::make_shared<Image>(image), .roughness = 0.2F},
            .label = true};
}

/// Its coordinates are x and y, as `to_uv` turns and scales them.
Mesh cube_of(const Material& material, const glm::mat2& to_uv = {1, 0, 0, -1}) {
    Mesh cube = cuboid({2, 2, 2});
    for (const glm::vec3 position : cube.positions) cube.uvs.push_back(to_uv * glm::vec2(position));
    cube.materials = {material};
    cube.parts[0].material = 0;
    return cube;
}

Material label_in(const Mesh& baked) {
    const auto label = std::ranges::find_if(baked.materials, &Material::is_label);
    return label != baked.materials.end() ? *label : Material();
}

Rgba texel(const ImagePtr& image, float u) {
    return image ? image->at(static_cast<int>(u * image->width), image->height / 2) : Rgba(0);
}

int sheets_in(const Mesh& baked) {
    return static_cast<int>(std::ranges::count_if(baked.parts, &Part::is_sheet));
}

Material glowing_metal() {
    Material material{.emissive = {0, 0, 1}, .metallic = 1, .roughness = 0.6F};
    material.maps[Slot::normal].image = picture(2, 2, {204, 128, 230, 255});
    material.maps[Slot::occlusion] = {.image = picture(2, 2, {55, 0, 0, 255}), .strength = 0.5F};
    return material;
}

TEST(ClearLabel, CutInItHasTheSurfacesFinishWhereClearAndItsOwnElsewhere) {
    const Material both = label_in(bake(applied(cube_of(glowing_metal()), {half_clear_label()})));
    EXPECT_EQ(texel(both.texture, 0.2F), red);
    EXPECT_EQ(texel(both.texture, 0.8F), Rgba(255));
    EXPECT_EQ(texel(both.maps[Slot::emissive].image, 0.2F), black);
    EXPECT_EQ(texel(both.maps[Slot::emissive].image, 0.8F), Rgba(0, 0, 255, 255));
    EXPECT_EQ(texel(both.maps[Slot::roughness].image, 0.2F), Rgba(255, 51, 0, 255));
    EXPECT_EQ(texel(both.maps[Slot::roughness].image, 0.8F), Rgba(155, 153, 255, 255));
    EXPECT_EQ(texel(both.maps[Slot::normal].image, 0.2F), Rgba(128, 128, 255, 255));
    EXPECT_TRUE(both.metallic == 1 && both.roughness == 1 && both.emissive == glm::vec3(1));
}

TEST(ClearLabel, NormalsKeepTheirDirectionInSpaceHoweverTheSurfacesPictureLies) {
    Dice dice;
    for (int round = 0; round < 8; ++round) {
        // The map tilts the normal by 0.6 toward the picture's right.
        const float angle = dice.between(0, tau);
        const glm::vec2 right(std::cos(angle), std::sin(angle));
        const glm::vec2 down = (round % 2 == 0 ? 1.0F : -1.0F) * glm::vec2(right.y, -right.x);
        const Mesh cube = cube_of(glowing_metal(), glm::transpose(glm::mat2(right, down)));
        const Rgba normal =
            texel(label_in(bake(applied(cube, {half_clear_label()}))).maps[Slot::normal].image, 0.8F);
        EXPECT_LT(glm::distance(glm::vec3(normal) / 127.5F - 1.0F, {0.6F * right, 0.8F}), 0.02) << round;
    }
}

TEST(ClearLabel, TilesTooFineToCopyAverageToTheirOwnLightWithNoMoire) {
    const Material tiles{.texture = std::make_shared<Image>(Image{2, 1, {Rgba(255), black}})};
    const WrappedMesh wrapped = applied(cube_of(tiles, glm::mat2(5003.3F)), {half_clear_label()});
    const ImagePtr both = label_in(bake(wrapped)).texture;
    for (int step = 60; step < 100; ++step) EXPECT_NEAR(texel(both, step / 100.0F).g, 188, 1);
    EXPECT_EQ(sheets_in(bake(wrapped, ClearLabels::exact)), 1);
}

TEST(ClearLabel, IsASheetOnlyWhereCuttingInWouldLoseSomething) {
    const auto sheets_over = [](const Material& material) {
        return sheets_in(bake(applied(cube_of(material), {half_clear_label()}), ClearLabels::exact));
    };
    EXPECT_EQ(sheets_over({.color = {0, 1, 0, 1}, .texture = picture(4, 4)}), 0);
    EXPECT_EQ(sheets_over(glowing_metal()), 1);
    EXPECT_EQ(sheets_over({.is_unlit = true}), 1);
    EXPECT_EQ(sheets_over({.extensions = {"KHR_materials_sheen"}}), 1);
}

TEST(ClearLabel, TheSurfaceStaysClosedAndSheetsRiseInOrder) {
    Dice dice;
    for (int round = 0; round < 6; ++round) {
        std::vector<Layer> labels(2, half_clear_label());
        for (Layer& label : labels) label.wrap.origin = dice.vector(0.3F);
        labels[1].material.name = "upper";
        const WrappedMesh wrapped = applied(cube_of(glowing_metal()), labels);
        ASSERT_EQ(open_edges_of(bake(wrapped)), 0);

        Mesh baked = bake(wrapped, ClearLabels::exact);
        ASSERT_EQ(broken_promise(baked), "");
        Mesh surface = baked;
        surface.triangles.clear();
        std::array<float, 2> heights{};
        for (const Part& part : baked.parts) {
            for (const Triangle& corners :
                 std::span(baked.triangles).subspan(part.first_triangle, part.triangle_count)) {
                const glm::vec3 point = baked.positions[corners.x];
                if (part.is_sheet) {
                    heights.at(baked.materials[part.material].name == "upper" ? 1 : 0) = point.z - 1;
                    continue;
                }
                surface.triangles.push_back(corners);
                ASSERT_LT(glm::distance(baked.uvs[corners.x], {point.x, -point.y}), 1e-5);
            }
        }
        EXPECT_EQ(open_edges_of(surface), 0);
        EXPECT_TRUE(0 < heights[0] && heights[0] < heights[1] && heights[1] < 0.002F);
    }
}

}  // namespace
}  // namespace texwrap::test
