#include "render/material_program.hpp"

#include <fmt/core.h>

#include "image/maps.hpp"
#include "render/palette.hpp"
#include "wrap/wrap_types.hpp"

namespace texwrap {
namespace {

using Defines = std::vector<std::string>;
using Use = Textures::Use;

constexpr std::array<std::pair<Slot, const char*>, 5> drawn_maps{{{Slot::normal, "NORMAL_MAP"},
                                                                  {Slot::roughness, "ROUGHNESS_MAP"},
                                                                  {Slot::metallic, "METALLIC_MAP"},
                                                                  {Slot::occlusion, "OCCLUSION_MAP"},
                                                                  {Slot::emissive, "EMISSIVE_MAP"}}};

Use use_of_colors(const Material& material) {
    return material.alpha_mode == AlphaMode::opaque ? Use::opaque_color : Use::color;
}

Defines defines_for(Painter& painter, const Scene& scene, const Look& look) {
    const Material& material = look.material;
    const View& view = scene.view;
    Defines defines;
    const auto define_if = [&](bool wanted, const char* name) {
        if (wanted) defines.emplace_back(name);
    };
    defines.push_back(
        fmt::format("COMBINE {}", static_cast<int>(material.texture ? material.combine : Combine::modulate)));
    define_if(look.is_slice, "SLICE");
    define_if(material.is_unlit, "UNLIT");
    define_if(!scene.mesh.data->colors.empty() && !material.is_label && !look.is_slice, "COLORED");
    define_if(material.alpha_mode == AlphaMode::mask, "MASKED");
    define_if(!look.is_slice && is_blended(painter, material), "BLENDED");
    for (const auto& [slot, name] : drawn_maps) define_if(material.maps[slot].image != nullptr, name);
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
    const bool blends = is_blended(wrap) && !look.is_slice;
    define_if(blends, "TRIPLANAR");
    define_if(look.per_pixel && !blends && has_formula(wrap) && look.projection->turn == UvTransform(1),
              "PER_PIXEL");
    if (defines.size() > without_wrap) {
        defines.push_back(fmt::format("WRAP_TYPE {}", static_cast<int>(wrap.type)));
        defines.push_back(fmt::format("WRAP_SOURCE {}", static_cast<int>(wrap.source)));
        defines.push_back(fmt::format("WRAP_CAPS {}", wrap.caps));
    }
    return defines;
}

void set_material(Painter& painter, const Program& program, const Material& material) {
    const bool is_opaque = material.alpha_mode == AlphaMode::opaque;
    program.set("base_color",
                glm::vec4(to_linear(glm::vec3(material.color)), is_opaque ? 1 : material.color.a));
    program.set("blend_color", material.blend_color);
    program.set("emissive", to_linear(material.emissive));
    program.set("metallic", material.metallic);
    program.set("roughness", material.roughness);
    program.set("transmission", material.transmission);
    program.set("alpha_cutoff", material.alpha_cutoff);
    program.set("edges", glm::ivec2(static_cast<int>(material.sampling.edge_u),
                                    static_cast<int>(material.sampling.edge_v)));
    int unit = Textures::unit_count;
    for (const auto& [slot, define] : drawn_maps) {
        const Map& map = material.maps[slot];
        if (!map.image) continue;
        const auto set = [&, name = name_of(slot)](std::string_view member, const auto& value) {
            program.set(fmt::format("{}_{}", name, member).c_str(), value);
        };
        const glm::mat2x3 rows = glm::transpose(map.transform);
        set("map.u", rows[0]);
        set("map.v", rows[1]);
        set("map.is_on_second_uvs", static_cast<int>(map.is_on_second_uvs));
        set("map.strength", map.strength);
        set("picture", --unit);
        painter.textures.bind(unit, map.image, map.sampling,
                              encoding_of(slot) == Encoding::color ? Use::opaque_color : Use::data);
    }
    program.set("back_picture", 1);
    if (material.back_texture) painter.textures.bind(1, material.back_texture, material.sampling, Use::color);
    if (material.texture)
        painter.textures.bind(0, material.texture, material.sampling, use_of_colors(material));
}

}  // namespace

bool is_blended(Painter& painter, const Material& material) {
    if (material.transmission > 0) return true;
    if (material.alpha_mode != AlphaMode::automatic) return material.alpha_mode == AlphaMode::blend;
    const auto shows_through = [&](const ImagePtr& image) {
        return image && painter.textures.entry_for(image, Use::color).has_transparency;
    };
    return material.color.a < 1 || (painter.mesh.has_vertex_alpha() && !material.is_label) ||
           (material.combine != Combine::decal &&
            (shows_through(material.texture) || shows_through(material.back_texture)));
}

void use_look(Painter& painter, const Stage& stage, const Look& look) {
    const Scene& scene = stage.shot.scene;
    const Program& program =
        painter.programs.use("surface.vert", "surface.frag", defines_for(painter, scene, look));
    stage.aim(program);
    set_material(painter, program, look.material);
    program.set("v_flip", look.rows_flipped ? glm::vec2(-1, 1) : glm::vec2(1, 0));
    program.set("spot", stage.shot.spot.value_or(glm::vec2(0)));
    for (std::size_t level = 0; scene.view.mipmap_tint && level < palette::mipmap_levels.size(); ++level) {
        program.set(fmt::format("level_colors[{}]", level).c_str(),
                    glm::vec3(palette::mipmap_levels[level]) / 255.0F);
    }
    if (look.projection == nullptr) return;
    const Wrap& wrap = look.projection->wrap;
    program.set("wrap_basis", look.projection->basis);
    program.set("wrap_origin", look.projection->origin - scene.mesh.bounds.center());
    program.set("texture_transform", glm::vec4(wrap.texture_origin, wrap.texture_scale));
    program.set("wrap_blend", wrap.blend);
    program.set("wrap_radius", wrap.radius);
    program.set("wrap_seams", glm::vec2(seams_of(wrap)));
}

}  // namespace texwrap
