#pragma once

#include <map>
#include <string>

#include "render/canvas.hpp"
#include "ui/gui.hpp"
#include "ui/theme.hpp"

namespace texwrap {

struct ButtonLook {
    /// Shown in place of the name.
    std::string text;
    /// 0 fits the text.
    float width = 0;
    bool is_on = false;
    bool is_enabled = true;
};

/// Small controls in the program's style. Each has a name, by which a lesson points at it.
class Widgets {
public:
    explicit Widgets(Gui& gui) : gui_(gui) {}

    /// `highlight` names the control to point at, or is empty.
    void begin_frame(const std::string& highlight);
    /// True for the few frames in which a newly highlighted control is to be brought into view.
    bool reveals(std::string_view name) const { return frames_to_reveal_ > 0 && name == highlight_; }
    /// Where each control was drawn in this frame.
    const std::map<std::string, Rect>& landmarks() const { return landmarks_; }
    /// True while a tooltip is about to appear, which needs another frame without input.
    bool awaits_tooltip() const { return awaits_tooltip_; }

    float points(float length) const { return std::round(length * gui_.scale()); }

    /// Names the last item.
    void mark(const std::string& name);
    /// For the last item, after the mouse has rested on it.
    void tip(const std::string& text);

    bool button(const std::string& name, const std::string& help, const ButtonLook& look = {});
    /// A row of the panel begins with its label, and its controls fill the rest.
    void row_label(std::string_view label);
    /// The width of each of so many items that share what is left of the line.
    static float share_of_line(int items);
    /// Goes on in the same line, so that something this wide ends at its right edge.
    static void align_right(float width);
    void heading(const std::string& text);
    /// A folded section. True while it is open.
    bool section(const std::string& name, bool opens_now);
    /// Wrapped at the window's edge.
    void text(const std::string& text, Rgba color = palette::text);
    /// For text that Dear ImGui draws by itself, as in a field.
    void load_letters(const std::string& text) { gui_.fonts().with_letters(text); }
    /// Cut to one line of this width, with an ellipsis.
    std::string shortened(const std::string& text, float width);

private:
    Gui& gui_;
    std::map<std::string, Rect> landmarks_;
    std::string highlight_;
    int frames_to_reveal_ = 0;
    std::string hovered_tip_;
    bool tip_is_hovered_ = false;
    double hovered_since_ = 0;
    bool awaits_tooltip_ = false;
};

}  // namespace texwrap
