#include <texwrap/layer.hpp>

#include <algorithm>

#include <fmt/format.h>

#include "core/expects.hpp"
#include "core/lists.hpp"
#include "core/sparse_indices.hpp"
#include "image/look.hpp"
#include "layers/labels/labels.hpp"
#include "mesh/winding.hpp"
#include "wrap/label.hpp"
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

/// Gives a part's own material the layer's maps, and the factors that go with them.
void add_maps(Material& own, const Material& from) {
    for (const Slot slot : all_slots) {
        if (from.maps[slot].image) own.maps[slot] = from.maps[slot];
    }
    if (from.maps[Slot::roughness].image) own.roughness = from.roughness;
    if (from.maps[Slot::metallic].image) own.metallic = from.metallic;
    if (from.maps[Slot::emissive].image) own.emissive = from.emissive;
}

void show_layer(PartLook& look, const Layer& layer, int number, const ImagePtr& picture, const Mesh& mesh) {
    if (picture || layer.material.color != glm::vec4(1)) {
        look.material = layer.material;
        look.material->texture = picture;
    } else if (!look.material && (layer.material.has_maps() || layer.roughness || layer.metallic)) {
        look.material = bare_material(mesh);
    }
    if (look.material) {
        add_maps(*look.material, layer.material);
        look.material->roughness = layer.roughness.value_or(look.material->roughness);
        look.material->metallic = layer.metallic.value_or(look.material->metallic);
    }
    look.layer = number;
    look.is_reversed = false;
    look.texels = picture ? glm::ivec2(picture->width, picture->height) : default_texels;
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
            if (own.maps[slot].image && slot != Slot::opacity)
                add_once(lost, fmt::format("{} map", name_of(slot)));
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
            if (shown[l][p] && !is_label(layers[l])) covered[p] = true;
        }
    }
    return shown;
}

/// Gives the chosen groups the projection's coordinates. `before` is called once they are cut.
void project_onto(LayerStack& stack, const Layer& layer, const Projection& projection, const Phase& phase,
                  const std::function<void()>& before) {
    const GroupWrap wrap{
        projection, {stack.index_at_hand(), open_seams_of(layer)}, stack.chosen, layer.label};
    if (layer.refine > 0) refine(stack, wrap, most_texels(layer), layer.refine, phase.part(0, 0.7F));
    phase.reach(0.85F);
    before();
    wrap.apply(stack.cutter);
    if (projection.turn == UvTransform(1)) return;
    const PatchedMesh patched = stack.cutter.patched();
    std::vector<bool> is_turned(patched.vertex_count());
    for (const std::uint32_t t : stack.cutter.triangles_in(stack.chosen)) {
        for (int k = 0; k < 3; ++k) {
            const std::uint32_t vertex = patched.corners(t)[k];
            if (!is_turned[vertex])
                stack.cutter.added_uv(vertex) = projection.turn * glm::vec3(patched.uv(vertex), 1);
            is_turned[vertex] = true;
        }
    }
}

/// Gives the chosen triangles of a two-sided wrap that look inward groups and vertices of their own.
void reverse_inner_walls(LayerStack& stack, const Projection& projection) {
    const PatchedMesh patched = stack.cutter.patched();
    TriangleList inner = stack.cutter.triangles_in(stack.chosen);
    const std::vector<bool> is_inward = wound_inward(patched.mesh);
    std::erase_if(inner, [&](std::uint32_t t) {
        const glm::mat3 corners = patched.source_positions(t);
        return !projection.is_reversed(corners * glm::vec3(1 / 3.0F), is_inward[patched.source(t)]
                                                                          ? -face_normal(corners)
                                                                          : face_normal(corners));
    });
    stack.regroup(inner, std::vector<int>(inner.size()));
    for (std::size_t group = 0; group < stack.looks.size(); ++group) {
        if (stack.chosen[group]) stack.looks[group].is_reversed = true;
    }
    SparseIndices copies;
    for (const std::uint32_t t : inner) {
        Triangle corners = patched.corners(t);
        for (int k = 0; k < 3; ++k) {
            std::uint32_t& copy = copies[corners[k]];
            if (copy == no_index)
                copy = stack.cutter.copy_vertex(corners[k], projection.reversed(patched.uv(corners[k])));
            corners[k] = copy;
        }
        stack.cutter.change(t, corners, patched.group(t));
    }
}

