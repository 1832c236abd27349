#include "window/driver.hpp"

#include <future>

#include <fmt/core.h>

#include "window/x11_messages.hpp"

namespace texwrap::test {

void WindowTest::open_window(glm::ivec2 size) {
    interface_.reset();
    window_.emplace(size, true);
    editor.emplace();
    interface_.emplace(*editor, *window_);
    settle();
    id_ = std::stoul(xdo("search --sync --onlyvisible --classname texwrap"));
    xdo(fmt::format("windowfocus --sync {}", id_));
}

void WindowTest::settle() {
    const Clock::time_point deadline = Clock::now() + std::chrono::minutes(2);
    do {
        is_open = interface_->frame(editor->is_busy() ? 0.01 : 0);
        ASSERT_LT(Clock::now(), deadline);
    } while (!interface_->is_settled());
}

std::string WindowTest::xdo(const std::string& arguments) {
    const Outcome outcome = shell(scratch.path(), "LC_ALL=C.UTF-8 xdotool " + arguments);
    EXPECT_EQ(outcome.status, 0) << arguments << outcome.err;
    settle();
    return outcome.out;
}

void WindowTest::drop(const std::vector<std::string>& paths) {
    std::future<bool> taken = std::async(std::launch::async, drop_files, id_, paths);
    while (taken.wait_for(Seconds(0)) != std::future_status::ready) interface_->frame(0.01);
    EXPECT_TRUE(taken.get());
    settle();
}

void WindowTest::close_window() {
    ask_to_close(id_);
    settle();
}

glm::vec2 WindowTest::middle_of(const std::string& control) const {
    if (!shows(control)) throw std::runtime_error("the window does not show " + control);
    return space().widgets.landmarks().at(control).center();
}

glm::vec2 WindowTest::pixel_of(glm::vec3 point) const {
    const Rect& view = space().widgets.landmarks().at("viewport");
    return view.min + Camera(scene(), view.size()).to_pixel(point);
}

void WindowTest::point_at(glm::vec2 pixel) {
    xdo(fmt::format("mousemove --window {} {:.0f} {:.0f}", id_, pixel.x, pixel.y));
}

void WindowTest::click(glm::vec2 pixel) {
    xdo(fmt::format("mousemove --window {} {:.0f} {:.0f} click --delay 0 1", id_, pixel.x, pixel.y));
}

void WindowTest::drag(glm::vec2 from, glm::vec2 shift, int button) {
    xdo(fmt::format("mousemove --window {} {:.0f} {:.0f} mousedown {}", id_, from.x, from.y, button));
    point_at(from + shift / 2.0F);
    point_at(from + shift);
    xdo(fmt::format("mouseup {}", button));
}

void WindowTest::enter(const std::string& text) {
    xdo("type --delay 0 -- '" + text + "'");
    xdo("key Return");
}

void WindowTest::enter(const std::string& field, const std::string& text) {
    click(field);
    enter(text);
}

Mesh WindowTest::exported(const std::string& name) {
    click("Export...");
    enter(scratch / name);
    // For looking at the results in other programs.
    if (const char* const folder = std::getenv("TEXWRAP_KEEP_EXPORTS")) {
        std::filesystem::copy(scratch / name, folder, std::filesystem::copy_options::overwrite_existing);
    }
    return load_mesh(scratch / name);
}

}  // namespace texwrap::test
