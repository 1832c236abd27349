#include "io/read/gltf_keeping.hpp"

#include <set>

#include <texwrap/limits.hpp>

#include "io/read/gltf_materials.hpp"

namespace texwrap::gltf {
namespace {

/// Exports hold only PNG and JPEG, so a WebP becomes a texture's plain source.
void settle_textures(File& file, Images& images, Json& root) {
    if (!root.contains("textures")) return;
    for (Json& texture : root["textures"]) {
        const std::optional<std::size_t> source = images.source_of(texture);
        erase_extension(texture, "EXT_texture_webp");
        if (source && images.at(*source).image) texture["source"] = *source;
    }
    if (!root.contains("materials")) return;
    for (Json& material : root["materials"]) {
        drop_textures(material,
                      [&](const Json& index) { return !images.source_of(file.item("textures", index)); });
    }
}

/// Returns the views that held them.
std::set<std::size_t> keep_images(File& file, Images& images, Asset& asset) {
    // Holds the number of one that is lost, which an unknown extension may use.
    const auto white = std::make_shared<const Image>(Image{1, 1, {Rgba(255)}, "missing"});
    std::set<std::size_t> views;
    for (std::size_t index = 0; index < member(asset.json, "images").size(); ++index) {
        Json& json = asset.json["images"].at(index);
        const Images::Entry& entry = images.at(index);
        asset.images.push_back(entry.image || !entry.file.empty() ? entry.image : white);
        asset.image_files.push_back(entry.file);
        asset.bytes += entry.file.size();
        if (json.contains("bufferView")) views.insert(file.index_into("bufferViews", json["bufferView"]));
        json.erase("bufferView");
        json.erase("uri");
    }
    for_each_reference(asset.json, "bufferViews", [&](const Json& index) { views.erase(index); });
    return views;
}

void keep_views(File& file, const std::set<std::size_t>& emptied, Asset& asset) {
    std::uint64_t total = 0;
    for (std::size_t index = 0; index < member(asset.json, "bufferViews").size(); ++index) {
        asset.views.push_back(emptied.contains(index) ? std::string_view("\0\0\0\0", 4) : file.view(index));
        erase_extension(asset.json["bufferViews"].at(index), "EXT_meshopt_compression");
        // Views may overlap, and each is written whole.
        file.source().check_limit(total += asset.views.back().size(), 2 * limits::unpacked_bytes,
                                  "bytes in views");
    }
    asset.json.erase("buffers");
}

}  // namespace

void keep_file(File& file, Images& images, Asset& asset) {
    asset.json = file.root();
    for (const char* array : numbered_arrays) {
        const Json& items = member(asset.json, array);
        const auto is_object = [](const Json& item) { return item.is_object(); };
        if (!items.is_null() && !(items.is_array() && std::all_of(items.begin(), items.end(), is_object))) {
            file.source().fail("its {} are not a list of objects", array);
        }
        for_each_reference(asset.json, array, [&](Json& index) { index = file.index_into(array, index); });
    }
    settle_textures(file, images, asset.json);
    keep_views(file, keep_images(file, images, asset), asset);
    asset.storage = file.take_storage();
    for (const std::string& bytes : asset.storage) asset.bytes += bytes.size();
}

}  // namespace texwrap::gltf