void add_wrap(LayerStack& stack, const Layer& layer, int number, const Projection& projection,
              const Phase& phase) {
    const PatchedMesh patched = stack.cutter.patched();
    project_onto(stack, layer, projection, phase, [] {});
    std::vector<int> sides;
    if (has_side_pictures(layer)) {
        TriangleList triangles = stack.cutter.triangles_in(stack.chosen);
        for (const std::uint32_t t : triangles)
            sides.push_back(projection.side(face_normal(patched.source_positions(t))));
        sides = stack.regroup(triangles, sides);
    }
    for (std::size_t group = 0; group < stack.looks.size(); ++group) {
        if (!stack.chosen[group]) continue;
        PartLook& look = stack.looks[group];
        if (replaces_material(layer)) look.beneath.clear();
        const bool has_own = !sides.empty() && layer.sides[sides[group]];
        show_layer(look, layer, number, has_own ? layer.sides[sides[group]] : layer.material.texture,
                   patched.mesh);
    }
    if (projection.wrap.two_sided) reverse_inner_walls(stack, projection);
}

/// Says where a sticker is not all that was asked for.
void name_shortfalls(const CutSticker& sticker, const std::string& name, Notices& notices) {
    if (sticker.coverage < 0.97) {
        notices.push_back(
            fmt::format("{:.0f}% of {} hangs over a hole or past an edge of the mesh, and is left out.",
                        100 * (1 - sticker.coverage), name));
    }
    if (sticker.error > 0.15) {
        notices.push_back(
            fmt::format("The surface curves both ways, so {} is stretched or squeezed by up to {:.0f}%. A "
                        "smaller one would lie better.",
                        name, 100 * sticker.error));
    }
}

/// The same for a projected label, which the chosen groups have.
void name_cropping(const LayerStack& stack, const std::string& name, Notices& notices) {
    const PatchedMesh patched = stack.cutter.patched();
    double coverage = 0;
    for (const AddedTriangle& triangle : patched.patch.added_triangles) {
        if (stack.chosen[triangle.group]) coverage += std::abs(area_of(patched.uvs(triangle.corners)));
    }
    if (coverage < 0.97)
        notices.push_back(
            fmt::format("{:.0f}% of {} misses the mesh, and is left out.", 100 * (1 - coverage), name));
}

/// `name` is what messages call it. Returns why it cannot be there, or nothing.
std::string add_label(LayerStack& stack, Layer layer, int number, const Projection& projection,
                      const std::string& name, const Phase& phase, Notices& notices) {
    const Mesh& mesh = stack.cutter.patched().mesh;
    const SiteFinder sites(mesh, &stack.index(), layer.parts);
    layer.material = as_label(layer.material);
    CutSticker sticker;
    try {
        if (layer.wrap.texture_scale.x == 0 || layer.wrap.texture_scale.y == 0)
            throw Error("lands nowhere: a texture scale is zero");
        if (is_laid(layer.wrap)) sticker = cut_sticker(stack, projection, sites, phase);
        if (!is_laid(layer.wrap)) cut_projected_label(stack, projection, sites, phase.part(0, 0.5F));
    } catch (const Error& cause) {
        return fmt::format("{} {}", name, cause.what());
    }
    std::optional<std::size_t> level;
    const auto remember_surface = [&] {
        if (lets_through(layer.material)) level = stack.cutter.remember_uvs();
    };
    if (is_laid(layer.wrap)) {
        name_shortfalls(sticker, name, notices);
        remember_surface();
        apply_sticker(stack.cutter, sticker);
    } else {
        project_onto(stack, layer, projection, phase.part(0.5F, 1), remember_surface);
        name_cropping(stack, name, notices);
    }
    for (std::size_t group = 0; group < stack.looks.size(); ++group) {
        if (!stack.chosen[group]) continue;
        PartLook& look = stack.looks[group];
        if (level) {
            // Other programs have defaults of their own, which would not match what shows through.
            std::optional<Material>& around = stack.looks[look.part].material;
            if (!around) around = bare_material(mesh);
            look.beneath.push_back({look.material.value_or(bare_material(mesh)), look.layer, *level});
        } else if (replaces_material(layer)) {
            look.beneath.clear();
        }
        show_layer(look, layer, number, layer.material.texture, mesh);
    }
    return {};
}

}  // namespace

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

