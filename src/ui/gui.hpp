#pragma once

#include <set>
#include <string>
#include <string_view>

#include "ui/imgui_versions.hpp"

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
    ImFont* heading_font() const { return heading_font_; }
    /// Users' text passes through here on its way to the screen. Letters that the built-in font lacks, such
    /// as Chinese ones, are taken from the system's fonts by the next frame.
    const std::string& with_letters(const std::string& text);

private:
    void load_fonts();

    Window& window_;
    float scale_ = 0;
    ImFont* heading_font_ = nullptr;
    std::set<std::string> rare_letters_;
    std::size_t rare_letters_loaded_ = 0;
    ImVector<ImWchar> icon_ranges_;
    ImVector<ImWchar> rare_ranges_;
};

}  // namespace texwrap
