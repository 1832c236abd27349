#include <algorithm>
#include <set>
#include <tuple>

#include <fmt/format.h>

#include <texwrap/save.hpp>

#include "core/text.hpp"
#include "platform/files.hpp"
#include "scene/camera.hpp"
#include "scene/opening.hpp"
#include "scene/pictures.hpp"
#include "scene/units.hpp"
#include "wrap/wrap_types.hpp"

namespace texwrap {
namespace {

/// A mesh of unknown unit is passed over if it would have a likely size in metres.
void name_assumed_unit(const Scene& scene, const Mesh& baked, Notices& notices) {
    constexpr double largest_likely = 10;
    const glm::vec3 size = scene.mesh.bounds.size();
    const double unit = baked.unit > 0 ? baked.unit : 1;
    const double length = unit * std::max({size.x, size.y, size.z});
    if (!baked.is_unit_assumed && (baked.unit > 0 || length <= largest_likely)) return;
    notices.push_back(
        fmt::format("The mesh states no unit, so it was assumed to be in {}, and comes out {:.4g} m long. "
                    "If that is wrong, set its unit (--unit).",
                    unit_name(unit), length));
}

/// True if there is a picture, and not the same one on everything.
bool needs_several_pictures(const WrappedMesh& wrapped) {
    std::set<std::tuple<const Image*, bool, bool>> kinds;
    for (const TriangleRun& run : wrapped.wrapping.runs) {
        const PartLook& look = wrapped.looks[run.group];
        kinds.emplace(look.material ? look.material->texture.get() : nullptr, look.beneath.empty(),
                      look.material && look.material->texture && look.layer >= 0 &&
                          is_blended(wrapped.projections[look.layer].wrap));
    }
    return kinds.size() > 1;
}

}  // namespace

void name_outside_files(Scene scene, Notices& notices) {
    if (scene.file.empty()) return;
    // No export holds these.
    scene.compare_with = {};
    for (SceneWrap& wrap : scene.wraps) wrap.back_bitmap = {};
    std::set<std::filesystem::path> outside;
    for (const std::filesystem::path& file : input_files(scene)) {
        if (!os::lies_within(file, scene.file.parent_path())) outside.insert(os::real_path(file));
    }
    for (const std::filesystem::path& file : outside) {
        notices.push_back(
            fmt::format("The export draws on {}, from outside the scene's folder.", to_utf8(file)));
    }
}

WrappedMesh wrap_scene(const Scene& scene, Progress* progress, bool grid_stands_in) {
    require_complete(scene);
    WrappedMesh wrapped;
    // An effect takes the place of the bitmap, so it looks the same with none.
    apply_layers(scene.mesh.data,
                 LayerMaker().layers_of(scene, grid_stands_in || scene.view.effect != Effect::none), wrapped,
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

BakeOptions bake_options_of(const Scene& scene, Progress* progress) {
    return {.target = scene.bake,
            .size = scene.bake_size,
            .effect = scene.view.effect,
            .radius = static_cast<float>(scene.mesh.radius),
            .progress = progress};
}

Notices export_scene(const Scene& scene, const WrappedMesh& wrapped, const std::filesystem::path& path,
                     Progress* progress) {
    // Printers and the older formats want one closed surface, and only glTF says how to blend.
    const bool is_gltf = lower_extension(path) == ".glb" || lower_extension(path) == ".gltf";
    BakeOptions options = bake_options_of(scene, progress);
    if (is_gltf) options.labels = ClearLabels::exact;
    if (options.target == BakeTarget::automatic && lower_extension(path) == ".ply" &&
        needs_several_pictures(wrapped))
        options.target = BakeTarget::texture;
    Baked baked = bake_with(wrapped, options);
    Mesh& mesh = baked.mesh;
    mesh.up_axis = up_axis_of(scene);
    if (scene.unit != UnitChoice::file) {
        mesh.unit = unit_of(scene);
        mesh.is_unit_assumed = false;
    }

    Notices notices = save_mesh(mesh, path, {input_files(scene), progress});
    notices.insert(notices.end(), baked.notices.begin(), baked.notices.end());
    if (is_gltf) name_assumed_unit(scene, mesh, notices);
    name_outside_files(scene, notices);
    if (depends_on_view(scene)) {
        notices.push_back(fmt::format("The wrap depends on the view, and was exported as seen at step {:g}.",
                                      scene.view.steps));
    }
    return notices;
}

}  // namespace texwrap
