#include <cstdint>
#include <cstdlib>

#include "scene/scene_file.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace texwrap;
    Scene scene;
    try {
        scene = parse_scene_file({reinterpret_cast<const char*>(data), size}, "/absent/job.texwrap")
                    .steps.back()
                    .scene;
    } catch (const Error&) {
        return 0;
    }
    // What was read can be saved, and comes back with the same values.
    const Scene again =
        parse_scene_file(scene_text(scene, "/absent"), "/absent/job.texwrap").steps.back().scene;
    if (again.view != scene.view || again.wraps.size() != scene.wraps.size() ||
        again.wraps[0].given != scene.wraps[0].given) {
        std::abort();
    }
    return 0;
}
