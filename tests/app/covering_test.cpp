#include <gtest/gtest.h>
#include <nlohmann/json.hpp>

#include <texwrap/load.hpp>

#include "support/shell.hpp"

namespace texwrap::test {
namespace {

using nlohmann::json;

json checked(const std::string& arguments) {
    const Scratch scratch;
    return json::parse(shell(scratch.path(), "texwrap check --json " + arguments).out);
}

Mesh exported(const std::string& arguments, const std::string& name) {
    const Scratch scratch;
    const Outcome outcome = shell(scratch.path(), "texwrap export " + arguments + " -o " + name);
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    return load_mesh(scratch.path() / name);
}

TEST(Covering, AMaterialGetsOneProjectorWhereThatIsCleanAndElseABlend) {
    for (const auto& [mesh, type] : {std::pair{"can", "cylinder"},
                                     {"cube", "box"},
                                     {"house", "box"},
                                     {"teapot", "triplanar"},
                                     {"torus", "triplanar"}}) {
        const json report = checked(std::string("builtin:") + mesh + " builtin:bricks --type auto");
        EXPECT_EQ(report["type"], type) << mesh;
        EXPECT_LE(report["stretch"]["median"], 1.3) << mesh;
        EXPECT_LE(report["stretch"]["high"], 2) << mesh;
        EXPECT_EQ(report["mirrored"], 0) << mesh;
    }
    EXPECT_EQ(checked("builtin:teapot builtin:sticker --type auto")["type"], "cylinder");
}

TEST(Covering, AnInnerWallReadsForwards) {
    EXPECT_EQ(checked("builtin:tube builtin:sticker --type auto")["mirrored"], 0);
    EXPECT_GT(checked("builtin:tube builtin:sticker --type cylinder")["mirrored"], 0);
}

TEST(Covering, ABoxTearsThePictureOnABallAndABlendDoesNot) {
    EXPECT_GT(checked("builtin:sphere builtin:bricks --type box")["open_seams"], 0);
    EXPECT_EQ(checked("builtin:sphere builtin:bricks --type triplanar")["open_seams"], 0);
}

TEST(Covering, BakeAloneMeansAnAtlasAndTakesNoFileForItsValue) {
    const Mesh mesh = exported("builtin:can --bake builtin:sticker --label --bake-size 256", "a.glb");
    ASSERT_EQ(mesh.materials.size(), 1U);
    EXPECT_EQ(mesh.materials[0].texture->width, 256);
    const Mesh colored = exported("builtin:cube builtin:corners --bake vertices", "a.ply");
    EXPECT_EQ(colored.colors.size(), colored.positions.size());
}

TEST(Covering, APlyHoldsALabelAndTheSurfaceAroundIt) {
    const Mesh mesh =
        exported("builtin:can --color 0,0,1 --and builtin:sticker --label --bake-size 512", "a.ply");
    const Image& atlas = *mesh.materials.at(0).texture;
    const auto top = std::ranges::max_element(mesh.positions, {}, [](glm::vec3 point) { return point.z; });
    const glm::ivec2 pixel = mesh.uvs[top - mesh.positions.begin()] * 512.0F;
    EXPECT_EQ(atlas.at(pixel.x, pixel.y), Rgba(0, 0, 255, 255));
    EXPECT_GT(std::ranges::count_if(atlas.pixels, [](Rgba color) { return color.r > 200; }), 10'000);
}

}  // namespace
}  // namespace texwrap::test
