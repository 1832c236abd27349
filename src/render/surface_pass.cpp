#include "render/passes.hpp"

#include <fmt/core.h>
#include <glm/ext/matrix_transform.hpp>

#include "explain/projector.hpp"
#include "render/palette.hpp"
#include "wrap/wrap_types.hpp"

namespace texwrap {
namespace {

using Defines = std::vector<std::string>;

/// What one draw of surface.frag shows.
struct Look {
    Material material;
    /// Null where no wrap gave the coordinates.
    const Projection* projection = nullptr;
    bool per_pixel = false;
    bool rows_flipped = false;
    bool has_spot = false;
};

bool is_transparent(Painter& painter, const Material& material) {
    const auto shows_through = [&](const ImagePtr& image) {
        return image && painter.textures.entry_for(image).has_transparency;
    };
    return material.color.a < 1 ||
           (material.combine != Combine::decal &&
            (shows_through(material.texture) || shows_through(material.back_texture)));
}

Defines defines_for(const View& view, const Look& look, Defines defines) {
    const Material& material = look.material;
    const auto define_if = [&](bool wanted, const char* name) {
        if (wanted) defines.emplace_back(name);
    };
    defines.push_back(
        fmt::format("COMBINE {}", static_cast<int>(material.texture ? material.combine : Combine::modulate)));
    if (material.texture) {
        defines.emplace_back("TEXTURED");
        define_if(material.back_texture != nullptr, "BACK_TEXTURED");

        define_if(view.mipmap_tint, "MIPMAP_TINT");
        define_if(view.effect == Effect::bump, "BUMP");
        define_if(look.has_spot, "SPOT");
    }
    if (look.projection == nullptr) return defines;
    const Wrap& wrap = look.projection->wrap;
    const std::size_t without_wrap = defines.size();
    define_if(view.effect == Effect::marble, "MARBLE");
    define_if(view.effect == Effect::wood, "WOOD");
    define_if(look.per_pixel && projects(wrap), "PER_PIXEL");
    if (defines.size() > without_wrap) {
        defines.push_back(fmt::format("WRAP_TYPE {}", static_cast<int>(wrap.type)));
        defines.push_back(fmt::format("WRAP_SOURCE {}", static_cast<int>(wrap.source)));
        defines.push_back(fmt::format("WRAP_CAPS {}", wrap.caps));
    }
    return defines;
}

void use_look(Painter& painter, const Stage& stage, const Look& look, const Defines& defines) {
    const Scene& scene = stage.shot.scene;
    const Material& material = look.material;
    const Program& program =
        painter.programs.use("surface.vert", "surface.frag", defines_for(scene.view, look, defines));
    stage.aim(program);
    program.set("base_color", material.color);
    program.set("blend_color", material.blend_color);
    program.set("v_flip", look.rows_flipped ? glm::vec2(-1, 1) : glm::vec2(1, 0));
    program.set("spot", stage.shot.spot.value_or(glm::vec2(0)));
    program.set("edges", glm::ivec2(static_cast<int>(material.sampling.edge_u),
                                    static_cast<int>(material.sampling.edge_v)));
    program.set("back_picture", 1);
    for (std::size_t level = 0; scene.view.mipmap_tint && level < palette::mipmap_levels.size(); ++level) {
        program.set(fmt::format("level_colors[{}]", level).c_str(),
                    glm::vec3(palette::mipmap_levels[level]) / 255.0F);
    }
    if (material.back_texture) painter.textures.bind(1, material.back_texture, material.sampling);
    if (material.texture) painter.textures.bind(0, material.texture, material.sampling);
    if (look.projection == nullptr) return;
    const Wrap& wrap = look.projection->wrap;
    program.set("wrap_basis", look.projection->basis);
    program.set("wrap_origin", look.projection->origin - scene.mesh.bounds.center());
    program.set("texture_transform", glm::vec4(wrap.texture_origin, wrap.texture_scale));
    program.set("wrap_radius", wrap.radius);
    program.set("wrap_seams", glm::vec2(seams_of(wrap)));
}

Look look_of(const Shot& shot, const PartLook& part, const SurfaceStyle& style) {
    Look look{.material = part.material.value_or(Material{.color = default_color}),
              .projection = part.layer >= 0 ? &shot.wrapped->projections[part.layer] : nullptr,
              .per_pixel = shot.scene.view.per_pixel || style.projection != nullptr,
              .rows_flipped = style.rows_flipped,
              .has_spot = shot.spot && part.layer == static_cast<int>(shot.scene.current_index())};
    if (style.picture) look.material.texture = style.picture;
    if (style.projection != nullptr) look.projection = style.projection;
    return look;
}

void draw_wireframe(Painter& painter, const Stage& stage) {
    const Program& program = painter.programs.use("surface.vert", "marking.frag");
    stage.aim(program);
    program.set("mark_color", glm::vec4(0.03F, 0.04F, 0.07F, 0.6F));
    glEnable(GL_BLEND);
    glPolygonMode(GL_FRONT_AND_BACK, GL_LINE);
    for (std::size_t part = 0; part < stage.shot.wrapped->looks.size(); ++part) painter.mesh.draw_group(part);
    glPolygonMode(GL_FRONT_AND_BACK, GL_FILL);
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
    // From above the viewer's left shoulder.
    program.set("toward_light", glm::vec3(glm::normalize(from_eye * glm::dvec4(-0.35, 0.5, -0.8, 0))));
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
    const std::vector<PartLook>& parts = shot.wrapped->looks;
    glEnable(GL_DEPTH_TEST);
    // The surface steps back a little, so that lines on it show.
    glEnable(GL_POLYGON_OFFSET_FILL);
    glPolygonOffset(1, 1);
    // Opaque parts come first, then the far and the near sides of those that show through.
    for (const GLenum culled : {GL_NONE, GL_FRONT, GL_BACK}) {
        const bool transparent = culled != GL_NONE;
        (transparent ? glEnable : glDisable)(GL_BLEND);
        (transparent ? glEnable : glDisable)(GL_CULL_FACE);
        if (transparent) glCullFace(culled);
        for (std::size_t part = 0; part < parts.size(); ++part) {
            const Look look = look_of(shot, parts[part], style);
            if (is_transparent(painter, look.material) != transparent) continue;
            use_look(painter, stage, look, transparent ? Defines{"TRANSPARENT"} : Defines());
            painter.mesh.draw_group(part);
        }
    }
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
                            .sampling = shot.scene.current().material.sampling};
    use_look(painter, stage, {material, &projection, true, false, shot.spot.has_value()}, {"SLICE", "UNLIT"});

    const Slice slice = slice_of(shot.scene, projection);
    const std::array corners{
        slice.center - slice.across - slice.along, slice.center + slice.across - slice.along,
        slice.center - slice.across + slice.along, slice.center + slice.across + slice.along};
    const GlVertexArray array;
    const GlBuffer buffer;
    glBindVertexArray(array);
    glBindBuffer(GL_ARRAY_BUFFER, buffer);
    glBufferData(GL_ARRAY_BUFFER, sizeof(corners), corners.data(), GL_STREAM_DRAW);
    glVertexAttribPointer(position_attribute, 3, GL_FLOAT, GL_FALSE, 0, nullptr);
    glEnableVertexAttribArray(position_attribute);
    glVertexAttrib3f(normal_attribute, 0, 0, 1);
    glVertexAttrib4f(color_attribute, 1, 1, 1, 1);
    glEnable(GL_DEPTH_TEST);
    glEnable(GL_BLEND);
    glDrawArrays(GL_TRIANGLE_STRIP, 0, corners.size());
    glDisable(GL_DEPTH_TEST);
}

}  // namespace texwrap
