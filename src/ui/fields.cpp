#include "ui/fields.hpp"

#include <fmt/core.h>

#include "editor/commands.hpp"
#include "scene/units.hpp"
#include "wrap/wrap_types.hpp"

namespace texwrap {
namespace {

/// Change for one point of dragging. It follows the mesh's size, or the value's own.
float speed_of(const Parameter& parameter, const Scene& scene, int index, std::span<const float> numbers) {
    const auto radius = static_cast<float>(scene.mesh.radius);
    if (parameter.fitted == Value::origin || parameter.fitted == Value::radius) return radius / 200;
    if (parameter.fitted == Value::texture_origin) return 0.003F;
    if (parameter.components == "degrees") return 0.5F;
    float largest = 0;
    for (const float number : numbers) largest = std::max(largest, std::abs(number));
    if (parameter.fitted == Value::texture_scale) {
        const Wrap& wrap = scene.current().wrap;
        const bool is_per_unit = (!seams_of(wrap).x || (emitter_of(wrap) == Emitter::axis && index == 1)) &&
                                 source_of(wrap) == Source::position && projects(wrap);
        return std::max(std::abs(numbers[index]), is_per_unit ? 0.5F / radius : 1) / 200;
    }
    return std::max(largest, 1.0F) / 150;
}

bool drag_number(Widgets& widgets, float& number, float speed, float least, float most) {
    // As many digits as the field has room for.
    int digits = std::abs(number) >= 1000 ? 7 : std::abs(number) >= 1 ? 4 : 3;
    const float room = ImGui::CalcItemWidth() - widgets.points(8);
    while (digits > 1 && ImGui::CalcTextSize(fmt::format("{:.{}g}", number, digits).c_str()).x > room) {
        --digits;
    }
    const std::string format = fmt::format("%.{}g", digits);
    return ImGui::DragFloat("##number", &number, speed * 100 / widgets.points(100), least, most,
                            format.c_str(), ImGuiSliderFlags_AlwaysClamp | ImGuiSliderFlags_NoRoundToFormat);
}

/// Marks the last field with its axis's colour.
void draw_axis_stripe(const Widgets& widgets, int axis) {
    const glm::vec2 corner = ImGui::GetItemRectMin();
    ImGui::GetWindowDrawList()->AddRectFilled(
        corner + glm::vec2(0, widgets.points(4)),
        {corner.x + widgets.points(2), ImGui::GetItemRectMax().y - widgets.points(4)},
        packed(theme::axes[axis]));
}

/// What draw_unit takes of the line.
float width_of_unit(const Widgets& widgets, const std::string& unit) {
    return unit.empty() ? 0 : ImGui::CalcTextSize(unit.c_str()).x + widgets.points(4);
}

void draw_unit(const Widgets& widgets, const std::string& unit) {
    if (unit.empty()) return;
    ImGui::SameLine(0, widgets.points(4));
    ImGui::TextDisabled("%s", unit.c_str());
}

/// A place on a map needs doubles, and a line for each coordinate's digits.
std::optional<Setting> edit_far_origin(Workspace& space, const Parameter& parameter, Numbers numbers,
                                       const std::string& unit) {
    Widgets& widgets = space.widgets;
    const float speed = speed_of(parameter, space.scene(), 0, {}) * 100 / widgets.points(100);
    bool changed = false;
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, glm::vec2(widgets.points(3)));
    for (int i = 0; i < 3; ++i) {
        ImGui::PushID(i);
        ImGui::SetNextItemWidth(ImGui::GetContentRegionAvail().x - width_of_unit(widgets, unit));
        changed |= ImGui::DragScalar("##number", ImGuiDataType_Double, &numbers[i], speed, &parameter.least,
                                     &parameter.most, "%.4f",
                                     ImGuiSliderFlags_AlwaysClamp | ImGuiSliderFlags_NoRoundToFormat);
        widgets.mark(fmt::format("{} {}", parameter.key, i));
        draw_axis_stripe(widgets, i);
        draw_unit(widgets, unit);
        ImGui::PopID();
    }
    ImGui::PopStyleVar();
    return changed ? std::optional<Setting>(numbers) : std::nullopt;
}

std::optional<Setting> edit_numbers(Workspace& space, const Parameter& parameter, const Numbers& now,
                                    const std::string& unit) {
    const MeshPtr& mesh = space.scene().mesh.data;
    if (parameter.fitted == Value::origin && mesh && mesh->origin != glm::dvec3(0)) {
        return edit_far_origin(space, parameter, now, unit);
    }
    std::vector<float> numbers(now.begin(), now.end());
    const auto least = static_cast<float>(parameter.least);
    const auto most = static_cast<float>(parameter.most);
    bool changed = false;
    if (parameter.components == "r,g,b") {
        changed = ImGui::ColorEdit3("##color", numbers.data(), ImGuiColorEditFlags_DisplayHex);
    } else if (parameter.count == 1 && most - least < 100) {
        changed = ImGui::SliderFloat("##slider", numbers.data(), least, most,
                                     parameter.whole ? "%.0f" : "%.2f", ImGuiSliderFlags_AlwaysClamp);
    } else {
        changed = drag_numbers(
            space.widgets, std::string(parameter.key), numbers,
            [&](int i) { return speed_of(parameter, space.scene(), i, numbers); }, least, most, unit);
    }
    return changed ? std::optional<Setting>(Numbers(numbers.begin(), numbers.end())) : std::nullopt;
}

/// A choice that leaves the value to the file or to fitting also shows what that comes to.
std::string shown_choice(const Scene& scene, const Parameter& parameter, const std::string& now,
                         bool is_auto) {
    if (is_auto) return "auto: " + now;
    if (parameter.key != "unit" || scene.unit != UnitChoice::file || !scene.mesh.data) return now;
    const Mesh& mesh = *scene.mesh.data;
    return (mesh.unit == 0 ? "" : mesh.is_unit_assumed ? "assumed: " : "file: ") + unit_name(mesh.unit);
}

std::optional<Setting> edit_choice(Workspace& space, const Parameter& parameter, const std::string& now) {
    const SceneWrap& wrap = space.scene().current();
    const bool is_type = parameter.fitted == Value::type;
    const bool is_auto = is_type && !wrap.given.contains(Value::type);
    std::optional<Setting> chosen;
    if (!ImGui::BeginCombo("##choice", shown_choice(space.scene(), parameter, now, is_auto).c_str(),
                           ImGuiComboFlags_HeightLarge)) {
        return {};
    }
    for (std::size_t i = 0; i < parameter.choices.size(); ++i) {
        const std::string choice(parameter.choices[i]);
        if (ImGui::Selectable(choice.c_str(), is_auto ? choice == auto_type : choice == now)) chosen = choice;
        space.widgets.mark(fmt::format("{} {}", parameter.key, choice));
        if (is_type) {
            space.widgets.tip(choice == auto_type ? std::string(parameter.help)
                                                  : help_for(parameter, {static_cast<WrapType>(i)}));
        }
    }
    ImGui::EndCombo();
    return chosen;
}

/// Three fields need all of their line, so a length's unit goes into its label where there is room. Gives the
/// unit where there is none.
std::string draw_label(Workspace& space, const Parameter& parameter) {
    std::string label(parameter.kind == Kind::flag ? "" : parameter.label);
    std::string unit = parameter.is_length                 ? unit_suffix(unit_of(space.scene()))
                       : parameter.components == "degrees" ? "°"
                                                           : "";
    const std::string both = label + (unit.starts_with('(') ? " " + unit : " (" + unit + ")");
    if (parameter.is_length && ImGui::CalcTextSize(both.c_str()).x <= space.widgets.points(96)) {
        label = both;
        unit.clear();
    }
    space.widgets.row_label(label);
    return unit;
}

/// A dot before a value that the user has set. Clicking it hands the value back to be fitted.
void draw_given_dot(Workspace& space, const Parameter& parameter) {
    const glm::vec2 start = ImGui::GetCursorScreenPos();
    const glm::vec2 size(space.widgets.points(11), ImGui::GetFrameHeight());
    ImGui::SetCursorScreenPos(start - glm::vec2(size.x, 0));
    if (ImGui::InvisibleButton("given", size)) {
        space.editor.edit([&](Scene& scene) { fit_value(scene, *parameter.fitted); });
    }
    const bool is_hovered = ImGui::IsItemHovered();
    space.widgets.tip("You set this value, so a new mesh or type keeps it. Click to have it fitted again.");
    ImGui::GetWindowDrawList()->AddCircleFilled(start + size * glm::vec2(-0.55F, 0.5F),
                                                space.widgets.points(is_hovered ? 4 : 3),
                                                packed(theme::accent));
    ImGui::SameLine(0, 0);
}

}  // namespace

