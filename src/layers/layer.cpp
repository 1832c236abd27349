#include <texwrap/layer.hpp>

#include <algorithm>

#include <fmt/core.h>

#include "layers/repeats.hpp"
#include "layers/steps.hpp"

namespace texwrap {
namespace {

std::optional<Material> own_material(const Mesh& mesh, const Part& part) {
    if (part.material < 0) return {};
    return mesh.materials[part.material];
}

bool has_side_pictures(const Layer& layer) {
    return layer.wrap.type == WrapType::box && layer.sides != decltype(layer.sides){};
}

bool lacks_coordinates(const Layer& layer, const Mesh& mesh) {
    return layer.wrap.type == WrapType::mesh && mesh.uvs.empty();
}

glm::ivec2 texels_of(const ImagePtr& picture) {
    return picture ? glm::ivec2(picture->width, picture->height) : default_texels;
}

PartLook look_under(const Layer& layer, int number, const ImagePtr& picture, const Mesh& mesh,
                    const Part& part) {
    const bool has_own_look = picture || layer.material.color != glm::vec4(1);
    PartLook look{has_own_look ? layer.material : own_material(mesh, part), number, texels_of(picture)};
    if (picture) look.material->texture = picture;
    return look;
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

/// Gives the chosen parts the layer's picture and coordinates.
void dress(Workpiece& workpiece, Layer layer, int number, const Projection& projection, const Phase& phase) {
    if (layer.label) layer.material.sampling.edge_u = layer.material.sampling.edge_v = Edge::clamp;
    const glm::bvec2 cut_seam = open_seams_of(layer);
    const bool by_side = has_side_pictures(layer);
    if (by_side) group_by_side(workpiece, projection);

    std::vector<PartLook> looks(workpiece.parts.size());
    const auto look_of = [&](std::size_t p) {
        const ImagePtr side = by_side ? layer.sides[workpiece.parts[p].group - 1] : nullptr;
        return look_under(layer, number, side ? side : layer.material.texture, *workpiece.mesh,
                          workpiece.mesh->parts[p]);
    };
    for (std::size_t p = 0; p < looks.size(); ++p) {
        looks[p] = workpiece.parts[p].group != 0 ? look_of(p) : workpiece.parts[p].look;
    }
    if (layer.refine > 0) refine(workpiece, looks, projection, cut_seam, layer.refine, phase.part(0, 0.7F));
    const bool is_pictured_label = layer.label && layer.material.texture;
    if (is_pictured_label) composite(workpiece, layer.material, projection, looks, phase.part(0.7F, 0.85F));
    for (std::size_t p = 0; p < looks.size(); ++p) workpiece.parts[p].look = std::move(looks[p]);
    rewrap(workpiece, projection, cut_seam, is_pictured_label, phase.part(0.85F, 1));
}

Workpiece stack_layers(const MeshPtr& mesh, std::span<const Layer> layers,
                       std::span<const Projection> projections, const ApplyOptions& options,
                       Notices& notices) {
    const std::vector<std::vector<bool>> shown = parts_shown(*mesh, layers);
    const bool has_label = std::any_of(layers.begin(), layers.end(), [](const Layer& l) { return l.label; });
    std::optional<MeshIndex> own_index;
    if (has_label && options.index == nullptr) own_index.emplace(mesh);

    Workpiece workpiece{mesh};
    for (const Part& part : mesh->parts) {
        workpiece.parts.push_back({{own_material(*mesh, part)}, workpiece.parts.size()});
    }
    for (std::size_t l = 0; l < layers.size(); ++l) {
        if (std::find(shown[l].begin(), shown[l].end(), true) == shown[l].end()) continue;
        const auto count = static_cast<float>(layers.size());
        Phase phase = Phase{options.progress}.part(l / count, (l + 1) / count);
        for (WorkpiecePart& part : workpiece.parts) part.group = shown[l][part.origin] ? 1 : 0;
        if (layers[l].label) {
            const Obstacles obstacles{own_index ? *own_index : *options.index,
                                      choose_parts(*mesh, layers[l].parts)};
            if (!cut_label(workpiece, projections[l], obstacles, phase.part(0, 0.5F))) {
                notices.push_back(fmt::format(
                    "The label{} lands nowhere: no outer surface faces the projector within its outline.",
                    layers.size() > 1 ? fmt::format(" of wrap {}", l + 1) : ""));
                continue;
            }
            phase = phase.part(0.5F, 1);
        }
        dress(workpiece, layers[l], static_cast<int>(l), projections[l], phase);
    }
    // Other programs have defaults of their own, which would not match what shows through a label.
    for (WorkpiecePart& part : workpiece.parts) {
        if (has_label && !part.look.material) part.look.material = bare_material();
    }
    return workpiece;
}

void hand_over(Workpiece workpiece, const MeshPtr& loaded, WrappedMesh& result) {
    result.wrapping = {};
    if (workpiece.mesh == loaded) {
        result.wrapping.uvs = loaded->uvs;
        result.wrapping.uvs.resize(loaded->positions.size(), glm::vec2(0));
    } else {
        // The steps made this mesh, and nobody else has seen it yet.
        result.wrapping.uvs.swap(std::const_pointer_cast<Mesh>(workpiece.mesh)->uvs);
    }
    result.mesh = std::move(workpiece.mesh);
    result.looks.clear();
    for (WorkpiecePart& part : workpiece.parts) result.looks.push_back(std::move(part.look));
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
    report(options.progress, 0);
    std::vector<Projection> projections;
    Notices notices;
    for (const Layer& layer : layers) {
        if (!(layer.refine >= 0)) {
            throw Error(fmt::format("refine holds {}, but must be a number of texels, or 0", layer.refine));
        }
        projections.push_back(project(layer.label ? label_wrap(layer.wrap, mesh->handedness) : layer.wrap,
                                      *mesh, options.pose, options.index));
        if (lacks_coordinates(layer, *mesh) && notices.empty()) {
            notices.emplace_back("The mesh has no texture coordinates of its own, so it keeps its own look.");
        }
    }
    if (is_plain(layers) && notices.empty()) {
        const Layer& layer = layers.front();
        wrap_mesh(*mesh, projections.front(), result.wrapping,
                  {.index = options.index, .cut_seam = open_seams_of(layer)});
        result.mesh = mesh;
        result.looks.clear();
        for (const Part& part : mesh->parts) {
            result.looks.push_back(look_under(layer, 0, layer.material.texture, *mesh, part));
        }
    } else {
        hand_over(stack_layers(mesh, layers, projections, options, notices), mesh, result);
    }
    result.projections = std::move(projections);
    result.notices = std::move(notices);
    report(options.progress, 1);
}

}  // namespace texwrap
