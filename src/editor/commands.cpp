#include "editor/commands.hpp"

#include <algorithm>
#include <cmath>

#include <texwrap/placing.hpp>

#include "wrap/wrap_types.hpp"

namespace texwrap {
namespace {

/// A label keeps its place and size when it is turned, and when the user gives one that they have placed
/// another type. False for any other change.
bool changes_label_in_place(Scene& scene, const Parameter& parameter, const Setting& setting) {
    SceneWrap& wrap = scene.current();
    const bool is_placed = !wrap.given.empty() && wrap.given != Values{Value::type};
    if (!wrap.label || !scene.mesh.data ||
        !(parameter.key == "rotate" || (parameter.fitted == Value::type && is_placed)))
        return false;
    Scene changed = scene;
    assign(changed, scene.current_index(), parameter, setting);
    const Wrap wanted = changed.current().wrap;
    if (!changed.current().unfitted.empty() || !row_of(wanted).takes_label) return false;
    place_with(scene, [&](Wrap label, const Target& target) {
        label.rotation = wanted.rotation;
        return label_as(wanted.type, label, target);
    });
    if (parameter.fitted) wrap.given.insert(Value::type);
    return true;
}

}  // namespace

void halt_or_step(View& view) {
    step_by(view, view.turning ? 0 : 1);
}

void step_by(View& view, int steps) {
    view.turning = false;
    view.steps = std::round(view.steps) + steps;
}

void scale_object(View& view, float factor) {
    view.object_scale = within_range("object-scale", view.object_scale * factor);
}

void reset_view(View& view) {
    const View fresh;
    view.steps = fresh.steps;
    view.orbit = fresh.orbit;
    view.zoom = fresh.zoom;
    view.pan = fresh.pan;
    view.object_scale = fresh.object_scale;
    view.uv_pan = fresh.uv_pan;
    view.uv_zoom = fresh.uv_zoom;
}

void set_value(Scene& scene, const Parameter& parameter, const Setting& setting) {
    if (changes_label_in_place(scene, parameter, setting)) return;
    const bool was_label = scene.current().label;
    const bool was_sticker = is_laid(scene.current().wrap);
    assign(scene, scene.current_index(), parameter, setting);
    if (!parameter.reshapes) return;
    SceneWrap& wrap = scene.current();
    if (parameter.fitted == Value::type && is_laid(wrap.wrap)) wrap.label = true;
    const bool can_be_label = row_of(wrap.wrap).takes_label;
    if (wrap.label != was_label) {
        // A label's size has nothing to do with that of a picture over the whole object.
        for (const Value value : {Value::texture_origin, Value::texture_scale, Value::caps}) {
            wrap.given.erase(value);
        }
        // Nor has a projector's place with a sticker's.
        const bool is_now_sticker = wrap.label && is_laid(wrap.wrap);
        if (!can_be_label || is_laid(wrap.wrap)) wrap.given = is_now_sticker ? Values{Value::type} : Values();
        wrap.wrap.source = Source::position;
    } else if (wrap.wrap.source != Source::position || (!can_be_label && wrap.given.contains(Value::type))) {
        wrap.label = false;
        if (was_sticker) wrap.given = {Value::type};
        if (is_laid(wrap.wrap)) wrap.wrap.type = WrapType::flat;
    }
    // Auto is not to pick another shape just because this one is fed something else.
    if (wrap.wrap.source != Source::position && parameter.key == "source") wrap.given.insert(Value::type);
    for (SceneWrap& each : scene.wraps) {
        if (&each == &wrap || parameter.scope == Scope::scene) refit(each);
    }
}

void fit_value(Scene& scene, Value value) {
    scene.current().given.erase(value);
    scene.current().unfitted.insert(value);
}

void fit_all(Scene& scene) {
    std::erase_if(scene.current().given, [](Value value) { return value != Value::type; });
    refit(scene.current());
}

void fit_auto(Scene& scene) {
    scene.current().given.clear();
    scene.current().wrap.source = Source::position;
    ask_for_auto(scene.current());
    refit(scene.current());
}

void place_with(Scene& scene, const std::function<Wrap(const Wrap&, const Target&)>& step) {
    if (!scene.mesh.data) return;
    SceneWrap& wrap = scene.current();
    validate(wrap.wrap);
    place_by(scene, wrap, step);
}

void add_wrap(Scene& scene) {
    scene.wraps.emplace_back();
    scene.view.wrap = static_cast<int>(scene.wraps.size());
}

void remove_wrap(Scene& scene) {
    if (scene.wraps.size() == 1) return;
    scene.wraps.erase(scene.wraps.begin() + static_cast<std::ptrdiff_t>(scene.current_index()));
    scene.view.wrap = static_cast<int>(scene.current_index()) + 1;
}

void move_wrap(Scene& scene, int places) {
    const int target = std::clamp<int>(static_cast<int>(scene.current_index()) + places, 0,
                                       static_cast<int>(scene.wraps.size()) - 1);
    std::swap(scene.current(), scene.wraps[target]);
    scene.view.wrap = target + 1;
}

}  // namespace texwrap
