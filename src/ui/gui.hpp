#pragma once

#include "ui/fonts.hpp"

namespace texwrap {

/// Dear ImGui on a window: its context, backends and fonts.
class Gui {
public:
    explicit Gui(Window& window);
    Gui(const Gui&) = delete;
    Gui& operator=(const Gui&) = delete;
    ~Gui();

    void begin_frame(const Events& events);
    void end_frame();

    /// The mouse's units to a point.
    float scale() const { return scale_; }
    Fonts& fonts() { return fonts_; }

private:
    Window& window_;
    float scale_ = 0;
    Fonts fonts_;
};

}  // namespace texwrap
