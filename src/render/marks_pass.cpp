#include "render/passes.hpp"

#include "explain/projector.hpp"
#include "render/palette.hpp"

namespace texwrap {
namespace {

struct Mark {
    glm::vec3 from;
    glm::vec3 to;
    Rgba color;
    float width = 1.5F;
    bool has_arrow = false;
};

/// The mark's ends in pixels and depth. False if it lies outside the depths that the eye sees.
bool to_screen(const Stage& stage, const Mark& mark, glm::vec3& from, glm::vec3& to) {
    const glm::dmat4 to_clip = stage.camera.eye_to_clip() * stage.camera.model_to_eye();
    glm::dvec4 start = to_clip * glm::dvec4(mark.from, 1);
    glm::dvec4 end = to_clip * glm::dvec4(mark.to, 1);
    const double start_ahead = start.z + start.w;
    const double end_ahead = end.z + end.w;
    if (!(start_ahead > 0 || end_ahead > 0)) return false;
    if (start_ahead < 0 || end_ahead < 0) {
        (start_ahead < 0 ? start : end) = glm::mix(start, end, start_ahead / (start_ahead - end_ahead));
    }
    const auto pixel = [&](glm::dvec4 clip) {
        const glm::vec2 across = (glm::vec2(clip.x / clip.w, -clip.y / clip.w) + 1.0F) / 2.0F;
        return glm::vec3(stage.rect.min + across * stage.rect.size(), clip.z / clip.w - 1e-3);
    };
    from = pixel(start);
    to = pixel(end);
    return true;
}

void draw_marks(Painter& painter, const Stage& stage, const std::vector<Mark>& marks) {
    Canvas& canvas = painter.canvas;
    const auto draw_all = [&](GLenum depth_test, float extra_width, const auto& color_of) {
        for (const Mark& mark : marks) {
            glm::vec3 from;
            glm::vec3 to;
            if (!to_screen(stage, mark, from, to)) continue;
            canvas.line(from, to, mark.width + extra_width, color_of(mark));
            if (mark.has_arrow) canvas.arrow_head(from, to, color_of(mark));
        }
        glDepthFunc(depth_test);
        canvas.flush();
    };
    canvas.flush();
    glEnable(GL_DEPTH_TEST);
    draw_all(GL_GREATER, 0,
             [](const Mark& mark) { return palette::with_alpha(mark.color, mark.has_arrow ? 200 : 80); });
    draw_all(GL_LEQUAL, 1.5F, [](const Mark&) { return palette::with_alpha(palette::shadow, 90); });
    draw_all(GL_LEQUAL, 0, [](const Mark& mark) { return mark.color; });
    glDisable(GL_DEPTH_TEST);
}

void add_loop(std::span<const glm::vec3> corners, Rgba color, std::vector<Mark>& marks) {
    for (std::size_t i = 0; i < corners.size(); ++i) {
        marks.push_back({corners[i], corners[(i + 1) % corners.size()], color});
    }
}

}  // namespace

void draw_label_outline(Painter& painter, const Stage& stage) {
    std::vector<Mark> marks;
    for (const auto& [from, to] : stage.shot.label_shape().outline)
        marks.push_back({from, to, palette::text, 1.2F});
    draw_marks(painter, stage, marks);
}

void draw_projector(Painter& painter, const Stage& stage) {
    const std::array colors{palette::with_alpha(palette::text, 215), palette::seam, palette::y_axis,
                            palette::z_axis};
    std::vector<Mark> marks;
    for (const Stroke& stroke : projector_strokes(stage.shot.scene, *stage.shot.projection)) {
        const bool is_axis = stroke.role == Stroke::Role::up || stroke.role == Stroke::Role::direction;
        for (std::size_t i = 1; i < stroke.points.size(); ++i) {
            marks.push_back({stroke.points[i - 1], stroke.points[i], colors[static_cast<int>(stroke.role)],
                             stroke.role == Stroke::Role::outline ? 1.2F : 2.2F, is_axis});
        }
    }
    draw_marks(painter, stage, marks);
}

void draw_beams(Painter& painter, const Stage& stage) {
    const Shot& shot = stage.shot;
    const Projection& projection = *shot.projection;
    const Slice slice = slice_of(shot.scene, projection);
    std::vector<Mark> marks;
    add_loop(std::array{slice.center - slice.across - slice.along, slice.center + slice.across - slice.along,
                        slice.center + slice.across + slice.along, slice.center - slice.across + slice.along},
             palette::text, marks);
    constexpr int beam_count = 12;
    for (int i = 0; i < beam_count && shot.picture && !follows_normals(projection.wrap); ++i) {
        const float angle = glm::radians(360.0F) * (static_cast<float>(i) + 0.3F) / beam_count;
        const glm::vec3 point =
            slice.center + 0.6F * (std::cos(angle) * slice.across + std::sin(angle) * slice.along);
        const glm::vec3 normal = point - shot.scene.mesh.bounds.center();
        const Rgba color = texel_at(*shot.picture, shot.scene.current().material.sampling,
                                    projection.uv(point, normal, normal))
                               .color;
        if (const auto beam = beam_through(shot.scene, projection, point, normal)) {
            marks.push_back({beam->from, beam->to, palette::with_alpha(color, 255), 2.5F});
        }
    }
    draw_marks(painter, stage, marks);
}

void draw_probe(Painter& painter, const Stage& stage) {
    const Probe& probe = *stage.shot.probe;
    std::vector<Mark> marks;
    add_loop(probe.corner_positions, palette::text, marks);
    if (probe.layer >= 0) {
        const Projection& projection = stage.shot.wrapped->projections[probe.layer];
        const glm::vec3 normal = follows_normals(projection.wrap) ? probe.normal : probe.face_normal;
        if (const auto beam = beam_through(stage.shot.scene, projection, probe.position, normal)) {
            marks.push_back({beam->from, beam->to, palette::probe, 2.2F, true});
        }
    }
    draw_marks(painter, stage, marks);
    const glm::vec3 pixel(stage.rect.min + stage.camera.to_pixel(probe.position), 0);
    painter.canvas.dot(pixel, 5, palette::shadow);
    painter.canvas.dot(pixel, 3.5F, palette::probe);
}

}  // namespace texwrap
