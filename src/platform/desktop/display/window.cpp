#include "display/window.hpp"

#include <algorithm>
#include <cstdlib>
#include <map>
#include <utility>

#include <GLFW/glfw3.h>
#include <glad/gl.h>

#include <texwrap/error.hpp>

#include "core/text.hpp"

namespace texwrap {
namespace {

std::string last_error() {
    const char* description = nullptr;
    glfwGetError(&description);
    return description != nullptr ? std::string(" (") + description + ")" : "";
}

/// TEXWRAP_SCALE, or 0 where it is not set to a sensible number.
float chosen_scale() {
    const char* const text = std::getenv("TEXWRAP_SCALE");
    const float scale = text != nullptr ? std::strtof(text, nullptr) : 0;
    return scale >= 0.5F && scale <= 4 ? scale : 0;
}

/// More than 1 where the system enlarges the window itself, as macOS and Wayland do.
float pixels_per_unit(GLFWwindow* window) {
    int units = 0;
    int pixels = 0;
    glfwGetWindowSize(window, &units, nullptr);
    glfwGetFramebufferSize(window, &pixels, nullptr);
    return units > 0 && pixels > 0 ? static_cast<float>(pixels) / static_cast<float>(units) : 1;
}

/// `place` is GLFW's key, which is named after a US keyboard. Letters follow the layout.
int key_of(int place, int scancode, bool has_shift) {
    static const std::map<int, Key> named{{GLFW_KEY_SPACE, key_space},
                                          {GLFW_KEY_KP_ADD, key_plus},
                                          {GLFW_KEY_KP_SUBTRACT, key_minus},
                                          {GLFW_KEY_ENTER, key_enter},
                                          {GLFW_KEY_KP_ENTER, key_enter},
                                          {GLFW_KEY_ESCAPE, key_escape},
                                          {GLFW_KEY_BACKSPACE, key_backspace},
                                          {GLFW_KEY_DELETE, key_delete},
                                          {GLFW_KEY_INSERT, key_insert},
                                          {GLFW_KEY_TAB, key_tab},
                                          {GLFW_KEY_HOME, key_home},
                                          {GLFW_KEY_END, key_end},
                                          {GLFW_KEY_PAGE_UP, key_page_up},
                                          {GLFW_KEY_PAGE_DOWN, key_page_down},
                                          {GLFW_KEY_LEFT, key_left},
                                          {GLFW_KEY_RIGHT, key_right},
                                          {GLFW_KEY_UP, key_up},
                                          {GLFW_KEY_DOWN, key_down},
                                          {GLFW_KEY_F1, key_f1}};
    if (named.contains(place)) return named.at(place);
    if (place >= GLFW_KEY_KP_0 && place <= GLFW_KEY_KP_9) return place - GLFW_KEY_KP_0 + '0';
    // The first byte of what the key types without Shift. Windows gives capitals.
    const char* const name = glfwGetKeyName(place, scancode);
    const unsigned char letter = name != nullptr ? lower_case(name)[0] : 0;
    const bool is_digit_key = place >= GLFW_KEY_0 && place <= GLFW_KEY_9;
    // Czech and French keyboards have their digits on Shift, and signs below some of them.
    if (is_digit_key && has_shift) return letter != place ? place : key_none;
    if (letter == '+' || letter == '=') return key_plus;
    if (letter == '-') return key_minus;
    if (is_digit_key) return place;
    if (letter >= 'a' && letter <= 'z') return letter - 'a' + 'A';
    // On a layout without Latin letters, the key's place counts.
    const bool is_letter_key = place >= GLFW_KEY_A && place <= GLFW_KEY_Z;
    return is_letter_key && (letter >= 0x80 || letter == 0) ? place : key_none;
}

/// Gives the window that size, or else as much as keeps it and its frame in the work area.
void fit_on_screen(GLFWwindow* window, glm::ivec2 size) {
    glm::ivec2 corner(0);
    glm::ivec2 room(0);
    if (GLFWmonitor* const monitor = glfwGetPrimaryMonitor())
        glfwGetMonitorWorkarea(monitor, &corner.x, &corner.y, &room.x, &room.y);
    glm::ivec2 before(0);
    glm::ivec2 after(0);
    glfwGetWindowFrameSize(window, &before.x, &before.y, &after.x, &after.y);
    room -= before + after;
    if (room.x > 0 && room.y > 0) {
        size = glm::min(size, room);
        glm::ivec2 place(0);
        glfwGetWindowPos(window, &place.x, &place.y);
        const glm::ivec2 inside = glm::clamp(place, corner + before, corner + before + room - size);
        if (inside != place) glfwSetWindowPos(window, inside.x, inside.y);
    }
    glfwSetWindowSize(window, size.x, size.y);
}

/// What GLFW's callbacks need.
struct Listener {
    InputQueue* input = nullptr;
    /// Asked for once a frame and not at each move of the mouse, since X11 answers by round trips.
    float pixels_per_unit = 1;
};

const Listener& listener_of(GLFWwindow* window) {
    return *static_cast<const Listener*>(glfwGetWindowUserPointer(window));
}

InputQueue& input_of(GLFWwindow* window) {
    return *listener_of(window).input;
}

void take_key(GLFWwindow* window, int place, int scancode, int action, int modifiers) {
    const bool is_down = action != GLFW_RELEASE;
    // A modifier's own event carries the state from before it.
    const auto is_held = [&](int bit, int left, int right) {
        return place == left || place == right ? is_down : (modifiers & bit) != 0;
    };
    const Modifiers held{is_held(GLFW_MOD_CONTROL, GLFW_KEY_LEFT_CONTROL, GLFW_KEY_RIGHT_CONTROL) ||
                             is_held(GLFW_MOD_SUPER, GLFW_KEY_LEFT_SUPER, GLFW_KEY_RIGHT_SUPER),
                         is_held(GLFW_MOD_SHIFT, GLFW_KEY_LEFT_SHIFT, GLFW_KEY_RIGHT_SHIFT),
                         is_held(GLFW_MOD_ALT, GLFW_KEY_LEFT_ALT, GLFW_KEY_RIGHT_ALT)};
    input_of(window).hold(held);
    input_of(window).press_key(key_of(place, scancode, held.shift), is_down);
}

void listen(GLFWwindow* source, Listener& listener) {
    glfwSetWindowUserPointer(source, &listener);
    const auto repaint = [](GLFWwindow* window, auto...) { input_of(window).ask_to_paint(); };
    glfwSetWindowFocusCallback(source, repaint);
    glfwSetWindowRefreshCallback(source, repaint);
    glfwSetFramebufferSizeCallback(source, repaint);
    glfwSetWindowContentScaleCallback(source, repaint);
    glfwSetCursorPosCallback(source, [](GLFWwindow* window, double x, double y) {
        input_of(window).move_mouse(glm::vec2(x, y) * listener_of(window).pixels_per_unit);
    });
    glfwSetCursorEnterCallback(source, [](GLFWwindow* window, int entered) {
        if (entered == GLFW_FALSE) input_of(window).lose_mouse();
    });
    glfwSetMouseButtonCallback(source, [](GLFWwindow* window, int button, int action, int) {
        if (button <= GLFW_MOUSE_BUTTON_MIDDLE) input_of(window).press_button(button, action == GLFW_PRESS);
    });
    glfwSetScrollCallback(source, [](GLFWwindow* window, double x, double y) {
        input_of(window).scroll({x, y});
    });
    glfwSetCharCallback(source, [](GLFWwindow* window, unsigned letter) { input_of(window).type(letter); });
    glfwSetKeyCallback(source, take_key);
    glfwSetDropCallback(source, [](GLFWwindow* window, int count, const char** paths) {
        input_of(window).drop({paths, paths + count});
    });
    glfwSetWindowCloseCallback(source, [](GLFWwindow* window) { input_of(window).ask_to_close(); });
}

}  // namespace

struct Window::System {
    GLFWwindow* window = nullptr;
    Listener listener;
    /// By Cursor.
    std::array<GLFWcursor*, 3> cursors{};
    Cursor cursor = Cursor::arrow;
    std::string title;
};

Window::Window(glm::ivec2 size, bool visible) : system_(std::make_unique<System>()) {
    if (glfwInit() == GLFW_FALSE) {
        throw Error("cannot open a window, because there is no display" + last_error() +
                    ". The commands export, render, check and info need none.");
    }
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, GLFW_TRUE);
    glfwWindowHint(GLFW_DEPTH_BITS, 0);
    glfwWindowHint(GLFW_STENCIL_BITS, 0);
    glfwWindowHint(GLFW_VISIBLE, GLFW_FALSE);
    glfwWindowHintString(GLFW_X11_CLASS_NAME, "texwrap");
    glfwWindowHintString(GLFW_X11_INSTANCE_NAME, "texwrap");
    GLFWwindow* const window = system_->window =
        glfwCreateWindow(size.x, size.y, "texwrap", nullptr, nullptr);
    if (window != nullptr) glfwMakeContextCurrent(window);
    if (window == nullptr || gladLoadGL(glfwGetProcAddress) == 0) {
        const std::string cause = last_error();
        glfwTerminate();
        throw Error("cannot open a window, because this graphics driver does not offer OpenGL 3.3" + cause);
    }
    glfwSwapInterval(1);
    if (!visible) return;

