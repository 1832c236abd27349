#include "ui/gui.hpp"

#include <glad/gl.h>

#include "ui/theme.hpp"

namespace texwrap {

Gui::Gui(Window& window) : window_(window) {
    ImGui::CreateContext();
    ImGuiIO& io = ImGui::GetIO();
    io.IniFilename = nullptr;
    io.ConfigDragClickToInputText = true;
    ImGui_ImplGlfw_InitForOpenGL(window.handle(), false);
    ImGui_ImplOpenGL3_Init("#version 330 core");
}

Gui::~Gui() {
    ImGui_ImplOpenGL3_Shutdown();
    ImGui_ImplGlfw_Shutdown();
    ImGui::DestroyContext();
}

void Gui::begin_frame(const Events& events) {
    if (scale_ != window_.scale() || fonts_.lack_letters()) {
        scale_ = window_.scale();
        theme::apply(scale_);
        fonts_.load(scale_);
    }
    for (const RawKey& raw : events.raw_keys) {
        if (raw.letter != 0) {
            ImGui_ImplGlfw_CharCallback(window_.handle(), raw.letter);
        } else {
            feed_key(window_, raw);
        }
    }

    ImGui_ImplOpenGL3_NewFrame();
    ImGui_ImplGlfw_NewFrame();
    feed_mouse(events);
    feed_modifiers(events);
    ImGui::NewFrame();
}

void Gui::end_frame() {
    ImGui::Render();
    const glm::vec4 ground = glm::vec4(theme::panel) / 255.0F;
    glClearColor(ground.r, ground.g, ground.b, 1);
    glClear(GL_COLOR_BUFFER_BIT);
    ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
}

}  // namespace texwrap
