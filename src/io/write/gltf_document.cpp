#include "io/write/gltf_document.hpp"

#include <numeric>

#include <glm/ext/matrix_transform.hpp>

#include "core/text.hpp"
#include "image/color_space.hpp"
#include "io/common/gl_codes.hpp"
#include "io/write/stream.hpp"

namespace texwrap::writing {
namespace {

Json linear_color(const glm::vec3& color) {
    const glm::vec3 light = to_linear(color);
    return {light.r, light.g, light.b};
}

float unit_range(float value) {
    return std::clamp(value, 0.0F, 1.0F);
}

/// KHR_texture_transform, which has no shear.
Json transform_json(const UvTransform& transform) {
    const float rotation = std::atan2(0 - transform[0].y, transform[0].x);
    return {{"offset", {transform[2].x, transform[2].y}},
            {"rotation", rotation},
            {"scale",
             {glm::length(transform[0]),
              glm::dot(transform[1], glm::vec2(std::sin(rotation), std::cos(rotation)))}}};
}

bool has_unknown_references(const Json& json) {
    bool found = false;
    gltf::for_each_extension(
        json, [&](const std::string& name) { found = found || !gltf::has_known_references(name); });
    return found;
}

template <class List>
void keep_only(const std::vector<bool>& kept, List& list) {
    std::size_t count = 0;
    for (std::size_t at = 0; at < kept.size(); ++at) {
        if (kept[at]) std::swap(list[count++], list[at]);
    }
    list.erase(list.begin() + static_cast<std::ptrdiff_t>(count), list.end());
}

}  // namespace

std::size_t GltfDocument::add(const char* list, Json item) {
    root[list].push_back(std::move(item));
    return root[list].size() - 1;
}

std::size_t GltfDocument::add_once(const char* list, const Json& item) {
    const auto [entry, is_new] = known_.try_emplace(list + item.dump());
    if (is_new) entry->second = add(list, item);
    return entry->second;
}

std::size_t GltfDocument::add_view(View view, Json json) {
    views.push_back(std::move(view));
    return add("bufferViews", std::move(json));
}

GltfDocument::View GltfDocument::view_of(std::string_view bytes) {
    return {bytes.size(), [bytes](Stream& out) { out.text(bytes); }};
}

Json GltfDocument::texture_info(const ImagePtr& image, const Map& map) {
    const auto [source, is_new] = picture_of_.try_emplace(image.get(), pictures.size());
    if (is_new) {
        pictures.push_back({image});
        add("images", image->name.empty() ? Json::object() : Json{{"name", readable(image->name)}});
    }
    const Sampling& sampling = map.sampling;
    const std::size_t sampler =
        add_once("samplers", {{"wrapS", gl_edges.at(static_cast<int>(sampling.edge_u))},
                              {"wrapT", gl_edges.at(static_cast<int>(sampling.edge_v))},
                              {"magFilter", gl_filters.at(static_cast<int>(sampling.mag_filter))},
                              {"minFilter", gl_filters.at(static_cast<int>(sampling.min_filter))}});
    Json info{{"index", add_once("textures", {{"source", source->second}, {"sampler", sampler}})}};
    if (map.is_on_second_uvs) info["texCoord"] = 1;
    if (map.transform != UvTransform(1))
        info["extensions"]["KHR_texture_transform"] = transform_json(map.transform);
    return info;
}

std::size_t GltfDocument::add_material(const Plan& plan, const PlannedMaterial& planned,
                                       bool has_vertex_alpha) {
    const Material& material = planned.material;
    Json json{{"doubleSided", material.is_double_sided}};
    if (!material.name.empty()) json["name"] = readable(material.name);
    Json& pbr = json["pbrMetallicRoughness"];
    pbr = {{"baseColorFactor", linear_color(material.color)},
           {"metallicFactor", unit_range(material.metallic)},
           {"roughnessFactor", unit_range(material.roughness)}};
    pbr["baseColorFactor"].push_back(unit_range(material.color.a));
    if (material.emissive != glm::vec3(0)) json["emissiveFactor"] = linear_color(material.emissive);
    if (planned.bitmap >= 0) {
        pbr["baseColorTexture"] =
            texture_info(plan.bitmaps[planned.bitmap].image, {.sampling = material.sampling});
    }
    for (const Slot slot : all_slots) {
        if (planned.maps[slot] < 0) continue;
        const Map& map = material.maps[slot];
        Json& info = slot == Slot::normal      ? json["normalTexture"]
                     : slot == Slot::emissive  ? json["emissiveTexture"]
                     : slot == Slot::occlusion ? json["occlusionTexture"]
                                               : pbr["metallicRoughnessTexture"];
        info = texture_info(plan.bitmaps[planned.maps[slot]].image, map);
        if (slot == Slot::normal && map.strength != 1) info["scale"] = map.strength;
        if (slot == Slot::occlusion && map.strength != 1) info["strength"] = unit_range(map.strength);
    }
    const bool has_alpha = has_vertex_alpha || material.color.a < 1 ||
                           (planned.bitmap >= 0 && plan.bitmaps[planned.bitmap].transparent);
    if (material.alpha_mode == AlphaMode::mask) {
        json.update({{"alphaMode", "MASK"}, {"alphaCutoff", std::max(material.alpha_cutoff, 0.0F)}});
    } else if (material.alpha_mode == AlphaMode::blend ||
               (material.alpha_mode == AlphaMode::automatic && has_alpha)) {
        json["alphaMode"] = "BLEND";
    }
    if (planned.unlit) json["extensions"]["KHR_materials_unlit"] = Json::object();
    return add("materials", std::move(json));
}

void GltfDocument::prune(const std::vector<bool>& spared) {
    for (const std::string_view array : gltf::numbered_arrays) {
        const bool is_materials = array == "materials";
        if (!root.contains(array)) continue;
        // An extension of a material is taken to refer to no other material.
        Json items = std::move(root[array]);
        const bool is_safe =
            !has_unknown_references(root) && (is_materials || !has_unknown_references(items));
        root[array] = std::move(items);
        if (!is_safe) return;
        std::vector<bool> kept = is_materials ? spared : std::vector<bool>();
        kept.resize(root[array].size());
        gltf::for_each_reference(root, array, [&](const Json& index) { kept[index] = true; });
        std::vector<std::size_t> numbers(kept.size());
        std::exclusive_scan(kept.begin(), kept.end(), numbers.begin(), std::size_t{0});
        gltf::for_each_reference(root, array, [&](Json& index) { index = numbers[index]; });
        keep_only(kept, root[array]);
        if (array == "images") keep_only(kept, pictures);
        if (array == "bufferViews") keep_only(kept, views);
        if (root[array].empty()) root.erase(array);
    }
}

glm::dmat4 to_gltf_axes(const Plan& plan, glm::dvec3 origin) {
    // Mirroring has turned the top of a z-up mesh toward -z. Its front is to look toward +z.
    const double sign = plan.mirrored ? -1 : 1;
    const glm::dmat3 upright =
        plan.mesh.up_axis == UpAxis::z ? glm::dmat3(sign, 0, 0, 0, 0, -1, 0, sign, 0) : glm::dmat3(1);
    const double metres = plan.mesh.unit > 0 ? plan.mesh.unit : 1;
    return glm::translate(glm::dmat4(upright * metres), origin * glm::dvec3(1, 1, sign));
}

Json matrix_json(const glm::dmat4& matrix) {
    Json cells;
    // Adding zero leaves no "-0".
    for (int cell = 0; cell < 16; ++cell) cells.push_back(matrix[cell / 4][cell % 4] + 0.0);
    return cells;
}

}  // namespace texwrap::writing
