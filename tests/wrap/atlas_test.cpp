#include <gtest/gtest.h>

#include <texwrap/load.hpp>

#include "flatten/plane.hpp"
#include "image/raster.hpp"
#include "support/dice.hpp"
#include "support/layers.hpp"
#include "support/mesh_promises.hpp"
#include "support/one_thread.hpp"

namespace texwrap::test {
namespace {

/// Red grows with u and green with v, so a colour tells the coordinates.
ImagePtr ramps(int side) {
    Image image{side, side};
    for (int y = 0; y < side; ++y) {
        for (int x = 0; x < side; ++x) image.pixels.emplace_back(256 * x / side, 256 * y / side, 0, 255);
    }
    return std::make_shared<const Image>(image);
}

/// The ramps, once across x and y from -2 to 2, as seen from +z.
Layer ramp_layer(int side = 256) {
    return {{.type = WrapType::flat,
             .origin = {-2, 2, 0},
             .direction = {0, 0, 1},
             .up = {0, -1, 0},
             .texture_scale = {0.25F, 0.25F}},
            {.texture = ramps(side)}};
}

Layer blended_layer() {
    return {{.type = WrapType::triplanar}, {.texture = ramps(64)}};
}

Rgba texel_at(const Image& image, glm::vec2 uv) {
    return image.at(static_cast<int>(uv.x * static_cast<float>(image.width)),
                    static_cast<int>(uv.y * static_cast<float>(image.height)));
}

struct Layout {
    double fill = 0;
    int overlaps = 0;
    /// The share of the surface whose texels are more than 1.25 times as long as wide.
    double stretched = 0;
};

Layout layout_of(const Mesh& mesh, int size) {
    Layout layout;
    std::vector<bool> is_covered(static_cast<std::size_t>(size) * size);
    for (const Triangle at : mesh.triangles) {
        const FlatTriangle uvs = corner_values(mesh.uvs, at);
        EXPECT_TRUE(Rectangle().holds(uvs));
        if (texwrap::area_of(uvs) == 0) continue;
        layout.fill += std::abs(texwrap::area_of(uvs));
        const FlatTriangle shape = true_shape(corner_values(mesh.positions, at));
        const glm::dvec2 scales = glm::abs(scales_of(shape, uvs));
        if (scales.x > 1.25 * scales.y) layout.stretched += texwrap::area_of(shape);
        for_each_pixel(uvs * static_cast<double>(size), {0, 0}, {size, size},
                       [&](int x, int y, glm::dvec3 weights) {
                           if (std::min({weights.x, weights.y, weights.z}) < 1e-3) return;
                           layout.overlaps += is_covered[y * size + x] ? 1 : 0;
                           is_covered[y * size + x] = true;
                       });
    }
    layout.stretched /= area_of(mesh);
    return layout;
}

/// Three turns of a ramp about y, which covers itself as seen from above.
Mesh spiral() {
    Mesh mesh;
    for (std::uint32_t step = 0; step <= 120; ++step) {
        const double angle = tau * step / 40;
        for (const double radius : {0.02, 0.05})
            mesh.positions.emplace_back(radius * std::cos(angle), 1e-4 * angle, radius * std::sin(angle));
        if (step < 120) add_face(mesh, 2 * step, 2 * step + 2, 2 * step + 3, 2 * step + 1);
    }
    // So that the spiral is a small share of the whole.
    mesh.positions.insert(mesh.positions.end(), {{0, 1, 0}, {1, 1, 0}, {0, 1, 1}});
    mesh.triangles.emplace_back(242, 243, 244);
    mesh.normals.assign(mesh.positions.size(), {0, 1, 0});
    finish(mesh);
    return mesh;
}

TEST(Atlas, ChartsAreCloseAndTrueAndDoNotOverlap) {
    const Mesh teapot = load_mesh(TEXWRAP_SOURCE_DIR "/assets/meshes/teapot.x");
    for (const Mesh& mesh : {globe(64, 32), ring(1, 0.3F, 64, 24), teapot}) {
        const Mesh baked = bake_with(applied(mesh, {blended_layer()}), {.size = 2048}).mesh;
        const Layout layout = layout_of(baked, 2048);
        EXPECT_GE(layout.fill, 0.68);
        EXPECT_EQ(layout.overlaps, 0);
        EXPECT_LT(layout.stretched, 0.05);
        EXPECT_EQ(open_edges_of(baked), open_edges_of(mesh));
        EXPECT_NEAR(area_of(baked), area_of(mesh), 1e-5 * area_of(mesh));
        EXPECT_EQ(baked.materials.size(), 1U);
        EXPECT_EQ(broken_promise(baked), "");
    }
    EXPECT_EQ(layout_of(bake_with(applied(spiral(), {blended_layer()}), {.size = 512}).mesh, 512).overlaps,
              0);
}

TEST(Atlas, SurvivesSliversFinsMixedWindingAndLoosePieces) {
    Dice dice;
    for (int round = 0; round < 8; ++round) {
        Mesh mesh = globe(16, 8);
        mesh.polygons.clear();
        mesh.polygon_corners.clear();
        for (glm::vec3& position : mesh.positions) position += dice.vector(0.03F * static_cast<float>(round));
        for (Triangle& corners : mesh.triangles) {
            if (dice.between(0, 1) < 0.3F) std::swap(corners.x, corners.y);
        }
        for (std::uint32_t number = 0; number < 200; ++number) {
            const auto next = static_cast<std::uint32_t>(mesh.positions.size());
            const Triangle at = mesh.triangles[number];
            const glm::vec3 point = dice.vector(2);
            mesh.positions.insert(mesh.positions.end(),
                                  {point, point + dice.vector(0.2F), point + dice.vector(1e-6F)});
            mesh.triangles.push_back(std::array{Triangle(next, next + 1, next + 2),
                                                Triangle(at.x, at.y, next), Triangle(at.x, at.x, at.y), at}
                                         .at(number % 4));
        }
        mesh.normals.resize(mesh.positions.size(), {0, 1, 0});
        mesh.parts[0].triangle_count = mesh.triangles.size();
        const Mesh baked = bake_with(applied(mesh, {blended_layer()}), {.size = 512}).mesh;
        EXPECT_EQ(baked.triangles.size(), mesh.triangles.size());
        EXPECT_EQ(broken_promise(baked), "");
        const Layout layout = layout_of(baked, 512);
        EXPECT_EQ(layout.overlaps, 0) << round;
        EXPECT_LT(layout.stretched, 0.05) << round;
    }
}

TEST(Atlas, HoldsThePictureUpToAndJustPastEachChartsEdge) {
    const Mesh baked =
        bake_with(applied(globe(32, 16), {ramp_layer()}), {.target = BakeTarget::texture, .size = 512}).mesh;
    for (std::size_t vertex = 0; vertex < baked.positions.size(); ++vertex) {
        for (const glm::vec2 aside : {glm::vec2(1, 0), {-1, 0}, {0, 1}, {0, -1}}) {
            const Rgba color = texel_at(*baked.materials[0].texture, baked.uvs[vertex] + aside / 512.0F);
            ASSERT_NEAR(color.r, 128 + 64 * baked.positions[vertex].x, 3);
            ASSERT_NEAR(color.g, 128 - 64 * baked.positions[vertex].y, 3);
        }
    }
}

TEST(Atlas, ABlendReadsForwardsHoweverTheMeshIsWound) {
    for (const std::size_t step : {1, 3}) {
        Mesh mesh = globe(32, 16);
        mesh.polygons.clear();
        mesh.polygon_corners.clear();
        for (std::size_t t = 0; t < mesh.triangles.size(); t += step)
            std::swap(mesh.triangles[t].x, mesh.triangles[t].y);
        mesh.normals.clear();
        compute_missing_normals(mesh);
        // Seen from +z, u runs from 0.25 at the left of the ball to 0.75 at its right.
        const Layer layer{{.type = WrapType::triplanar,
                           .direction = {0, 0, -1},
                           .texture_origin = {-0.5F, -0.5F},
                           .texture_scale = {0.25F, 0.25F}},
                          {.texture = ramps(256)}};
        const Mesh baked = bake_with(applied(mesh, {layer}), {.size = 512}).mesh;
        for (std::size_t vertex = 0; vertex < baked.positions.size(); ++vertex) {
            const glm::vec3 point = baked.positions[vertex];
            if (std::abs(point.z) < 0.9F) continue;
            ASSERT_NEAR(texel_at(*baked.materials[0].texture, baked.uvs[vertex]).r,
                        128 + 64 * point.x * glm::sign(point.z), 3);
        }
    }
}

TEST(Atlas, OnlyWhatNoFileHoldsIsBakedUnasked) {
    const WrappedMesh flat = applied(globe(16, 8), {ramp_layer()});
    EXPECT_EQ(bake_with(flat, {}).atlas.picture, nullptr);
    EXPECT_NE(bake_with(flat, {.size = 64, .effect = Effect::wood}).atlas.picture, nullptr);
    EXPECT_NE(
        bake_with(flat, {.size = 128, .effect = Effect::bump}).mesh.materials[0].maps[Slot::normal].image,
        nullptr);
    EXPECT_NE(bake_with(applied(globe(16, 8), {blended_layer()}), {}).atlas.picture, nullptr);
}

TEST(Atlas, TheSizeKeepsDetailOrSaysThatItDoesNot) {
    // Two faces of 512 x 512 texels, and thin sides.
    const WrappedMesh wrapped = applied(cuboid({4, 4, 0.1F}), {ramp_layer(512)});
    const Baked kept = bake_with(wrapped, {.target = BakeTarget::texture});
    EXPECT_GE(kept.atlas.picture->width, 1024);
    EXPECT_TRUE(kept.notices.empty());
    EXPECT_EQ(bake_with(wrapped, {.target = BakeTarget::texture, .size = 256}).notices.size(), 1U);
    EXPECT_THROW(bake_with(wrapped, {.size = 3}), Error);
}

TEST(Atlas, DoesNotDependOnTheThreadsAndCanBeCancelled) {
    const WrappedMesh wrapped = applied(ring(1, 0.4F, 96, 48), {blended_layer()});
    const Baked many = bake_with(wrapped, {.size = 512});
    const OneThread one_thread;
    const Baked one = bake_with(wrapped, {.size = 512});
    EXPECT_TRUE(one.atlas.picture->pixels == many.atlas.picture->pixels);
    EXPECT_TRUE(one.mesh.uvs == many.mesh.uvs);
    Progress progress;
    progress.cancel();
    EXPECT_THROW(bake_with(wrapped, {.progress = &progress}), Cancelled);
}

TEST(VertexColors, TrianglesAreSplitOnlyWhereThePictureChanges) {
    // Black to the left of x = 0.5, and white to the right.
    Image halves{64, 64};
    for (int at = 0; at < 64 * 64; ++at) halves.pixels.emplace_back(glm::u8vec3(at % 64 < 40 ? 0 : 255), 255);
    Layer layer = ramp_layer();
    layer.material.texture = std::make_shared<const Image>(halves);
    const Mesh cube = cuboid({3, 3, 3});
    const Mesh baked = bake_with(applied(cube, {layer}), {.target = BakeTarget::vertices}).mesh;
    EXPECT_EQ(broken_promise(baked), "");
    EXPECT_EQ(open_edges_of(baked), 0);
    EXPECT_NEAR(area_of(baked), 54, 1e-4);
    EXPECT_TRUE(baked.materials.empty());
    int far_out = 0;
    for (const Triangle at : baked.triangles) {
        const float x = (corner_values(baked.positions, at) * glm::vec3(1 / 3.0F)).x;
        if (std::abs(x - 0.5F) < 0.15F) continue;
        ++far_out;
        EXPECT_NEAR((baked.colors[at.x].r + baked.colors[at.y].r + baked.colors[at.z].r) / 3.0,
                    x < 0.5F ? 0 : 255, 12);
    }
    EXPECT_LT(far_out, std::ssize(baked.triangles) / 2);
}

}  // namespace
}  // namespace texwrap::test
