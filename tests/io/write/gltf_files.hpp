#pragma once

#include <cstring>

#include <nlohmann/json.hpp>

#include <texwrap/load.hpp>
#include <texwrap/save.hpp>

#include "support/scratch.hpp"

/// Making and reading .gltf files without the product's own reader.
namespace texwrap::test {

using Json = nlohmann::json;

/// A .gltf with one buffer. It starts with a 2 x 2 square about the origin that faces +z, as mesh 0.
struct MadeGltf {
    MadeGltf() {
        const Json attributes{{"POSITION", add_floats({-1, -1, 0, 1, -1, 0, 1, 1, 0, -1, 1, 0}, "VEC3", 4)},
                              {"NORMAL", add_floats({0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1}, "VEC3", 4)},
                              {"TEXCOORD_0", add_floats({0, 1, 1, 1, 1, 0, 0, 0}, "VEC2", 4)}};
        json["accessors"][0].update({{"min", {-1, -1, 0}}, {"max", {1, 1, 0}}});
        primitive() = {{"attributes", attributes}, {"indices", add_shorts({0, 1, 2, 0, 2, 3}, "SCALAR", 6)}};
    }

    Json& primitive() { return json["meshes"][0]["primitives"][0]; }

    std::size_t add_floats(const std::vector<float>& values, const char* type, std::size_t count) {
        return add(values, 5126, type, count);
    }
    std::size_t add_shorts(const std::vector<std::uint16_t>& values, const char* type, std::size_t count) {
        return add(values, 5123, type, count);
    }

    /// A texture info for a new picture of one colour.
    Json add_texture(Rgba color) {
        const std::string name = std::to_string(json["images"].size()) + ".png";
        save_png({2, 2, std::vector(4, color)}, folder / name);
        json["images"].push_back({{"uri", name}});
        json["textures"].push_back({{"source", json["images"].size() - 1}});
        return {{"index", json["textures"].size() - 1}};
    }

    std::filesystem::path write() {
        json["buffers"] = {{{"uri", "made.bin"}, {"byteLength", buffer.size()}}};
        folder.write("made.bin", buffer);
        return folder.write("made.gltf", json.dump());
    }

    Scratch folder;
    Json json = Json::parse(R"({"asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": [0]}],
                                "nodes": [{"name": "square", "mesh": 0}]})");
    std::string buffer;

private:
    template <class Number>
    std::size_t add(const std::vector<Number>& values, int code, const char* type, std::size_t count) {
        const std::size_t size = values.size() * sizeof(Number);
        json["bufferViews"].push_back({{"buffer", 0}, {"byteOffset", buffer.size()}, {"byteLength", size}});
        buffer.append(reinterpret_cast<const char*>(values.data()), size);
        json["accessors"].push_back({{"bufferView", json["bufferViews"].size() - 1},
                                     {"componentType", code},
                                     {"type", type},
                                     {"count", count}});
        return json["accessors"].size() - 1;
    }
};

/// A .gltf whose buffers and images are files beside it.
class GltfFile {
public:
    explicit GltfFile(const std::filesystem::path& path)
        : json(Json::parse(read_file(path))), folder_(path.parent_path()) {
        for (const Json& buffer : json["buffers"]) buffers_.push_back(read_file(folder_ / buffer["uri"]));
    }

    /// Of an accessor that is tightly packed.
    template <class Value>
    std::vector<Value> values(const Json& index) const {
        const Json& accessor = json["accessors"][index.get<std::size_t>()];
        std::vector<Value> values(accessor["count"].get<std::size_t>());
        std::memcpy(values.data(), view_of(accessor).substr(accessor.value("byteOffset", 0)).data(),
                    values.size() * sizeof(Value));
        return values;
    }

    /// With content in the place of the numbers of accessors, textures and materials, which may change.
    Json resolved(Json item) const {
        if (!item.is_structured()) return item;
        for (const auto& entry : item.items()) {
            const std::string& key = entry.key();
            Json& value = entry.value();
            if (key == "material") {
                value = resolved(json["materials"][value.get<std::size_t>()]);
            } else if (key.ends_with("Texture")) {
                value["index"] = texture(value["index"]);
            } else if (key == "indices" || key == "input" || key == "output" ||
                       key == "inverseBindMatrices" ||
                       (value.is_number() && std::isupper(key.front()) != 0)) {
                value = accessor(value);
            } else {
                value = resolved(value);
            }
        }
        return item;
    }

    /// All that a viewer uses.
    Json content() const {
        Json all = json;
        for (const char* key : {"accessors", "bufferViews", "buffers", "images", "samplers", "textures"})
            all.erase(key);
        all["asset"].erase("generator");
        for (const char* key : {"extensionsUsed", "extensionsRequired"})
            std::sort(all[key].begin(), all[key].end());
        return resolved(all);
    }

    Json json;

private:
    std::string_view view_of(const Json& accessor) const {
        const Json& view = json["bufferViews"][accessor["bufferView"].get<std::size_t>()];
        return std::string_view(buffers_.at(view["buffer"]))
            .substr(view.value("byteOffset", 0), view["byteLength"]);
    }

    Json accessor(std::size_t index) const {
        Json accessor = json["accessors"][index];
        accessor["bufferView"] = std::hash<std::string_view>()(view_of(accessor));
        return accessor;
    }

    Json texture(std::size_t index) const {
        Json texture = json["textures"][index];
        if (texture.contains("sampler"))
            texture["sampler"] = json["samplers"][texture["sampler"].get<std::size_t>()];
        const Image image = load_image(folder_ / json["images"][texture["source"].get<std::size_t>()]["uri"],
                                       nullptr, Profile::ignore);
        texture["source"] = std::hash<std::string_view>()(
            {reinterpret_cast<const char*>(image.pixels.data()), image.pixels.size() * sizeof(Rgba)});
        return texture;
    }

    std::filesystem::path folder_;
    std::vector<std::string> buffers_;
};

}  // namespace texwrap::test
