#include "ui/interface.hpp"

#include <algorithm>

#include "core/lists.hpp"
#include "embedded/embedded_interface.hpp"
#include "ui/bars.hpp"

namespace texwrap {
namespace {

constexpr double shortest_frame = 1.0 / 60;
constexpr Seconds rest_after{0.2};

/// A fixed part of the layout. Drawing into it again in the same frame goes on where it left off.
void pane(const char* name, const Rect& rect, Rgba ground, glm::vec2 padding,
          const std::function<void()>& content, bool scrolls = false) {
    ImGuiWindowFlags flags = ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize |
                             ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoBringToFrontOnFocus |
                             ImGuiWindowFlags_NoFocusOnAppearing;
    if (!scrolls) flags |= ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse;
    // The window is cleared to the panel's colour, and filling it again is slow in software.
    if (ground == theme::panel) flags |= ImGuiWindowFlags_NoBackground;
    ImGui::SetNextWindowPos(rect.min);
    ImGui::SetNextWindowSize(glm::max(rect.size(), 1.0F));
    ImGui::PushStyleColor(ImGuiCol_WindowBg, packed(ground));
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, padding);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowMinSize, {1, 1});
    ImGui::Begin(name, nullptr, flags);
    ImGui::PopStyleVar(2);
    ImGui::PopStyleColor();
    content();
    // A finger has no wheel, so dragging the pane's own ground scrolls it too.
    if (scrolls && ImGui::GetActiveID() == ImGui::GetCurrentWindow()->MoveId) {
        ImGui::SetScrollY(ImGui::GetScrollY() - ImGui::GetIO().MouseDelta.y);
    }
    ImGui::End();
}

/// Takes a strip off one side of `rest`: along axis 0 or 1, from the start if `size` is positive, else the
/// end.
Rect cut(Rect& rest, int axis, float size) {
    Rect strip = rest;
    if (size >= 0) {
        strip.max[axis] = rest.min[axis] += size;
    } else {
        strip.min[axis] = rest.max[axis] += size;
    }
    return strip;
}

void float_messages(Workspace& space, const Rect& over) {
    const std::vector<Message>& messages = space.editor.messages();
    if (std::ranges::all_of(messages,
                            [](const Message& each) { return each.level == Message::Level::news; })) {
        return;
    }
    const float margin = space.widgets.points(12);
    ImGui::SetNextWindowPos({over.center().x, over.min.y + margin}, ImGuiCond_Always, {0.5F, 0});
    ImGui::SetNextWindowSize({std::min(over.size().x - 2 * margin, space.widgets.points(620)), 0});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, space.widgets.points(6));
    ImGui::PushStyleVar(ImGuiStyleVar_WindowBorderSize, 1);
    ImGui::Begin(
        "messages", nullptr,
        ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoFocusOnAppearing);
    ImGui::PopStyleVar(2);
    draw_messages(space);
    ImGui::End();
}

}  // namespace

Interface::Interface(Editor& editor, Window& window) : window_(window), gui_(window), space_(editor, gui_) {
    window.set_icon(decode_image(find_embedded(embedded_interface(), "icon.png").bytes(), "icon.png"));
    if (editor.lost_work() != nullptr) space_.dialogs.offer_lost_work();
}

double Interface::patience() const {
    const View& view = space_.scene().view;
    if (frames_owed_ > 0 || view.turning) return shortest_frame - Seconds(Clock::now() - last_frame_).count();
    if (space_.editor.is_busy()) return 2 * shortest_frame;
    if (!space_.is_resting || space_.widgets.awaits_tooltip()) return rest_after.count() / 2;
    // For the blinking caret.
    return ImGui::GetIO().WantTextInput ? 0.4 : 3600;
}

