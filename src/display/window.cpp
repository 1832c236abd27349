#include "display/window.hpp"

#include <algorithm>
#include <cstdlib>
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

/// The first byte of what the key types without Shift, or 0.
unsigned char letter_of(const RawKey& raw) {
    const char* const name = glfwGetKeyName(raw.key, raw.scancode);
    return name != nullptr ? name[0] : 0;
}

bool is_letter_key(int key) {
    return key >= GLFW_KEY_A && key <= GLFW_KEY_Z;
}

int key_in_layout(const RawKey& raw) {
    const unsigned char letter = letter_of(raw);
    if (letter >= 'a' && letter <= 'z') return letter - 'a' + GLFW_KEY_A;
    // On a layout without Latin letters, the key's place counts.
    return is_letter_key(raw.key) && letter < 0x80 ? GLFW_KEY_UNKNOWN : raw.key;
}

/// Letters follow the keyboard's layout. Returns 0 for a key that is no shortcut.
int key_of(const RawKey& raw) {
    const int key = raw.key;
    switch (key) {
        case GLFW_KEY_SPACE: return key_space;
        case GLFW_KEY_ENTER:
        case GLFW_KEY_KP_ENTER: return key_enter;
        case GLFW_KEY_ESCAPE: return key_escape;
        case GLFW_KEY_BACKSPACE: return key_backspace;
        case GLFW_KEY_HOME: return key_home;
        case GLFW_KEY_F1: return key_f1;
        case GLFW_KEY_KP_ADD: return key_plus;
        case GLFW_KEY_KP_SUBTRACT: return key_minus;
        default: break;
    }
    if (key >= GLFW_KEY_KP_0 && key <= GLFW_KEY_KP_9) return key - GLFW_KEY_KP_0 + '0';
    const unsigned char letter = letter_of(raw);
    const bool is_digit_key = key >= GLFW_KEY_0 && key <= GLFW_KEY_9;
    const bool has_shift = (raw.modifiers & GLFW_MOD_SHIFT) != 0;
    // Czech and French keyboards have their digits on Shift, and signs below some of them.
    if (is_digit_key && has_shift) return letter != key ? key : 0;
    if (letter == '+' || letter == '=') return key_plus;
    if (letter == '-') return key_minus;
    if (is_digit_key) return key;
    return is_letter_key(raw.key_in_layout) ? raw.key_in_layout : 0;
}

}  // namespace

Window::Window(glm::ivec2 size, bool visible) {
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
    window_ = glfwCreateWindow(size.x, size.y, "texwrap", nullptr, nullptr);
    if (window_ != nullptr) glfwMakeContextCurrent(window_);
    if (window_ == nullptr || gladLoadGL(glfwGetProcAddress) == 0) {
        const std::string cause = last_error();
        glfwTerminate();
        throw Error("cannot open a window, because this graphics driver does not offer OpenGL 3.3" + cause);
    }
    glfwSwapInterval(1);
    if (!visible) return;

    glm::ivec2 wanted(glm::vec2(size) * scale());
    if (GLFWmonitor* const monitor = glfwGetPrimaryMonitor()) {
        glm::ivec2 room(0);
        glfwGetMonitorWorkarea(monitor, nullptr, nullptr, &room.x, &room.y);
        if (room.x > 0 && room.y > 0) wanted = {std::min(wanted.x, room.x), std::min(wanted.y, room.y)};
    }
    glfwSetWindowSize(window_, wanted.x, wanted.y);
    glfwSetWindowSizeLimits(window_, 640, 420, GLFW_DONT_CARE, GLFW_DONT_CARE);
    listen();
    glfwShowWindow(window_);
}

Window::~Window() {
    glfwTerminate();
}

Events& Window::newest() {
    frames_.back().any = true;
    return frames_.back();
}

void Window::end_frame() {
    const Events& last = frames_.back();
    frames_.push_back(
        {.mouse = last.mouse, .buttons = last.buttons, .control = last.control, .shift = last.shift});
}

