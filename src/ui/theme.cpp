#include "ui/theme.hpp"

namespace texwrap::theme {

void apply(float scale) {
    ImGuiStyle& style = ImGui::GetStyle();
    style = ImGuiStyle();
    style.WindowPadding = {12, 10};
    style.FramePadding = {7, 4};
    style.ItemSpacing = {6, 6};
    style.ItemInnerSpacing = {4, 4};
    style.CellPadding = {3, 2};
    style.ScrollbarSize = 11;
    style.GrabMinSize = 9;
    style.WindowBorderSize = 0;
    style.FrameRounding = style.GrabRounding = style.ChildRounding = 4;
    style.PopupRounding = style.ScrollbarRounding = 6;
    style.ScaleAllSizes(scale);

    constexpr Rgba field{48, 52, 62, 255};
    constexpr Rgba hovered{63, 69, 83, 255};
    const auto paint = [&](Rgba color, std::initializer_list<ImGuiCol> uses) {
        for (const ImGuiCol use : uses) style.Colors[use] = unpacked(color);
    };
    paint(palette::text, {ImGuiCol_Text});
    paint(palette::faint_text, {ImGuiCol_TextDisabled});
    paint(panel, {ImGuiCol_WindowBg});
    paint(bar, {ImGuiCol_MenuBarBg, ImGuiCol_TitleBg, ImGuiCol_TitleBgActive});
    paint({39, 42, 51, 255}, {ImGuiCol_PopupBg});
    paint({0, 0, 0, 0}, {ImGuiCol_ChildBg, ImGuiCol_ScrollbarBg});
    paint({58, 63, 75, 255}, {ImGuiCol_Border, ImGuiCol_Separator, ImGuiCol_Button});
    paint(field, {ImGuiCol_FrameBg});
    paint(hovered,
          {ImGuiCol_FrameBgHovered, ImGuiCol_FrameBgActive, ImGuiCol_HeaderHovered, ImGuiCol_ScrollbarGrab});
    paint({76, 83, 99, 255},
          {ImGuiCol_ButtonHovered, ImGuiCol_ScrollbarGrabHovered, ImGuiCol_ScrollbarGrabActive});
    paint(accent_fill, {ImGuiCol_ButtonActive, ImGuiCol_Header, ImGuiCol_HeaderActive,
                        ImGuiCol_TextSelectedBg, ImGuiCol_PlotHistogram, ImGuiCol_SliderGrab});
    paint(accent, {ImGuiCol_CheckMark, ImGuiCol_SliderGrabActive});
    paint({0, 0, 0, 140}, {ImGuiCol_ModalWindowDimBg});
}

}  // namespace texwrap::theme
