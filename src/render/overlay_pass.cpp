#include "render/overlay_pass.hpp"

#include <fmt/core.h>

#include "core/parallel.hpp"
#include "core/text.hpp"
#include "render/palette.hpp"
#include "scene/units.hpp"

namespace texwrap {
namespace {

constexpr int opacity = 200;
constexpr std::size_t stop_count = 5;

/// Colours for values that grow by one factor from stop to stop.
struct Ramp {
    std::string title;
    float first;
    float factor;
    std::array<Rgba, stop_count> colors;

    Rgba color_of(float value) const {
        const float place =
            glm::clamp(std::log(std::max(value / first, 1.0F)) / std::log(factor), 0.0F, stop_count - 1.001F);
        const auto stop = static_cast<std::size_t>(place);
        return palette::with_alpha(
            glm::mix(glm::vec4(colors[stop]), glm::vec4(colors[stop + 1]), glm::fract(place)), opacity);
    }
};

Ramp ramp_of(const Scene& scene, const Findings& findings) {
    const Overlay overlay = scene.view.overlay;
    constexpr std::array<Rgba, stop_count> good_to_bad{{{50, 150, 130, 255},
                                                        {150, 200, 90, 255},
                                                        {250, 220, 80, 255},
                                                        {245, 140, 55, 255},
                                                        {220, 50, 70, 255}}};
    constexpr std::array<Rgba, stop_count> low_to_high{{{45, 95, 215, 255},
                                                        {130, 175, 240, 255},
                                                        {235, 235, 235, 255},
                                                        {245, 160, 110, 255},
                                                        {215, 60, 50, 255}}};
    if (overlay == Overlay::stretch) {
        return {"Stretch: a texel's long side over its short", 1, std::sqrt(2.0F), good_to_bad};
    }
    if (overlay == Overlay::error) return {"Texels from the exact projection", 0.25F, 4, good_to_bad};
    return {"Texels " + per_unit(unit_of(scene)), std::max(findings.density.median, 1e-20F) / 4, 2,
            low_to_high};
}

Rgba color_of(const TriangleFinding& finding, Overlay overlay, const Ramp& ramp) {
    if (!finding.judged) return Rgba(0);
    if (overlay == Overlay::stretch) return ramp.color_of(finding.streaked ? 1e9F : finding.stretch);
    if (overlay == Overlay::density) return ramp.color_of(finding.density);
    if (overlay == Overlay::error) return ramp.color_of(finding.error);
    if (finding.smeared) return palette::with_alpha(palette::smeared, opacity);
    if (finding.streaked) return palette::with_alpha(palette::streaked, opacity);
    if (finding.mirrored) return palette::with_alpha(palette::mirrored, opacity);
    return finding.at_open_seam ? palette::with_alpha(palette::open_seam, opacity) : Rgba(0);
}

struct Legend {
    std::string title;
    std::vector<std::pair<Rgba, std::string>> entries;
};

Legend legend_of(const Shot& shot) {
    const Overlay overlay = shot.findings ? shot.scene.view.overlay : Overlay::none;
    if (overlay == Overlay::faults) {
        return {"Triangles",
                {{palette::smeared, fmt::format("{} smeared", shot.findings->smeared)},
                 {palette::streaked, fmt::format("{} streaked", shot.findings->streaked)},
                 {palette::mirrored, fmt::format("{} mirrored", shot.findings->mirrored)},
                 {palette::open_seam, "at an open seam"}}};
    }
    Legend legend;
    if (overlay != Overlay::none) {
        const Ramp ramp = ramp_of(shot.scene, *shot.findings);
        legend.title = ramp.title;
        for (std::size_t stop = 0; stop < stop_count; ++stop) {
            const float value = ramp.first * std::pow(ramp.factor, static_cast<float>(stop));
            legend.entries.emplace_back(ramp.colors[stop], rounded_text(value));
        }
    } else if (shot.scene.view.mipmap_tint) {
        legend.title = "Mipmap level: 0 is the bitmap, and each next one is half as wide";
        for (const Rgba color : palette::mipmap_levels) {
            legend.entries.emplace_back(color, std::to_string(legend.entries.size()));
        }
        legend.entries.back().second += " and up";
    }
    return legend;
}

}  // namespace

void OverlayPass::upload(const Shot& shot) {
    const Mesh& mesh = *shot.wrapped->mesh;
    if (mesh_.lock() != shot.wrapped->mesh) own_.set_shape(mesh.positions, mesh.triangles);
    mesh_ = shot.wrapped->mesh;
    const PatchedMesh patched{mesh, shot.wrapped->wrapping};
    std::vector<glm::vec3> points;
    std::vector<Triangle> triangles;
    for (const AddedTriangle& added : patched.patch.added_triangles) {
        triangles.push_back(Triangle(0, 1, 2) + static_cast<std::uint32_t>(points.size()));
        for (int k = 0; k < 3; ++k) points.push_back(patched.position(added.corners[k]));
    }
    added_.set_shape(points, triangles);

    const Ramp ramp = ramp_of(shot.scene, *findings_);
    std::vector<Rgba> colors(findings_->by_triangle.size());
    parallel_for(colors.size(), 1 << 16,
                 [&](std::size_t t) { colors[t] = color_of(findings_->by_triangle[t], overlay_, ramp); });
    own_.set_colors(std::span(colors).first(mesh.triangles.size()));
    added_.set_colors(std::span(colors).subspan(mesh.triangles.size()));
}

void OverlayPass::draw(Painter& painter, const Stage& stage) {
    const Shot& shot = stage.shot;
    if (findings_ != shot.findings || overlay_ != shot.scene.view.overlay) {
        findings_ = shot.findings;
        overlay_ = shot.scene.view.overlay;
        upload(shot);
    }
    stage.aim(painter.programs.use("surface.vert", "marking.frag", {"BY_TRIANGLE"}));
    glEnable(GL_DEPTH_TEST);
    glEnable(GL_BLEND);
    glDepthMask(GL_FALSE);
    // Half the surface's offset: in front of it, and behind its wireframe.
    glEnable(GL_POLYGON_OFFSET_FILL);
    glPolygonOffset(0.5F, 0.5F);
    own_.draw();
    added_.draw();
    glDisable(GL_POLYGON_OFFSET_FILL);
    glDepthMask(GL_TRUE);
    glDisable(GL_DEPTH_TEST);
}

void draw_legend(Canvas& canvas, const Stage& stage) {
    const Legend legend = legend_of(stage.shot);
    if (legend.entries.empty()) return;
    const float gap = 8 * canvas.scale();
    const float line = canvas.text_size("").y;
    const float pitch = line + 0.6F * gap;
    const float room = stage.rect.size().x - 5 * gap;
    // Places from the legend's top left corner. In a narrow view the entries take several lines.
    const std::vector<std::string_view> title = canvas.lines_of(legend.title, room);
    std::vector<glm::vec2> places;
    glm::vec2 pen(0, pitch * static_cast<float>(title.size()));
    float width = std::min(canvas.text_size(legend.title).x, room);
    for (const auto& entry : legend.entries) {
        const float length = line + gap / 2 + canvas.text_size(entry.second).x;
        if (pen.x > 0 && pen.x + length > room) pen = {0, pen.y + pitch};
        places.push_back(pen);
        width = std::max(width, pen.x + length);
        pen.x += length + 1.5F * gap;
    }

    const glm::vec2 size(width, pen.y + line);
    const glm::vec2 corner(stage.rect.min.x + 2.5F * gap, stage.rect.max.y - 2.5F * gap - size.y);
    canvas.fill({corner - gap, corner + size + gap}, palette::caption_ground);
    for (std::size_t i = 0; i < title.size(); ++i) {
        canvas.text(title[i], corner + glm::vec2(0, pitch * static_cast<float>(i)), palette::faint_text);
    }
    for (std::size_t i = 0; i < places.size(); ++i) {
        const glm::vec2 at = corner + places[i];
        canvas.fill({at + 0.1F * line, at + 0.9F * line}, legend.entries[i].first);
        canvas.text(legend.entries[i].second, at + glm::vec2(line + gap / 2, 0), palette::text);
    }
}

}  // namespace texwrap
