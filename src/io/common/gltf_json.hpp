#pragma once

#include <functional>
#include <string_view>

#include <nlohmann/json.hpp>

/// Finding things in the JSON of a glTF file.
namespace texwrap::gltf {

using Json = nlohmann::json;

/// Null where there is no such member. Null counts as an empty object and an empty array.
const Json& member(const Json& object, const char* key);
const Json& extension(const Json& object, const char* name);
std::string_view text(const Json& object, const char* key);
void erase_extension(Json& object, const char* name);

/// The arrays whose items we add, drop or number anew. An item refers only to those of later arrays.
inline constexpr std::array numbered_arrays{"materials", "textures",  "images",
                                            "samplers",  "accessors", "bufferViews"};

/// Calls visit(index) for each place that refers to an item of one of those arrays.
void for_each_reference(Json& root, std::string_view array, const std::function<void(Json&)>& visit);
/// Calls visit(holder, key) for each member at any depth that names a texture, as "normalTexture" does. The
/// visit may erase it.
void for_each_texture_info(Json& material, const std::function<void(Json&, const std::string&)>& visit);
/// Calls visit(name) for each extension that is used at any depth, except in extras.
void for_each_extension(const Json& json, const std::function<void(const std::string&)>& visit);
/// True if for_each_reference knows every index that the extension can hold.
bool has_known_references(std::string_view extension);

}  // namespace texwrap::gltf
