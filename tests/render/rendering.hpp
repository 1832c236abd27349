#pragma once

#include <gtest/gtest.h>

#include "display/headless.hpp"
#include "render/renderer.hpp"
#include "scene/parameters.hpp"
#include "scene/pictures.hpp"

namespace texwrap::test {

using Options = std::vector<std::pair<std::string_view, std::string_view>>;

inline constexpr Rgba red{255, 0, 0, 255};
inline constexpr Rgba green{0, 255, 0, 255};
inline constexpr Rgba blue{0, 0, 255, 255};
inline constexpr Rgba white{255};
inline constexpr glm::ivec2 size{480, 320};

inline SceneBitmap bitmap_of(int width, int height, const std::function<Rgba(int, int)>& color) {
    Image image{width, height};
    for (int i = 0; i < width * height; ++i) image.pixels.push_back(color(i % width, i / width));
    return {"made", std::make_shared<const Image>(image)};
}

/// Red and green above, blue and white below.
inline SceneBitmap quarters(int side = 64) {
    return bitmap_of(side, side, [=](int x, int y) {
        return std::array{red, green, blue, white}[2 * x / side + 2 * (2 * y / side)];
    });
}

inline SceneBitmap checks(int side) {
    return bitmap_of(side, side, [](int x, int y) { return (x + y) % 2 == 0 ? white : Rgba(0, 0, 0, 255); });
}

inline int distance(Rgba a, Rgba b) {
    const glm::ivec3 difference = glm::abs(glm::ivec3(a) - glm::ivec3(b));
    return std::max({difference.x, difference.y, difference.z});
}

inline double share_differing(const Image& a, const Image& b, int tolerance) {
    double count = 0;
    for (std::size_t i = 0; i < a.pixels.size(); ++i) {
        count += distance(a.pixels[i], b.pixels[i]) > tolerance ? 1 : 0;
    }
    return count / static_cast<double>(a.pixels.size());
}

class Rendering : public testing::Test {
protected:
    /// With decal, which is unlit, unless the options say otherwise.
    void stage(const std::string& mesh, const SceneBitmap& bitmap, const Options& options) {
        scene = open_scene(Names{"builtin:" + mesh});
        scene.current() = {};
        scene.current().bitmap = bitmap;
        scene.current().material.combine = Combine::decal;
        scene.view.background = 0;
        set({{"type", "flat"}});
        set(options);
    }
    void set(const Options& options) {
        for (const auto& [key, text] : options) {
            const Parameter& parameter = *find_parameter(key);
            assign(scene, 0, parameter,
                   parameter.kind == Kind::flag ? Setting(text == "on")
                                                : parse_setting(parameter, text).value());
        }
        refit(scene.current());
        settle(scene);
    }
    Image draw(std::optional<glm::vec2> spot = {}) {
        shot = {.wrapped = std::make_shared<const WrappedMesh>(wrap_scene(scene))};
        shot.show(scene, LayerMaker().layers_of(scene));
        if (scene.view.overlay != Overlay::none) {
            shot.findings = std::make_shared<const Findings>(analyze(*shot.wrapped));
        }
        shot.spot = spot;
        shot.size = size;
        shot.smooth_edges = false;
        gl().renderer.draw(shot, gl().target);
        EXPECT_EQ(glGetError(), GLenum{GL_NO_ERROR});
        return picture = gl().target.read();
    }
    /// The colour of the last picture where this point of the mesh is.
    Rgba at(glm::vec3 point) const {
        const glm::ivec2 pixel(Camera(scene, size).to_pixel(point));
        return picture.at(pixel.x, pixel.y);
    }

    struct Gl {
        HeadlessContext context;
        Renderer renderer;
        RenderTarget target;
    };
    static Gl& gl() { return *shared; }
    static void SetUpTestSuite() { shared.emplace(); }
    static void TearDownTestSuite() { shared.reset(); }

    static inline std::optional<Gl> shared;
    Scene scene;
    Shot shot;
    Image picture;
};

}  // namespace texwrap::test
