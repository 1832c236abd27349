#include "scene/results.hpp"

#include <fmt/format.h>

#include <texwrap/save.hpp>

#include "io/text.hpp"
#include "scene/camera.hpp"
#include "scene/opening.hpp"
#include "scene/parameters.hpp"
#include "scene/pictures.hpp"

namespace texwrap {
namespace {

WrappedMesh apply(const Scene& scene, bool grid_stands_in, Progress* progress) {
    require_complete(scene);
    WrappedMesh wrapped;
    apply_layers(scene.mesh.data, LayerMaker().layers_of(scene, grid_stands_in), wrapped,
                 {pose_of(scene), scene.mesh.index.get(), progress});
    return wrapped;
}

/// A scene file may come from anyone, and may name any picture on the disk.
void name_outside_files(Scene scene, Notices& notices) {
    if (scene.file.empty()) return;
    // No export holds these.
    scene.compare_with = {};
    for (SceneWrap& wrap : scene.wraps) wrap.back_bitmap = {};
    std::set<std::filesystem::path> outside;
    for (const std::filesystem::path& file : input_files(scene)) {
        std::error_code missing;
        if (!lies_within(file, scene.file.parent_path()))
            outside.insert(std::filesystem::weakly_canonical(file, missing));
    }
    for (const std::filesystem::path& file : outside) {
        notices.push_back(
            fmt::format("The export draws on {}, from outside the scene's folder.", to_utf8(file)));
    }
}

std::string shell_word(std::string_view text) {
    constexpr std::string_view plain =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+=.,:/";
    if (!text.empty() && text.find_first_not_of(plain) == std::string_view::npos) return std::string(text);
    std::string word = "'";
    for (const char letter : text) word += letter == '\'' ? "'\\''" : std::string(1, letter);
    return word + "'";
}

void append_option(const Parameter& parameter, const Setting& setting, Names& words) {
    Names values;
    if (const auto* numbers = std::get_if<Numbers>(&setting)) {
        values = {numbers_text(*numbers)};
    } else if (const auto* text = std::get_if<std::string>(&setting)) {
        values = {*text};
    } else if (const auto* names = std::get_if<Names>(&setting)) {
        values = *names;
    } else if (std::get<bool>(setting)) {
        words.push_back(fmt::format("--{}", parameter.key));
    }
    for (const std::string& value : values) words.push_back(fmt::format("--{}={}", parameter.key, value));
}

}  // namespace

WrappedMesh wrap_scene(const Scene& scene, Progress* progress) {
    return apply(scene, true, progress);
}

WrappedMesh wrap_scene_without_grid(const Scene& scene, Progress* progress) {
    return apply(scene, false, progress);
}

Notices notices_about(const Scene& scene) {
    Notices notices;
    for (const SceneWrap& each : scene.wraps) {
        if (lacks_parts(scene, each)) {
            notices.push_back(fmt::format(
                "Wrap {} covers nothing, because this mesh has no part \"{}\". Choose its parts again.",
                &each - scene.wraps.data() + 1, each.parts.front()));
        }
        if (each.wrap.type == WrapType::mesh || each.wrap.direction == glm::vec3(0) ||
            !up_is_replaced(each.wrap)) {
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
    // A label stays within its picture, so only glTF is told to clamp it. Some viewers drop an OBJ's clamped
    // bitmap.
    const bool is_gltf = lower_extension(path).starts_with(".gl");
    for (std::size_t part = 0; !is_gltf && part < mesh.parts.size(); ++part) {
        const int layer = wrapped.looks[part].layer;
        if (layer < 0 || !scene.wraps[layer].label || mesh.parts[part].material < 0) continue;
        Sampling& sampling = mesh.materials[mesh.parts[part].material].sampling;
        sampling.edge_u = sampling.edge_v = Edge::repeat;
    }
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

std::string export_command(const Scene& scene, const std::string& output) {
    constexpr std::array<std::string_view, 4> pose_keys{"steps", "orbit", "zoom", "pan"};
    const Scene defaults;
    Names words{"texwrap", "export", scene.mesh.source, "-o", output};
    for (std::size_t wrap = 0; wrap < scene.wraps.size(); ++wrap) {
        const SceneWrap& each = scene.wraps[wrap];
        if (wrap > 0) words.emplace_back("--and");
        if (bitmap_shown(scene, each)) {
            words.emplace_back(each.bitmap.source.empty() ? test_grid : each.bitmap.source);
        }
        for (const Parameter& parameter : parameters()) {
            if (parameter.key == "mesh" || parameter.key == "bitmap" ||
                (wrap > 0 && parameter.scope != Scope::wrap)) {
                continue;
            }
            const bool is_pose =
                std::find(pose_keys.begin(), pose_keys.end(), parameter.key) != pose_keys.end();
            if (parameter.scope == Scope::view && !(is_pose && depends_on_view(scene))) continue;
            if (parameter.applies != nullptr && !parameter.applies(each)) continue;
            const Setting setting = parameter.get(scene, wrap);
            if (parameter.fitted || setting != parameter.get(defaults, 0)) {
                append_option(parameter, setting, words);
            }
        }
    }
    std::transform(words.begin(), words.end(), words.begin(), shell_word);
    return fmt::format("{}", fmt::join(words, " "));
}

}  // namespace texwrap
