// The shader and the baker work out the same look apart, so each checks the other.

#include "render/rendering.hpp"

namespace texwrap::test {
namespace {

class Baking : public Rendering {
protected:
    /// The share of pixels in which the scene and its baked mesh look different.
    double difference() {
        const Image live = draw();
        BakeOptions options = bake_options_of(scene);
        options.size = 1024;
        scene.mesh.data = std::make_shared<const Mesh>(bake_with(wrap_scene(scene), options).mesh);
        scene.mesh.index = {};
        scene.wraps.assign(1, {});
        scene.view.effect = Effect::none;
        set({{"type", "mesh"}});
        return share_differing(live, draw(), 16);
    }

    static SceneBitmap waves() {
        return bitmap_of(64, 64, [](int x, int y) {
            return Rgba(128 + 70 * std::sin(x * 0.0982), 128 + 70 * std::sin(y * 0.1963), 220, 255);
        });
    }
};

TEST_F(Baking, ABlendLooksAsItDoesLive) {
    for (const char* mesh : {"teapot", "sphere", "house"}) {
        stage(mesh, waves(), {{"type", "triplanar"}, {"combine", "modulate"}, {"orbit", "30,20"}});
        EXPECT_LT(difference(), 0.002) << mesh;
    }
}

TEST_F(Baking, SoDoesItsNormalMap) {
    stage("sphere", quarters(), {{"type", "triplanar"}, {"combine", "modulate"}, {"orbit", "30,20"}});
    scene.current().bitmap = bitmap_of(1, 1, [](int, int) { return white; });
    const Image smooth = draw();
    scene.current().map_bitmaps[Slot::normal] = waves();
    EXPECT_GT(share_differing(smooth, draw(), 16), 0.03);
    EXPECT_LT(difference(), 0.003);
}

TEST_F(Baking, SoDoMarbleWoodAndBumps) {
    for (const char* effect : {"marble", "wood", "bump"}) {
        stage("sphere", waves(), {{"combine", "modulate"}, {"effect", effect}});
        EXPECT_LT(difference(), 0.01) << effect;
    }
}

}  // namespace
}  // namespace texwrap::test
