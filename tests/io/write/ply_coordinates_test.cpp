#include <array>
#include <cmath>

#include <assimp/scene.h>
#include <gtest/gtest.h>
#include <assimp/Importer.hpp>

#include <texwrap/load.hpp>
#include <texwrap/save.hpp>

#include "support/scratch.hpp"

namespace texwrap::test {
namespace {

Mesh textured_triangle() {
    return {.positions = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}},
            .normals = std::vector<glm::vec3>(3, {0, 0, 1}),
            .uvs = {{0.25F, 0.125F}, {0.5F, 0.25F}, {2, -1}},
            .triangles = {{0, 1, 2}}};
}

/// Blender 3.4 knows only s and t, and VTK only texture_u and texture_v.
TEST(PlyCoordinates, EitherPairOfNamesHoldsThemAlone) {
    const Scratch scratch;
    const Mesh mesh = textured_triangle();
    save_mesh(mesh, scratch / "both.ply");
    EXPECT_EQ(load_mesh(scratch / "both.ply").uvs, mesh.uvs);
    for (const auto& hidden : {std::array{" s\n", " t\n"}, {" texture_u\n", " texture_v\n"}}) {
        std::string file = read_file(scratch / "both.ply");
        for (const char* name : hidden) file.insert(file.find(name) + 1, "not_");
        EXPECT_EQ(load_mesh(scratch.write("one.ply", file)).uvs, mesh.uvs) << hidden[0];
    }
}

TEST(PlyCoordinates, AssimpFindsThemBesideFloatsAndDoubles) {
    const Scratch scratch;
    // The last one's first byte is a line feed.
    for (const double x : {0.0, 4096.0, 4096 + std::ldexp(10, -40)}) {
        Mesh mesh = textured_triangle();
        mesh.origin.x = x;
        save_mesh(mesh, scratch / "a.ply");
        Assimp::Importer importer;
        const aiScene* const scene = importer.ReadFile(scratch / "a.ply", 0);
        ASSERT_TRUE(scene != nullptr && scene->mMeshes[0]->HasTextureCoords(0));
        EXPECT_EQ(scene->mMeshes[0]->mVertices[1], aiVector3D(static_cast<float>(x + 1), 0, 0));
        EXPECT_EQ(scene->mMeshes[0]->mTextureCoords[0][1], aiVector3D(0.5F, 0.75F, 0));
    }
}

}  // namespace
}  // namespace texwrap::test
