#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cmath>
#include <csignal>
#include <functional>
#include <map>

#include <gtest/gtest.h>

#include <texwrap/load.hpp>
#include <texwrap/save.hpp>

#include "io/write/file_set.hpp"
#include "io/write/house.hpp"
#include "io/write_file.hpp"
#include "support/scratch.hpp"

namespace texwrap {
namespace {

namespace fs = std::filesystem;
using Contents = std::map<std::string, std::string>;
using Names = std::vector<std::string>;

class Saving : public testing::Test {
protected:
    Contents contents() const {
        Contents files;
        for (const fs::path& path : fs::directory_iterator(scratch.path())) {
            files[path.filename()] = fs::is_regular_file(path) ? test::read_file(path) : "";
        }
        return files;
    }

    Names names_written(const std::string& name) const {
        Names names;
        for (const fs::path& path : files_written(mesh, scratch / name, options)) {
            names.push_back(path.filename());
        }
        return names;
    }

    /// Saving must fail with this cause and change nothing in the folder.
    void expect_refusal(const std::string& name, const std::string& cause) const {
        const Contents before = contents();
        std::string message;
        try {
            save_mesh(mesh, scratch / name, options);
        } catch (const Error& error) {
            message = error.what();
        }
        EXPECT_TRUE(message.starts_with(scratch.path().string())) << message;
        EXPECT_NE(message.find(cause), std::string::npos) << "'" << message << "' lacks '" << cause << "'";
        EXPECT_EQ(contents(), before);
    }

    void write_old_export() const {
        for (const char* name : {"a.obj", "a.mtl", "a-bricks.png"}) scratch.write(name, "old");
    }

