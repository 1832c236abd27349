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
#include <imgui_impl_opengl3.h>
#include <imgui_internal.h>
#include <imgui_stdlib.h>

#include "display/window.hpp"

/// All that differs between Dear ImGui 1.86 and 1.92. Include Dear ImGui only through this file.
namespace texwrap {

inline ImTextureID texture_id(unsigned gl_texture) {
    return (ImTextureID)(std::intptr_t)gl_texture;  // A pointer in old versions, a number in new ones.
}

/// Those that its text fields use.
inline constexpr std::pair<int, ImGuiKey> editing_keys[]{{key_enter, ImGuiKey_Enter},
                                                         {key_escape, ImGuiKey_Escape},
                                                         {key_backspace, ImGuiKey_Backspace},
                                                         {key_delete, ImGuiKey_Delete},
                                                         {key_insert, ImGuiKey_Insert},
                                                         {key_tab, ImGuiKey_Tab},
                                                         {key_home, ImGuiKey_Home},
                                                         {key_end, ImGuiKey_End},
                                                         {key_page_up, ImGuiKey_PageUp},
                                                         {key_page_down, ImGuiKey_PageDown},
                                                         {key_left, ImGuiKey_LeftArrow},
                                                         {key_right, ImGuiKey_RightArrow},
                                                         {key_up, ImGuiKey_UpArrow},
                                                         {key_down, ImGuiKey_DownArrow},
                                                         {'A', ImGuiKey_A},
                                                         {'C', ImGuiKey_C},
                                                         {'V', ImGuiKey_V},
                                                         {'X', ImGuiKey_X},
                                                         {'Y', ImGuiKey_Y},
                                                         {'Z', ImGuiKey_Z}};

inline void feed_key(ImGuiKey key, bool is_down) {
#if IMGUI_VERSION_NUM >= 18700
    ImGui::GetIO().AddKeyEvent(key, is_down);
#else
    ImGui::GetIO().KeyMap[key] = key;
    ImGui::GetIO().KeysDown[key] = is_down;
#endif
}

inline void feed_mouse_and_modifiers(const Events& events) {
    ImGuiIO& io = ImGui::GetIO();
    const glm::vec2 mouse = events.mouse.value_or(glm::vec2(-FLT_MAX));
#if IMGUI_VERSION_NUM >= 18900
    io.ConfigInputTrickleEventQueue = false;
    io.AddMousePosEvent(mouse.x, mouse.y);
    for (int button = 0; button < 3; ++button) io.AddMouseButtonEvent(button, events.buttons[button]);
    io.AddMouseWheelEvent(events.scroll.x, events.scroll.y);
    io.AddKeyEvent(ImGuiMod_Ctrl, events.held.control);
    io.AddKeyEvent(ImGuiMod_Shift, events.held.shift);
    io.AddKeyEvent(ImGuiMod_Alt, events.held.alt);
#else
    io.MousePos = mouse;
    for (int button = 0; button < 3; ++button) io.MouseDown[button] = events.buttons[button];
    io.MouseWheelH = events.scroll.x;
    io.MouseWheel = events.scroll.y;
    io.KeyCtrl = events.held.control;
    io.KeyShift = events.held.shift;
    io.KeyAlt = events.held.alt;
#endif
}

inline void share_clipboard_with(Window& window) {
    ImGui::GetIO().UserData = &window;
    static constexpr auto owner = [] { return static_cast<Window*>(ImGui::GetIO().UserData); };
    const auto get = [](auto* /*context*/) { return owner()->clipboard(); };
    const auto set = [](auto* /*context*/, const char* text) { owner()->set_clipboard(text); };
#if IMGUI_VERSION_NUM >= 19110
    ImGui::GetPlatformIO().Platform_GetClipboardTextFn = get;
    ImGui::GetPlatformIO().Platform_SetClipboardTextFn = set;
#else
    ImGui::GetIO().GetClipboardTextFn = get;
    ImGui::GetIO().SetClipboardTextFn = set;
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
