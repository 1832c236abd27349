#include "io/read/gltf_materials.hpp"

#include <cmath>

#include "core/lists.hpp"
#include "image/maps.hpp"
#include "io/common/gl_codes.hpp"

namespace texwrap::gltf {
namespace {

float number(const Json& object, const char* key, float usual) {
    return member(object, key).is_null() ? usual : std::clamp(object[key].get<double>(), -1e15, 1e15);
}

void read_factors(const Json& json, Material& material) {
    const Json& glossy = extension(json, "KHR_materials_pbrSpecularGlossiness");
    const Json& pbr = member(json, "pbrMetallicRoughness");
    material.color = to_srgb(numbers(glossy, "diffuseFactor", numbers(pbr, "baseColorFactor", glm::vec4(1))));
    material.emissive =
        to_srgb(numbers(json, "emissiveFactor", glm::vec3(0)) *
                number(extension(json, "KHR_materials_emissive_strength"), "emissiveStrength", 1));
    material.metallic = glossy.is_null() ? number(pbr, "metallicFactor", 1) : 0;
    material.roughness = glossy.is_null() ? number(pbr, "roughnessFactor", 1)
                         : glossy.contains("specularGlossinessTexture")
                             ? 0.5F
                             : 1 - number(glossy, "glossinessFactor", 1);
    material.transmission = number(extension(json, "KHR_materials_transmission"), "transmissionFactor", 0);
    const std::string_view mode = text(json, "alphaMode");
    material.alpha_mode = mode == "BLEND"  ? AlphaMode::blend
                          : mode == "MASK" ? AlphaMode::mask
                                           : AlphaMode::opaque;
    if (material.alpha_mode == AlphaMode::opaque) material.color.a = 1;
    material.alpha_cutoff = number(json, "alphaCutoff", 0.5F);
    material.is_double_sided = member(json, "doubleSided") == true;
    for (const auto& item : member(json, "extensions").items()) {
        if (item.key() == "KHR_materials_unlit") {
            material.is_unlit = true;
        } else {
            material.extensions.push_back(printable(item.key().substr(0, 80)));
        }
    }
}

}  // namespace

void drop_textures(Json& material, const std::function<bool(const Json&)>& is_lost) {
    for_each_texture_info(material, [&](Json& holder, const std::string& key) {
        if (!is_lost(holder[key]["index"])) return;
        holder.erase(key);
        if (key == "emissiveTexture") holder.erase("emissiveFactor");
        if (key == "metallicRoughnessTexture") holder["metallicFactor"] = 0;
    });
}

MaterialUse Materials::use_of(const Json& index) {
    if (index.is_null()) return {};
    const std::size_t at = file_.index_into("materials", index);
    if (!uses_.contains(at)) uses_[at] = convert(file_.item("materials", index));
    return uses_[at];
}

ImagePtr Materials::image_of(const Json& texture_index) {
    const std::optional<std::size_t> source = images_.source_of(file_.item("textures", texture_index));
    if (!source) return nullptr;
    if (!images_.at(*source).image) {
        file_.source().notice("its KTX2, DDS or AVIF textures are not shown, and come back only in glTF");
    }
    return images_.at(*source).image;
}

Sampling Materials::sampling_of(const Json& info) const {
    const Json& index = member(file_.item("textures", member(info, "index")), "sampler");
    if (index.is_null()) return {};
    const auto choice = [&](const auto& codes, const char* key) {
        return index_in(codes, file_.whole(file_.item("samplers", index), key, 0));
    };
    Sampling sampling;
    if (const auto edge = choice(gl_edges, "wrapS")) sampling.edge_u = static_cast<Edge>(*edge);
    if (const auto edge = choice(gl_edges, "wrapT")) sampling.edge_v = static_cast<Edge>(*edge);
    if (choice(gl_filters, "magFilter") == static_cast<std::size_t>(MagFilter::nearest)) {
        sampling.mag_filter = MagFilter::nearest;
    }
    if (const auto min = choice(gl_filters, "minFilter")) sampling.min_filter = static_cast<MinFilter>(*min);
    return sampling;
}

ColorCoordinates Materials::coordinates_of(const Json& info) const {
    const Json& json = extension(info, "KHR_texture_transform");
    const glm::vec2 scale = numbers(json, "scale", glm::vec2(1));
    const float cosine = std::cos(number(json, "rotation", 0));
    const float sine = std::sin(number(json, "rotation", 0));
    return {file_.whole(json, "texCoord", file_.whole(info, "texCoord", 0)),
            {scale.x * glm::vec2(cosine, 0 - sine), scale.y * glm::vec2(sine, cosine),
             numbers(json, "offset", glm::vec2(0))}};
}

Map Materials::map_of(const Json& info, const char* strength_key, MaterialUse& use) {
    if (info.is_null()) return {};
    const auto [set, transform] = coordinates_of(info);
    const bool is_on_second = set != use.coordinates.set;
    if (is_on_second && !use.second_set) use.second_set = set;
    if (is_on_second && set != use.second_set) {
        add_once(whole_.left_out, "maps on a third set of coordinates");
        return {};
    }
    return {image_of(member(info, "index")), sampling_of(info), is_on_second,
            is_on_second ? transform : after_undoing(use.coordinates.transform, transform),
            number(info, strength_key, 1)};
}

MaterialUse Materials::convert(Json json) {
    const auto colors_of = [](const Json& material) -> const Json& {
        const Json& glossy = extension(material, "KHR_materials_pbrSpecularGlossiness");
        return glossy.is_null() ? member(member(material, "pbrMetallicRoughness"), "baseColorTexture")
                                : member(glossy, "diffuseTexture");
    };
    MaterialUse use{static_cast<int>(whole_.materials.size()), coordinates_of(colors_of(json))};
    drop_textures(json, [&](const Json& index) { return !image_of(index); });
    Material material{.name = std::string(text(json, "name"))};
    read_factors(json, material);
    use.opaque = material.alpha_mode == AlphaMode::opaque;
    if (const Json& colors = colors_of(json); !colors.is_null()) {
        material.texture = image_of(member(colors, "index"));
        material.sampling = sampling_of(colors);
    }
    if (!material.is_unlit) {
        BySlot<Map>& maps = material.maps;
        maps[Slot::normal] = map_of(member(json, "normalTexture"), "scale", use);
        maps[Slot::roughness] = maps[Slot::metallic] =
            map_of(member(member(json, "pbrMetallicRoughness"), "metallicRoughnessTexture"), "", use);
        maps[Slot::emissive] = map_of(member(json, "emissiveTexture"), "", use);
        maps[Slot::occlusion] = map_of(member(json, "occlusionTexture"), "strength", use);
        if (json.contains("emissiveTexture") && !maps[Slot::emissive].image)
            drop_map(material, Slot::emissive);
    }
    whole_.materials.push_back(std::move(material));
    return use;
}

}  // namespace texwrap::gltf
