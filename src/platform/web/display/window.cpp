#include "display/window.hpp"

#include <utility>

#include <glad/gl.h>

#include <texwrap/error.hpp>

#include "core/text.hpp"
#include "platform/web_host.hpp"

namespace texwrap {

struct Window::System {
    Cursor cursor = Cursor::arrow;
    std::string title;
};

Window::Window(glm::ivec2 /*size*/, bool /*visible*/) : system_(std::make_unique<System>()) {
    if (!host_open_canvas() || gladLoadGLES2(emscripten_GetProcAddress) == 0) {
        throw Error("This browser offers no WebGL 2. Turn on its hardware acceleration, or try another.");
    }
}

Window::~Window() = default;

Events Window::wait(double /*seconds*/) {
    return input_.take_frame();
}

// The browser shows the canvas once the frame's call returns.
void Window::present() {}

glm::ivec2 Window::size() const {
    return {host_canvas_width(), host_canvas_height()};
}

float Window::scale() const {
    return host_pixel_ratio();
}

void Window::set_title(const std::string& title) {
    if (std::exchange(system_->title, title) != title) host_tell("title", printable(title).c_str());
}

// The page names its own.
void Window::set_icon(const Image& /*icon*/) {}

void Window::set_cursor(Cursor cursor) {
    constexpr std::array names{"default", "text", "pointer"};
    if (std::exchange(system_->cursor, cursor) != cursor)
        host_tell("cursor", names.at(static_cast<int>(cursor)));
}

const char* Window::clipboard() {
    return host_clipboard();
}

void Window::set_clipboard(const char* text) {
    host_tell("copy", text);
}

}  // namespace texwrap
