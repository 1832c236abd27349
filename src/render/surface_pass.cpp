#include "render/passes.hpp"

#include <algorithm>

#include <glm/ext/matrix_transform.hpp>

#include "explain/projector.hpp"
#include "render/material_program.hpp"

namespace texwrap {
namespace {

/// One coat of one group.
struct Draw {
    std::size_t group = 0;
    Look look;
    /// Of Wrapping::covered_uvs. Empty for the topmost coat.
    std::optional<std::size_t> level;
};

Look look_of(const Shot& shot, const Material& material, int layer, const SurfaceStyle& style) {
    Look look{.material = material,
              .projection = layer >= 0 ? &shot.wrapped->projections[layer] : nullptr,
              .per_pixel = shot.scene.view.per_pixel || style.projection != nullptr,
              .rows_flipped = style.rows_flipped,
              .has_spot = shot.spot && layer == static_cast<int>(shot.scene.current_index())};
    if (style.picture) look.material.texture = style.picture;
    if (style.projection != nullptr) look.projection = style.projection;
    return look;
}

/// Each group's coats, the lowest first.
std::vector<Draw> draws_of(const Shot& shot, const SurfaceStyle& style) {
    const WrappedMesh& wrapped = *shot.wrapped;
    const Material bare = bare_material(*wrapped.mesh);
    std::vector<Draw> draws;
    for (std::size_t group = 0; group < wrapped.looks.size(); ++group) {
        const PartLook& part = wrapped.looks[group];
        for (const Coat& coat : part.beneath) {
            draws.push_back({group, look_of(shot, coat.material, coat.layer, {}), coat.level});
        }
        draws.push_back({group, look_of(shot, part.material ? *part.material : bare, part.layer, style)});
        if (part.is_reversed && style.projection == nullptr) draws.back().look.per_pixel = false;
    }
    return draws;
}

/// `culled` is GL_NONE for both sides.
void draw_coat(Painter& painter, const Stage& stage, const Draw& draw, GLenum culled) {
    if (!draw.look.material.is_double_sided) {
        if (culled == GL_FRONT) return;
        culled = GL_BACK;
    }
    (culled != GL_NONE ? glEnable : glDisable)(GL_CULL_FACE);
    if (culled != GL_NONE) glCullFace(culled);
    use_look(painter, stage, draw.look);
    draw.level ? painter.mesh.draw_covered(draw.group, *draw.level) : painter.mesh.draw_group(draw.group);
}

void draw_wireframe(Painter& painter, const Stage& stage) {
    const Program& program = painter.programs.use("surface.vert", "marking.frag");
    stage.aim(program);
    program.set("mark_color", glm::vec4(0.03F, 0.04F, 0.07F, 0.6F));
    glEnable(GL_BLEND);
    for (std::size_t part = 0; part < stage.shot.wrapped->looks.size(); ++part) painter.mesh.draw_edges(part);
}

/// Of something small that is no part of the mesh.
struct LooseVertex {
    glm::vec3 position;
    glm::vec3 normal{0, 0, 1};
    glm::vec2 uv{0};
};

void draw_loose(GLenum shape, std::span<const LooseVertex> vertices) {
    const GlVertexArray array;
    const GlBuffer buffer;
    glBindVertexArray(array);
    glBindBuffer(GL_ARRAY_BUFFER, buffer);
    glBufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(vertices.size_bytes()), vertices.data(),
                 GL_STREAM_DRAW);
    const auto take = [](GLuint attribute, GLint size, std::size_t offset) {
        glVertexAttribPointer(attribute, size, GL_FLOAT, GL_FALSE, sizeof(LooseVertex), gl_offset(offset));
        glEnableVertexAttribArray(attribute);
    };
    take(position_attribute, 3, offsetof(LooseVertex, position));
    take(normal_attribute, 3, offsetof(LooseVertex, normal));
    take(uv_attribute, 2, offsetof(LooseVertex, uv));
    glVertexAttrib4f(color_attribute, 1, 1, 1, 1);
    glEnable(GL_DEPTH_TEST);
    glEnable(GL_BLEND);
    glDrawArrays(shape, 0, static_cast<GLsizei>(vertices.size()));
    glDisable(GL_DEPTH_TEST);
}

}  // namespace

