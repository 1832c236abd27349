#include "ui/gui.hpp"

#include "render/programs.hpp"
#include "ui/theme.hpp"

namespace texwrap {

Gui::Gui(Window& window) : window_(window) {
    ImGui::CreateContext();
    ImGuiIO& io = ImGui::GetIO();
    io.IniFilename = nullptr;
    io.ConfigDragClickToInputText = true;
    io.ConfigMacOSXBehaviors = false;
    share_clipboard_with(window);
    ImGui_ImplOpenGL3_Init(glsl_version());
}

Gui::~Gui() {
    ImGui_ImplOpenGL3_Shutdown();
    ImGui::DestroyContext();
}

void Gui::begin_frame(const Events& events, double seconds) {
    if (scale_ != window_.scale() || fonts_.lack_letters()) {
        scale_ = window_.scale();
        theme::apply(scale_);
        fonts_.load(scale_);
    }
    ImGuiIO& io = ImGui::GetIO();
    io.DisplaySize = glm::vec2(window_.size());
    io.DeltaTime = std::max(static_cast<float>(seconds), 1e-5F);
    feed_mouse_and_modifiers(events);
    for (const auto& [key, is_down] : events.key_changes) {
        for (const auto& [ours, theirs] : editing_keys) {
            if (key == ours) feed_key(theirs, is_down);
        }
    }
    for (const char32_t letter : events.typed) io.AddInputCharacter(letter);
    ImGui_ImplOpenGL3_NewFrame();
    ImGui::NewFrame();
}

void Gui::end_frame() {
    const ImGuiMouseCursor cursor = ImGui::GetMouseCursor();
    window_.set_cursor(cursor == ImGuiMouseCursor_TextInput ? Cursor::text
                       : cursor == ImGuiMouseCursor_Hand    ? Cursor::hand
                                                            : Cursor::arrow);
    ImGui::Render();
    const glm::vec4 ground = glm::vec4(theme::panel) / 255.0F;
    glClearColor(ground.r, ground.g, ground.b, 1);
    glClear(GL_COLOR_BUFFER_BIT);
    ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
}

}  // namespace texwrap
