#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include <assimp/cexport.h>
#include <assimp/cimport.h>
#include <fmt/core.h>

#include "io/read/checks.hpp"

namespace texwrap::test {
namespace {

using namespace std::string_literals;
using namespace std::chrono_literals;

const std::string x_header = "xof 0303txt 0032\n";
const std::string x_triangle = "Mesh f0 { 3; 0;0;0;, 1;0;0;, 0;1;0;; 1; 3;0,1,2;; }\n";
const std::string x_thousand =
    "Mesh f0 { 3; 0;0;0;, 1;0;0;, 0;1;0;; 1000;" + repeated("3;0,1,2;", 1000) + "}";

/// Each frame places the one before it twice.
std::string doubling_frames(const std::string& first, int levels) {
    std::string text = x_header + first;
    for (int level = 1; level <= levels; ++level) {
        text += fmt::format("Frame f{0} {{ {{f{1}}} {{f{1}}} }}\n", level, level - 1);
    }
    return text;
}

struct Refusal {
    const char* name;
    std::string content;
    const char* cause;
};

std::vector<Refusal> refusals() {
    const std::string ply = fixture("ply/pyramid.ply");
    const std::string gltf = fixture("gltf/pyramid.gltf");
    return {
        {"a.txt", "v 0 0 0\n", "none of the mesh formats .obj"},
        {"a.obj", "", "no faces"},
        {"a.obj", "v 0 0 0\nv 1 0 0\nl 1 2\n", "no faces"},
        {"a.obj", "v 0 0 0\nv 1 0\n", "line 2: the file is cut off"},
        {"a.obj", "v 0 0 0\rv 1 O 0\rv 1 1 1", "line 2: expected a number, found \"O\""},
        {"a.obj", "v 1,2,3\n", "line 1: expected the end of a number"},
        {"a.obj", "v 0 0 0\nf 1 1 2\n", "line 2: a face uses vertex 2, but the file has 1"},
        {"a.obj", "v 0 0 0\nf 1 1 4294967297\n", "line 2: a face uses vertex 4294967297"},
        {"a.obj", "v 0 0 0\nf 1 1 -2\nv 1 1 1\n", "line 2: a face counts back"},
        {"a.obj", "v 0 0 0\nf 1 1 1\nf 1/1 1/1 1", "line 3: the file is cut off"},
        {"a.obj", "v 0 0 0\nf 1 1 1\n\0\0\0\0"s, "line 3: expected an OBJ statement"},
        {"a.x", "solid", "does not start with \"xof\""},
        {"a.x", x_header + "Mesh { 4000000000; 0;0;0;; }", "line 2: the file is cut off or damaged"},
        {"a.x", x_header + replaced(x_triangle, "0,1,2", "0,1,3"), "line 2: a face uses the vertex index 3"},
        {"a.x", x_header + x_triangle + "Frame { {gone} }", "refers to \"gone\""},
        {"a.x", x_header + x_triangle + "Frame a { {b} } Frame b { {a} {f0} } Frame { {a} }",
         "hold themselves"},
        {"a.x",
         x_header + x_triangle +
             "Mesh { 3; 0;0;0;, 1;0;0;, 0;1;0;; 1; 3;0,1,2;; } Frame a { {b} } Frame b { {a} {f0} }",
         "hold themselves"},
        {"a.x", replaced(fixture("x/pyramid.x"), "0.0,1.0,0.0,1.0;;", "0.0,1,0,0.0,1.0;;"),
         "expected an opening brace"},
        {"a.x", x_header + repeated("Frame {", 100'000), "limit of 256 levels"},
        {"a.x", doubling_frames(x_triangle, 60), "placed nodes"},
        {"a.x", doubling_frames(x_thousand, 60), "limit of 100000000 triangles"},
        {"a.x", doubling_frames("Frame f0 {}", 200), "no faces"},
        {"a.x", "xof 0303tzip0032\xFF\xFF\xFF\xFF", "past the limit of 2147483648"},
        {"a.x", "xof 0303tzip0032\xFF\xFF\xFF\x7F", "cut off"},
        {"a.x", x_header + "Frame { FrameTransformMatrix {" + repeated("3e38,", 16) + "}" + x_triangle + "}",
         "finite"},
        {"a.stl", std::string(80, '\0') + "\xFF\xFF\xFF\x05" + std::string(50, '\0'),
         "holds 1 of 100663295 triangles"},
        {"a.stl", replaced(fixture("stl/pyramid.stl"), "vertex 1 0 1", "vertex 1 0"),
         "line 7: expected a number"},
        {"a.ply", replaced(ply, "vertex 5", "vertex 200000000"), "no room for 200000000"},
        {"a.ply", replaced(ply, "face 5", "face 999999999999999999"), "no room"},
        {"a.ply", replaced(ply, "3 0 3 4", "3 0 3 5"), "triangle 6 uses the vertex index 5"},
        {"a.ply", replaced(ply, "3 0 3 4", "2000000000 0 3 4"), "cut off"},
        {"a.ply", replaced(ply, "property float y", "prop3rty float y"),
         "line 6: the header is cut off or damaged"},
        {"a.ply", replaced(ply, "vertex_indices", "corners"), "lack the list vertex_indices"},
        {"a.gltf", replaced(gltf, "\"textures\"", "\"other\""), "textures[0]"},
        {"a.ply", replaced(ply, "16 32 48", "16 32 48 64"), "line 19: expected the end of the row"},
        {"a.gltf", replaced(gltf, "\"count\":18", "\"count\":299999997"), "accessors[4] needs"},
        {"a.gltf", replaced(gltf, "\"mesh\":0", "\"mesh\":0,\"children\":[0]"), "hold themselves"},
        {"a.gltf", replaced(gltf, "\"mesh\":0", "\"mesh\":1"), "meshes[1]"},
        {"a.gltf", replaced(gltf, "\"scene\":0", R"("extensionsRequired":["ACME_shapes"])"), "ACME_shapes"},
        {"a.gltf", replaced(gltf, "\"2.0\"", "\"1.0\""), "only 2 is read"},
        {"a.gltf", repeated("[", 100'000) + repeated("]", 100'000), "nests past the limit"},
        {"a.glb", replaced(fixture("../../data/meshes/pyramid_draco.glb"), "DRACO", "DRECO"), "Draco"},
        {"a.fbx", "Not a model", "Assimp"},
    };
}

TEST(BadMeshes, AreRefusedWithNamePlaceAndCause) {
    for (const auto& [name, content, cause] : refusals()) {
        const std::string message = refusal(content, name);
        EXPECT_HOLDS(message, cause);
        EXPECT_TRUE(message.starts_with(name + ": "s)) << message;
    }
}

TEST(BadMeshes, AreRefusedAlikeWithLittleMemory) {
#ifdef TEXWRAP_SANITIZED
    GTEST_SKIP() << "The sanitizers need the address space";
#endif
    std::vector<Refusal> cases = refusals();
    cases.push_back({"a.x", doubling_frames(x_thousand, 16), "not enough memory"});
    const auto exit_with_wrong_messages = [&] {
        rlim_t pages = 0;
        std::ifstream("/proc/self/statm") >> pages;
        const rlimit limit{pages * ::sysconf(_SC_PAGESIZE) + (48 << 20), RLIM_INFINITY};
        ::setrlimit(RLIMIT_AS, &limit);
        for (const auto& [name, content, cause] : cases) {
            if (const std::string message = refusal(content, name); !contains(message, cause))
                std::cerr << message << '\n';
        }
        std::_Exit(0);
    };
    GTEST_FLAG_SET(death_test_style, "threadsafe");
    EXPECT_EXIT(exit_with_wrong_messages(), testing::ExitedWithCode(0), "^$");
}

/// A cut that leaves a whole file by the format's rules cannot be seen; it must then lose no face unnoticed.
void expect_cuts_refused(const std::string& content, const std::string& name, std::size_t step) {
    for (std::size_t size = 0; size < content.size(); size += step) {
        try {
            LoadLog log;
            const Mesh mesh = decode(content.substr(0, size), name, &log);
            const bool warned = !log.notices.empty() && contains(log.notices[0], "cut off");
            const bool between_faces =
                name.ends_with(".obj") || (name.ends_with("pyramid.stl") && mesh.parts.size() == 1);
            EXPECT_TRUE(mesh.triangles.size() == 6 || warned || between_faces) << name << " cut at " << size;
        } catch (const Error& error) {
            EXPECT_HOLDS(error.what(), name);
        }
    }
}

TEST(BadMeshes, CutOffAtAnyByteNeverGiveHalfAMesh) {
    int files = 0;
    for (const auto& entry :
         std::filesystem::recursive_directory_iterator(source_dir / "tests/fuzz/inputs")) {
        const std::string name = entry.path().filename();
        if (!name.starts_with("pyramid")) continue;
        expect_cuts_refused(read_file(entry.path()), name, 1);
        ++files;
    }
    EXPECT_GT(files, 0);
}

TEST(AssimpFormats, AreReadWholeOrRefused) {
    const std::string collada = fixture("../../data/meshes/pyramid.dae");
    const aiScene* const scene = aiImportFileFromMemory(collada.data(), collada.size(), 0, "dae");
    ASSERT_NE(scene, nullptr);
    const Scratch folder;
    // Assimp cannot read the binary FBX that it writes, so that one is from Blender.
    folder.write("binary.fbx", fixture("../../data/meshes/pyramid.fbx"));
    folder.write("a.dae", collada);
    EXPECT_EQ(aiExportScene(scene, "fbxa", (folder / "text.fbx").c_str(), 0), aiReturn_SUCCESS);
    EXPECT_EQ(aiExportScene(scene, "3ds", (folder / "a.3ds").c_str(), 0), aiReturn_SUCCESS);
    aiReleaseImport(scene);
    for (const char* name : {"binary.fbx", "text.fbx", "a.dae", "a.3ds"}) {
        const std::string content = read_file(folder / name);
        const Mesh mesh = decode(content, name);
        // The pyramid's proportions, whatever unit and axes the exporter chose.
        EXPECT_NEAR(volume(mesh) / std::pow(area(mesh), 1.5), 4 / std::pow(4 + 4 * std::sqrt(10.0), 1.5),
                    1e-5)
            << name;
        expect_cuts_refused(content, name, content.size() / 60);
    }
}

TEST(BadMeshes, LoseOnlyTheFacesWithCornersThatAreNotFinite) {
    LoadLog log;
    const Mesh mesh =
        decode(replaced(fixture("ply/pyramid.ply"), "\n-1 0 1 ", "\n-1 -1.#IND00 1 "), "a.ply", &log);
    EXPECT_NEAR(area(mesh), 2 * std::sqrt(10.0), 1e-6);
    EXPECT_EQ(log.notices, Notices{"a.ply: 3 faces were dropped for a corner that is not a finite number"});
}

TEST(Companions, OnlyRegularFilesAreReadAndBuffersStayInTheFolder) {
    const Scratch folder;
    for (const char* name : {"input.mtl", "stone.bmp", "pipe.bin"}) {
        ASSERT_EQ(::mkfifo((folder / name).c_str(), 0600), 0);
    }
    for (const std::string name : {"obj/pyramid.obj", "x/pyramid.x"}) {
        LoadLog log;
        decode(fixture(name), folder / name.substr(name.find('/') + 1), &log);
        EXPECT_HOLDS(log.notices.at(0), "was not found");
    }
    const std::string glb = fixture("gltf/pyramid.glb");
    const std::filesystem::path buffer = folder.write("my data.bin", glb.substr(glb.find("BIN") + 4));
    const auto naming = [](const std::string& uri) {
        return replaced(fixture("gltf/pyramid.gltf"), R"("uri":"data:)", R"("uri":")" + uri + R"(","was":")");
    };
    folder.write("inner/a.gltf", "");
    EXPECT_NEAR(volume(decode(naming("my%20data.bin"), folder / "a.gltf")), 4, 1e-6);
    EXPECT_HOLDS(refusal(naming("pipe.bin"), folder / "a.gltf"), "not found");
    EXPECT_HOLDS(refusal(naming("../my%20data.bin"), folder / "inner/a.gltf"), "not found");
    EXPECT_HOLDS(refusal(naming(buffer), folder / "inner/a.gltf"), "not found");
}

TEST(MeshLoading, ReportsProgressAndCanBeCancelled) {
    for (const char* name : {"obj/pyramid.obj", "x/pyramid.x", "stl/pyramid_binary.stl", "ply/pyramid.ply",
                             "gltf/pyramid.glb", "../../data/meshes/pyramid.dae"}) {
        Progress progress;
        LoadLog log{.progress = &progress};
        decode(fixture(name), name, &log);
        EXPECT_EQ(progress.fraction(), 1);
        progress.cancel();
        EXPECT_THROW(decode(fixture(name), name, &log), Cancelled);
    }
}

}  // namespace
}  // namespace texwrap::test
