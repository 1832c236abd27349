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

    /// `seconds` have passed since the last one.
    void begin_frame(const Events& events, double seconds);
    void end_frame();

    /// Pixels to a point.
    float scale() const { return scale_; }
    Fonts& fonts() { return fonts_; }

private:
    Window& window_;
    float scale_ = 0;
    Fonts fonts_;
};

}  // namespace texwrap
