#include "app/request.hpp"

#include <algorithm>

#include <fmt/core.h>

#include <texwrap/placing.hpp>

#include "core/lists.hpp"
#include "scene/opening.hpp"
#include "wrap/label.hpp"
#include "wrap/wrap_types.hpp"

namespace texwrap {
namespace {

/// Unlike an edit in the panel, an option for one of these has the fitted values follow it.
bool leads_the_fit(const Parameter& parameter) {
    return parameter.reshapes || parameter.fitted == Value::direction || parameter.fitted == Value::up ||
           parameter.fitted == Value::frame;
}

/// The type that is asked for a saved label, which is to keep its place and size under it.
std::optional<WrapType> new_label_type(const WrapRequest& request, const SceneWrap& saved) {
    std::optional<WrapType> wanted;
    if (!saved.label || saved.unfitted.contains(Value::type) || request.create_wrap) return wanted;
    for (const auto& [parameter, setting] : request.settings) {
        if (parameter->fitted != Value::type) {
            if (parameter->fitted || leads_the_fit(*parameter)) return {};
            continue;
        }
        const std::size_t index = *index_in(parameter->choices, std::get<std::string>(setting));
        if (index < type_rows().size() && type_rows()[index].takes_label)
            wanted = static_cast<WrapType>(index);
    }
    return wanted;
}

void apply_settings(const WrapRequest& request, Scene& scene, Notices& notices) {
    const bool keeps_label = new_label_type(request, scene.current()).has_value();
    if (request.create_wrap) take_create_wrap(scene.current(), *request.create_wrap, notices);
    for (const auto& [parameter, setting] : request.settings) {
        if (keeps_label && parameter->fitted == Value::type) continue;
        if (parameter->kind != Kind::file) {
            assign(scene, scene.current_index(), *parameter, setting);
        } else {
            assign(scene, scene.current_index(), *parameter,
                   resolve_source(std::get<std::string>(setting), {}));
        }
        if (leads_the_fit(*parameter)) refit(scene.current());
    }
    validate(scene.current().wrap);
}

/// Caps that cannot be made are an error. Other values that a wrap has no use for only wait for one that has.
void check_use(const WrapRequest& request, const Scene& scene, std::size_t wrap, Notices& notices) {
    for (const auto& [parameter, setting] : request.settings) {
        if (parameter->applies == nullptr || parameter->applies(scene.wraps[wrap]) ||
            setting == parameter->get(Scene(), 0)) {
            continue;
        }
        const std::string need = fmt::format("--{} needs {}", parameter->key, parameter->needs);
        if (parameter->fitted != Value::caps) {
            notices.push_back(need + ", and does nothing here.");
        } else if (scene.wraps[wrap].wrap.caps) {
            throw Error(need);
        }
    }
}

void place_on_surface(const Scene& scene, SceneWrap& wrap, const Setting& setting) {
    const auto& numbers = std::get<Numbers>(setting);
    const glm::dvec3 point(numbers[0], numbers[1], numbers[2]);
    const std::optional<Site> site =
        sites_of(target_of(scene, wrap)).outside_near(point - scene.mesh.data->origin, {});
    place_at(scene, wrap, point, site ? site->face_normal : glm::dvec3(0));
}

/// A step that needs only the wrap's values.
PlacingOption::Step by_values(Wrap (*step)(const Wrap&, const Setting&, const Target&)) {
    return [step](const Scene& scene, SceneWrap& wrap, const Setting& setting) {
        place_by(scene, wrap,
                 [&](const Wrap& values, const Target& target) { return step(values, setting, target); });
    };
}

bool asks_for_degrees(const std::pair<const PlacingOption*, Setting>& placing) {
    return placing.first->form.key == "degrees";
}

void set_label_type(const Scene& scene, SceneWrap& wrap, WrapType type) {
    place(wrap, label_as(type, wrap.wrap, target_of(scene, wrap)));
    wrap.given.insert(Value::type);
}

void apply_placings(const WrapRequest& request, const Scene& scene, SceneWrap& wrap) {
    // So many degrees are a band round the axis, and stay so many wherever it is put.
    if (wrap.label && !wrap.given.contains(Value::type) &&
        std::ranges::any_of(request.placings, asks_for_degrees)) {
        set_label_type(scene, wrap, WrapType::cylinder);
    }
    const std::pair<const PlacingOption*, Setting>* band = nullptr;
    for (const auto& placing : request.placings) {
        const std::string_view key = placing.first->form.key;
        placing.first->step(scene, wrap, placing.second);
        if (key == "degrees" || key == "picture-size") band = key == "degrees" ? &placing : nullptr;
        if (key == "place" && band != nullptr && wrap.label && seams_of(wrap.wrap).x)
            band->first->step(scene, wrap, band->second);
    }
    if (!request.placings.empty() && is_laid(wrap.wrap) && !wrap.given.contains(Value::type)) {
        const Wrap simplest = simplest_label(wrap.wrap, target_of(scene, wrap));
        wrap.wrap.type = simplest.type;
        place(wrap, simplest);
    }
}

Wrap align(const Wrap& wrap, const Setting& setting, const Target& target) {
    const auto& choice = std::get<std::string>(setting);
    if (choice == "view") return aligned_to_view(wrap, target);
    glm::vec3 direction(0);
    direction[choice.back() - 'x'] = choice.front() == '-' ? -1 : 1;
    return aligned(wrap, direction, {}, target);
}

float number(const Setting& setting, std::size_t index = 0) {
    return static_cast<float>(std::get<Numbers>(setting)[index]);
}

}  // namespace

std::span<const PlacingOption> placing_options() {
    // clang-format off
    static const std::vector<PlacingOption> options{
        {{.key = "center", .help = "Moves the projector to the middle of the object."},
         by_values([](const Wrap& wrap, const Setting&, const Target& target) { return centered(wrap, target); })},
        {{.key = "align", .help = "Points the projector along an axis of the mesh, or so that the view sees the picture straight on.",
          .choices = {"x", "y", "z", "-x", "-y", "-z", "view"}, .kind = Kind::choice}, by_values(align)},
        {{.key = "place", .help = "Puts the picture's centre on the surface at this point.", .components = "x,y,z",
          .kind = Kind::numbers, .count = 3}, place_on_surface},
        {{.key = "picture-size", .help = "The size of one picture on the surface, in model units. A label's is true at its centre. A 0 follows the bitmap's aspect.",
          .components = "width,height", .least = 0, .kind = Kind::numbers, .count = 2},
         by_values([](const Wrap& wrap, const Setting& size, const Target& target) {
             return with_picture_size(wrap, {number(size, 0), number(size, 1)}, target); })},
        {{.key = "degrees", .help = "How far round the axis one picture reaches. It keeps the bitmap's aspect.",
          .components = "angle", .least = 0.01, .most = 36000, .kind = Kind::numbers, .count = 1},
         by_values([](const Wrap& wrap, const Setting& angle, const Target& target) {
             if (!seams_of(wrap).x && !is_laid(wrap)) throw Error("--degrees needs a cylinder, sphere, torus or sticker; use --picture-size");
             return with_picture_degrees(wrap, number(angle), target); })},
        {{.key = "keep-aspect", .help = "Changes the picture's height so that it has the bitmap's shape."},
         by_values([](const Wrap& wrap, const Setting&, const Target& target) { return with_bitmap_aspect(wrap, target); })},
        {{.key = "whole-repeats", .help = "Rounds the scale so that the picture meets itself at the seam."},
         by_values([](const Wrap& wrap, const Setting&, const Target&) { return with_whole_repeats(wrap); })},
        {{.key = "flip", .help = "Mirrors the picture about its centre.", .choices = {"u", "v", "uv"}, .kind = Kind::choice},
         by_values([](const Wrap& wrap, const Setting& axes, const Target&) {
             return flipped(wrap, {std::get<std::string>(axes) != "v", std::get<std::string>(axes) != "u"}); })},
        {{.key = "quarter-turns", .help = "Turns the projector about its direction, clockwise for one who looks along it.", .components = "n", .least = -4, .most = 4,
          .kind = Kind::numbers, .count = 1, .whole = true},
         by_values([](const Wrap& wrap, const Setting& count, const Target& target) {
             return quarter_turned(wrap, static_cast<int>(number(count)), target); })},
    };
    // clang-format on
    return options;
}

void check_values(const Request& request) {
    for (const WrapRequest& wrap : request.wraps) {
        Scene scratch;
        Notices unwanted;
        apply_settings(wrap, scratch, unwanted);
        for (const auto& [option, setting] : wrap.placings) check_setting(option->form, setting);
    }
}

Scene build_scene(const Request& request, LoadLog& log) {
    Scene scene = scene_named_in(request.wraps.front().files);
    if (request.command == Command::window && scene == Scene()) scene.view.gizmo = true;
    std::vector<std::size_t> indices;
    std::vector<std::optional<WrapType>> label_types;
    for (const WrapRequest& wrap : request.wraps) {
        const auto chosen =
            std::ranges::find_if(wrap.settings, [](const auto& each) { return each.first->key == "wrap"; });
        if (chosen != wrap.settings.end()) {
            assign(scene, 0, *chosen->first, chosen->second);
        } else if (!indices.empty()) {
            scene.wraps.emplace_back();
            scene.view.wrap = static_cast<int>(scene.wraps.size());
        }
        for (const std::string& file : wrap.files) {
            if (!indices.empty() && kind_of(file) != SourceKind::bitmap) {
                throw Error(file + ": only bitmaps can follow --and");
            }
        }
        if (scene.view.wrap > static_cast<int>(scene.wraps.size())) {
            throw Error("the scene has no wrap " + std::to_string(scene.view.wrap));
        }
        indices.push_back(scene.current_index());
        add_sources(scene, wrap.files, log, chosen != wrap.settings.end());
        label_types.push_back(new_label_type(wrap, scene.current()));
        apply_settings(wrap, scene, log.notices);
        // Placing needs a projector, which Auto picks once any value is the user's. So does a band.
        const bool is_band = scene.current().label && std::ranges::any_of(wrap.placings, asks_for_degrees);
        if (is_band || (!wrap.placings.empty() && keeps_own_look(scene, scene.current()))) {
            scene.current().given.insert(Value::frame);
            scene.current().unfitted.erase(Value::frame);
        }
    }
    finish_opening(scene, log);
    for (std::size_t i = 0; i < indices.size(); ++i) {
        if (label_types[i]) set_label_type(scene, scene.wraps[indices[i]], *label_types[i]);
        check_use(request.wraps[i], scene, indices[i], log.notices);
        apply_placings(request.wraps[i], scene, scene.wraps[indices[i]]);
    }
    return scene;
}

}  // namespace texwrap
