#include "display/input.hpp"

#include <utility>

namespace texwrap {

Events& InputQueue::newest() {
    frames_.back().any = true;
    return frames_.back();
}

void InputQueue::end_frame() {
    const Events& last = frames_.back();
    frames_.push_back({.mouse = last.mouse, .buttons = last.buttons, .held = last.held});
}

void InputQueue::lose_mouse() {
    Events& events = newest();
    if (events.buttons == decltype(events.buttons){}) events.mouse.reset();
}

void InputQueue::press_button(int button, bool is_down) {
    // The move to here has a frame of its own, or it would count as a drag, or be lost to one.
    if (frames_.back().any) end_frame();
    newest().buttons.at(button) = is_down;
    end_frame();
}

void InputQueue::hold(Modifiers held) {
    if (held == frames_.back().held) return;
    // Dear ImGui drops the letters of a frame in which Control is down.
    if (!frames_.back().typed.empty() || !frames_.back().key_changes.empty()) end_frame();
    newest().held = held;
}

void InputQueue::press_key(int key, bool is_down) {
    if (key == key_none) return;
    const Modifiers held = frames_.back().held;
    const bool is_typing = key < key_enter && !held.control;
    if (!is_typing && (!newest().key_changes.empty() || !newest().typed.empty())) end_frame();
    newest().key_changes.emplace_back(key, is_down);
    // Plus and the digits need Shift on many keyboards.
    const bool counts_shift = key != key_plus && (key < '0' || key > '9');
    if (is_down && !held.alt) newest().keys.push_back({key, held.control, held.shift && counts_shift});
    if (!is_typing) end_frame();
}

void InputQueue::drop(std::vector<std::string> paths, bool were_picked) {
    newest().dropped = std::move(paths);
    newest().were_picked = were_picked;
    end_frame();
}

Events InputQueue::take_frame() {
    if (frames_.size() == 1) end_frame();
    Events events = std::move(frames_.front());
    frames_.pop_front();
    return events;
}

}  // namespace texwrap
