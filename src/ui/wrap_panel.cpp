#include "ui/wrap_panel.hpp"

#include <algorithm>

#include <fmt/core.h>

#include <texwrap/placing.hpp>

#include "core/lists.hpp"
#include "editor/commands.hpp"
#include "editor/labelling.hpp"
#include "scene/material_set.hpp"
#include "scene/units.hpp"
#include "ui/fields.hpp"
#include "wrap/label.hpp"
#include "wrap/wrap_types.hpp"

namespace texwrap {
namespace {

using Keys = std::initializer_list<std::string_view>;

void draw_fields(Workspace& space, Keys keys) {
    for (const std::string_view key : keys) draw_field(space, key);
}

/// A folded section of plain fields. It opens when a lesson points at one.
bool draw_section(Workspace& space, const std::string& name, Keys keys) {
    const bool is_pointed_at =
        std::ranges::any_of(keys, [&](std::string_view key) { return space.widgets.reveals(key); });
    const bool is_open = space.widgets.section(name, is_pointed_at);
    if (is_open) draw_fields(space, keys);
    return is_open;
}

void draw_buttons(const Actions& actions,
                  std::initializer_list<std::pair<const char*, const char*>> labels_and_texts) {
    int left = static_cast<int>(labels_and_texts.size());
    for (const auto& [label, text] : labels_and_texts) {
        actions.button(label, {text, Widgets::share_of_line(left)});
        if (--left > 0) ImGui::SameLine();
    }
}

void draw_mesh(Workspace& space) {
    Widgets& widgets = space.widgets;
    const SceneMesh& mesh = space.scene().mesh;
    widgets.row_label("Mesh");
    const float width = ImGui::GetContentRegionAvail().x;
    const std::string name = (mesh.data ? "" : "missing: ") + display_name(mesh.source);
    if (widgets.button("mesh", "Click to open another mesh, or drop one on the window.\n" + mesh.source,
                       {widgets.shortened(name, width - widgets.points(12)), width})) {
        space.dialogs.browse_to_open({mesh_extensions().begin(), mesh_extensions().end()});
    }
    if (!mesh.data) return;
    const glm::vec3 size = mesh.bounds.size();
    widgets.row_label("Size");
    widgets.text(fmt::format("{:.4g} × {:.4g} × {:.4g} {}", size.x, size.y, size.z,
                             unit_suffix(unit_of(space.scene()))));
    widgets.tip(
        fmt::format("The object's extent along x, y and z, in the file's units. Its centre is at {}, and its "
                    "axes are {}-handed.",
                    point_text(mesh.bounds.center(), space.scene()),
                    mesh.data->handedness == Handedness::left ? "left" : "right"));
    draw_field(space, "unit");
}

/// One button for each wrap, from the lowest to the topmost.
void draw_wrap_list(Workspace& space, const Actions& actions) {
    Widgets& widgets = space.widgets;
    const std::size_t count = space.scene().wraps.size();
    for (std::size_t i = 0; i < count; ++i) {
        const Scene& scene = space.scene();
        const SceneWrap& wrap = scene.wraps[i];
        const std::string text =
            fmt::format("{}   {}{}  {}{}", i + 1, choice_of(scene, i, "type"),
                        wrap.label && !is_laid(wrap.wrap) ? " label" : "",
                        wrap.bitmap.image || wrap.bitmap.source.empty() ? "" : "missing: ",
                        display_name(wrap.bitmap.source));
        const bool is_current = i == scene.current_index();
        const float side = ImGui::GetFrameHeight();
        const float width = ImGui::GetContentRegionAvail().x -
                            (is_current ? 3 * (side + ImGui::GetStyle().ItemSpacing.x) : 0);
        ImGui::PushStyleVar(ImGuiStyleVar_ButtonTextAlign, {0, 0.5F});
        if (widgets.button(fmt::format("wrap {}", i + 1),
                           "Edit this wrap. Later wraps lie over earlier ones.",
                           {widgets.shortened(text, width - widgets.points(12)), width, is_current})) {
            space.editor.view().wrap = static_cast<int>(i) + 1;
        }
        ImGui::PopStyleVar();
        if (!is_current) continue;
        for (const int places : {-1, 1}) {
            ImGui::SameLine();
            if (widgets.button(
                    places < 0 ? "Earlier" : "Later",
                    places < 0 ? "Apply it earlier, underneath." : "Apply it later, on top.",
                    {places < 0 ? icon::up : icon::down, side, false, places < 0 ? i > 0 : i + 1 < count})) {
                return space.editor.edit([&](Scene& edited) { move_wrap(edited, places); });
            }
        }
        ImGui::SameLine();
        actions.button("Remove this wrap", {icon::close, side});
        if (space.scene().wraps.size() != count) return;
    }
}

void draw_problems(Workspace& space) {
    const LiveWrap& live = space.editor.live();
    if (!live.problem().empty()) {
        space.widgets.text("Showing the last good wrap: " + live.problem() + ".", theme::error);
    }
    for (const std::string& notice : notices_about(space.scene())) space.widgets.text(notice, theme::warning);
    if (!live.wrapped()) return;
    for (const std::string& failure : live.wrapped()->failures)
        space.widgets.text("Not laid: " + failure + ".", theme::error);
    for (const std::string& notice : live.wrapped()->notices) space.widgets.text(notice, theme::warning);
}

void draw_parts(Workspace& space) {
    const MeshPtr mesh = space.scene().mesh.data;
    const bool covers_nothing = lacks_parts(space.scene(), space.scene().current());
    if (!mesh || (mesh->parts.size() < 2 && !covers_nothing) ||
        !space.widgets.section("Parts", covers_nothing || space.widgets.reveals("part"))) {
        return;
    }
    std::set<std::string> names;
    for (const Part& part : mesh->parts) names.insert(part.name);
    const Names chosen = space.scene().current().parts;
    ImGui::BeginGroup();
    int id = 0;
    for (const std::string& name : names) {
        bool is_on = chosen.empty() || contains(chosen, name);
        ImGui::PushID(id++);
        const bool changed =
            ImGui::Checkbox(space.widgets.shortened(name, space.widgets.points(240)).c_str(), &is_on);
        ImGui::PopID();
        space.widgets.mark("part " + name);
        space.widgets.tip(
            "Whether this wrap covers the part. A part that no wrap covers keeps its own look.");
        if (!changed) continue;
        Names next = chosen.empty() ? Names(names.begin(), names.end()) : covers_nothing ? Names() : chosen;
        if (std::erase(next, name) == 0) next.push_back(name);
        if (next.empty()) continue;  // A wrap on no part would be no wrap.
        if (next.size() == names.size()) next.clear();
        space.editor.edit([&](Scene& scene) { set_value(scene, *find_parameter("part"), next); });
    }
    ImGui::EndGroup();
    space.widgets.mark("part");
}

void draw_box_sides(Workspace& space) {
    constexpr std::array keys{"box-front", "box-back", "box-right", "box-left", "box-top", "box-bottom"};
    if (!has_six_sides(space.scene().current().wrap) ||
        !space.widgets.section("Box sides", space.widgets.reveals(keys[0]))) {
        return;
    }
    for (int side = 0; side < 6; ++side) draw_bitmap_field(space, keys[side], side, "the wrap's bitmap");
}

void draw_material(Workspace& space) {
    if (!draw_section(space, "Material", {"roughness", "metallic"})) return;
    for (const Slot slot : wrap_slots) {
        draw_bitmap_field(space, fmt::format("{}-map", name_of(slot)),
                          first_map_slot + static_cast<int>(slot), "none");
    }
}

}  // namespace

void WrapPanel::draw_size(Workspace& space) {
    const Scene& scene = space.scene();
    Widgets& widgets = space.widgets;
    if (!scene.mesh.data) return;
    if (measured_wrap_ != scene.current() || measured_mesh_.lock() != scene.mesh.data) {
        measured_wrap_ = scene.current();
        if (measured_mesh_.lock() != scene.mesh.data) axis_source_ = {};
        measured_mesh_ = scene.mesh.data;
        failure_of(
            [&] { picture_size_ = picture_size(measured_wrap_.wrap, target_of(scene, measured_wrap_)); });
    }
    const auto resize = [&](glm::vec2 factor) {
        const glm::vec2 both = keeps_shape_ ? glm::vec2(factor.x * factor.y) : factor;
        space.editor.edit([&](Scene& edited) {
            place_with(edited,
                       [&](const Wrap& wrap, const Target&) { return with_picture_scaled(wrap, both); });
        });
    };
    const auto radius = static_cast<float>(scene.mesh.radius);
    std::array size{picture_size_.x, picture_size_.y};
    widgets.row_label("Picture size");
    ImGui::PushID("size");
    ImGui::BeginGroup();
    if (drag_numbers(
            widgets, "size", size, [&](int i) { return std::max(size[i], radius / 10) / 200; },
            radius * 1e-5F, radius * 1e5F, unit_suffix(unit_of(scene)))) {
        resize(glm::vec2(size[0], size[1]) / picture_size_);
    }
    ImGui::EndGroup();
    ImGui::PopID();
    widgets.tip("The width and height of one picture on the surface, in the mesh's units.");
    if (seams_of(measured_wrap_.wrap).x) {
        const float degrees = 360 / std::abs(measured_wrap_.wrap.texture_scale.x);
        std::array wanted{degrees};
        widgets.row_label("Degrees");
        ImGui::PushID("degrees");
        if (drag_numbers(
                widgets, "degrees", wanted, [](int) { return 0.5F; }, 0.1F, 3600)) {
            // So many degrees are a band, which Auto is not to turn into a sticker.
            if (measured_wrap_.label)
                space.editor.edit([](Scene& edited) { edited.current().given.insert(Value::type); });
            resize({wanted[0] / degrees, 1});
        }
        ImGui::PopID();
        widgets.tip("How far round the axis one picture reaches.");
    }
    widgets.row_label("");
    ImGui::Checkbox("Keep proportions", &keeps_shape_);
    widgets.tip("Changing the width changes the height alike.");
}

void WrapPanel::draw_turned_place(Workspace& space) {
    const Scene& scene = space.scene();
    Widgets& widgets = space.widgets;
    if (!scene.mesh.data) return;
    const Target target = target_of(scene, scene.current());
    if (const std::tuple source(target.mesh, scene.up_axis, target.parts);
        std::exchange(axis_source_, source) != source) {
        axis_ = turning_axis(target);
    }
    std::optional<TurnedPlace> place;
    if (axis_) failure_of([&] { place = turned_place(scene, *axis_); });
    if (!place) return;
    const auto field = [&](const char* label, const std::string& name, float& number, float speed,
                           const std::string& unit, const char* help) {
        widgets.row_label(label);
        ImGui::PushID(name.c_str());
        ImGui::BeginGroup();
        const bool changed = drag_numbers(
            widgets, name, {&number, 1}, [&](int) { return speed; }, -largest_wrap_value, largest_wrap_value,
            unit);
        ImGui::EndGroup();
        ImGui::PopID();
        widgets.tip(help);
        if (changed) space.editor.edit([&](Scene& edited) { set_turned_place(edited, *axis_, *place); });
    };
    field("Height", "height", place->height, static_cast<float>(scene.mesh.radius) / 200,
          unit_suffix(unit_of(scene)), "How far the label's centre is above the bottom, along the axis.");
    field("Round", "round", place->degrees, 0.5F, "°",
          "How far round the axis the label's centre is: 0 at the front, 90 on the right, and 180 at the "
          "back.");
}

void WrapPanel::draw(Workspace& space, const Actions& actions) {
    Widgets& widgets = space.widgets;
    const auto current = [&]() -> const SceneWrap& { return space.scene().current(); };
    draw_mesh(space);
    if (space.scene().wraps.size() > 1) {
        ImGui::Separator();
        draw_wrap_list(space, actions);
    }
    draw_bitmap_field(space, "bitmap", main_slot,
                      bitmap_shown(space.scene(), current())     ? "test grid"
                      : current().material.color != glm::vec4(1) ? "plain colour"
                                                                 : "the mesh's own");
    ImGui::Separator();
    draw_fields(space, {"type", "frame", "origin", "direction", "up", "texture-origin", "texture-scale"});
    if (find_parameter("caps")->applies(current())) draw_field(space, "caps");
    if (is_blended(current().wrap)) draw_field(space, "blend");
    if (emitter_of(current().wrap) == Emitter::ring) draw_field(space, "radius");
    const bool was_label = current().label;
    draw_field(space, "label");
    if (current().label && !was_label) {
        space.editor.view().steps = 0;
        space.choose_tool(Tool::place);
    }
    if (current().label) {
        draw_size(space);
        draw_field(space, "rotate");
        draw_turned_place(space);
    }
    draw_problems(space);
    draw_buttons(actions, {{"Fit", ""}, {"Auto", ""}, {"Export...", ""}});
    ImGui::Dummy({0, widgets.points(2)});

    if (widgets.section("Placing", false)) {
        if (!current().label) draw_size(space);
        widgets.row_label("Align to");
        draw_buttons(
            actions,
            {{"Align to x", "x"}, {"Align to y", "y"}, {"Align to z", "z"}, {"Align to view", "view"}});
        draw_buttons(actions, {{"Centre", ""}, {"Keep aspect", ""}, {"Quarter turn", ""}});
        draw_buttons(actions, {{"Flip u", ""}, {"Flip v", ""}, {"Whole repeats", "Repeats"}});
        draw_buttons(actions, {{"Add a wrap", ""}, {"Add a label", ""}});
    }
    if (has_labels(space.scene()) && draw_section(space, "Template", {"bleed"}))
        draw_buttons(actions, {{"Export a template...", ""}});
    draw_parts(space);
    draw_box_sides(space);
    draw_material(space);
    if (draw_section(space, "Mapping", {"source", "seams", "refine", "up-axis"})) {
        if (current().wrap.caps) draw_field(space, "radius");
        if (find_parameter("two-sided")->applies(current())) draw_field(space, "two-sided");
    }
    draw_section(space, "Sampling",
                 {"edge-u", "edge-v", "mag-filter", "min-filter", "anisotropy", "power-of-two", "rows"});
    if (draw_section(space, "Colour", {"combine", "color", "blend-color", "channels"})) {
        draw_bitmap_field(space, "back-bitmap", back_slot, "the same");
    }
    draw_section(
        space, "Display",
        {"view", "background", "overlay", "effect", "gizmo", "wireframe", "per-pixel", "mipmap-tint"});
    draw_section(space, "Baking", {"bake", "bake-size"});
    draw_section(space, "Colour solid", {"solid", "slice-axis", "slice"});
}

}  // namespace texwrap
