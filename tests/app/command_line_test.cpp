#include <gtest/gtest.h>
#include <nlohmann/json.hpp>

#include <texwrap/texwrap.hpp>

#include "editor/commands.hpp"
#include "scene/parameters.hpp"
#include "support/shapes.hpp"
#include "support/shell.hpp"

namespace texwrap::test {
namespace {

using nlohmann::json;

class CommandLine : public testing::Test {
protected:
    Outcome run(const std::string& command) const {
        return shell(scratch.path(), "unset DISPLAY\n" + command);
    }
    json report(const std::string& arguments) const {
        const Outcome outcome = run("texwrap " + arguments + " --json");
        EXPECT_EQ(outcome.status, 0) << outcome.err;
        return json::parse(outcome.out);
    }
    void copy_sample(const std::string& sample, const std::string& name) const {
        scratch.write(name, read_file(source_dir / "assets" / sample));
    }

    Scratch scratch;
};

TEST_F(CommandLine, InfoDescribesMeshesAndBitmapsByContent) {
    copy_sample("meshes/cube.x", "立方 é.X");
    copy_sample("bitmaps/picture-bmp.bmp", "misnamed.png");
    const json mesh = report("info '立方 é.X'");
    EXPECT_TRUE(mesh["kind"] == "mesh" && mesh["triangles"] == 12 && mesh["handedness"] == "left") << mesh;
    EXPECT_EQ(mesh["min"], json({-2.5, -2.5, -2.5}));
    const json image = report("info misnamed.png");
    EXPECT_TRUE(image["kind"] == "image" && image["stored_rows"] == "bottom-up") << image;
}

TEST_F(CommandLine, StatusAndMessageTellWhatIsWrong) {
    scratch.write("points.obj", "v 0 0 0\n");
    for (const auto& [arguments, status, message] : std::vector<std::tuple<std::string, int, std::string>>{
             {"", 1, "no display"},
             {"info absent.obj", 1, "absent.obj"},
             {"export points.obj -o out.glb", 1, "no faces"},
             {"export builtin:cube -o out.abc", 1, "out.abc"},
             {"export builtin:world -o out.obj", 1, "no mesh"},
             {"export builtin:cube -o out.obj --direction 0,0,0", 1, "direction"},
             {"export builtin:cube -o out.obj --origin nan,0,0", 1, "origin"},
             {"export builtin:cube -o out.obj --part lid", 1, "lid"},
             {"render -o out.png --size 0x5", 1, "size"},
             {"export builtin:cube -o out.obj --type sphere --caps", 1, "--caps needs a cylinder"},
             {"export builtin:mug -o out.obj --label --caps", 1, "--caps needs a cylinder"},
             {"export builtin:cube builtin:grid builtin:world builtin:leaf -o out.obj", 1, "got 3"},
             {"render lesson:flat:9 -o out.png", 1, "steps 1 to"},
             {"export builtin:cube --and builtin:mug -o out.obj", 1, "only bitmaps"},
             {"export a.mtl builtin:world -o out.obj", 1, "no mesh"},
             {"exprot builtin:cube -o out.obj", 2, "export"},
             {"export builtin:cube", 2, "-o"},
             {"check builtin:cube --tpye flat", 2, "--type"},
             {"check builtin:cube --origin 1,2", 2, "x,y,z"},
             {"check builtin:cube --type flat --fail-on smeared,streaked", 3, "streaked"}}) {
        const Outcome outcome = run("texwrap " + arguments);
        EXPECT_EQ(outcome.status, status) << arguments;
        EXPECT_NE(outcome.err.find(message), std::string::npos) << outcome.err;
    }
    EXPECT_EQ(run("ls").out, "points.obj\n");
}

TEST_F(CommandLine, GivenValuesAreUsedExactlyAndTheRestIsFitted) {
    const json wrap = report(
        "check --origin -1,0,0.1 builtin:rectangle --type=flat --texture-origin=-.25,1e-3")["wraps"][0];
    EXPECT_EQ(wrap["origin"], json({-1, 0, 0.1}));
    EXPECT_EQ(wrap["texture-origin"], json({-0.25, 0.001}));
    EXPECT_EQ(wrap["texture-scale"][1], -0.25);
    const json cube = report("check builtin:cube --type flat");
    EXPECT_TRUE(cube["mirrored"] == 2 && cube["streaked"] == 8 && cube["smeared"] == 0) << cube;
    EXPECT_EQ(report("check builtin:can")["type"], "cylinder");
}

TEST_F(CommandLine, OptionsOverrideASceneAndPlaceThePicture) {
    ASSERT_EQ(run("texwrap export builtin:rectangle builtin:world --type flat --picture-size 2,0 --place "
                  "1,1,0 -o job.texwrap")
                  .status,
              0);
    const json saved = report("check job.texwrap")["wraps"][0];
    EXPECT_EQ(saved["texture-scale"], json({0.5, -1}));
    EXPECT_EQ(saved["origin"], json({1, 1, 0}));
    const json changed = report("check job.texwrap --texture-origin 3,4")["wraps"][0];
    EXPECT_TRUE(changed["texture-origin"] == json({3, 4}) && changed["origin"] == saved["origin"]);
    const json pasted = report(
        "check job.texwrap --create-wrap 'CreateWrap(D3DRMWRAP_SPHERE, NULL, 1,2,3, 0,1,0, 0,0,1, 0,0, 2,1, "
        "&w)'");
    EXPECT_TRUE(pasted["type"] == "sphere" && pasted["wraps"][0]["origin"] == json({1, 2, 3}));
}

TEST_F(CommandLine, AnInputIsNeverOverwritten) {
    copy_sample("meshes/vase.obj", "vase.obj");
    copy_sample("bitmaps/world.png", "world.png");
    EXPECT_EQ(run("texwrap export vase.obj world.png -o ./vase.obj").status, 1);
    EXPECT_EQ(run("texwrap render vase.obj world.png -o world.png").status, 1);
    EXPECT_EQ(run("texwrap export vase.obj world.png --channels red -o world.obj").status, 0);
    EXPECT_TRUE(read_file(scratch / "vase.obj") == read_file(source_dir / "assets/meshes/vase.obj"));
    EXPECT_TRUE(read_file(scratch / "world.png") == read_file(source_dir / "assets/bitmaps/world.png"));
}

TEST_F(CommandLine, AWriteThatRunsOutOfRoomLeavesOnlyTheOldFile) {
    scratch.write("out.obj", "old");
    EXPECT_EQ(run("ulimit -f 8; texwrap export builtin:teapot -o out.obj").status, 1);
    EXPECT_EQ(run("ls -A; cat out.obj").out, "out.obj\nold");
}

TEST_F(CommandLine, AMeshWithNoNewPictureKeepsItsOwn) {
    ASSERT_EQ(run("texwrap export builtin:cube builtin:world --type sphere -o first.glb; texwrap export "
                  "first.glb -o second.glb")
                  .status,
              0);
    EXPECT_EQ(load_mesh(scratch / "second.glb").uvs, load_mesh(scratch / "first.glb").uvs);
    // A cube's corners lie 54.74 degrees from a pole.
    const std::vector<glm::vec2> kept = load_mesh(scratch / "second.glb").uvs;
    ASSERT_FALSE(kept.empty());
    for (const glm::vec2 uv : kept) {
        const float from_pole = 180 * std::min(uv.y, 1 - uv.y);
        EXPECT_TRUE(from_pole < 0.01 || std::abs(from_pole - 54.74) < 0.01) << uv.y;
    }
    ASSERT_EQ(run("texwrap export first.glb --type auto -o second.glb").status, 0);
    // A box puts one whole picture on each face.
    EXPECT_NEAR(area_in_picture(load_mesh(scratch / "second.glb")), 6, 1e-4);
}

TEST_F(CommandLine, OptionsAndReplacementsReachTheRightWrap) {
    copy_sample("bitmaps/bricks.png", "gone.png");
    ASSERT_EQ(run("texwrap export builtin:house gone.png --part walls --and builtin:tiles --part roof --type "
                  "box -o "
                  "job.texwrap; rm gone.png\n"
                  "texwrap export job.texwrap builtin:world -o first.glb\n"
                  "texwrap export job.texwrap --wrap 1 builtin:atlas --and --wrap 2 --flip u -o second.glb")
                  .status,
              0);
    EXPECT_EQ(report("info first.glb")["materials"], json({"world", "tiles"}));
    EXPECT_EQ(report("info second.glb")["materials"], json({"atlas", "tiles"}));
}

TEST_F(CommandLine, ALabelGoesOnTheLidOfAColouredCylinder) {
    ASSERT_EQ(run("texwrap export builtin:cylinder --color 0,1,0 --and builtin:sticker --label --place "
                  "0,2.5,0 -o lid.obj")
                  .status,
              0);
    const Mesh mesh = load_mesh(scratch / "lid.obj");
    ASSERT_EQ(mesh.materials.size(), 2U);
    ASSERT_TRUE(!mesh.materials[0].texture != !mesh.materials[1].texture) << "one of them is the label";
    EXPECT_EQ(read_file(scratch / "lid.mtl").find("-clamp"), std::string::npos);
    for (const Part& part : mesh.parts) {
        const Material& material = mesh.materials[part.material];
        EXPECT_EQ(material.color.r, material.texture ? 1 : 0);
        for (std::uint32_t t = 0; material.texture && t < part.triangle_count; ++t) {
            EXPECT_EQ(mesh.positions[mesh.triangles[part.first_triangle + t].x].y, 2.5F);
        }
    }
}

TEST_F(CommandLine, RefiningEndsWhereTheAxisGrazesTheSurface) {
    const json found = report(
        "check builtin:bottle builtin:world --type sphere --refine 2 --origin=-1,2.5,1 --direction=1,0,-1");
    // As JSON, null would be less than any number.
    EXPECT_LE(found.at("max_error_texels").get<double>(), 2);
}

TEST_F(CommandLine, AWrapThatLosesAllItsPartsToANewMeshIsAnError) {
    const Outcome outcome =
        run("texwrap export builtin:house builtin:bricks --part roof -o job.texwrap\n"
            "texwrap export job.texwrap builtin:cube -o out.glb");
    EXPECT_EQ(outcome.status, 1);
    EXPECT_NE(outcome.err.find("\"roof\""), std::string::npos) << outcome.err;
}

TEST_F(CommandLine, NamesThatAreNotUtf8AreSavedExactlyAndCanBeTypedAsTheyRead) {
    scratch.write("T\xFCr.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\no Geh\xE4use\nf 1 2 3\no rest\nf 1 2 4");
    EXPECT_EQ(run("texwrap export T*.obj --part Gehäuse -o new.texwrap").status, 0);
    // As release 1.0.0 wrote it.
    scratch.write("old.texwrap",
                  "version = 1\nmesh = \"T\\u00FCr.obj\"\n[[wrap]]\npart = [\"Geh\\u00E4\\u0075se\"]");
    EXPECT_EQ(open_scene(Names{scratch / "old.texwrap"}).current().parts, Names{"Geh\xE4use"});
    EXPECT_EQ(report("info old.texwrap")["parts"], json({"Gehäuse", "rest"}));
    copy_sample("meshes/vase.obj", "Tür.obj");
    EXPECT_EQ(open_scene(Names{scratch / "new.texwrap"}).current().parts, Names{"Geh\xE4use"});
}

TEST_F(CommandLine, NoControlInANameReachesTheTerminal) {
    scratch.write("a\nb\x9B.obj",
                  "mtllib \xC2\x9B[2J\nv 0 0 0\nv 1 0 0\nv 0 1 0\no \xC2\x9D\x1B\x7Fx\nf 1 2 3");
    for (const auto& [command, status] : {std::pair{"info a*.obj", 0},
                                          {"info a*.obj --json", 0},
                                          {"check a*.obj --part q", 1},
                                          {"info a*.obj --\xC2\x9B", 2},
                                          {"info a*.obj a*.obj", 2}}) {
        const Outcome outcome = run(std::string("texwrap ") + command);
        const std::string all = outcome.out + outcome.err;
        EXPECT_EQ(outcome.status, status) << command;
        EXPECT_NE(all, "") << command;
        EXPECT_EQ(all.find_first_of("\x9B\x9D\x1B\x7F"), std::string::npos) << command;
        EXPECT_EQ(all.find("\nb"), std::string::npos) << command;
    }
    EXPECT_EQ(report("info a*.obj")["parts"][0], "\xC2\x9D\x1B\x7Fx");
}

TEST_F(CommandLine, InfoListsEveryMapAndAnExportNamesWhatASceneTakesFromOutside) {
    copy_sample("bitmaps/tile.png", "home/private.png");
    copy_sample("bitmaps/bands.png", "job/own.png");
    scratch.write("job/a.mtl", "newmtl m\nmap_Kd own.png\nmap_d ../home/private.png");
    scratch.write("job/a.obj", "mtllib a.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nusemtl m\nf 1 2 3");
    EXPECT_EQ(report("info job/a.obj")["textures"], json({"own.png"}));
    const json allowed = report("info job/a.obj --allow-folder home");
    EXPECT_EQ(allowed["textures"], json({"own.png", "private.png"}));
    EXPECT_EQ(allowed["maps"][1]["role"], "opacity");

    scratch.write(
        "job/a.texwrap",
        "version = 1\n[[wrap]]\nbitmap = 'own.png'\n[[wrap]]\nlabel = true\nbitmap = '../home/private.png'");
    const auto [status, printed, said] = run("texwrap export job/a.texwrap -o out.glb");
    EXPECT_EQ(status, 0) << said;
    EXPECT_NE(said.find("home/private.png, from outside"), std::string::npos) << said;
    EXPECT_EQ(said.find("own.png"), std::string::npos) << said;
}

TEST_F(CommandLine, RendersWithNoDisplay) {
    ASSERT_EQ(run("texwrap render -o scene.png --size 320x200 --steps 5\n"
                  "texwrap render builtin:picture-bmp --rows stored --view texture -o rows.png")
                  .status,
              0);
    EXPECT_EQ(load_image(scratch / "scene.png").height, 200);
    Image stored = load_image(source_dir / "assets/bitmaps/picture-ppm.ppm");
    flip_rows(stored);
    EXPECT_TRUE(load_image(scratch / "rows.png").pixels == stored.pixels);
}

TEST_F(CommandLine, ACopiedCommandGivesTheSameExportWhateverTheNames) {
    const std::string name = "it's $(touch hacked) `a`;\"b\".x";
    copy_sample("meshes/mug.x", name);
    Scene scene = open_scene(Names{source_dir / "tests/data/scenes/version-1.texwrap", scratch / name});
    scene.wraps.front().wrap.frame = Frame::world;
    std::filesystem::create_directory(scratch / "window");
    export_scene(scene, wrap_scene(scene), scratch / "window/out.glb");
    const Outcome outcome = run(export_command(scene, "out.glb"));
    ASSERT_EQ(outcome.status, 0) << outcome.err;
    EXPECT_NE(outcome.err.find("as seen at step 12"), std::string::npos);
    EXPECT_TRUE(read_file(scratch / "out.glb") == read_file(scratch / "window/out.glb"));
    EXPECT_FALSE(std::filesystem::exists(scratch / "hacked"));
}

TEST_F(CommandLine, TheManualsOptionTableIsCurrent) {
    const std::string table = run("texwrap --describe markdown").out;
    ASSERT_NE(table.find("`--texture-scale`"), std::string::npos);
    EXPECT_TRUE(read_file(source_dir / "docs/commands.md").ends_with(table))
        << "scripts/make-pictures rewrites it";
}

TEST_F(CommandLine, TheManualsCommandsRun) {
    std::filesystem::create_directory_symlink(source_dir / "assets", scratch / "assets");
    std::vector<std::filesystem::path> pages{std::filesystem::directory_iterator(source_dir / "docs"), {}};
    pages.push_back(source_dir / "README.md");
    int count = 0;
    for (const std::filesystem::path& page : pages) {
        const std::string text = page.extension() == ".md" ? read_file(page) : "";
        for (std::size_t start = 0; (start = text.find("```sh\ntexwrap ", start)) != std::string::npos;
             ++count) {
            start += 6;
            const std::string commands = text.substr(start, text.find("```", start) - start);
            const Outcome outcome = run(commands);
            EXPECT_EQ(outcome.status, 0) << commands << outcome.err;
        }
    }
    EXPECT_GE(count, 5);
}

}  // namespace
}  // namespace texwrap::test
