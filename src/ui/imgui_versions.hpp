#pragma once

#include <cstdint>

#include <glm/glm.hpp>

// Lets glm's vectors stand wherever Dear ImGui takes or gives one.
#define IM_VEC2_CLASS_EXTRA                                       \
    ImVec2(const glm::vec2& vector) : x(vector.x), y(vector.y) {} \
    operator glm::vec2() const {                                  \
        return {x, y};                                            \
    }

#include <imgui.h>
#include <imgui_impl_glfw.h>
#include <imgui_impl_opengl3.h>
#include <imgui_internal.h>
#include <imgui_stdlib.h>

#include "display/window.hpp"

/// All that differs between Dear ImGui 1.86 and 1.92. Include Dear ImGui only through this file.
namespace texwrap {

inline ImTextureID texture_id(unsigned gl_texture) {
    return (ImTextureID)(std::intptr_t)gl_texture;  // A pointer in old versions, a number in new ones.
}

/// Call it after the backend's NewFrame, whose own reading of the mouse it overrules.
inline void feed_mouse(const Events& events) {
    ImGuiIO& io = ImGui::GetIO();
    const glm::vec2 mouse = events.mouse.value_or(glm::vec2(-FLT_MAX));
#if IMGUI_VERSION_NUM >= 18700
    io.ConfigInputTrickleEventQueue = false;
    io.AddMousePosEvent(mouse.x, mouse.y);
    for (int button = 0; button < 3; ++button) io.AddMouseButtonEvent(button, events.buttons[button]);
    io.AddMouseWheelEvent(events.scroll.x, events.scroll.y);
#else
    io.MousePos = mouse;
    for (int button = 0; button < 3; ++button) io.MouseDown[button] = events.buttons[button];
    io.MouseWheelH = events.scroll.x;
    io.MouseWheel = events.scroll.y;
#endif
}

/// Old backends take a key by its place on a US keyboard. New ones look up its letter themselves.
inline void feed_key(const Window& window, const RawKey& raw) {
    const int key = IMGUI_VERSION_NUM >= 18700 ? raw.key : raw.key_in_layout;
    ImGui_ImplGlfw_KeyCallback(window.handle(), key, raw.scancode, raw.action, raw.modifiers);
}

/// New backends ask GLFW for the modifiers as they are now, and not as they were at the key.
inline void feed_modifiers([[maybe_unused]] const Events& events) {
#if IMGUI_VERSION_NUM >= 18900
    ImGui::GetIO().AddKeyEvent(ImGuiMod_Ctrl, events.control);
    ImGui::GetIO().AddKeyEvent(ImGuiMod_Shift, events.shift);
#else
    ImGui::GetIO().KeyCtrl = events.control;
    ImGui::GetIO().KeyShift = events.shift;
#endif
}

/// Call it between frames, after the fonts have changed. From 1.92 on the backend notices by itself.
inline void upload_fonts() {
#if IMGUI_VERSION_NUM < 19200
    // Only the texture: the backend remembers the sizes of its buffers, and would never fill new ones.
    ImGui_ImplOpenGL3_NewFrame();
    ImGui_ImplOpenGL3_DestroyFontsTexture();
    ImGui_ImplOpenGL3_CreateFontsTexture();
#endif
}

inline void push_font(ImFont* font) {
#if IMGUI_VERSION_NUM >= 19200
    ImGui::PushFont(font, font->LegacySize);
#else
    ImGui::PushFont(font);
#endif
}

/// A child window with the usual padding and no border.
inline bool begin_padded_child(const char* name, ImVec2 size) {
#if IMGUI_VERSION_NUM >= 19000
    return ImGui::BeginChild(name, size, ImGuiChildFlags_AlwaysUseWindowPadding);
#else
    return ImGui::BeginChild(name, size, false, ImGuiWindowFlags_AlwaysUseWindowPadding);
#endif
}

}  // namespace texwrap
