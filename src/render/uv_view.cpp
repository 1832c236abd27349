#include "render/uv_view.hpp"

#include <fmt/core.h>
#include <glm/ext/matrix_clip_space.hpp>

#include "render/palette.hpp"
#include "wrap/wrap_types.hpp"

namespace texwrap {
namespace {

/// In points, along the top and the left.
constexpr glm::vec2 ruler(38, 22);
/// More lines than this fill the picture solid, and take long on software OpenGL.
constexpr std::size_t most_triangles = 40'000;

bool is_shown(const Shot& shot, std::size_t group) {
    const int layer = shot.wrapped->looks[group].layer;
    return shot.scene.view.mode != ViewMode::texture &&
           layer == static_cast<int>(shot.scene.current_index()) &&
           !is_blended(shot.wrapped->projections[layer].wrap);
}

/// Whole pictures that hold the triangles, judged from a sample. Whole ones keep the view still during most
/// edits.
Rect pictures_covered(const Shot& shot) {
    constexpr float slack = 0.15F;
    constexpr float farthest = 50;
    Rect covered{{0, 0}, {1, 1}};
    const auto include = [&](glm::vec2 uv) {
        covered.min = glm::min(covered.min, glm::max(glm::floor(uv + slack), -farthest));
        covered.max = glm::max(covered.max, glm::min(glm::ceil(uv - slack), farthest));
    };
    if (!shot.wrapped || shot.atlas) return covered;
    const PatchedMesh patched{*shot.wrapped->mesh, shot.wrapped->wrapping};
    std::size_t skip = 0;
    for (const TriangleRun& run : patched.patch.runs) {
        if (!is_shown(shot, run.group)) continue;
        for (; skip < run.count; skip += 1 + patched.triangle_count() / 2003) {
            for (int k = 0; k < 3; ++k) include(patched.uv(patched.corners(run.first + skip)[k]));
        }
        skip -= run.count;
    }
    return covered;
}

void draw_triangles(Painter& painter, const Shot& shot, const Rect& visible) {
    std::size_t count = 0;
    for (const TriangleRun& run : shot.wrapped->wrapping.runs) {
        count += is_shown(shot, run.group) ? run.count : 0;
    }
    const auto stride = static_cast<std::uint32_t>(1 + count / most_triangles);
    const Program& program = painter.programs.use("surface.vert", "marking.frag", {"UV_LAYOUT"});
    program.set("to_clip", glm::ortho(visible.min.x, visible.max.x, visible.max.y, visible.min.y));
    // Crowded lines are fainter, so that the picture still shows through them.
    const float room = std::sqrt(static_cast<float>(shot.size.x) * static_cast<float>(shot.size.y) * stride /
                                 (count + 1.0F));
    program.set("mark_color",
                glm::vec4(1, 1, 1, glm::clamp(room * shot.scene.view.uv_zoom / 48, 0.12F, 0.9F)));
    glViewport(0, 0, shot.size.x, shot.size.y);
    glEnable(GL_BLEND);
    for (std::size_t group = 0; group < shot.wrapped->looks.size(); ++group) {
        if (is_shown(shot, group)) painter.mesh.draw_edges(group, stride);
    }
    if (stride == 1) return;
    painter.canvas.text(fmt::format("1 triangle in {} shown", stride), glm::vec2(shot.size) - 6 * shot.scale,
                        palette::text, {1, 1});
}

void draw_rulers(Canvas& canvas, const Shot& shot, const UvFrame& frame, const Rect& visible) {
    const glm::vec2 size(shot.size);
    const glm::vec2 edge = ruler * shot.scale;
    canvas.fill({{0, 0}, {size.x, edge.y}}, palette::caption_ground);
    canvas.fill({{0, edge.y}, {edge.x, size.y}}, palette::caption_ground);
    for (int axis = 0; axis < 2; ++axis) {
        const double step =
            std::exp2(std::ceil(std::log2(48 * shot.scale / frame.pixels_per_picture()[axis])));
        const double first = std::ceil(visible.min[axis] / step);
        for (int i = 0; i < 200; ++i) {
            const double value = (first + i) * step + 0.0;
            const float at = frame.to_pixel(glm::vec2(value))[axis];
            if (at < edge[axis] + 6 * shot.scale || at > size[axis] - 48 * shot.scale) continue;
            glm::vec2 place = edge / 2.0F;
            place[axis] = at;
            canvas.text(fmt::format("{:.3g}", value), place, palette::faint_text, {0.5F, 0.5F});
        }
        glm::vec3 tip(edge / 2.0F, 0);
        tip[axis] = size[axis] - 5 * shot.scale;
        glm::vec3 tail = tip;
        tail[axis] -= 14 * shot.scale;
        const Rgba color = axis == 0 ? palette::x_axis : palette::y_axis;
        canvas.line(tail, tip, 1.5F, color);
        canvas.arrow_head(tail, tip, color);
        tail[axis] -= 9 * shot.scale;
        canvas.text(axis == 0 ? "u" : "v", tail, color, {0.5F, 0.5F});
    }
}

void draw_atlas(Canvas& canvas, const Shot& shot, const UvFrame& frame) {
    const Atlas& atlas = *shot.atlas;
    canvas.picture(atlas.picture, {Edge::clamp, Edge::clamp},
                   {frame.to_pixel({0, 0}), frame.to_pixel({1, 1})}, {{0, 0}, {1, 1}},
                   Rgba(215, 215, 215, 255));
    for (const glm::mat2& edge :
         std::span(atlas.outlines).first(std::min(atlas.outlines.size(), 5 * most_triangles)))
        canvas.line({frame.to_pixel(edge[0]), 0}, {frame.to_pixel(edge[1]), 0}, 1, Rgba(255));
    canvas.text(fmt::format("Baked atlas, {0} x {0}", atlas.picture->width),
                glm::vec2(shot.size) - 6 * shot.scale, palette::text, {1, 1});
}

void draw_point(Canvas& canvas, glm::vec2 pixel) {
    canvas.dot({pixel, 0}, 5.5F, palette::shadow);
    canvas.dot({pixel, 0}, 3.5F, palette::probe);
}

}  // namespace

UvFrame::UvFrame(const Shot& shot) {
    const Rect covered = pictures_covered(shot);
    const glm::vec2 room = glm::max(glm::vec2(shot.size) - ruler * shot.scale, 1.0F);
    // A ramp of one row is given some height.
    const float aspect = shot.picture && !shot.atlas ? static_cast<float>(shot.picture->width) /
                                                           static_cast<float>(shot.picture->height)
                                                     : 1;
    const glm::vec2 shape(glm::clamp(aspect, 0.25F, 4.0F), 1);
    const glm::vec2 fitting = room / (covered.size() * shape);
    pixels_per_picture_ = shape * 0.88F * std::min(fitting.x, fitting.y) * shot.scene.view.uv_zoom;
    middle_pixel_ = ruler * shot.scale + room / 2.0F;
    middle_uv_ = covered.center() + shot.scene.view.uv_pan;
}

void draw_uv_view(Painter& painter, const Shot& shot) {
    Canvas& canvas = painter.canvas;
    const UvFrame frame(shot);
    const Rect visible{frame.to_uv({0, 0}), frame.to_uv(shot.size)};
    if (shot.atlas) {
        draw_atlas(canvas, shot, frame);
        return draw_rulers(canvas, shot, frame, visible);
    }
    const Rect bitmap{frame.to_pixel({0, 0}), frame.to_pixel({1, 1})};
    const bool has_triangles = shot.scene.view.mode != ViewMode::texture;
    if (shot.picture) {
        Sampling sampling = shot.scene.current().material.sampling;
        sampling.min_filter = MinFilter::linear_mipmap_nearest;
        if (shot.scene.current().label) sampling.edge_u = sampling.edge_v = Edge::clamp;
        if (has_triangles && !shot.scene.current().label) {
            canvas.picture(shot.picture, sampling, {{0, 0}, shot.size}, visible, {255, 255, 255, 55});
        }
        canvas.picture(shot.picture, sampling, bitmap, {{0, 0}, {1, 1}},
                       has_triangles ? Rgba(175, 175, 175, 255) : Rgba(255));
    }
    canvas.outline(bitmap, 1, palette::faint_text);
    canvas.flush();
    if (has_triangles && shot.wrapped) draw_triangles(painter, shot, visible);
    if (shot.probe && shot.probe->layer == static_cast<int>(shot.scene.current_index())) {
        for (int k = 0; k < 3; ++k) {
            canvas.line({frame.to_pixel(shot.probe->corner_uvs[k]), 0},
                        {frame.to_pixel(shot.probe->corner_uvs[(k + 1) % 3]), 0}, 2, palette::probe);
        }
        draw_point(canvas, frame.to_pixel(shot.probe->uv));
    }
    if (shot.spot) draw_point(canvas, frame.to_pixel(*shot.spot));
    draw_rulers(canvas, shot, frame, visible);
}

}  // namespace texwrap