bool Interface::frame(double longest_wait) {
    const Events events = window_.wait(std::min(patience(), longest_wait));
    Editor& editor = space_.editor;
    const Clock::time_point now = Clock::now();
    const bool is_lively = events.any || editor.is_busy();
    frames_owed_ = events.any ? 3 : std::max(frames_owed_ - 1, 0);
    if (is_lively || editor.scene().view.turning) last_change_ = now;
    space_.is_resting = now - last_change_ > rest_after;
    const Seconds passed = now - std::exchange(last_frame_, now);
    editor.advance(passed.count());

    gui_.begin_frame(events, passed.count());
    const OpenedScene* const lesson = editor.lesson();
    space_.widgets.begin_frame(lesson != nullptr ? lesson->file.steps[lesson->step].highlight : "");
    Actions actions(space_);
    take_events(events, actions);
    lay_out(actions);
    space_.dialogs.draw(space_.widgets, contains(events.keys, KeyPress{key_escape}));
    if (!ImGui::IsAnyItemActive()) editor.end_gesture();
    if (gui_.fonts().lack_letters()) frames_owed_ = 3;
    gui_.end_frame();
    window_.present();
    window_.set_title(editor.title());
    if (!space_.quits || editor.is_exporting()) return true;
    editor.close();
    return false;
}

void Interface::take_events(const Events& events, const Actions& actions) {
    if (events.close_requested) space_.ask_to_quit();
    if (!events.dropped.empty() && events.were_picked) space_.dialogs.take_picked(events.dropped);
    if (!events.dropped.empty() && !events.were_picked) {
        space_.dialogs.open(events.dropped, main_slot,
                            Drop{events.mouse ? viewport_.ray_at(space_, *events.mouse) : std::nullopt});
    }
    if (space_.editor.has_stuck_logo()) space_.choose_tool(Tool::place);
    for (const KeyPress& key : events.keys) {
        if (key == KeyPress{key_escape} && !ImGui::GetIO().WantTextInput) ImGui::ClosePopupsExceptModals();
        // A field that is being typed in or dragged has the keys to itself.
        if (!ImGui::IsAnyItemActive() && !space_.dialogs.is_open()) actions.run_shortcut(key);
    }
}

void Interface::lay_out(Actions& actions) {
    const Widgets& widgets = space_.widgets;
    const glm::vec2 padding = ImGui::GetStyle().WindowPadding;
    const glm::vec2 bar_padding(widgets.points(10), widgets.points(6));
    const float bar_height = ImGui::GetFrameHeight() + 2 * bar_padding.y;
    actions.draw_menu_bar();
    space_.probe.reset();
    space_.spot.reset();

    Rect rest{{0, ImGui::GetFrameHeight()}, ImGui::GetIO().DisplaySize};
    const Rect status = cut(rest, 1, -ImGui::GetTextLineHeight() - 2 * widgets.points(5));
    pane(
        "panel", cut(rest, 0, widgets.points(316)), theme::panel, padding,
        [&] { panel_.draw(space_, actions); }, true);
    const bool shows_inspector = space_.shows_inspector;
    const Rect side = cut(rest, 0, -widgets.points(shows_inspector ? 312 : 8));
    pane("tools", cut(rest, 1, bar_height), theme::panel, {0, bar_padding.y},
         [&] { draw_tool_bar(space_, actions); });
    pane("transport", cut(rest, 1, -bar_height), theme::panel, {0, bar_padding.y},
         [&] { draw_transport_bar(space_, actions); });
    if (space_.editor.lesson() != nullptr) {
        pane("lesson", cut(rest, 1, -std::max(lesson_height_, 1.0F)), {41, 50, 68, 255}, padding, [&] {
            draw_lesson(space_);
            const float height = ImGui::GetCursorPosY() + padding.y - ImGui::GetStyle().ItemSpacing.y;
            if (std::exchange(lesson_height_, height) != height) frames_owed_ = 3;
        });
    }

    // All input comes first, so that the pictures show this frame's values.
    pane("view", rest, theme::panel, {0, 0}, [&] { viewport_.take_input(space_, rest.size()); });
    if (shows_inspector) {
        pane("inspector", side, theme::panel, padding, [&] { inspector_.take_input(space_); });
    }
    space_.editor.rewrap(shows_inspector);
    pane("view", rest, theme::panel, {0, 0}, [&] { viewport_.show(space_); });
    if (shows_inspector) pane("inspector", side, theme::panel, padding, [&] { inspector_.show(space_); });
    pane("status", status, theme::bar, {padding.x, widgets.points(5)}, [&] { draw_status_bar(space_); });
    float_messages(space_, rest);
}

}  // namespace texwrap
