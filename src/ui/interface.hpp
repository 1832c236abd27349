#pragma once

#include "ui/inspector.hpp"
#include "ui/viewport.hpp"
#include "ui/wrap_panel.hpp"

namespace texwrap {

/// The window's content, frame by frame.
class Interface {
public:
    Interface(Editor& editor, Window& window);

    /// Waits for input as long as nothing is going on, then draws one frame. False once the user has quit.
    bool frame(double longest_wait = 3600);
    /// The seconds after which another frame is due even without input.
    double patience() const;

    /// True once all input so far has had its effect on the screen, and no work is left.
    bool is_settled() const { return frames_owed_ == 0 && !space_.editor.is_busy(); }
    const Workspace& workspace() const { return space_; }

private:
    void take_events(const Events& events, const Actions& actions);
    void lay_out(Actions& actions);

    Window& window_;
    Gui gui_;
    Workspace space_;
    WrapPanel panel_;
    Viewport viewport_;
    Inspector inspector_;
    Clock::time_point last_frame_ = Clock::now();
    Clock::time_point last_change_ = Clock::now();
    /// Dear ImGui needs a few frames to settle after input.
    int frames_owed_ = 3;
    float lesson_height_ = 0;
};

}  // namespace texwrap
