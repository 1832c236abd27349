#include "ui/inspector.hpp"

#include <fmt/core.h>

#include "editor/cures.hpp"
#include "scene/units.hpp"
#include "wrap/wrap_types.hpp"

namespace texwrap {
namespace {

/// The shot without all that the UV layout does not show, so that a turning object does not redraw it.
Shot layout_shot(const Workspace& space, glm::vec2 size) {
    Shot shot = space.shot_for(size);
    const View view = shot.scene.view;
    shot.scene.view = {
        .mode = ViewMode::uv, .wrap = view.wrap, .uv_pan = view.uv_pan, .uv_zoom = view.uv_zoom};
    shot.findings.reset();
    return shot;
}

void draw_texel(Widgets& widgets, const Image& image, const Sampling& sampling, glm::vec2 uv) {
    const Texel texel = texel_at(image, sampling, uv);
    ImGui::ColorButton("##texel", unpacked(texel.color), ImGuiColorEditFlags_NoTooltip,
                       glm::vec2(ImGui::GetTextLineHeight()));
    ImGui::SameLine();
    widgets.text(
        fmt::format("texel {}, {}   at u {:.3f}, v {:.3f}", texel.place.x, texel.place.y, uv.x, uv.y));
}

void draw_corners(Widgets& widgets, const Probe& probe) {
    const auto row = [&](const std::array<std::string, 4>& cells, Rgba color) {
        for (std::size_t i = 0; i < cells.size(); ++i) {
            if (i > 0) ImGui::SameLine(widgets.points(14 + 66 * static_cast<float>(i)));
            ImGui::TextColored(unpacked(i == 0 ? palette::faint_text : color), "%s", cells[i].c_str());
        }
    };
    row({"corner", "u", "v", "weight"}, palette::faint_text);
    for (int k = 0; k < 3; ++k) {
        row({std::to_string(k + 1), fmt::format("{:.3f}", probe.corner_uvs[k].x),
             fmt::format("{:.3f}", probe.corner_uvs[k].y), fmt::format("{:.2f}", probe.weights[k])},
            palette::text);
    }
}

void draw_probe(Workspace& space, const Probe& probe) {
    Widgets& widgets = space.widgets;
    const WrappedMesh& wrapped = *space.editor.live().wrapped();
    const std::shared_ptr<const Inspection> inspection = space.editor.live().inspection();
    widgets.heading("Probe");
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {widgets.points(6), widgets.points(2)});
    const std::optional<Material>& material = wrapped.looks[probe.group].material;
    if (material && material->texture) draw_texel(widgets, *material->texture, material->sampling, probe.uv);
    if (space.scene().mesh.data == wrapped.mesh)
        widgets.text("at " + point_text(probe.position, space.scene()));
    if (probe.layer < 0) {
        widgets.text("No wrap covers this part, so it keeps its own look.");
    } else if (inspection && inspection->wrapped.get() == &wrapped) {
        const std::string cause = cause_at(probe, wrapped.projections[probe.layer],
                                           inspection->findings->by_triangle[probe.triangle]);
        if (!cause.empty()) widgets.text(cause, theme::warning);
    }
    ImGui::Dummy({0, widgets.points(4)});
    draw_corners(widgets, probe);
    if (probe.layer >= 0) {
        ImGui::Dummy({0, widgets.points(4)});
        widgets.text(is_laid(wrapped.projections[probe.layer].wrap) ? "From the sticker's centre"
                                                                    : "The exact projection here",
                     palette::faint_text);
        for (const std::string& line :
             formula_at(probe, wrapped.projections[probe.layer], unit_of(space.scene()))) {
            widgets.text(line);
        }
    }
    ImGui::PopStyleVar();
}

void draw_verdict(Workspace& space, const Verdict& verdict) {
    Widgets& widgets = space.widgets;
    const bool is_shown = space.scene().view.overlay == verdict.overlay;
    if (widgets.button("Show " + verdict.name, verdict.meaning + " Click to colour the object by it.",
                       {verdict.name, widgets.points(92), is_shown})) {
        space.editor.view().overlay = is_shown ? Overlay::none : verdict.overlay;
    }
    ImGui::SameLine();
    ImGui::TextColored(unpacked(verdict.is_fault ? theme::warning : theme::good), "%s",
                       verdict.figure.c_str());
    if (!verdict.unit.empty()) {
        ImGui::SameLine(0, widgets.points(4));
        ImGui::TextDisabled("%s", verdict.unit.c_str());
    }
    if (!verdict.cure) return;
    const float width =
        ImGui::CalcTextSize(verdict.cure->label.c_str()).x + 2 * ImGui::GetStyle().FramePadding.x;
    const float line_end = ImGui::GetCursorScreenPos().x + ImGui::GetContentRegionAvail().x;
    // After a long figure the button takes the next line.
    if (ImGui::GetItemRectMax().x + ImGui::GetStyle().ItemSpacing.x + width > line_end) ImGui::Dummy({0, 0});
    Widgets::align_right(width);
    if (widgets.button("Cure " + verdict.name, verdict.cure->help, {verdict.cure->label})) {
        space.editor.edit(verdict.cure->apply);
    }
}

void draw_findings(Workspace& space) {
    Widgets& widgets = space.widgets;
    widgets.heading("Findings");
    if (const std::shared_ptr<const Inspection> inspection = space.editor.live().inspection()) {
        ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {widgets.points(8), widgets.points(3)});
        for (const Verdict& verdict : verdicts_on(*inspection->findings, space.scene())) {
            draw_verdict(space, verdict);
        }
        ImGui::PopStyleVar();
    }
    ImGui::Dummy({0, widgets.points(2)});
    const ImagePtr& picture = space.editor.live().picture();
    if (space.spot && picture) {
        draw_texel(widgets, *picture, space.scene().current().material.sampling, *space.spot);
    } else {
        widgets.text("Point at the object to probe it, or at the bitmap to see where a texel lands.",
                     palette::faint_text);
    }
}

}  // namespace

void Inspector::take_input(Workspace& space) {
    const glm::vec2 room = ImGui::GetContentRegionAvail();
    const float height = glm::clamp(room.y - space.widgets.points(275), space.widgets.points(120), room.x);
    // The wheel zooms the layout, so it must not also scroll the pane.
    ImGui::BeginChild("layout", {room.x, height}, false,
                      ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse);
    layout_.lay_out(space, "uv layout", {room.x, height});
    layout_.navigate_uv(space, layout_shot(space, layout_.rect().size()));
    ImGui::EndChild();
}

void Inspector::show(Workspace& space) {
    layout_.show(space, layout_shot(space, layout_.rect().size()));
    ImGui::BeginChild("details");
    if (space.probe) {
        draw_probe(space, *space.probe);
    } else {
        draw_findings(space);
    }
    ImGui::EndChild();
}

}  // namespace texwrap