    fit_on_screen(window, glm::vec2(size) * scale() / pixels_per_unit(window));
    glfwSetWindowSizeLimits(window, 640, 420, GLFW_DONT_CARE, GLFW_DONT_CARE);
    system_->listener = {&input_, pixels_per_unit(window)};
    listen(window, system_->listener);
    glfwShowWindow(window);
}

Window::~Window() {
    glfwTerminate();
}

Events Window::wait(double seconds) {
    system_->listener.pixels_per_unit = pixels_per_unit(system_->window);
    seconds > 0 && input_.is_empty() ? glfwWaitEventsTimeout(seconds) : glfwPollEvents();
    return input_.take_frame();
}

void Window::present() {
    glfwSwapBuffers(system_->window);
}

glm::ivec2 Window::size() const {
    glm::ivec2 pixels(0);
    glfwGetFramebufferSize(system_->window, &pixels.x, &pixels.y);
    return pixels;
}

float Window::scale() const {
    if (chosen_scale() > 0) return chosen_scale() * pixels_per_unit(system_->window);
    float content = 1;
    glfwGetWindowContentScale(system_->window, &content, nullptr);
    return std::clamp(content, 1.0F, 4.0F);
}

void Window::set_title(const std::string& title) {
    if (std::exchange(system_->title, title) != title)
        glfwSetWindowTitle(system_->window, printable(title).c_str());
}

void Window::set_icon(const Image& icon) {
    const GLFWimage image{icon.width, icon.height, const_cast<unsigned char*>(&icon.pixels[0].r)};
    glfwSetWindowIcon(system_->window, 1, &image);
}

void Window::set_cursor(Cursor cursor) {
    if (std::exchange(system_->cursor, cursor) == cursor) return;
    constexpr std::array shapes{GLFW_ARROW_CURSOR, GLFW_IBEAM_CURSOR, GLFW_HAND_CURSOR};
    GLFWcursor*& made = system_->cursors.at(static_cast<int>(cursor));
    // Not before the mouse needs it: under Wayland, GLFW 3.3 crashes on this where there is no mouse.
    if (made == nullptr) made = glfwCreateStandardCursor(shapes.at(static_cast<int>(cursor)));
    glfwSetCursor(system_->window, made);
}

const char* Window::clipboard() {
    return glfwGetClipboardString(system_->window);
}

void Window::set_clipboard(const char* text) {
    glfwSetClipboardString(system_->window, text);
}

}  // namespace texwrap
