#include <texwrap/layer.hpp>

#include <algorithm>

#include <fmt/format.h>

#include "core/expects.hpp"
#include "core/lists.hpp"
#include "image/look.hpp"
#include "layers/stack.hpp"
#include "wrap/wrap_types.hpp"

namespace texwrap {
namespace {

bool has_side_pictures(const Layer& layer) {
    return has_six_sides(layer.wrap) && layer.sides != decltype(layer.sides){};
}

bool lacks_coordinates(const Layer& layer, const Mesh& mesh) {
    return !projects(layer.wrap) && mesh.uvs.empty();
}

/// With no picture and no colour of its own, a layer leaves the part its material.
bool replaces_material(const Layer& layer) {
    return layer.material.texture || layer.material.color != glm::vec4(1) || has_side_pictures(layer);
}

/// Gives a part's own material the maps and factors that the layer sets.
void refinish(std::optional<Material>& own, const Material& finish, const Mesh& mesh) {
    const Material usual;
    if (!finish.has_maps() && finish.metallic == usual.metallic && finish.roughness == usual.roughness)
        return;
    if (!own) own = bare_material(mesh);
    for (const Slot slot : all_slots) {
        if (finish.maps[slot].image) own->maps[slot] = finish.maps[slot];
    }
    const auto take = [&](Slot slot, float Material::*factor) {
        if (!finish.maps[slot].image && finish.*factor == usual.*factor) return;
        own->maps[slot] = finish.maps[slot];
        (*own).*factor = finish.*factor;
    };
    take(Slot::metallic, &Material::metallic);
    take(Slot::roughness, &Material::roughness);
}

void show_layer(PartLook& look, const Layer& layer, int number, const ImagePtr& picture, const Mesh& mesh) {
    if (picture || layer.material.color != glm::vec4(1)) {
        look.material = layer.material;
        look.material->texture = picture;
    } else {
        refinish(look.material, layer.material, mesh);
    }
    look.layer = number;
    look.texels = picture ? glm::ivec2(picture->width, picture->height) : default_texels;
}

Material as_label(Material material) {
    material.sampling.edge_u = material.sampling.edge_v = Edge::clamp;
    for (Map& map : material.maps) {
        if (map.image) map.sampling.edge_u = map.sampling.edge_v = Edge::clamp;
    }
    material.is_label = true;
    if (material.combine == Combine::decal && material.texture) {
        // What shows where it is clear is the surface, and not the layer's colour.
        material.combine = Combine::modulate;
        material.color = {1, 1, 1, material.color.a};
        material.is_unlit = true;
    }
    return material;
}

bool lets_through(const Material& label) {
    return label.color.a < 1 || (label.texture && has_transparency(*label.texture));
}

/// Says what the parts' own materials had, besides a colour, that goes with them.
void name_replaced(const Mesh& mesh, const std::vector<bool>& parts, Notices& notices) {
    std::vector<std::string> lost;
    for (std::size_t part = 0; part < parts.size(); ++part) {
        if (!parts[part] || mesh.parts[part].material < 0) continue;
        const Material& own = mesh.materials[mesh.parts[part].material];
        for (const Slot slot : all_slots) {
            if (own.maps[slot].image) add_once(lost, fmt::format("{} map", name_of(slot)));
        }
        for (const std::string& extension : own.extensions) add_once(lost, extension);
    }
    if (lost.empty()) return;
    add_once(notices,
             fmt::format("The wrap takes the place of the mesh's own material, so these are dropped: {}. "
                         "A label keeps them.",
                         fmt::join(lost, ", ")));
}

/// The size of the layer's largest picture.
glm::ivec2 most_texels(const Layer& layer) {
    glm::ivec2 most(0);
    for (const ImagePtr& side : layer.sides) {
        const ImagePtr& picture = side && has_side_pictures(layer) ? side : layer.material.texture;
        most = glm::max(most, picture ? glm::ivec2(picture->width, picture->height) : default_texels);
    }
    return most;
}

/// For each layer, the parts on which it shows: those that it names and no later layer covers wholly.
std::vector<std::vector<bool>> parts_shown(const Mesh& mesh, std::span<const Layer> layers) {
    std::vector<std::vector<bool>> shown(layers.size());
    std::vector<bool> covered(mesh.parts.size());
    for (std::size_t l = layers.size(); l-- > 0;) {
        shown[l] = layers[l].hidden ? std::vector<bool>(covered.size()) : choose_parts(mesh, layers[l].parts);
        for (std::size_t p = 0; p < covered.size(); ++p) {
            shown[l][p] = shown[l][p] && !covered[p] && !lacks_coordinates(layers[l], mesh);
            if (shown[l][p] && !layers[l].label) covered[p] = true;
        }
    }
    return shown;
}

/// Gives the chosen groups the layer's picture and coordinates. False for a label that lands nowhere.
bool add_layer(LayerStack& stack, Layer layer, int number, const Projection& projection, Phase phase) {
    const PatchedMesh patched = stack.cutter.patched();
    std::vector<int> kinds;
    if (layer.label) {
        layer.material = as_label(layer.material);
        kinds = cut_label(stack, projection, choose_parts(patched.mesh, layer.parts), phase.part(0, 0.5F));
        if (kinds.empty()) return false;
        phase = phase.part(0.5F, 1);
    }
    const GroupWrap wrap{
        projection, {stack.index_at_hand(), open_seams_of(layer)}, stack.chosen, layer.label};
    if (layer.refine > 0) refine(stack, wrap, most_texels(layer), layer.refine, phase.part(0, 0.7F));
    phase.reach(0.85F);
    const bool shows_beneath = layer.label && lets_through(layer.material);
    const std::size_t level = shows_beneath ? stack.cutter.remember_uvs() : 0;
    wrap.apply(stack.cutter);

    const bool by_side = has_side_pictures(layer);
    if (by_side) {
        kinds = stack.regroup(stack.cutter.triangles_in(stack.chosen), [&](std::uint32_t t) {
            return projection.side(face_normal(patched.source_positions(t)));
        });
    }
    for (std::size_t group = 0; group < stack.looks.size(); ++group) {
        if (!stack.chosen[group]) continue;
        PartLook& look = stack.looks[group];
        if (shows_beneath) {
            // Other programs have defaults of their own, which would not match what shows through.
            std::optional<Material>& around = stack.looks[look.part].material;
            if (!around) around = bare_material(patched.mesh);
            look.beneath.push_back({look.material.value_or(bare_material(patched.mesh)), look.layer, level});
        } else if (replaces_material(layer)) {
            look.beneath.clear();
        }
        look.may_be_behind = layer.label && kinds[group] == partly_hidden;
        show_layer(look, layer, number,
                   by_side && layer.sides[kinds[group]] ? layer.sides[kinds[group]] : layer.material.texture,
                   patched.mesh);
    }
    return true;
}

}  // namespace

glm::bvec2 open_seams_of(const Layer& layer) {
    const Sampling& sampling = layer.material.sampling;
    const glm::vec2 repeats = layer.wrap.texture_scale;
    return seams_of(layer.wrap) &&
           glm::bvec2(!carries_on(repeats.x, sampling.edge_u), !carries_on(repeats.y, sampling.edge_v));
}

bool is_plain(std::span<const Layer> layers) {
    if (layers.size() != 1) return false;
    const Layer& layer = layers.front();
    return layer.parts.empty() && !layer.hidden && !layer.label && layer.refine == 0 &&
           !has_side_pictures(layer);
}

void apply_layers(const MeshPtr& mesh, std::span<const Layer> layers, WrappedMesh& result,
                  const ApplyOptions& options) {
    expects(mesh != nullptr, "there is no mesh to wrap");
    report(options.progress, 0);
    std::vector<Projection> projections;
    Notices notices;
    for (const Layer& layer : layers) {
        if (!(layer.refine >= 0)) {
            throw Error(fmt::format("refine holds {}, but must be a number of texels, or 0", layer.refine));
        }
        projections.push_back(project(layer.label ? label_wrap(layer.wrap, mesh->handedness) : layer.wrap,
                                      *mesh, options.pose, options.index));
        if (lacks_coordinates(layer, *mesh) && replaces_material(layer)) {
            add_once(notices, "The mesh has no texture coordinates of its own, so it keeps its own look.");
        }
    }
    // A plain wrap writes every coordinate anew.
    if (!is_plain(layers) || lacks_coordinates(layers.front(), *mesh)) result.wrapping.uvs = mesh->uvs;
    LayerStack stack(mesh, std::move(result.wrapping), options.index);
    const std::vector<std::vector<bool>> shown = parts_shown(*mesh, layers);
    // Early, so that the layers beneath share it and its adjacency.
    if (std::ranges::any_of(layers, &Layer::label)) stack.index();
    for (std::size_t l = 0; l < layers.size(); ++l) {
        if (!contains(shown[l], true)) continue;
        if (!layers[l].label && replaces_material(layers[l])) name_replaced(*mesh, shown[l], notices);
        stack.chosen.clear();
        for (const PartLook& look : stack.looks) stack.chosen.push_back(shown[l][look.part]);
        const auto count = static_cast<float>(layers.size());
        if (!add_layer(stack, layers[l], static_cast<int>(l), projections[l],
                       Phase{options.progress}.part(l / count, (l + 1) / count))) {
            notices.push_back(fmt::format(
                "The label{} lands nowhere: no outer surface faces the projector within its outline.",
                layers.size() > 1 ? fmt::format(" of wrap {}", l + 1) : ""));
        }
    }
    result.mesh = mesh;
    result.wrapping = std::move(stack.cutter).finish();
    result.looks = std::move(stack.looks);
    result.projections = std::move(projections);
    result.notices = std::move(notices);
    report(options.progress, 1);
}

}  // namespace texwrap