void Window::take_key(RawKey raw) {
    raw.key_in_layout = key_in_layout(raw);
    const bool control = (raw.modifiers & (GLFW_MOD_CONTROL | GLFW_MOD_SUPER)) != 0;
    const bool is_typing = raw.key < GLFW_KEY_ESCAPE && !control;
    if (!is_typing && !newest().raw_keys.empty()) end_frame();
    newest().raw_keys.push_back(raw);
    // A modifier's own event carries the state from before it.
    const bool is_down = raw.action != GLFW_RELEASE;
    const bool is_control = raw.key == GLFW_KEY_LEFT_CONTROL || raw.key == GLFW_KEY_RIGHT_CONTROL;
    const bool is_shift = raw.key == GLFW_KEY_LEFT_SHIFT || raw.key == GLFW_KEY_RIGHT_SHIFT;
    newest().control = is_control ? is_down : control;
    newest().shift = is_shift ? is_down : (raw.modifiers & GLFW_MOD_SHIFT) != 0;
    const bool is_press = is_down && (raw.modifiers & GLFW_MOD_ALT) == 0;
    if (const int key = is_press ? key_of(raw) : 0; key != 0) {
        // Plus and the digits need Shift on many keyboards.
        newest().keys.push_back(
            {key, control, newest().shift && key != key_plus && (key < '0' || key > '9')});
    }
    if (!is_typing) end_frame();
}

void Window::listen() {
    glfwSetWindowUserPointer(window_, this);
    static constexpr auto self = [](GLFWwindow* window) -> Window& {
        return *static_cast<Window*>(glfwGetWindowUserPointer(window));
    };
    const auto wake = [](GLFWwindow* window, auto...) { self(window).newest(); };
    glfwSetWindowFocusCallback(window_, wake);
    glfwSetWindowRefreshCallback(window_, wake);
    glfwSetFramebufferSizeCallback(window_, wake);
    glfwSetCursorPosCallback(window_, [](GLFWwindow* window, double x, double y) {
        self(window).newest().mouse = {x, y};
    });
    glfwSetCursorEnterCallback(window_, [](GLFWwindow* window, int entered) {
        Events& events = self(window).newest();
        if (entered == GLFW_FALSE && events.buttons == decltype(events.buttons){}) events.mouse.reset();
    });
    glfwSetMouseButtonCallback(window_, [](GLFWwindow* window, int button, int action, int) {
        if (button > GLFW_MOUSE_BUTTON_MIDDLE) return;
        // The move to here has a frame of its own, or it would count as a drag, or be lost to one.
        if (self(window).frames_.back().any) self(window).end_frame();
        self(window).newest().buttons[button] = action == GLFW_PRESS;
        self(window).end_frame();
    });
    glfwSetScrollCallback(window_, [](GLFWwindow* window, double x, double y) {
        self(window).newest().scroll += glm::vec2(x, y);
    });
    glfwSetCharCallback(window_, [](GLFWwindow* window, unsigned letter) {
        self(window).newest().raw_keys.push_back({.letter = letter});
    });
    glfwSetKeyCallback(window_, [](GLFWwindow* window, int key, int scancode, int action, int modifiers) {
        self(window).take_key({key, scancode, action, modifiers});
    });
    glfwSetDropCallback(window_, [](GLFWwindow* window, int count, const char** paths) {
        self(window).newest().dropped.assign(paths, paths + count);
        self(window).end_frame();
    });
    glfwSetWindowCloseCallback(window_,
                               [](GLFWwindow* window) { self(window).newest().close_requested = true; });
}

Events Window::wait(double seconds) {
    if (seconds > 0 && !frames_.front().any) {
        glfwWaitEventsTimeout(seconds);
    } else {
        glfwPollEvents();
    }
    if (frames_.size() == 1) end_frame();
    Events events = std::move(frames_.front());
    frames_.pop_front();
    return events;
}

void Window::present() {
    glfwSwapBuffers(window_);
}

void Window::set_title(const std::string& title) {
    if (std::exchange(title_, title) != title) glfwSetWindowTitle(window_, printable(title).c_str());
}

void Window::set_icon(const Image& icon) {
    const GLFWimage image{icon.width, icon.height, const_cast<unsigned char*>(&icon.pixels[0].r)};
    glfwSetWindowIcon(window_, 1, &image);
}

float Window::scale() const {
    if (chosen_scale() > 0) return chosen_scale();
    float content = 1;
    int points = 0;
    int pixels = 0;
    glfwGetWindowContentScale(window_, &content, nullptr);
    glfwGetWindowSize(window_, &points, nullptr);
    glfwGetFramebufferSize(window_, &pixels, nullptr);
    // Where the system enlarges the window itself, its pixels outnumber the mouse's units.
    const float enlarged =
        points > 0 && pixels > 0 ? static_cast<float>(pixels) / static_cast<float>(points) : 1;
    return std::clamp(content / enlarged, 1.0F, 4.0F);
}

}  // namespace texwrap
