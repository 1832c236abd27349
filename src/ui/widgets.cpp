#include "ui/widgets.hpp"

#include <utility>

#include "core/text.hpp"

namespace texwrap {

void Widgets::begin_frame(const std::string& highlight) {
    frames_to_reveal_ =
        std::exchange(highlight_, highlight) != highlight ? 3 : std::max(frames_to_reveal_ - 1, 0);
    landmarks_.clear();
    if (!std::exchange(tip_is_hovered_, false)) hovered_tip_.clear();
    awaits_tooltip_ = false;
}

void Widgets::mark(const std::string& name) {
    const Rect rect{ImGui::GetItemRectMin(), ImGui::GetItemRectMax()};
    landmarks_[name] = rect;
    if (name != highlight_) return;
    if (reveals(name) && ImGui::GetScrollMaxY() > 0) ImGui::SetScrollHereY(0.6F);
    ImGui::GetWindowDrawList()->AddRectFilled(rect.min - points(3), rect.max + points(3),
                                              packed(palette::with_alpha(theme::warning, 60)), points(6));
    ImGui::GetWindowDrawList()->AddRect(rect.min - points(3), rect.max + points(3), packed(theme::warning),
                                        points(6));
}

void Widgets::tip(const std::string& text) {
    constexpr double delay = 0.45;
    if (text.empty() || !ImGui::IsItemHovered(ImGuiHoveredFlags_AllowWhenDisabled) ||
        ImGui::IsAnyItemActive()) {
        return;
    }
    tip_is_hovered_ = true;
    if (std::exchange(hovered_tip_, text) != text) hovered_since_ = ImGui::GetTime();
    awaits_tooltip_ = ImGui::GetTime() - hovered_since_ < delay + 0.2;
    if (ImGui::GetTime() - hovered_since_ < delay) return;
    ImGui::BeginTooltip();
    ImGui::PushTextWrapPos(points(330));
    ImGui::TextUnformatted(gui_.fonts().with_letters(text).c_str());
    ImGui::PopTextWrapPos();
    ImGui::EndTooltip();
}

bool Widgets::button(const std::string& name, const std::string& help, const ButtonLook& look) {
    ImGui::BeginDisabled(!look.is_enabled);
    if (look.is_on) {
        ImGui::PushStyleColor(ImGuiCol_Button, packed(theme::accent_fill));
        ImGui::PushStyleColor(ImGuiCol_ButtonHovered, packed(theme::accent));
    }
    const bool pressed =
        ImGui::Button(((look.text.empty() ? name : look.text) + "###" + name).c_str(), {look.width, 0});
    if (look.is_on) ImGui::PopStyleColor(2);
    ImGui::EndDisabled();
    mark(name);
    tip(help);
    return pressed;
}

void Widgets::row_label(std::string_view label) {
    const float start = ImGui::GetCursorScreenPos().x;
    ImGui::AlignTextToFramePadding();
    ImGui::PushStyleColor(ImGuiCol_Text, packed({186, 192, 204, 255}));
    ImGui::TextUnformatted(label.data(), label.data() + label.size());
    ImGui::PopStyleColor();
    ImGui::SameLine(0, start + points(106) - ImGui::GetItemRectMax().x);
}

float Widgets::share_of_line(int items) {
    const float gaps = ImGui::GetStyle().ItemSpacing.x * static_cast<float>(items - 1);
    return std::floor((ImGui::GetContentRegionAvail().x - gaps) / static_cast<float>(items));
}

void Widgets::align_right(float width) {
    ImGui::SameLine();
    ImGui::SetCursorPosX(ImGui::GetCursorPosX() + std::max(ImGui::GetContentRegionAvail().x - width, 0.0F));
}

void Widgets::heading(const std::string& text) {
    push_font(gui_.fonts().heading());
    ImGui::TextWrapped("%s", gui_.fonts().with_letters(text).c_str());
    ImGui::PopFont();
}

bool Widgets::section(const std::string& name, bool opens_now) {
    if (opens_now) ImGui::SetNextItemOpen(true);
    ImGui::PushStyleColor(ImGuiCol_Header, packed({40, 44, 53, 255}));
    const bool is_open = ImGui::CollapsingHeader(name.c_str());
    ImGui::PopStyleColor();
    mark(name);
    return is_open;
}

void Widgets::text(const std::string& text, Rgba color) {
    ImGui::PushStyleColor(ImGuiCol_Text, packed(color));
    ImGui::PushTextWrapPos(0);
    ImGui::TextUnformatted(gui_.fonts().with_letters(text).c_str());
    ImGui::PopTextWrapPos();
    ImGui::PopStyleColor();
}

std::string Widgets::shortened(const std::string& text, float width) {
    std::string kept = gui_.fonts().with_letters(printable(text.substr(0, 400)));
    // Dear ImGui hides what follows ## in a label.
    for (std::size_t at = 0; (at = kept.find("##", at)) != std::string::npos;) kept.insert(++at, " ");
    if (ImGui::CalcTextSize(kept.c_str()).x <= width) return kept;
    while (!kept.empty() && ImGui::CalcTextSize((kept + "...").c_str()).x > width) {
        while (kept.size() > 1 && (kept.back() & 0xC0) == 0x80) {
            kept.pop_back();  // The rest of a UTF-8 letter.
        }
        kept.pop_back();
    }
    return kept + "...";
}

}  // namespace texwrap
