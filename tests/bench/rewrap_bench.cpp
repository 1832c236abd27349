// Usage: rewrap_bench MESH [GOOGLE_BENCHMARK_FLAG...]
// Times what the window does when a direction or a label is dragged: from the new value to a result that is
// ready to upload.
#include <cmath>
#include <cstdio>

#include <benchmark/benchmark.h>

#include <texwrap/texwrap.hpp>

#include "wrap/label.hpp"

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

/// Moves a square label, a quarter as wide as the mesh, about its front. three_peer.js takes the same path. A
/// draft is what the window shows meanwhile.
void move_label(benchmark::State& state, WrapType type, bool is_draft, const MeshIndex& index) {
    const Target target{.mesh = index.mesh().get(), .label = true, .index = &index};
    const SiteFinder sites = sites_of(target);
    const glm::dvec3 size = index.bounds().size();
    const Wrap label =
        with_picture_size(fit({.type = type}, {Value::type}, target), glm::vec2(size.x / 4), target);
    std::array layers{Layer{.label = true}};
    index.adjacency();
    double turn = 0;
    while (state.KeepRunning()) {
        turn += 1;
        const glm::dvec3 aim = glm::dvec3(index.bounds().center()) +
                               0.2 * size * glm::dvec3(std::sin(turn), std::cos(1.3 * turn), 0);
        const std::optional<Site> site = sites.seen_along(aim, {0, 0, -1});
        if (!site) continue;
        layers[0].wrap = placed_at(label, site->point, site->normal, target);
        WrappedMesh result;
        if (is_draft) benchmark::DoNotOptimize(draft_of(label_projection(layers[0].wrap, sites, {}), sites));
        if (!is_draft)
            apply_layers(index.mesh(), layers, result, {.index = &index, .leaves_out_bad_labels = true});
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
                                     {"triplanar", WrapType::triplanar},
                                     {"chrome", WrapType::chrome}}) {
        benchmark::RegisterBenchmark(name, rewrap, type, std::cref(index))
            ->UseRealTime()
            ->Unit(benchmark::kMillisecond);
    }
    for (const auto& [name, type, is_draft] : {std::tuple{"sticker", WrapType::sticker, false},
                                               {"sticker-draft", WrapType::sticker, true},
                                               {"flat-label", WrapType::flat, false}}) {
        benchmark::RegisterBenchmark(name, move_label, type, is_draft, std::cref(index))
            ->UseRealTime()
            ->Unit(benchmark::kMillisecond);
    }
    benchmark::RunSpecifiedBenchmarks();
} catch (const std::exception& error) {
    std::fprintf(stderr, "rewrap_bench: %s\n", error.what());
    return 1;
}