bool drag_numbers(Widgets& widgets, const std::string& name, std::span<float> numbers,
                  const std::function<float(int)>& speed, float least, float most, const std::string& unit) {
    const int count = static_cast<int>(numbers.size());
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {widgets.points(3), ImGui::GetStyle().ItemSpacing.y});
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {widgets.points(4), ImGui::GetStyle().FramePadding.y});
    bool changed = false;
    for (int i = 0; i < count; ++i) {
        if (i > 0) ImGui::SameLine();
        ImGui::PushID(i);
        ImGui::SetNextItemWidth(Widgets::share_of_line(count - i) -
                                std::ceil(width_of_unit(widgets, unit) / static_cast<float>(count - i)));
        changed |= drag_number(widgets, numbers[i], speed(i), least, most);
        widgets.mark(fmt::format("{} {}", name, i));
        if (count > 1) draw_axis_stripe(widgets, i);
        ImGui::PopID();
    }
    draw_unit(widgets, unit);
    ImGui::PopStyleVar(2);
    return changed;
}

void draw_field(Workspace& space, std::string_view key) {
    const Parameter& parameter = *find_parameter(key);
    const Scene& scene = space.scene();
    const Setting now = parameter.get(scene, scene.current_index());
    const std::string help = help_for(parameter, scene.current().wrap);
    ImGui::PushID(key.data(), key.data() + key.size());
    ImGui::BeginGroup();
    const std::string unit = draw_label(space, parameter);
    space.widgets.tip(help);
    const bool has_dot = parameter.fitted && parameter.fitted != Value::type &&
                         scene.current().given.contains(*parameter.fitted);
    if (has_dot) draw_given_dot(space, parameter);

    std::optional<Setting> changed;
    ImGui::BeginGroup();
    ImGui::SetNextItemWidth(-FLT_MIN);
    if (parameter.kind == Kind::numbers) {
        changed = edit_numbers(space, parameter, std::get<Numbers>(now), unit);
    } else if (parameter.kind == Kind::choice) {
        changed = edit_choice(space, parameter, std::get<std::string>(now));
    } else if (bool is_on = std::get<bool>(now);
               ImGui::Checkbox(std::string(parameter.label).c_str(), &is_on)) {
        changed = is_on;
    }
    ImGui::EndGroup();
    space.widgets.mark(std::string(key));
    space.widgets.tip(help);
    ImGui::EndGroup();
    ImGui::PopID();
    if (changed) space.editor.edit([&](Scene& edited) { set_value(edited, parameter, *changed); });
}

