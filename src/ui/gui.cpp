#include "ui/gui.hpp"

#include <array>
#include <cmath>

#include <glad/gl.h>
#include <glm/vec4.hpp>

#include "platform/gl/desktop.hpp"
#include "scene/embedded.hpp"
#include "ui/theme.hpp"

namespace texwrap {
namespace {

constexpr float text_points = 16;
/// Latin, Greek and Cyrillic.
constexpr std::array<ImWchar, 5> text_ranges{0x20, 0x17F, 0x370, 0x4FF, 0};
constexpr std::array<ImWchar, 3> heading_ranges{0x20, 0x17F, 0};

ImFont* add_font(std::string_view file, float size, ImFontConfig config, const ImWchar* ranges) {
    const std::string_view data = find_embedded(embedded_interface(), file).content;
    config.FontDataOwnedByAtlas = false;
    config.OversampleH = 2;
    return ImGui::GetIO().Fonts->AddFontFromMemoryTTF(
        const_cast<char*>(data.data()), static_cast<int>(data.size()), std::round(size), &config, ranges);
}

const ImWchar* ranges_for(const std::string& letters, ImVector<ImWchar>& ranges) {
    ImFontGlyphRangesBuilder builder;
    builder.AddText(letters.c_str());
    ranges.clear();
    builder.BuildRanges(&ranges);
    return ranges.Data;
}

}  // namespace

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

void Gui::load_fonts() {
    ImGui::GetIO().Fonts->Clear();
    add_font("Inter-Regular.otf", text_points * scale_, {}, text_ranges.data());
    ImFontConfig merged;
    merged.MergeMode = true;
    std::string letters;
    for (const char* const each : icon::all) letters += each;
    add_font("fontawesome-webfont.ttf", 13 * scale_, merged, ranges_for(letters, icon_ranges_));

    letters.clear();
    for (const std::string& each : rare_letters_) letters += each;
    if (const std::optional<SystemFont> font = letters.empty() ? std::nullopt : font_for(letters)) {
        merged.FontNo = font->index;
        ImGui::GetIO().Fonts->AddFontFromFileTTF(font->path.c_str(), std::round(text_points * scale_),
                                                 &merged, ranges_for(letters, rare_ranges_));
    }
    rare_letters_loaded_ = rare_letters_.size();
    heading_font_ = add_font("Inter-SemiBold.otf", text_points * scale_, {}, heading_ranges.data());
    upload_fonts();
}

const std::string& Gui::with_letters(const std::string& text) {
    for (std::size_t at = 0; at < text.size(); ++at) {
        // The first byte of a UTF-8 letter from U+0500 to U+FFFF.
        const auto first = static_cast<unsigned char>(text[at]);
        if (first >= 0xD4 && first < 0xF0) rare_letters_.insert(text.substr(at, first < 0xE0 ? 2 : 3));
    }
    return text;
}

void Gui::begin_frame(const Events& events) {
    if (scale_ != window_.scale() || rare_letters_loaded_ != rare_letters_.size()) {
        scale_ = window_.scale();
        theme::apply(scale_);
        load_fonts();
    }
    for (const RawKey& raw : events.raw_keys) {
        if (raw.letter != 0) {
            ImGui_ImplGlfw_CharCallback(window_.handle(), raw.letter);
        } else {
            ImGui_ImplGlfw_KeyCallback(window_.handle(), raw.key, raw.scancode, raw.action, raw.modifiers);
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
