#include <texwrap/layer.hpp>

#include <algorithm>
#include <cmath>

namespace texwrap {
namespace {

bool carries_on(float repeats, Edge edge) {
    if (edge == Edge::clamp) return repeats == 0;
    return std::abs(std::remainder(repeats, edge == Edge::mirror ? 2.0F : 1.0F)) < 1e-5F;
}

std::optional<Material> own_material(const Mesh& mesh, const Part& part) {
    if (part.material < 0) return {};
    return mesh.materials[part.material];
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
    const bool has_side_pictures = layer.wrap.type == WrapType::box && layer.sides != decltype(layer.sides){};
    return layer.parts.empty() && !layer.label && layer.refine == 0 && !has_side_pictures;
}

void apply_layers(const MeshPtr& mesh, std::span<const Layer> layers, WrappedMesh& result,
                  const ApplyOptions& options) {
    const Layer& layer = layers.front();
    const Projection projection = project(layer.wrap, *mesh, options.pose, options.index);
    wrap_mesh(*mesh, projection, result.wrapping, {.index = options.index, .cut_seam = open_seams_of(layer)});
    result.mesh = mesh;
    result.projections = {projection};
    result.notices.clear();
    result.looks.clear();
    for (const Part& part : mesh->parts) {
        result.looks.push_back({layer.material.texture ? layer.material : own_material(*mesh, part), 0});
    }
}

}  // namespace texwrap
