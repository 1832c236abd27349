#pragma once

#include <array>
#include <deque>
#include <optional>
#include <string>
#include <vector>

#include <glm/glm.hpp>

namespace texwrap {

/// Keys that are not letters or digits. A letter's key is its capital, and + and - stand for the keypad's
/// too.
enum Key : int {
    key_none = 0,
    key_space = ' ',
    key_plus = '+',
    key_minus = '-',
    key_enter = 256,
    key_escape,
    key_backspace,
    key_delete,
    key_insert,
    key_tab,
    key_home,
    key_end,
    key_page_up,
    key_page_down,
    key_left,
    key_right,
    key_up,
    key_down,
    key_f1
};

/// A Mac's Command counts as Control.
struct Modifiers {
    bool control = false;
    bool shift = false;
    bool alt = false;

    bool operator==(const Modifiers&) const = default;
};

/// A shortcut.
struct KeyPress {
    int key = 0;
    bool control = false;
    bool shift = false;

    bool operator==(const KeyPress&) const = default;
};

/// The input for one frame. Places are in pixels.
struct Events {
    std::vector<KeyPress> keys;
    /// Each key that went down (true) or up.
    std::vector<std::pair<int, bool>> key_changes;
    std::u32string typed;
    /// The state after these events. The mouse is absent while it is outside the window.
    std::optional<glm::vec2> mouse;
    std::array<bool, 3> buttons{};
    Modifiers held;
    glm::vec2 scroll{0};
    /// In UTF-8.
    std::vector<std::string> dropped;
    /// They come from os::Page::pick_files.
    bool were_picked = false;
    bool close_requested = false;
    /// True if there was any input at all, or the window needs painting.
    bool any = false;
};

/// Sorts input into frames. What one frame could not tell apart, such as a press and its release, is held
/// back for the next, so that nothing is lost however slow the frames are.
class InputQueue {
public:
    void move_mouse(glm::vec2 pixel) { newest().mouse = pixel; }
    void lose_mouse();
    /// 0 is the left button, 1 the right and 2 the middle one.
    void press_button(int button, bool is_down);
    void scroll(glm::vec2 notches) { newest().scroll += notches; }
    void hold(Modifiers held);
    /// Also for each repeat.
    void press_key(int key, bool is_down);
    void type(char32_t letter) { newest().typed += letter; }
    void drop(std::vector<std::string> paths, bool were_picked = false);
    void ask_to_close() { newest().close_requested = true; }
    void ask_to_paint() { newest(); }

    bool is_empty() const { return !frames_.front().any; }
    Events take_frame();

private:
    /// The frame that is being filled, marked as having input.
    Events& newest();
    /// Later input goes into another frame.
    void end_frame();

    /// Never empty; the last one is being filled.
    std::deque<Events> frames_{1};
};

}  // namespace texwrap
