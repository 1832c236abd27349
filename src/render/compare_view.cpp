
#include <fmt/core.h>

#include "render/palette.hpp"
#include "render/passes.hpp"
#include "scene/parameters.hpp"
#include "scene/pictures.hpp"
#include "wrap/wrap_types.hpp"

namespace texwrap {
namespace {

struct Half {
    const char* format;
    ImagePtr picture;
    bool bottom_up;
};

std::string sentence_for(const Scene& scene, const Half& half) {
    const Wrap& wrap = scene.current().wrap;
    const bool needs_negative = row_of(wrap).b_rises != half.bottom_up;
    const float sv = wrap.texture_scale.y;
    const char* const outcome = sv == 0                      ? "one row streaked"
                                : (sv < 0) == needs_negative ? "upright"
                                                             : "upside down";
    return fmt::format("Under a {} wrap, a {} sv puts this {} upright. Here sv is {:.3g}, so it is {}.",
                       choice_of(scene, scene.current_index(), "type"),
                       needs_negative ? "negative" : "positive", half.format, sv, outcome);
}

void draw_half(Painter& painter, const Shot& shot, const Rect& rect, const Half& half, float footer) {
    Canvas& canvas = painter.canvas;
    const float gap = 10 * shot.scale;
    const float line = 1.2F * canvas.text_size("").y;
    const Stage stage(
        shot, {{rect.min.x, std::round(line + 2 * gap)}, {rect.max.x, std::round(rect.max.y - footer)}});
    if (stage.rect.size().y < 1) return;
    draw_background(painter, stage, half.picture, half.bottom_up);
    if (shot.wrapped) draw_surface(painter, stage, {half.picture, half.bottom_up});

    canvas.text(fmt::format("{}, stored {}", half.format, half.bottom_up ? "bottom-up" : "top-down"),
                {rect.center().x, stage.rect.min.y / 2}, palette::text, {0.5F, 0.5F});
    canvas.fill({stage.rect.min, {rect.max.x, stage.rect.min.y + 3 * shot.scale}}, palette::seam);
    std::string marker =
        fmt::format("v = 0: first stored row, the picture's {}", half.bottom_up ? "bottom" : "top");
    if (canvas.text_size(marker).x + gap > rect.size().x) marker = "first stored row";
    const glm::vec2 tag = stage.rect.min + glm::vec2(0, 3 * shot.scale);
    canvas.fill({tag, tag + canvas.text_size(marker) + glm::vec2(gap, gap / 2)}, palette::caption_ground);
    canvas.text(marker, tag + glm::vec2(gap / 2, gap / 4), palette::seam);

    glm::vec2 pen(rect.center().x, stage.rect.max.y + gap);
    const std::string sentence = sentence_for(shot.scene, half);
    for (const std::string_view text : canvas.lines_of(sentence, rect.size().x - 2 * gap)) {
        canvas.text(text, pen, palette::text, {0.5F, 0});
        pen.y += line;
    }
    canvas.flush();
}

}  // namespace

void draw_compare_view(Painter& painter, const Shot& shot) {
    const Scene& scene = shot.scene;
    const ImagePtr own = bitmap_shown(scene, scene.current());
    if (!own) {
        return painter.canvas.text("This wrap has no bitmap to compare.", glm::vec2(shot.size) / 2.0F,
                                   palette::text, {0.5F, 0.5F});
    }
    // A real .bmp may be one of the rare top-down ones; any other picture is shown as a usual .bmp.
    const bool bmp_bottom_up = own->format != ImageFormat::bmp || own->stored_rows == RowOrder::bottom_up;
    const std::array halves{Half{".bmp", own, bmp_bottom_up},
                            Half{".ppm", scene.compare_with.image ? scene.compare_with.image : own, false}};

    const glm::vec2 size(shot.size);
    const float width = std::floor(size.x / 2 - 2 * shot.scale);
    std::size_t lines = 1;
    for (const Half& half : halves) {
        lines = std::max(lines,
                         painter.canvas.lines_of(sentence_for(scene, half), width - 20 * shot.scale).size());
    }
    const float footer = 1.2F * painter.canvas.text_size("").y * static_cast<float>(lines) + 18 * shot.scale;
    if (width < 1) return;
    draw_half(painter, shot, {{0, 0}, {width, size.y}}, halves[0], footer);
    draw_half(painter, shot, {{size.x - width, 0}, size}, halves[1], footer);
}

}  // namespace texwrap
