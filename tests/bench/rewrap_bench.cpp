// Usage: rewrap_bench MESH [GOOGLE_BENCHMARK_FLAG...]
// Times what the window does when a direction is dragged: from the new value to a result that is ready to
// upload.
#include <cmath>
#include <cstdio>

#include <benchmark/benchmark.h>

#include <texwrap/texwrap.hpp>

namespace {

using namespace texwrap;

void rewrap(benchmark::State& state, WrapType type, const MeshIndex& index) {
    Target target{index.mesh().get()};
    const glm::vec3 center = index.bounds().center();
    // The eye is in front of the mesh, twice its size away.
    target.pose.world_to_camera[2][2] = -1;
    target.pose.world_to_camera[3] = {-center.x, -center.y, center.z + 2 * index.bounds().size().z, 1};
    std::array layers{Layer{.wrap = fit({.type = type}, {Value::type}, target)}};
    const glm::vec3 fitted = layers[0].wrap.direction;
    WrappedMesh result;
    float turn = 0;
    while (state.KeepRunning()) {
        turn += 0.1F;
        layers[0].wrap.direction =
            fitted + 0.3F * glm::vec3(std::sin(turn), std::cos(1.3F * turn), std::cos(turn));
        apply_layers(index.mesh(), layers, result, {target.pose, &index});
        benchmark::DoNotOptimize(result.wrapping.uvs.data());
    }
}

}  // namespace

int main(int argc, char** argv) try {
    benchmark::Initialize(&argc, argv);
    if (argc != 2) throw Error("name one mesh");
    const MeshIndex index(std::make_shared<const Mesh>(load_mesh(argv[1])));
    for (const auto& [name, type] : {std::pair{"flat", WrapType::flat},
                                     {"cylinder", WrapType::cylinder},
                                     {"sphere", WrapType::sphere},
                                     {"box", WrapType::box},
                                     {"chrome", WrapType::chrome}}) {
        benchmark::RegisterBenchmark(name, rewrap, type, std::cref(index))
            ->UseRealTime()
            ->Unit(benchmark::kMillisecond);
    }
    benchmark::RunSpecifiedBenchmarks();
} catch (const std::exception& error) {
    std::fprintf(stderr, "rewrap_bench: %s\n", error.what());
    return 1;
}