bool is_label(const Layer& layer) {
    return layer.label || is_laid(layer.wrap);
}

glm::bvec2 open_seams_of(const Layer& layer) {
    const Sampling& sampling = layer.material.sampling;
    const glm::vec2 repeats = layer.wrap.texture_scale;
    return seams_of(layer.wrap) &&
           glm::bvec2(!carries_on(repeats.x, sampling.edge_u), !carries_on(repeats.y, sampling.edge_v));
}

bool is_plain(std::span<const Layer> layers) {
    if (layers.size() != 1) return false;
    const Layer& layer = layers.front();
    return layer.parts.empty() && !layer.hidden && !is_label(layer) && layer.refine == 0 &&
           !has_side_pictures(layer) && !(layer.wrap.two_sided && can_be_two_sided(layer.wrap));
}

void apply_layers(const MeshPtr& mesh, std::span<const Layer> layers, WrappedMesh& result,
                  const ApplyOptions& options) {
    expects(mesh != nullptr, "there is no mesh to wrap");
    report(options.progress, 0);
    std::vector<Projection> projections;
    Notices notices;
    Notices failures;
    for (const Layer& layer : layers) {
        if (!(layer.refine >= 0)) {
            throw Error(fmt::format("refine holds {}, but must be a number of texels, or 0", layer.refine));
        }
        projections.push_back(project(layer.wrap, *mesh, options.pose, options.index));
        if (lacks_coordinates(layer, *mesh) && replaces_material(layer)) {
            add_once(notices, "The mesh has no texture coordinates of its own, so it keeps its own look.");
        }
    }
    // A plain wrap writes every coordinate anew.
    if (!is_plain(layers) || lacks_coordinates(layers.front(), *mesh)) result.wrapping.uvs = mesh->uvs;
    LayerStack stack(mesh, std::move(result.wrapping), options.index);
    const std::vector<std::vector<bool>> shown = parts_shown(*mesh, layers);
    // Early, so that the layers beneath share it and its adjacency.
    if (std::ranges::any_of(layers, is_label)) stack.index();
    for (int l = 0; l < std::ssize(layers); ++l) {
        if (!contains(shown[l], true)) continue;
        const Layer& layer = layers[l];
        stack.chosen.clear();
        for (const PartLook& look : stack.looks) stack.chosen.push_back(shown[l][look.part]);
        const auto count = static_cast<float>(layers.size());
        const Phase phase = Phase{options.progress}.part(l / count, (l + 1) / count);
        if (!is_label(layer)) {
            if (replaces_material(layer)) name_replaced(*mesh, shown[l], notices);
            add_wrap(stack, layer, l, projections[l], phase);
            continue;
        }
        projections[l] = label_projection(layer.wrap, {*mesh, &stack.index(), layer.parts}, options.pose);
        const std::string name = fmt::format("the {}{}", is_laid(layer.wrap) ? "sticker" : "label",
                                             layers.size() > 1 ? fmt::format(" of wrap {}", l + 1) : "");
        const std::string failure = add_label(stack, layer, l, projections[l], name, phase, notices);
        if (failure.empty()) continue;
        if (!options.leaves_out_bad_labels) throw Error(failure);
        failures.push_back(failure);
    }
    result.mesh = mesh;
    result.wrapping = std::move(stack.cutter).finish();
    result.looks = std::move(stack.looks);
    result.projections = std::move(projections);
    result.notices = std::move(notices);
    result.failures = std::move(failures);
    report(options.progress, 1);
}

}  // namespace texwrap
