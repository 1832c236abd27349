#include "window/driver.hpp"

#include <bit>
#include <future>
#include <set>

#include <GLFW/glfw3.h>
#include <fmt/core.h>

#include "window/x11_messages.hpp"

namespace texwrap::test {

namespace {

/// Through KHR_debug, since glGetError would miss an error that the program has fetched itself.
void fail_on_gl_errors() {
    constexpr GLenum debug_output = 0x92E0;
    static constexpr GLenum debug_type_error = 0x824C;
    using Callback = void (*)(GLenum, GLenum, GLuint, GLenum, GLsizei, const GLchar*, const void*);
    const auto set_callback =
        reinterpret_cast<void (*)(Callback, const void*)>(glfwGetProcAddress("glDebugMessageCallback"));
    set_callback([](GLenum, GLenum type, GLuint, GLenum, GLsizei, const GLchar* message,
                    const void*) { EXPECT_NE(type, debug_type_error) << message; },
                 nullptr);
    glEnable(debug_output);
    ASSERT_EQ(glIsEnabled(debug_output), GL_TRUE);
}

Image cropped(const Image& image, const Rect& rect) {
    const glm::ivec2 corner(rect.min);
    Image part{static_cast<int>(rect.size().x), static_cast<int>(rect.size().y)};
    for (int y = 0; y < part.height; ++y) {
        const Rgba* const row = &image.at(corner.x, corner.y + y);
        part.pixels.insert(part.pixels.end(), row, row + part.width);
    }
    return part;
}

bool has_many_colors(const Image& image) {
    std::set<std::uint32_t> colors;
    return std::any_of(image.pixels.begin(), image.pixels.end(), [&](Rgba pixel) {
        return colors.insert(std::bit_cast<std::uint32_t>(pixel)).second && colors.size() > 16;
    });
}

}  // namespace

void WindowTest::TearDown() {
    ::unsetenv("TEXWRAP_SCALE");
    shell(scratch.path(), "setxkbmap us");
}

Image WindowTest::pixels_of(const std::string& control) const {
    return cropped(screenshot(id_), space().widgets.landmarks().at(control));
}

void WindowTest::expect_drawn() const {
    const Image screen = screenshot(id_);
    EXPECT_TRUE(has_many_colors(cropped(screen, {{0, 0}, {200, 20}}))) << "the menu bar is blank";
    EXPECT_TRUE(has_many_colors(cropped(screen, space().widgets.landmarks().at("viewport"))))
        << "the view is blank";
}

void WindowTest::open_window(glm::ivec2 size) {
    interface_.reset();
    id_ = 0;
    window_.emplace(size, true);
    fail_on_gl_errors();
    editor.emplace(scratch / "state");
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
    if (id_ != 0) expect_drawn();
}

std::string WindowTest::xdo(const std::string& arguments) {
    const Outcome outcome = shell(scratch.path(), "LC_ALL=C.UTF-8 xdotool " + arguments);
    EXPECT_EQ(outcome.status, 0) << arguments << outcome.err;
    settle();
    return outcome.out;
}

void WindowTest::drop(const std::vector<std::string>& paths, glm::vec2 pixel) {
    std::future<bool> taken = std::async(std::launch::async, drop_files, id_, paths, glm::round(pixel));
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
