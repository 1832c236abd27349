// Usage: frame_bench FILE... [GOOGLE_BENCHMARK_FLAG...]
// Times the window's path from an edit to the finished frame: rewrap, upload and a draw of 1280 x 800.
#include <cmath>
#include <cstdio>

#include <benchmark/benchmark.h>

#include "display/headless.hpp"
#include "editor/commands.hpp"
#include "editor/editor.hpp"
#include "render/renderer.hpp"

namespace {

using namespace texwrap;

void edit_to_frame(benchmark::State& state, const std::string& type, Editor& editor, Renderer& renderer) {
    editor.edit([&](Scene& scene) {
        set_value(scene, *find_parameter("type"), type);
        fit_all(scene);
    });
    const glm::vec3 fitted = editor.scene().current().wrap.direction;
    RenderTarget target;
    float turn = 0;
    while (state.KeepRunning()) {
        turn += 0.1F;
        editor.edit([&](Scene& scene) {
            scene.current().wrap.direction = fitted + 0.3F * glm::vec3(std::sin(turn), 0, std::cos(turn));
        });
        editor.rewrap(false);
        Shot shot = editor.live().shot(editor.scene());
        shot.size = {1280, 800};
        shot.smooth_edges = smooths_edges(triangle_count(*shot.wrapped), true);
        renderer.draw(shot, target);
        glFinish();
    }
}

}  // namespace

int main(int argc, char** argv) try {
    benchmark::Initialize(&argc, argv);
    const HeadlessContext context;
    benchmark::AddCustomContext("renderer", reinterpret_cast<const char*>(glGetString(GL_RENDERER)));
    Renderer renderer;
    Editor editor;
    editor.open({argv + 1, argv + argc});
    while (editor.is_busy()) editor.advance(0);
    for (const Message& message : editor.messages()) {
        if (message.level == Message::Level::error) throw Error(message.text);
    }
    for (const char* type : {"flat", "cylinder", "sphere", "box", "chrome"}) {
        benchmark::RegisterBenchmark(type, edit_to_frame, type, std::ref(editor), std::ref(renderer))
            ->UseRealTime()
            ->Unit(benchmark::kMillisecond);
    }
    benchmark::RunSpecifiedBenchmarks();
} catch (const std::exception& error) {
    std::fprintf(stderr, "frame_bench: %s\n", error.what());
    return 1;
}
