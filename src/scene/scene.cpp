#include <texwrap/scene.hpp>

#include <algorithm>
#include <iterator>
#include <utility>

#include <texwrap/placing.hpp>

#include "image/tiling.hpp"
#include "scene/camera.hpp"
#include "wrap/label.hpp"
#include "wrap/wrap_types.hpp"

namespace texwrap {
namespace {

Values all_but(const Values& values) {
    Values rest;
    std::set_difference(all_values().begin(), all_values().end(), values.begin(), values.end(),
                        std::inserter(rest, rest.end()));
    return rest;
}

/// The colour's bitmap or, with none, the first map.
const ImagePtr& leading_image(const SceneWrap& wrap) {
    const auto map =
        std::ranges::find_if(wrap.map_bitmaps, [](const SceneBitmap& each) { return each.image != nullptr; });
    return wrap.bitmap.image || map == wrap.map_bitmaps.end() ? wrap.bitmap.image : map->image;
}

Artwork artwork_of(const SceneWrap& wrap) {
    const ImagePtr& image = leading_image(wrap);
    return !image ? Artwork::none : tiles(*image) ? Artwork::material : Artwork::picture;
}

/// True if Auto may give the label another type: it is a sticker, or a sticker would be no different.
bool is_auto_label(const SceneWrap& wrap, const Target& target) {
    return wrap.label && !wrap.given.contains(Value::type) &&
           (is_laid(wrap.wrap) || is_exact_label(wrap.wrap, target));
}

}  // namespace

const Values& all_values() {
    using enum Value;
    static const Values values{type,           frame,         origin, direction, up,
                               texture_origin, texture_scale, caps,   radius,    two_sided};
    return values;
}

std::size_t Scene::current_index() const {
    return std::clamp<int>(view.wrap, 1, static_cast<int>(wraps.size())) - 1;
}

bool lacks_parts(const Scene& scene, const SceneWrap& wrap) {
    if (wrap.parts.empty() || !scene.mesh.data) return false;
    const std::set<std::string_view> names(wrap.parts.begin(), wrap.parts.end());
    const std::vector<Part>& parts = scene.mesh.data->parts;
    return std::ranges::none_of(parts, [&](const Part& part) { return names.contains(part.name); });
}

bool keeps_own_look(const Scene& scene, const SceneWrap& wrap) {
    if (!scene.mesh.data || &wrap != scene.wraps.data()) return false;
    const Mesh& mesh = *scene.mesh.data;
    const auto is_textured = [](const Material& each) { return each.texture || each.has_maps(); };
    const bool has_own_look = (mesh.original && !mesh.materials.empty()) ||
                              (!mesh.uvs.empty() && std::ranges::any_of(mesh.materials, is_textured));
    if (mesh.uvs.empty() && wrap.map_bitmaps != BySlot<SceneBitmap>{}) return false;
    return has_own_look && wrap.given.empty() && wrap.bitmap.source.empty() && !wrap.bitmap.image &&
           !wrap.label && wrap.material.color == glm::vec4(1) && wrap.parts.empty() && wrap.refine == 0 &&
           wrap.wrap.source == Source::position && wrap.wrap.seams == Seams::repair;
}

void refit(SceneWrap& wrap) {
    wrap.unfitted = all_but(wrap.given);
}

void ask_for_auto(SceneWrap& wrap) {
    if (wrap.wrap.type == WrapType::mesh) {
        wrap.wrap.type = Wrap().type;
        refit(wrap);
    }
    wrap.given.erase(Value::type);
    wrap.unfitted.insert(Value::type);
}

void settle(Scene& scene) {
    if (!scene.mesh.data) return;
    for (SceneWrap& each : scene.wraps) {
        if (each.wrap.type == WrapType::mesh && !each.given.contains(Value::type)) {
            each.unfitted = keeps_own_look(scene, each) ? Values() : all_but(each.given);
        }
        if (is_laid(each.wrap) && !each.unfitted.contains(Value::type)) each.label = true;
        if (each.label) scene.mesh.build_index();
        if (each.unfitted.empty() && !each.lacks_aspect) continue;
        // Fitted at rest, a wrap is the same whenever in the animation it is fitted.
        Target target = target_of(scene, each);
        target.pose.object_to_world = Pose().object_to_world;
        if (each.unfitted.contains(Value::type)) target.artwork = artwork_of(each);
        each.wrap = fit(each.wrap, all_but(each.unfitted), target);
        each.unfitted.clear();
        if (std::exchange(each.lacks_aspect, false)) place_by(scene, each, with_bitmap_aspect);
    }
}

Target target_of(const Scene& scene, const SceneWrap& wrap) {
    const ImagePtr& image = leading_image(wrap);
    return {
        .mesh = scene.mesh.data.get(),
        .up_axis = up_axis_of(scene),
        .pose = pose_of(scene),
        .parts = lacks_parts(scene, wrap) ? std::vector<std::string>() : wrap.parts,
        .picture_aspect = image ? static_cast<float>(image->width) / static_cast<float>(image->height) : 1,
        .label = wrap.label,
        .index = scene.mesh.index.get(),
        .printed_width =
            image && unit_of(scene) > 0 ? static_cast<float>(image->printed_width / unit_of(scene)) : 0};
}

void place(SceneWrap& wrap, const Wrap& placed) {
    validate(placed);
    const auto give_if = [&](bool changed, Value value) {
        if (changed) wrap.given.insert(value);
    };
    give_if(placed.type != wrap.wrap.type, Value::type);
    give_if(placed.frame != wrap.wrap.frame, Value::frame);
    give_if(exact_origin(placed) != exact_origin(wrap.wrap), Value::origin);
    give_if(placed.direction != wrap.wrap.direction, Value::direction);
    give_if(placed.up != wrap.wrap.up, Value::up);
    give_if(placed.texture_origin != wrap.wrap.texture_origin, Value::texture_origin);
    give_if(placed.texture_scale != wrap.wrap.texture_scale, Value::texture_scale);
    give_if(placed.caps != wrap.wrap.caps, Value::caps);
    give_if(placed.radius != wrap.wrap.radius, Value::radius);
    give_if(placed.two_sided != wrap.wrap.two_sided, Value::two_sided);
    wrap.wrap = placed;
}

void place_by(const Scene& scene, SceneWrap& wrap,
              const std::function<Wrap(const Wrap&, const Target&)>& step) {
    const Target target = target_of(scene, wrap);
    Wrap placed = step(wrap.wrap, target);
    const bool is_auto = placed.type == wrap.wrap.type && is_auto_label(wrap, target);
    if (is_auto && !is_exact_label(placed, target)) placed = label_as(WrapType::sticker, placed, target);
    if (is_auto) wrap.wrap.type = placed.type;
    place(wrap, placed);
}

void slide_to(const Scene& scene, SceneWrap& wrap, glm::dvec3 point, glm::vec3 normal) {
    const Target target = target_of(scene, wrap);
    if (is_auto_label(wrap, target)) wrap.wrap = label_as(WrapType::sticker, wrap.wrap, target);
    place(wrap, placed_at(wrap.wrap, point, normal, target));
    if (is_laid(wrap.wrap)) wrap.given.insert(Value::origin);
}

void place_at(const Scene& scene, SceneWrap& wrap, glm::dvec3 point, glm::vec3 normal) {
    const Target target = target_of(scene, wrap);
    if (!is_auto_label(wrap, target)) place(wrap, suited_to(wrap.wrap, normal, target));
    slide_to(scene, wrap, point, normal);
    if (is_laid(wrap.wrap) && !wrap.given.contains(Value::texture_scale)) {
        wrap.wrap = fit(wrap.wrap, all_but({Value::texture_scale}), target);
    }
}

}  // namespace texwrap
