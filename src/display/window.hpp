#pragma once

#include <memory>

#include <texwrap/image.hpp>

#include "display/input.hpp"

namespace texwrap {

enum class Cursor { arrow, text, hand };

/// The one window, or the page's canvas, with a current context of OpenGL 3.3 or WebGL 2.
class Window {
public:
    /// The size is in points. Throws Error, in plain words, where there is no display or no such context.
    Window(glm::ivec2 size, bool visible);
    Window(const Window&) = delete;
    Window& operator=(const Window&) = delete;
    ~Window();

    /// Sleeps until there is input or `seconds` have passed. A page cannot sleep, and returns at once.
    Events wait(double seconds);
    void present();
    /// Where the system's input goes.
    InputQueue& input() { return input_; }

    /// In pixels.
    glm::ivec2 size() const;
    /// Pixels to a point.
    float scale() const;

    void set_title(const std::string& title);
    void set_icon(const Image& icon);
    void set_cursor(Cursor cursor);
    /// It lasts until the next call.
    const char* clipboard();
    void set_clipboard(const char* text);

private:
    struct System;

    InputQueue input_;
    std::unique_ptr<System> system_;
};

}  // namespace texwrap