void Stage::aim(const Program& program) const {
    const glm::ivec2 size(rect.size());
    glViewport(static_cast<int>(rect.min.x), shot.size.y - static_cast<int>(rect.min.y) - size.y, size.x,
               size.y);
    const SceneMesh& mesh = shot.scene.mesh;
    const bool right_handed = mesh.data->handedness == Handedness::right;
    glFrontFace(right_handed ? GL_CCW : GL_CW);
    const glm::dmat4 to_eye = glm::translate(camera.model_to_eye(), glm::dvec3(mesh.bounds.center()));
    const glm::dmat4 from_eye = glm::inverse(to_eye);
    program.set("center", mesh.bounds.center());
    program.set("radius", static_cast<float>(mesh.radius));
    program.set("handedness", right_handed ? 1.0F : -1.0F);
    program.set("to_eye", glm::mat4(to_eye));
    program.set("to_clip", glm::mat4(camera.eye_to_clip()));
    program.set("eye", glm::vec3(from_eye[3]));
    // The eye's axes point right, up and forward. The key lamp is above the viewer's left shoulder.
    const auto set_direction = [&](const char* uniform, glm::dvec3 seen) {
        program.set(uniform, glm::vec3(glm::normalize(from_eye * glm::dvec4(seen, 0))));
    };
    set_direction("toward_ceiling", {0, 1, 0});
    set_direction("toward_lamps[0]", {-0.42, 0.52, -0.75});
    set_direction("toward_lamps[1]", {0.55, -0.1, -0.83});
    set_direction("toward_lamps[2]", {0.8, 0.45, 0.4});
}

void draw_background(Painter& painter, const Stage& stage, const ImagePtr& picture, bool rows_flipped) {
    const float brightness = stage.shot.scene.view.background;
    if (!picture || brightness == 0) return;
    const Sampling sampling{Edge::clamp, Edge::clamp, stage.shot.scene.current().material.sampling.mag_filter,
                            MinFilter::linear_mipmap_nearest};
    const Rect uv = rows_flipped ? Rect{{0, 1}, {1, 0}} : Rect{{0, 0}, {1, 1}};
    painter.canvas.picture(picture, sampling, stage.rect, uv, {255, 255, 255, 255 * brightness});
}

void draw_surface(Painter& painter, const Stage& stage, const SurfaceStyle& style) {
    const Shot& shot = stage.shot;
    glEnable(GL_DEPTH_TEST);
    // The surface steps back a little, so that lines on it show.
    glEnable(GL_POLYGON_OFFSET_FILL);
    glPolygonOffset(1, 1);
    // Opaque coats come first, then the far and the near sides of those that show through. A label lies at
    // the very depth of what is beneath it, and is drawn after that.
    std::vector<Draw> draws = draws_of(shot, style);
    const auto blended = std::stable_partition(draws.begin(), draws.end(), [&](const Draw& draw) {
        return !is_blended(painter, draw.look.material);
    });
    glDisable(GL_BLEND);
    std::for_each(draws.begin(), blended,
                  [&](const Draw& draw) { draw_coat(painter, stage, draw, GL_NONE); });
    glEnable(GL_BLEND);
    for (const GLenum culled : {GL_FRONT, GL_BACK}) {
        for (const Draw& draw : std::span(blended, draws.end())) {
            // Glass hides nothing, in whatever order its parts come.
            glDepthMask(draw.look.material.transmission > 0 ? GL_FALSE : GL_TRUE);
            draw_coat(painter, stage, draw, culled);
        }
    }
    glDepthMask(GL_TRUE);
    glDisable(GL_CULL_FACE);
    glDisable(GL_POLYGON_OFFSET_FILL);
    if (shot.scene.view.wireframe) draw_wireframe(painter, stage);
    glDisable(GL_DEPTH_TEST);
}

void draw_slice(Painter& painter, const Stage& stage) {
    const Shot& shot = stage.shot;
    const Projection& projection = *shot.projection;
    const Material material{.color = {1, 1, 1, 0.9F},
                            .texture = shot.picture,
                            .sampling = shot.scene.current().material.sampling,
                            .is_unlit = true};
    use_look(painter, stage, {material, &projection, true, false, shot.spot.has_value(), true});

    const Slice slice = slice_of(shot.scene, projection);
    const auto corner = [&](float across, float along) {
        return LooseVertex{slice.center + across * slice.across + along * slice.along};
    };
    draw_loose(GL_TRIANGLE_STRIP, std::array{corner(-1, -1), corner(1, -1), corner(-1, 1), corner(1, 1)});
}

void draw_draft(Painter& painter, const Stage& stage) {
    const LabelDraft& grid = stage.shot.draft->grid;
    const std::vector<Triangle> triangles = triangles_of(grid);
    if (triangles.empty()) return;
    // Its straight edges would dip into a surface that bulges between two sites.
    std::vector<double> lengths;
    lengths.reserve(triangles.size());
    for (const Triangle at : triangles)
        lengths.push_back(glm::distance(grid.sites[at.x]->point, grid.sites[at.z]->point));
    std::ranges::sort(lengths);
    const double lift = 0.25 * lengths[lengths.size() / 2];
    std::vector<LooseVertex> vertices;
    for (const Triangle at : triangles) {
        for (const std::uint32_t number : {at.x, at.y, at.z}) {
            const Site& site = *grid.sites[number];
            vertices.push_back({site.point + lift * site.normal, site.normal, draft_uv(number)});
        }
    }
    use_look(painter, stage, {stage.shot.draft->material});
    draw_loose(GL_TRIANGLES, vertices);
}

}  // namespace texwrap
