#pragma once

#include <array>
#include <deque>
#include <optional>
#include <string>
#include <vector>

#include <texwrap/image.hpp>

struct GLFWwindow;

namespace texwrap {

/// Keys that are not letters. A letter's key is its capital, and + and - stand for the keypad's too.
enum Key : int {
    key_space = ' ',
    key_plus = '+',
    key_minus = '-',
    key_enter = 256,
    key_escape,
    key_backspace,
    key_home,
    key_f1
};

struct KeyPress {
    int key = 0;
    bool control = false;
    bool shift = false;

    bool operator==(const KeyPress&) const = default;
};

/// A key or a typed letter as GLFW reported it, for Dear ImGui.
struct RawKey {
    int key = 0;
    int scancode = 0;
    int action = 0;
    int modifiers = 0;
    /// The key that has the same letter on a US keyboard.
    int key_in_layout = 0;
    /// Not zero for a letter.
    unsigned letter = 0;
};

/// The input for one frame. What one frame could not tell apart, such as a press and its release, is held
/// back for the next, so that nothing is lost however slow the frames are.
struct Events {
    std::vector<KeyPress> keys;
    std::vector<RawKey> raw_keys;
    /// The state after these events. The mouse is absent while it is outside the window.
    std::optional<glm::vec2> mouse;
    std::array<bool, 3> buttons{};
    bool control = false;
    bool shift = false;
    glm::vec2 scroll{0};
    /// In UTF-8.
    std::vector<std::string> dropped;
    bool close_requested = false;
    /// True if there was any input at all, or the window needs painting.
    bool any = false;
};

/// The one window, with a current OpenGL 3.3 core context.
class Window {
public:
    /// The size is in points. Throws Error, in plain words, where there is no display or no OpenGL 3.3.
    Window(glm::ivec2 size, bool visible);
    Window(const Window&) = delete;
    Window& operator=(const Window&) = delete;
    ~Window();

    /// Sleeps until there is input or `seconds` have passed.
    Events wait(double seconds);
    void present();

    void set_title(const std::string& title);
    void set_icon(const Image& icon);
    /// How much larger than at 100% the interface should be drawn, in the units of the mouse.
    float scale() const;
    GLFWwindow* handle() const { return window_; }

private:
    void listen();
    /// The frame that is being filled, marked as having input.
    Events& newest();
    /// Later input goes into another frame.
    void end_frame();
    void take_key(RawKey raw);

    GLFWwindow* window_ = nullptr;
    /// Never empty; the last one is being filled.
    std::deque<Events> frames_{1};
    std::string title_;
};

}  // namespace texwrap
