// What site/worker.js calls: the start, each frame, and the input.

#include <map>

#include "platform/web_host.hpp"
#include "ui/interface.hpp"

namespace texwrap {
namespace {

struct Running {
    explicit Running(std::string_view link) { editor.open_link(link); }

    Window window{{0, 0}, true};
    Editor editor;
    Interface interface { editor, window };
    std::vector<std::string> arriving;
    bool takes_text = false;
};
std::optional<Running> running;

InputQueue& input() {
    return running->window.input();
}

/// `name` is a KeyboardEvent's key, or the letter or digit that stands for it.
int key_named(std::string_view name) {
    static const std::map<std::string_view, Key> named{{"Enter", key_enter},
                                                       {"Escape", key_escape},
                                                       {"Backspace", key_backspace},
                                                       {"Delete", key_delete},
                                                       {"Insert", key_insert},
                                                       {"Tab", key_tab},
                                                       {"Home", key_home},
                                                       {"End", key_end},
                                                       {"PageUp", key_page_up},
                                                       {"PageDown", key_page_down},
                                                       {"ArrowLeft", key_left},
                                                       {"ArrowRight", key_right},
                                                       {"ArrowUp", key_up},
                                                       {"ArrowDown", key_down},
                                                       {"F1", key_f1},
                                                       {"=", key_plus}};
    return named.contains(name) ? named.at(name) : name.size() == 1 ? name.front() : key_none;
}

/// Shows a failure on the page, and then gives false.
bool succeeds(const std::function<void()>& work) {
    const std::string failure = failure_of(work);
    if (!failure.empty()) host_tell("failure", failure.c_str());
    return failure.empty();
}

}  // namespace

extern "C" {

[[gnu::used]] bool texwrap_start(const char* link) {
    return succeeds([&] { running.emplace(link); });
}

/// Gives the seconds until the next frame is due, or -1 after a failure.
[[gnu::used]] double texwrap_frame() {
    if (!succeeds([] { running->interface.frame(0); })) return -1;
    if (std::exchange(running->takes_text, ImGui::GetIO().WantTextInput) != ImGui::GetIO().WantTextInput) {
        host_tell("typing", running->takes_text ? "yes" : "");
    }
    return input().is_empty() ? std::max(running->interface.patience(), 0.0) : 0;
}

[[gnu::used]] void texwrap_repaint() {
    input().ask_to_paint();
}
[[gnu::used]] void texwrap_move(float x, float y) {
    input().move_mouse({x, y});
}
[[gnu::used]] void texwrap_leave() {
    input().lose_mouse();
}
[[gnu::used]] void texwrap_button(int button, bool is_down) {
    input().press_button(button, is_down);
}
[[gnu::used]] void texwrap_scroll(float x, float y) {
    input().scroll({x, y});
}
[[gnu::used]] void texwrap_hold(bool control, bool shift, bool alt) {
    input().hold({control, shift, alt});
}
[[gnu::used]] void texwrap_type(char32_t letter) {
    input().type(letter);
}

/// Down and up at once, as a browser may never report the release.
[[gnu::used]] void texwrap_key(const char* name) {
    for (const bool is_down : {true, false}) input().press_key(key_named(name), is_down);
}

/// For each file, and then texwrap_drop.
[[gnu::used]] void texwrap_arrive(const char* path) {
    running->arriving.emplace_back(path);
}
[[gnu::used]] void texwrap_drop(bool were_picked) {
    input().drop(std::exchange(running->arriving, {}), were_picked);
}

[[gnu::used]] void texwrap_refuse(const char* message) {
    running->editor.say(Message::Level::error, message);
    input().ask_to_paint();
}
}

}  // namespace texwrap
