#pragma once

#include "ui/workspace.hpp"

namespace texwrap {

/// Something that the user can do from a menu, a key or a button, or a menu of such things. With no label it
/// is a separator.
struct Action {
    std::string label;
    std::function<void()> run;
    KeyPress key;
    std::string help;
    bool is_checked = false;
    bool is_enabled = true;
    std::vector<Action> children;
};

/// The one table behind menus, shortcuts and buttons, for the workspace as it is in this frame.
class Actions {
public:
    explicit Actions(Workspace& workspace);

    void draw_menu_bar();
    void run_shortcut(const KeyPress& key) const;
    /// A button for the action with this label, which must exist.
    void button(const std::string& label, ButtonLook look = {}) const;

private:
    void draw_items(const std::vector<Action>& items);

    Workspace& workspace_;
    std::vector<Action> menus_;
};

/// File, Edit, Wrap, View, Lessons and Help.
std::vector<Action> menus_of(Workspace& workspace);

}  // namespace texwrap
