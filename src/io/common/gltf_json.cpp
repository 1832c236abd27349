#include "io/common/gltf_json.hpp"

#include <algorithm>

namespace texwrap::gltf {
namespace {

/// An array, and a path to indices into it. A star stands for each item or member.
constexpr std::array<std::pair<std::string_view, std::string_view>, 15> references{{
    {"materials", "meshes/*/primitives/*/material"},
    {"materials", "meshes/*/primitives/*/extensions/KHR_materials_variants/mappings/*/material"},
    {"images", "textures/*/source"},
    {"images", "textures/*/extensions/*/source"},
    {"samplers", "textures/*/sampler"},
    {"accessors", "meshes/*/primitives/*/attributes/*"},
    {"accessors", "meshes/*/primitives/*/indices"},
    {"accessors", "meshes/*/primitives/*/targets/*/*"},
    {"accessors", "animations/*/samplers/*/input"},
    {"accessors", "animations/*/samplers/*/output"},
    {"accessors", "skins/*/inverseBindMatrices"},
    {"accessors", "nodes/*/extensions/EXT_mesh_gpu_instancing/attributes/*"},
    {"bufferViews", "accessors/*/bufferView"},
    {"bufferViews", "accessors/*/sparse/*/bufferView"},
    {"bufferViews", "meshes/*/primitives/*/extensions/KHR_draco_mesh_compression/bufferView"},
}};

void follow(Json& json, std::string_view path, const std::function<void(Json&)>& visit) {
    if (path.empty()) return visit(json);
    if (!json.is_structured()) return;
    const std::string_view step = path.substr(0, path.find('/'));
    path.remove_prefix(std::min(path.size(), step.size() + 1));
    if (step == "*") {
        for (Json& each : json) follow(each, path, visit);
    } else if (const auto found = json.find(step); found != json.end()) {
        follow(*found, path, visit);
    }
}

}  // namespace

const Json& member(const Json& object, const char* key) {
    static const Json null;
    const auto found = object.find(key);
    return found == object.end() ? null : *found;
}

const Json& extension(const Json& object, const char* name) {
    return member(member(object, "extensions"), name);
}

std::string_view text(const Json& object, const char* key) {
    const Json& value = member(object, key);
    return value.is_string() ? std::string_view(value.get_ref<const std::string&>()) : std::string_view();
}

void erase_extension(Json& object, const char* name) {
    if (extension(object, name).is_null()) return;
    object["extensions"].erase(name);
    if (object["extensions"].empty()) object.erase("extensions");
}

void for_each_reference(Json& root, std::string_view array, const std::function<void(Json&)>& visit) {
    for (const auto& [name, path] : references) {
        if (name == array) follow(root, path, visit);
    }
    if (array != "textures") return;
    follow(root, "materials/*", [&](Json& material) {
        for_each_texture_info(material,
                              [&](Json& holder, const std::string& key) { visit(holder[key]["index"]); });
    });
}

void for_each_texture_info(Json& material, const std::function<void(Json&, const std::string&)>& visit) {
    if (!material.is_object()) return;
    std::vector<std::string> infos;
    for (const auto& item : material.items()) {
        if (item.key().ends_with("Texture") && item.value().contains("index")) {
            infos.push_back(item.key());
        } else if (item.key() != "extras") {
            for_each_texture_info(item.value(), visit);
        }
    }
    for (const std::string& key : infos) visit(material, key);
}

void for_each_extension(const Json& json, const std::function<void(const std::string&)>& visit) {
    if (!json.is_structured()) return;
    for (const auto& item : member(json, "extensions").items()) visit(item.key());
    for (const Json& child : json) {
        if (&child != &member(json, "extras")) for_each_extension(child, visit);
    }
}

bool has_known_references(std::string_view extension) {
    constexpr std::array<std::string_view, 9> starts{
        "KHR_materials_",         "KHR_texture_", "EXT_texture_", "MSFT_texture_dds",
        "KHR_lights_punctual",    "KHR_node_",    "KHR_xmp",      "KHR_draco_mesh_compression",
        "EXT_mesh_gpu_instancing"};
    return std::ranges::any_of(starts, [&](std::string_view start) { return extension.starts_with(start); });
}

}  // namespace texwrap::gltf
