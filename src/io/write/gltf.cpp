// Lays out a glTF document's binary data, and writes it as .gltf or .glb.

#include <set>

#include "core/parallel.hpp"
#include "core/text.hpp"
#include "io/write/gltf_geometry.hpp"

namespace texwrap::writing {
namespace {

std::size_t padded(std::size_t size) {
    return (size + 3) / 4 * 4;
}

/// `files` keeps those that are embedded.
void place_pictures(const Plan& plan, GltfDocument& document, std::vector<std::vector<std::uint8_t>>& files) {
    std::map<ImagePtr, std::size_t> bitmap_of;
    for (std::size_t at = 0; at < plan.bitmaps.size(); ++at) bitmap_of[plan.bitmaps[at].image] = at;
    files.resize(plan.format.embeds_bitmaps ? plan.bitmaps.size() : 0);
    parallel_each(files.size(), [&](std::size_t at) { files[at] = plan.bitmaps[at].encode(); });
    for (std::size_t at = 0; at < document.pictures.size(); ++at) {
        auto [image, file] = document.pictures[at];
        Json place;
        if (image) {
            const std::size_t bitmap = bitmap_of.at(image);
            place["mimeType"] = plan.bitmaps[bitmap].is_jpeg() ? "image/jpeg" : "image/png";
            if (files.empty()) place["uri"] = plan.bitmaps[bitmap].file_name;
            if (!files.empty()) file = as_chars(files[bitmap]);
        } else {
            place["mimeType"] = file.starts_with("DDS") ? "image/vnd-ms.dds"
                                : file[1] == 'K'        ? "image/ktx2"
                                                        : "image/avif";
        }
        if (!file.empty()) place["bufferView"] = document.add_view(GltfDocument::view_of(file));
        document.root["images"][at].update(place);
    }
}

/// Lists the extensions that are in use now. One that has no object of its own stays as the original had it.
void declare_extensions(Json& root) {
    std::set<std::string> used;
    gltf::for_each_extension(root, [&](const std::string& name) { used.insert(name); });
    for (const char* list : {"extensionsUsed", "extensionsRequired"}) {
        std::set<std::string> names;
        for (const Json& json : gltf::member(root, list)) {
            const std::string name = json.is_string() ? json.get<std::string>() : "";
            const bool is_unpacked = name == "EXT_meshopt_compression";
            if (used.contains(name) || (!gltf::has_known_references(name) && !is_unpacked && !name.empty()))
                names.insert(name);
        }
        if (list == std::string_view("extensionsUsed")) names.insert(used.begin(), used.end());
        root[list] = names;
        if (names.empty()) root.erase(list);
    }
}

/// Returns the buffer's size.
std::size_t lay_out(const Plan& plan, GltfDocument& document) {
    std::size_t size = 0;
    for (std::size_t at = 0; at < document.views.size(); ++at) {
        document.root["bufferViews"][at].update(
            {{"buffer", 0}, {"byteOffset", size}, {"byteLength", document.views[at].size}});
        size += padded(document.views[at].size);
    }
    Json buffer{{"byteLength", size}};
    if (!plan.companion_name.empty()) buffer["uri"] = plan.companion_name;
    document.add("buffers", std::move(buffer));
    return size;
}

void write_glb_start(std::string json, std::size_t buffer_size, Stream& out) {
    json.resize(padded(json.size()), ' ');
    constexpr std::size_t headers_size = 12 + 8 + 8;
    const std::size_t size = headers_size + json.size() + buffer_size;
    if (size > UINT32_MAX) throw Error("a .glb file holds at most 4 GiB; export this mesh as .gltf");
    Chunk start;
    start.text("glTF");
    start.binary(std::uint32_t{2});
    start.binary(static_cast<std::uint32_t>(size));
    start.binary(static_cast<std::uint32_t>(json.size()));
    start.text("JSON");
    start.text(json);
    start.binary(static_cast<std::uint32_t>(buffer_size));
    start.text({"BIN\0", 4});
    out.text(start.view());
}

}  // namespace

void write_gltf(const Plan& plan, Stream& out, Stream* bin) {
    GltfDocument document = plan.document ? *plan.document : GltfDocument();
    std::optional<GltfGeometry> geometry;
    if (!plan.document) geometry.emplace(plan).add_to(document);
    Json& asset = document.root["asset"];
    asset.update({{"version", "2.0"}, {"generator", "texwrap"}});
    if (!plan.mesh.copyright.empty()) asset["copyright"] = readable(plan.mesh.copyright);
    std::vector<std::vector<std::uint8_t>> files;
    place_pictures(plan, document, files);
    declare_extensions(document.root);
    const std::size_t size = lay_out(plan, document);

    bin != nullptr ? out.text(document.root.dump(2) + "\n")
                   : write_glb_start(document.root.dump(), size, out);
    Stream& data = bin != nullptr ? *bin : out;
    data.expect_items(plan.mesh.positions.size() + plan.mesh.triangles.size());
    for (const GltfDocument::View& view : document.views) {
        view.write(data);
        data.text(std::string(padded(view.size) - view.size, '\0'));
    }
}

}  // namespace texwrap::writing
