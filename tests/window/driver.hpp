#pragma once

#include <gtest/gtest.h>

#include "support/shell.hpp"
#include "ui/interface.hpp"

namespace texwrap::test {

/// The real window on the X display, worked with the real mouse and keyboard through xdotool. It runs in this
/// process, so tests wait on its state and find its controls by name.
class WindowTest : public testing::Test {
protected:
    void SetUp() override { open_window({1280, 800}); }
    void TearDown() override;
    /// Every OpenGL error from here on fails the test.
    void open_window(glm::ivec2 size);

    /// Draws frames until all input so far has had its effect and no work is left, then looks at the pixels:
    /// the
    /// menu bar must have letters, and the view a picture.
    void settle();
    /// What the display shows of a control.
    Image pixels_of(const std::string& control) const;
    /// Runs xdotool and settles. Gives what it printed.
    std::string xdo(const std::string& arguments);
    void drop(const std::vector<std::string>& paths, glm::vec2 pixel = {600, 300});
    void close_window();

    bool shows(const std::string& control) const { return space().widgets.landmarks().contains(control); }
    glm::vec2 middle_of(const std::string& control) const;
    /// Where a point of the mesh is in the window.
    glm::vec2 pixel_of(glm::vec3 point) const;
    void point_at(glm::vec2 pixel);
    void click(glm::vec2 pixel);
    void click(const std::string& control) { click(middle_of(control)); }
    void drag(glm::vec2 from, glm::vec2 shift, int button = 1);
    /// Types the text and Enter.
    void enter(const std::string& text);
    void enter(const std::string& field, const std::string& text);
    /// Exports through the dialog, and reads the file back.
    Mesh exported(const std::string& name);

    const Workspace& space() const { return interface_->workspace(); }
    const Scene& scene() const { return editor->scene(); }
    const Wrap& wrap() const { return scene().current().wrap; }
    std::string title() { return xdo("getwindowname " + std::to_string(id_)); }

    Scratch scratch;
    std::optional<Editor> editor;
    bool is_open = true;

private:
    void expect_drawn() const;

    std::optional<Window> window_;
    std::optional<Interface> interface_;
    unsigned long id_ = 0;
};

}  // namespace texwrap::test