void draw_bitmap_field(Workspace& space, std::string_view key, int slot, const std::string& when_empty) {
    Widgets& widgets = space.widgets;
    const Parameter& parameter = *find_parameter(key);
    const SceneBitmap bitmap = bitmap_in(space.scene().current(), slot);
    const float side = ImGui::GetFrameHeight();
    const bool is_set = !bitmap.source.empty();
    widgets.row_label(parameter.label);
    const float width =
        ImGui::GetContentRegionAvail().x - (is_set ? side + ImGui::GetStyle().ItemSpacing.x : 0);
    const std::string name =
        !is_set ? when_empty : (bitmap.image ? "" : "missing: ") + display_name(bitmap.source);
    const std::string facts =
        bitmap.image ? fmt::format("\n{}\n{} × {}", bitmap.source, bitmap.image->width, bitmap.image->height)
                     : "";
    if (widgets.button(std::string(key), std::string(parameter.help) + " Click to open another." + facts,
                       {widgets.shortened(name, width - widgets.points(12)), width})) {
        space.dialogs.browse_to_open({image_extensions().begin(), image_extensions().end()}, slot);
    }
    if (!is_set) return;
    ImGui::SameLine();
    if (widgets.button(fmt::format("Remove {}", key), "Removes this bitmap.", {icon::close, side})) {
        space.editor.edit([&](Scene& scene) { bitmap_in(scene.current(), slot) = {}; });
    }
}

}  // namespace texwrap
