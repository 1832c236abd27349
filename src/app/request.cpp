#include "app/request.hpp"

#include <algorithm>
#include <limits>

#include <fmt/core.h>

#include <texwrap/placing.hpp>

#include "mesh/triangle.hpp"
#include "scene/opening.hpp"

namespace texwrap {
namespace {

/// Unlike an edit in the panel, an option for one of these has the fitted values follow it.
bool leads_the_fit(const Parameter& parameter) {
    return parameter.reshapes || parameter.fitted == Value::direction || parameter.fitted == Value::up ||
           parameter.fitted == Value::frame;
}

void apply_settings(const WrapRequest& request, Scene& scene, Notices& notices) {
    if (request.create_wrap) take_create_wrap(scene.current(), *request.create_wrap, notices);
    for (const auto& [parameter, setting] : request.settings) {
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

/// That of the nearest face.
glm::vec3 normal_near(const Mesh& mesh, glm::vec3 point) {
    glm::vec3 best(0, 0, 1);
    float least = std::numeric_limits<float>::infinity();
    for (const Triangle& triangle : mesh.triangles) {
        const glm::mat3 corners = corner_values(mesh.positions, triangle);
        const glm::vec3 normal = unit_or(face_normal(corners), glm::vec3(0));
        float beside = 0;
        for (int k = 0; k < 3; ++k) {
            const glm::vec3 outward = unit_or(glm::cross(corners[(k + 1) % 3] - corners[k], normal), normal);
            beside = std::max(beside, glm::dot(point - corners[k], outward));
        }
        const float distance = std::hypot(beside, glm::dot(point - corners[0], normal));
        if (normal == glm::vec3(0) || distance >= least) continue;
        least = distance;
        best = normal;
    }
    return best;
}

Wrap place_on_surface(const Wrap& wrap, const Setting& setting, const Target& target) {
    const auto& numbers = std::get<Numbers>(setting);
    const glm::dvec3 point(numbers[0], numbers[1], numbers[2]);
    const glm::vec3 normal = normal_near(*target.mesh, point - target.mesh->origin);
    return placed_at(suited_to(wrap, normal, target), point, normal, target);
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
         [](const Wrap& wrap, const Setting&, const Target& target) { return centered(wrap, target); }},
        {{.key = "align", .help = "Points the projector along an axis of the mesh, or so that the view sees the picture straight on.",
          .choices = {"x", "y", "z", "-x", "-y", "-z", "view"}, .kind = Kind::choice}, align},
        {{.key = "place", .help = "Puts the picture's centre on the surface at this point.", .components = "x,y,z",
          .kind = Kind::numbers, .count = 3}, place_on_surface},
        {{.key = "picture-size", .help = "The size of one picture on the surface, in model units. A 0 follows the bitmap's aspect.",
          .components = "width,height", .least = 0, .kind = Kind::numbers, .count = 2},
         [](const Wrap& wrap, const Setting& size, const Target& target) {
             return with_picture_size(wrap, {number(size, 0), number(size, 1)}, target); }},
        {{.key = "degrees", .help = "How far round the axis one picture reaches. It keeps the bitmap's aspect.",
          .components = "angle", .least = 0.01, .most = 36000, .kind = Kind::numbers, .count = 1},
         [](const Wrap& wrap, const Setting& angle, const Target& target) {
             if (!seams_of(wrap).x) throw Error("--degrees needs a cylinder, sphere or torus; use --picture-size");
             return with_picture_degrees(wrap, number(angle), target); }},
        {{.key = "keep-aspect", .help = "Changes the picture's height so that it has the bitmap's shape."},
         [](const Wrap& wrap, const Setting&, const Target& target) { return with_bitmap_aspect(wrap, target); }},
        {{.key = "whole-repeats", .help = "Rounds the scale so that the picture meets itself at the seam."},
         [](const Wrap& wrap, const Setting&, const Target&) { return with_whole_repeats(wrap); }},
        {{.key = "flip", .help = "Mirrors the picture about its centre.", .choices = {"u", "v", "uv"}, .kind = Kind::choice},
         [](const Wrap& wrap, const Setting& axes, const Target&) {
             return flipped(wrap, {std::get<std::string>(axes) != "v", std::get<std::string>(axes) != "u"}); }},
        {{.key = "quarter-turns", .help = "Turns the projector about its direction.", .components = "n", .least = -4, .most = 4,
          .kind = Kind::numbers, .count = 1, .whole = true},
         [](const Wrap& wrap, const Setting& count, const Target& target) {
             return quarter_turned(wrap, static_cast<int>(number(count)), target); }},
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
        apply_settings(wrap, scene, log.notices);
    }
    finish_opening(scene, log);
    for (std::size_t i = 0; i < indices.size(); ++i) {
        check_use(request.wraps[i], scene, indices[i], log.notices);
        SceneWrap& wrap = scene.wraps[indices[i]];
        for (const auto& [option, setting] : request.wraps[i].placings) {
            place(wrap, option->step(wrap.wrap, setting, target_of(scene, wrap)));
        }
    }
    return scene;
}

}  // namespace texwrap
