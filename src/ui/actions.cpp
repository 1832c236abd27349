#include "ui/actions.hpp"

namespace texwrap {
namespace {

const Action* find_action(const std::vector<Action>& actions,
                          const std::function<bool(const Action&)>& matches) {
    for (const Action& action : actions) {
        if (action.run && matches(action)) return &action;
        if (const Action* const found = find_action(action.children, matches)) return found;
    }
    return nullptr;
}

std::string key_text(const KeyPress& press) {
    static const std::map<int, std::string> names{{0, ""},
                                                  {key_space, "Space"},
                                                  {key_enter, "Enter"},
                                                  {key_backspace, "Backspace"},
                                                  {key_home, "Home"},
                                                  {key_f1, "F1"}};
    return std::string(press.control ? "Ctrl+" : "") + (press.shift ? "Shift+" : "") +
           (names.contains(press.key) ? names.at(press.key) : std::string(1, static_cast<char>(press.key)));
}

}  // namespace

Actions::Actions(Workspace& workspace) : workspace_(workspace), menus_(menus_of(workspace)) {}

void Actions::draw_menu_bar() {
    if (!ImGui::BeginMainMenuBar()) return;
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing,
                        {workspace_.widgets.points(14), workspace_.widgets.points(6)});
    draw_items(menus_);
    ImGui::PopStyleVar();
    ImGui::EndMainMenuBar();
}

void Actions::draw_items(const std::vector<Action>& items) {
    Widgets& widgets = workspace_.widgets;
    for (const Action& item : items) {
        if (item.label.empty()) {
            ImGui::Separator();
            continue;
        }
        ImGui::PushID(static_cast<int>(&item - items.data()));
        const std::string label = widgets.shortened(item.label, widgets.points(420));
        const bool is_open = !item.run && ImGui::BeginMenu(label.c_str(), !item.children.empty());
        if (is_open) {
            draw_items(item.children);
            ImGui::EndMenu();
        } else {
            if (item.run && ImGui::MenuItem(label.c_str(), key_text(item.key).c_str(), item.is_checked,
                                            item.is_enabled)) {
                item.run();
            }
            widgets.mark("menu " + item.label);
            widgets.tip(item.help);
        }
        ImGui::PopID();
    }
}

void Actions::run_shortcut(const KeyPress& key) const {
    // Ctrl+Y is the other common key for redo.
    const KeyPress wanted = key == KeyPress{'Y', true} ? KeyPress{'Z', true, true} : key;
    const Action* const action = find_action(menus_, [&](const Action& each) { return each.key == wanted; });
    if (action != nullptr && action->is_enabled) action->run();
}

void Actions::button(const std::string& label, ButtonLook look) const {
    const Action& action = *find_action(menus_, [&](const Action& each) { return each.label == label; });
    look.is_on |= action.is_checked;
    look.is_enabled = action.is_enabled;
    std::string help = action.help.empty() ? label : action.help;
    if (action.key.key != 0) help += "  (" + key_text(action.key) + ")";
    if (workspace_.widgets.button(label, help, look)) action.run();
}

}  // namespace texwrap
