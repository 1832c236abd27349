#include <algorithm>
#include <map>
#include <set>

#include <nlohmann/json.hpp>

#include "core/text.hpp"
#include "io/common/gl_codes.hpp"
#include "io/write/gltf_buffer.hpp"

namespace texwrap::writing {
namespace {

using Json = nlohmann::json;

// glTF names these things by their OpenGL constants.
constexpr int gl_unsigned_short = 5123;
constexpr int gl_unsigned_int = 5125;
constexpr int gl_float = 5126;
constexpr int gl_array_buffer = 34962;
constexpr int gl_element_array_buffer = 34963;

Json linear_color(const glm::vec3& color) {
    return {srgb_to_linear(color.r), srgb_to_linear(color.g), srgb_to_linear(color.b)};
}

float unit_range(float value) {
    return std::clamp(value, 0.0F, 1.0F);
}

/// The JSON half of a glTF file. It lays out the buffer in the order in which GltfBuffer writes it.
class Document {
public:
    Document(const Plan& plan, const GltfBuffer& buffer) : plan_(plan), buffer_(buffer) {
        root_["asset"] = {{"version", "2.0"}, {"generator", "texwrap"}};
        add_meshes();
        add_images();
        for (std::size_t i = 0; i < plan.materials.size(); ++i) {
            add_material(plan.materials[i], materials_with_vertex_alpha_.contains(static_cast<int>(i)));
        }
        Json description{{"byteLength", buffer_size_}};
        if (!plan.companion_name.empty()) description["uri"] = plan.companion_name;
        add("buffers", std::move(description));
    }

    std::size_t buffer_size() const { return buffer_size_; }
    std::string text(int indent) const { return root_.dump(indent); }

private:
    /// Returns the item's index.
    std::size_t add(const char* list, Json item) {
        root_[list].push_back(std::move(item));
        return root_[list].size() - 1;
    }

    std::size_t add_once(const char* list, const Json& item) {
        const auto [entry, is_new] = known_.try_emplace(list + item.dump());
        if (is_new) entry->second = add(list, item);
        return entry->second;
    }

    std::size_t add_view(std::size_t size, Json view = Json::object()) {
        view.update({{"buffer", 0}, {"byteOffset", buffer_size_}, {"byteLength", size}});
        buffer_size_ += padded(size);
        return add("bufferViews", std::move(view));
    }

    Json add_attributes(const Submesh& submesh) {
        const std::size_t view = add_view(submesh.vertices.size() * buffer_.vertex_size,
                                          {{"byteStride", buffer_.vertex_size}, {"target", gl_array_buffer}});
        Json attributes;
        for (const GltfBuffer::Attribute& attribute : buffer_.attributes) {
            Json accessor{{"bufferView", view},
                          {"byteOffset", attribute.offset},
                          {"count", submesh.vertices.size()},
                          {"type", attribute.type},
                          {"componentType", attribute.normalized_shorts ? gl_unsigned_short : gl_float}};
            if (attribute.normalized_shorts) accessor["normalized"] = true;
            if (attributes.is_null()) {
                const Bounds box = buffer_.bounds(submesh);
                accessor["min"] = {box.min.x, box.min.y, box.min.z};
                accessor["max"] = {box.max.x, box.max.y, box.max.z};
            }
            attributes[attribute.name] = add("accessors", std::move(accessor));
        }
        return attributes;
    }

    Json add_primitive(const Submesh& submesh) {
        const int planned = submesh.runs[0].material;
        Json primitive{{"attributes", add_attributes(submesh)}, {"material", planned}};
        const std::size_t view =
            add_view(submesh.triangle_count * sizeof(Triangle), {{"target", gl_element_array_buffer}});
        primitive["indices"] = add("accessors", {{"bufferView", view},
                                                 {"count", submesh.triangle_count * 3},
                                                 {"type", "SCALAR"},
                                                 {"componentType", gl_unsigned_int}});
        const std::vector<Rgba>& colors = plan_.mesh.colors;
        if (!colors.empty() && std::ranges::any_of(submesh.vertices, [&](std::uint32_t vertex) {
                return colors[vertex].a != 255;
            })) {
            materials_with_vertex_alpha_.insert(planned);
        }
        return primitive;
    }

    /// A mesh and a node for one part. The node stands a z-up mesh upright, with its front toward +z.
    std::size_t add_part(const std::string& name) {
        Json node = Json::object();
        if (!name.empty()) node["name"] = readable(name);
        const std::size_t mesh = add("meshes", node);
        node["mesh"] = mesh;
        if (plan_.mesh.up_axis == UpAxis::z) {
            // Mirroring has turned the top toward -z.
            const int sign = plan_.mirrored ? -1 : 1;
            node["matrix"] = {sign, 0, 0, 0, 0, 0, -1, 0, 0, sign, 0, 0, 0, 0, 0, 1};
        }
        root_["scenes"][0]["nodes"].push_back(add("nodes", std::move(node)));
        return mesh;
    }

