
#include <fmt/format.h>

#include <texwrap/save.hpp>

#include "core/text.hpp"
#include "scene/camera.hpp"
#include "scene/opening.hpp"
#include "scene/pictures.hpp"
#include "wrap/wrap_types.hpp"

namespace texwrap {
namespace {

/// A scene file may come from anyone, and may name any picture on the disk.
void name_outside_files(Scene scene, Notices& notices) {
    if (scene.file.empty()) return;
    // No export holds these.
    scene.compare_with = {};
    for (SceneWrap& wrap : scene.wraps) wrap.back_bitmap = {};
    std::set<std::filesystem::path> outside;
    for (const std::filesystem::path& file : input_files(scene)) {
        std::error_code missing;
        if (!lies_within(file, scene.file.parent_path())) {
            outside.insert(std::filesystem::weakly_canonical(file, missing));
        }
    }
    for (const std::filesystem::path& file : outside) {
        notices.push_back(
            fmt::format("The export draws on {}, from outside the scene's folder.", to_utf8(file)));
    }
}

}  // namespace

WrappedMesh wrap_scene(const Scene& scene, Progress* progress, bool grid_stands_in) {
    require_complete(scene);
    WrappedMesh wrapped;
    apply_layers(scene.mesh.data, LayerMaker().layers_of(scene, grid_stands_in), wrapped,
                 {pose_of(scene), scene.mesh.index.get(), progress});
    return wrapped;
}

Notices notices_about(const Scene& scene) {
    Notices notices;
    for (const SceneWrap& each : scene.wraps) {
        if (lacks_parts(scene, each)) {
            notices.push_back(fmt::format(
                "Wrap {} covers nothing, because this mesh has no part \"{}\". Choose its parts again.",
                &each - scene.wraps.data() + 1, each.parts.front()));
        }
        if (!projects(each.wrap) || each.wrap.direction == glm::vec3(0) || !up_is_replaced(each.wrap)) {
            continue;
        }
        const bool along_x = up_is_replaced({.direction = each.wrap.direction, .up = {1, 0, 0}});
        notices.push_back(fmt::format("Up is zero or parallel to the direction, so {} stands in for it.",
                                      along_x ? "(0, 1, 0)" : "(1, 0, 0)"));
    }
    return notices;
}

Notices export_scene(const Scene& scene, const WrappedMesh& wrapped, const std::filesystem::path& path,
                     Progress* progress) {
    Mesh mesh = bake(wrapped);
    mesh.up_axis = up_axis_of(scene);
    mesh.origin = wrapped.mesh->origin;
    mesh.unit = scene.unit == UnitChoice::file ? wrapped.mesh->unit : unit_of(scene);
    mesh.is_unit_assumed = scene.unit == UnitChoice::file && wrapped.mesh->is_unit_assumed;

    Notices notices = save_mesh(mesh, path, {input_files(scene), progress});
    name_outside_files(scene, notices);
    if (depends_on_view(scene)) {
        notices.push_back(fmt::format("The wrap depends on the view, and was exported as seen at step {:g}.",
                                      scene.view.steps));
    }
    if (scene.view.effect != Effect::none) {
        notices.emplace_back("Marble, wood and bumps are for the view only, and were left out.");
    }
    return notices;
}

}  // namespace texwrap
