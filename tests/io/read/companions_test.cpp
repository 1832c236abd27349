
#include "io/read/checks.hpp"
#include "platform/input_file.hpp"

namespace texwrap::test {
namespace {

namespace fs = std::filesystem;

class Downloaded : public testing::Test {
protected:
    /// The picture that a mesh in pack/source gets for a map of this name.
    ImagePtr map_named(const std::string& name) {
        disk.write("pack/source/a.mtl", "newmtl m\nmap_Ks " + name);
        disk.write("pack/source/a.obj", "mtllib a.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nusemtl m\nf 1 2 3");
        log.notices.clear();
        const Material material = load_mesh(disk / "pack/source/a.obj", &log).materials.at(0);
        return material.maps[Slot::specular].image;
    }
    fs::path picture(const std::string& name) const { return disk.write(name, "P3 1 1 255 1 2 3"); }

    Scratch disk;
    LoadLog log;
};

TEST_F(Downloaded, AMeshGetsPicturesFromItsOwnFolderAndTheTexturesBesideIt) {
    for (const char* name : {"source/a.ppm", "source/deep/b.ppm", "textures/c.ppm", "Maps/wood/d.ppm"}) {
        EXPECT_TRUE(map_named(picture("pack/" + std::string(name)))) << name;
        EXPECT_TRUE(map_named("../" + std::string(name))) << name;
    }
    EXPECT_TRUE(map_named("C:\\Users\\art\\c.ppm"));
    // One of the same name beside the mesh is taken in place of the forbidden one.
    EXPECT_TRUE(map_named(picture("home/a.ppm")));
    EXPECT_EQ(log.files.back().parent_path(), disk / "pack/source");
}

TEST_F(Downloaded, AnyOtherIsNamedAndLeftOutUntilItsFolderIsAllowed) {
    const fs::path secret = picture("home/passport.ppm");
    fs::create_directories(disk / "pack/source");
    fs::create_symlink(secret, disk / "pack/source/link.ppm");
    fs::create_directory_symlink(disk / "home", disk / "pack/source/folder");
    fs::create_directory_symlink(disk / "home", disk / "pack/textures");
    for (const std::string name : {secret.c_str(), "../../home/passport.ppm", "link.ppm",
                                   "folder/passport.ppm", "../textures/passport.ppm"}) {
        log.allowed_folders = {disk / "pack/sour"};
        EXPECT_FALSE(map_named(name)) << name;
        EXPECT_HOLDS(log.notices.at(0), secret.string());
        EXPECT_HOLDS(log.notices.at(0), "--allow-folder");
        log.allowed_folders = {disk / "home"};
        EXPECT_TRUE(map_named(name)) << name;
    }
    log.allowed_folders.clear();
    EXPECT_FALSE(map_named(picture("pack/beside.ppm")));
}

TEST_F(Downloaded, NorDoesALinkLeadToABufferOrAMaterialLibrary) {
    const std::string glb = fixture("gltf/pyramid.glb");
    fs::create_directories(disk / "pack");
    fs::create_symlink(disk.write("home/key", glb.substr(glb.find("BIN") + 4)), disk / "pack/a.bin");
    const std::string gltf =
        replaced(fixture("gltf/pyramid.gltf"), R"("uri":"data:)", R"("uri":"a.bin","was":")");
    EXPECT_HOLDS(refusal(gltf, disk / "pack/a.gltf"), "outside the mesh's folder");
    fs::create_symlink(disk.write("home/b.mtl", "newmtl m\nKd 1 0 0"), disk / "pack/b.mtl");
    const Mesh mesh =
        decode("mtllib b.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nusemtl m\nf 1 2 3", disk / "pack/b.obj", &log);
    EXPECT_EQ(mesh.materials.at(0).color, glm::vec4(1));
    EXPECT_HOLDS(log.notices.at(0), "outside the mesh's folder");
}

TEST(InputFiles, OneThatIsCutWhileItIsReadIsAnErrorAndWhatWasReadStays) {
    const Scratch folder;
    const fs::path path = folder.write("a.obj", std::string(100'000, '#'));
    os::InputFile read_before(path);
    const std::string_view text = read_before.read_text();
    os::InputFile read_after(path);
    fs::resize_file(path, 10);
    EXPECT_EQ(std::count(text.begin(), text.end(), '#'), 100'000);
    EXPECT_THROW(read_after.read(), Error);
}

TEST(InputFiles, OneThatIsPastTheLimitsOrOfNoKnownKindIsRefusedByItsStart) {
    const Scratch folder;
    const std::uint32_t count = 4'000'000'000;
    for (const auto& [name, start, cause] : std::vector<std::array<std::string, 3>>{
             {"a.stl", std::string(80, '\0').append(reinterpret_cast<const char*>(&count), 4),
              "past the limit"},
             {"a.ply", "ply\nformat ascii 1.0\nelement vertex 400000000\nend_header\n", "past the limit"},
             {"a.mp4", "a film", "none of the mesh formats"}}) {
        // No machine here has the memory to read it.
        fs::resize_file(folder.write(name, start), 84 + std::uint64_t{50} * count);
        try {
            load_mesh(folder / name);
            ADD_FAILURE() << name;
        } catch (const Error& error) {
            EXPECT_HOLDS(error.what(), cause);
        }
    }
}

}  // namespace
}  // namespace texwrap::test