    void add_meshes() {
        root_["scene"] = 0;
        std::map<std::string_view, std::size_t> mesh_of_name;
        for (const Submesh& submesh : buffer_.submeshes) {
            const auto [entry, is_new] = mesh_of_name.try_emplace(submesh.runs[0].name);
            if (is_new) entry->second = add_part(submesh.runs[0].name);
            Json primitive = add_primitive(submesh);
            root_["meshes"][entry->second]["primitives"].push_back(std::move(primitive));
        }
    }

    void add_images() {
        for (std::size_t i = 0; i < plan_.bitmaps.size(); ++i) {
            const Bitmap& bitmap = plan_.bitmaps[i];
            Json image{{"mimeType", bitmap.is_jpeg() ? "image/jpeg" : "image/png"}};
            if (!bitmap.image->name.empty()) image["name"] = readable(bitmap.image->name);
            if (plan_.format.embeds_bitmaps) {
                image["bufferView"] = add_view(buffer_.bitmap_files[i].size());
            } else {
                image["uri"] = bitmap.file_name;
            }
            add("images", std::move(image));
        }
    }

    Json add_texture(int bitmap, const Sampling& sampling) {
        const std::size_t sampler =
            add_once("samplers", {{"wrapS", gl_edges.at(static_cast<int>(sampling.edge_u))},
                                  {"wrapT", gl_edges.at(static_cast<int>(sampling.edge_v))},
                                  {"magFilter", gl_filters.at(static_cast<int>(sampling.mag_filter))},
                                  {"minFilter", gl_filters.at(static_cast<int>(sampling.min_filter))}});
        return {{"index", add_once("textures", {{"source", bitmap}, {"sampler", sampler}})}};
    }

    void add_material(const PlannedMaterial& planned, bool vertex_alpha) {
        const Material& material = planned.material;
        Json json{{"doubleSided", true}};
        if (!material.name.empty()) json["name"] = readable(material.name);
        Json& pbr = json["pbrMetallicRoughness"];
        pbr = {{"baseColorFactor", linear_color(material.color)},
               {"metallicFactor", unit_range(material.metallic)},
               {"roughnessFactor", unit_range(material.roughness)}};
        pbr["baseColorFactor"].push_back(unit_range(material.color.a));
        if (material.emissive != glm::vec3(0)) json["emissiveFactor"] = linear_color(material.emissive);
        if (planned.bitmap >= 0) pbr["baseColorTexture"] = add_texture(planned.bitmap, material.sampling);
        for (const Slot slot : all_slots) {
            if (planned.maps[slot] < 0) continue;
            Json& place = slot == Slot::normal      ? json["normalTexture"]
                          : slot == Slot::emissive  ? json["emissiveTexture"]
                          : slot == Slot::occlusion ? json["occlusionTexture"]
                                                    : pbr["metallicRoughnessTexture"];
            place = add_texture(planned.maps[slot], material.maps[slot].sampling);
        }
        if (vertex_alpha || material.color.a < 1 ||
            (planned.bitmap >= 0 && plan_.bitmaps[planned.bitmap].transparent)) {
            json["alphaMode"] = "BLEND";
        }
        if (planned.unlit) {
            json["extensions"]["KHR_materials_unlit"] = Json::object();
            add_once("extensionsUsed", "KHR_materials_unlit");
        }
        add("materials", std::move(json));
    }

    const Plan& plan_;
    const GltfBuffer& buffer_;
    Json root_;
    std::map<std::string, std::size_t> known_;
    std::set<int> materials_with_vertex_alpha_;
    std::size_t buffer_size_ = 0;
};

void write_glb(const Document& document, const GltfBuffer& buffer, Stream& out) {
    std::string json = document.text(-1);
    json.resize(padded(json.size()), ' ');
    constexpr std::size_t headers_size = 12 + 8 + 8;
    const std::size_t size = headers_size + json.size() + document.buffer_size();
    if (size > UINT32_MAX) throw Error("a .glb file holds at most 4 GiB; export this mesh as .gltf");
    Chunk start;
    start.text("glTF");
    start.binary(std::uint32_t{2});
    start.binary(static_cast<std::uint32_t>(size));
    start.binary(static_cast<std::uint32_t>(json.size()));
    start.text("JSON");
    start.text(json);
    start.binary(static_cast<std::uint32_t>(document.buffer_size()));
    start.text({"BIN\0", 4});
    out.text(start.view());
    buffer.write(out);
}

}  // namespace

void write_gltf(const Plan& plan, Stream& out, Stream* bin) {
    const GltfBuffer buffer(plan);
    const Document document(plan, buffer);
    if (bin == nullptr) return write_glb(document, buffer, out);
    out.text(document.text(2) + "\n");
    buffer.write(*bin);
}

}  // namespace texwrap::writing