    test::Scratch scratch;
    Mesh mesh = test::house();
    SaveOptions options;
};

TEST_F(Saving, WritesExactlyTheFilesThatItAnnounces) {
    for (const Names& names : {Names{"a.glb"}, Names{"b.GLTF", "b.bin", "b-bricks.png"},
                               Names{"c.v2.obj", "c.v2.mtl", "c.v2-bricks.png"}, Names{"d.x", "d-bricks.png"},
                               Names{"e.ply", "e-bricks.png"}}) {
        EXPECT_EQ(names_written(names[0]), names);
        save_mesh(mesh, scratch / names[0]);
        for (const std::string& name : names) EXPECT_TRUE(fs::remove(scratch / name)) << name;
        EXPECT_EQ(contents(), Contents{});
    }
    mesh.parts[0].material = -1;
    EXPECT_EQ(names_written("bare.obj"), Names{"bare.obj"});
}

TEST_F(Saving, CompanionsHaveSafeNamesThatDoNotCollide) {
    mesh = test::house_in_parts();
    mesh.materials[1].texture = test::two_texels("BRICKS.tga", Rgba(1), Rgba(2));
    EXPECT_EQ(names_written("a.x"), (Names{"a.x", "a-bricks.png", "a-BRICKS_2.png"}));
    std::map<std::string, int> uses;
    for (const char* name : {"a b.obj", "a_b.obj", "a#b.obj", "茶壶.obj", "杯子.obj", "-s.obj"}) {
        const std::string mtl = names_written(name)[1];
        EXPECT_EQ(++uses[mtl], 1) << mtl;
        EXPECT_EQ(mtl.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_-."), std::string::npos) << mtl;
        EXPECT_NE(mtl[0], '-');
    }
}

TEST_F(Saving, CompanionsGiveWayToInputs) {
    options.inputs = {scratch.write("a.mtl", "mine"), scratch.write("picture.png", "mine too")};
    fs::create_symlink("picture.png", scratch / "a-bricks.png");
    EXPECT_EQ(names_written("a.obj"), (Names{"a.obj", "a_2.mtl", "a-bricks_2.png"}));
    save_mesh(mesh, scratch / "a.obj", options);
    EXPECT_EQ(contents()["a.mtl"], "mine");
    EXPECT_EQ(contents()["picture.png"], "mine too");
    EXPECT_NE(contents()["a.obj"].find("mtllib a_2.mtl\n"), std::string::npos);
}

TEST_F(Saving, StrangersKeepTheirFilesAndCopiesDoNotPileUp) {
    for (const char* output : {"a.gltf", "a.obj", "a.x", "a.ply"}) {
        SCOPED_TRACE(output);
        for (const char* name : {"a.bin", "a.mtl", "a-bricks.png"}) scratch.write(name, "a stranger");
        const Contents before = contents();
        save_mesh(mesh, scratch / output);
        const std::size_t count = contents().size();
        for (const int shade : {10, 20}) {
            mesh.materials[0].texture = test::two_texels("bricks.bmp", Rgba(shade, 0, 0, 255), Rgba(255));
            save_mesh(mesh, scratch / output);
            EXPECT_EQ(load_mesh(scratch / output).materials.at(0).texture->pixels[0].r, shade);
        }
        Contents after = contents();
        EXPECT_EQ(after.size(), count);
        for (const auto& [name, content] : before) EXPECT_EQ(after[name], content) << name;
        mesh = test::house();
    }
}

TEST_F(Saving, WhatAnotherFileUsesTooIsLeftAlone) {
    save_mesh(mesh, scratch / "a.obj");
    fs::copy(scratch / "a.obj", scratch / "backup.obj");
    EXPECT_EQ(names_written("a.obj"), (Names{"a.obj", "a_2.mtl", "a-bricks_2.png"}));
    fs::remove(scratch / "backup.obj");
    scratch.write("job.texwrap", "version = 1\n[[wrap]]\nbitmap = 'A-bricks.png'");
    EXPECT_EQ(names_written("a.obj"), (Names{"a.obj", "a.mtl", "a-bricks_2.png"}));

    // Another program's file loses its material library with it, but not its author's picture.
    scratch.write("b.obj", "mtllib b.mtl");
    scratch.write("b.mtl", "map_Kd b-bricks.png");
    scratch.write("b-bricks.png", "the original");
    EXPECT_EQ(names_written("b.obj"), (Names{"b.obj", "b.mtl", "b-bricks_2.png"}));
    scratch.write("c.obj", std::string(100'000, '\n') + "mtllib b.mtl");
    EXPECT_EQ(names_written("b.obj")[1], "b_2.mtl");
    fs::remove(scratch / "c.obj");
    scratch.write("b.obj", "mtllib elsewhere/b.mtl");
    EXPECT_EQ(names_written("b.obj")[1], "b_2.mtl");
}

TEST_F(Saving, AnInputIsNeverTheOutput) {
    options.inputs = {scratch.write("in.obj", "mine")};
    fs::create_symlink("in.obj", scratch / "soft.obj");
    fs::create_hard_link(scratch / "in.obj", scratch / "hard.obj");
    for (const char* name : {"in.obj", "soft.obj", "hard.obj", "./in.obj", "missing/../in.obj"}) {
        expect_refusal(name, "is an input");
        EXPECT_THROW(write_file(scratch / name, "text", options), Error);
        EXPECT_THROW(save_png(*mesh.materials[0].texture, scratch / name, options), Error);
    }
}

TEST_F(Saving, AFullDiskLeavesTheOldFilesWhole) {
    write_old_export();
    rlimit before{};
    getrlimit(RLIMIT_FSIZE, &before);
    // Room for the bitmap and the materials, but not for the mesh.
    const rlimit limit{200, before.rlim_max};
    const auto handler = std::signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &limit);
    expect_refusal("a.obj", "a.obj: cannot be written");
    setrlimit(RLIMIT_FSIZE, &before);
    std::signal(SIGXFSZ, handler);
}

TEST_F(Saving, AFailedCommitBringsTheOldFilesBack) {
    scratch.write("old", "old");
    {
        writing::FileSet files(options);
        for (const char* name : {"main", "old", "new"}) files.add(scratch / name).write("changed");
        fs::create_directory(scratch / "main");
        EXPECT_THROW(files.commit(), Error);
    }
    EXPECT_EQ(contents(), (Contents{{"main", ""}, {"old", "old"}}));
}

TEST_F(Saving, CancellingChangesNothing) {
    write_old_export();
    const Contents before = contents();
    Progress progress;
    progress.cancel();
    EXPECT_THROW(save_mesh(mesh, scratch / "a.obj", {.progress = &progress}), Cancelled);
    EXPECT_EQ(contents(), before);
}

TEST_F(Saving, BadPlacesAreRefused) {
    fs::create_directory(scratch / "b.obj");
    mkfifo((scratch / "pipe.ply").c_str(), 0600);
    expect_refusal("b.obj", "b.obj: cannot be written: it is a folder");
    expect_refusal("pipe.ply", "not a regular file");
    expect_refusal("missing/a.glb", "its folder does not exist");
    expect_refusal("a.stl", "must end in one of .glb, .gltf, .obj, .x, .ply, .3mf");
}

TEST_F(Saving, WriteProtectionIsRespected) {
    write_old_export();
    fs::permissions(scratch.path(), fs::perms::all);
    fs::permissions(scratch / "a.obj", fs::perms(0444));
    // Root may write anywhere, so it acts as another user meanwhile.
    const bool root = geteuid() == 0;
    if (root && setresuid(65534, 65534, 0) != 0) GTEST_SKIP() << "there is no other user to act as";
    expect_refusal("a.obj", "Permission denied");
    ASSERT_TRUE(!root || setresuid(0, 0, 0) == 0);
}

TEST_F(Saving, AnInconsistentMeshIsRefused) {
    const std::vector<std::pair<std::function<void()>, std::string>> cases{
        {[&] { mesh = {}; }, "no faces"},
        {[&] { mesh.uvs.pop_back(); }, "one for each position"},
        {[&] { mesh.uvs[3].y = INFINITY; }, "not a finite number"},
        {[&] { mesh.triangles[2].z = 12; }, "names a vertex"},
        {[&] { mesh.polygons[1].corner_count = 6; }, "lack corners"},
        {[&] { mesh.parts[0].triangle_count = 7; }, "each triangle once"},
        {[&] { mesh.parts[0].material = 1; }, "names a material"}};
    for (const auto& [damage, cause] : cases) {
        mesh = test::house();
        damage();
        expect_refusal("a.glb", cause);
    }
}

TEST_F(Saving, ReplacingKeepsLinksAndPermissions) {
    fs::permissions(scratch.write("real", "old"), fs::perms(0660));
    fs::create_symlink("real", scratch / "link");
    write_file(scratch / "link", "new");
    EXPECT_EQ(contents(), (Contents{{"link", "new"}, {"real", "new"}}));
    EXPECT_EQ(fs::status(scratch / "real").permissions(), fs::perms(0660));
}

TEST_F(Saving, APngHasThePixelsAndNotTheOriginalFile) {
    const Image jpeg = load_image(test::source_dir / "tests/data/bitmaps/baseline.jpg");
    save_png(jpeg, scratch / "a.png");
    EXPECT_EQ(load_image(scratch / "a.png").format, ImageFormat::png);
    EXPECT_TRUE(load_image(scratch / "a.png").pixels == jpeg.pixels);
}

}  // namespace
}  // namespace texwrap
