#include "ui/bars.hpp"

#include <fmt/format.h>

namespace texwrap {
namespace {

using Level = Message::Level;

/// An icon with its word, or in a narrow bar the icon alone.
ButtonLook icon_button(const Widgets& widgets, const char* letter, const std::string& word, bool is_wide,
                       float wide_points = 0) {
    return is_wide ? ButtonLook{letter + ("  " + word), widgets.points(wide_points)}
                   : ButtonLook{letter, widgets.points(32)};
}

}  // namespace

void draw_tool_bar(Workspace& space, const Actions& actions) {
    const Widgets& widgets = space.widgets;
    const bool is_wide = ImGui::GetContentRegionAvail().x > widgets.points(560);
    for (const auto& [letter, word] : {std::pair{icon::look, "Look"},
                                       {icon::move, "Move"},
                                       {icon::turn, "Turn"},
                                       {icon::scale, "Scale"},
                                       {icon::place, "Place"}}) {
        actions.button(word, icon_button(widgets, letter, word, is_wide));
        ImGui::SameLine();
    }
    ImGui::SameLine(0, widgets.points(16));
    actions.button("Snap", icon_button(widgets, icon::magnet, "Snap", is_wide));
    const ButtonLook inspector = icon_button(widgets, icon::inspect, "Inspector", is_wide, 96);
    Widgets::align_right(inspector.width);
    actions.button("Inspector", inspector);
}

void draw_transport_bar(Workspace& space, const Actions& actions) {
    Widgets& widgets = space.widgets;
    const View& view = space.scene().view;
    const bool is_wide = ImGui::GetContentRegionAvail().x > widgets.points(500);
    ButtonLook go = icon_button(widgets, icon::go, "Go", is_wide, 62);
    go.is_on = view.turning;
    actions.button("Go", go);
    ImGui::SameLine();
    actions.button("Halt or step", icon_button(widgets, view.turning ? icon::halt : icon::step,
                                               view.turning ? "Halt" : "Step", is_wide, 66));
    ImGui::SameLine();
    actions.button("Step back", icon_button(widgets, icon::back, "Back", is_wide, 66));
    ImGui::SameLine(0, widgets.points(12));
    ImGui::Text("step %.0f", view.steps);
    widgets.mark("steps");

    const ButtonLook reset = icon_button(widgets, icon::home, "Reset view", is_wide, 106);
    Widgets::align_right(reset.width + 2 * (widgets.points(32) + ImGui::GetStyle().ItemSpacing.x));
    actions.button("Smaller", icon_button(widgets, icon::minus, "", false));
    ImGui::SameLine();
    actions.button("Larger", icon_button(widgets, icon::plus, "", false));
    ImGui::SameLine();
    actions.button("Reset view", reset);
}

void draw_status_bar(Workspace& space) {
    Widgets& widgets = space.widgets;
    std::string counts;
    if (const auto& wrapped = space.editor.live().wrapped()) {
        counts = fmt::format(
            "{} vertices   {} triangles",
            fmt::group_digits(wrapped->mesh->positions.size() + wrapped->wrapping.added_vertices.size()),
            fmt::group_digits(triangle_count(*wrapped)));
    }
    const float counts_width = ImGui::CalcTextSize(counts.c_str()).x;
    const float room = ImGui::GetContentRegionAvail().x - counts_width - widgets.points(20);
    if (const std::optional<Activity> activity = space.editor.activity()) {
        ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {widgets.points(7), 0});
        ImGui::ProgressBar(activity->fraction, {widgets.points(140), 0}, "");
        ImGui::SameLine();
        if (widgets.button("Cancel work", "", {"Cancel"})) space.editor.cancel();
        ImGui::PopStyleVar();
        ImGui::SameLine();
        ImGui::TextUnformatted(widgets.shortened(activity->text, room - widgets.points(220)).c_str());
    } else {
        std::string news =
            space.holds_label()
                ? "Drag the label over the object, a corner to size it, or its knob to turn it."
            : space.tool == Tool::place ? "Click or drag on the object to place the picture."
                                        : "Drop a mesh, a bitmap or a scene on this window.";
        for (const Message& message : space.editor.messages()) {
            if (message.level == Level::news) news = message.text;
        }
        ImGui::TextDisabled("%s", widgets.shortened(news, room).c_str());
    }
    Widgets::align_right(counts_width);
    ImGui::TextDisabled("%s", counts.c_str());
}

void draw_messages(Workspace& space) {
    constexpr int most_shown = 4;
    Widgets& widgets = space.widgets;
    const std::vector<Message> messages = space.editor.messages();
    int shown = 0;
    for (auto message = messages.rbegin(); message != messages.rend() && shown < most_shown; ++message) {
        if (message->level == Level::news) continue;
        if (shown > 0) ImGui::Separator();
        if (widgets.button(fmt::format("Dismiss {}", shown++), "Dismiss", {icon::close})) {
            space.editor.dismiss(*message);
        }
        ImGui::SameLine();
        widgets.text(message->text, message->level == Level::error ? theme::error : theme::warning);
    }
}

void draw_lesson(Workspace& space) {
    Widgets& widgets = space.widgets;
    const OpenedScene& lesson = *space.editor.lesson();
    const std::size_t step = lesson.step;
    const std::size_t count = lesson.file.steps.size();
    widgets.heading(lesson.file.title);
    widgets.text(lesson.file.steps[step].text);
    const float width = widgets.points(74);
    ImGui::AlignTextToFramePadding();
    ImGui::TextDisabled("Step %zu of %zu", step + 1, count);
    Widgets::align_right(3 * width + 2 * ImGui::GetStyle().ItemSpacing.x);
    const bool leaves = widgets.button("Leave", "Ends the lesson and brings your own work back.",
                                       {"", width, step + 1 == count});
    ImGui::SameLine();
    if (widgets.button("Previous", "", {"", width, false, step > 0})) space.editor.go_to_step(step - 1);
    ImGui::SameLine();
    if (widgets.button("Next", "", {"", width, step + 1 < count, step + 1 < count})) {
        space.editor.go_to_step(step + 1);
    }
    if (leaves) space.editor.leave_lesson();
}

}  // namespace texwrap
