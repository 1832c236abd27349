// glTF 2: the default scene's primitives, placed by its nodes.

#include <algorithm>
#include <numeric>
#include <set>

#include <fmt/core.h>

#include "core/expects.hpp"
#include "core/lists.hpp"
#include "core/parallel.hpp"
#include "image/color_space.hpp"
#include "io/read/draco.hpp"
#include "io/read/gltf_keeping.hpp"
#include "io/read/gltf_materials.hpp"
#include "io/read/gltf_nodes.hpp"
#include "io/read/mesh_formats.hpp"
#include "platform/large_vector.hpp"

namespace texwrap::read {
namespace {

using namespace gltf;

enum Mode : std::size_t { triangles = 4, triangle_strip = 5, triangle_fan = 6 };
constexpr const char* draco_extension = "KHR_draco_mesh_compression";

std::vector<Triangle> triangles_of(std::span<const std::uint32_t> indices, std::size_t mode) {
    std::vector<Triangle> list;
    if (mode == triangle_strip) add_strip(list, indices);
    if (mode == triangle_fan) add_fan(list, indices);
    if (mode == triangles) os::reserve_large(list, indices.size() / 3);
    for (std::size_t at = 0; mode == triangles && at + 2 < indices.size(); at += 3) {
        list.emplace_back(indices[at], indices[at + 1], indices[at + 2]);
    }
    return list;
}

/// The vertices that a primitive reads, in order.
class UsedVertices {
public:
    /// Many primitives may each use a little of one large accessor. Their indices are then renumbered.
    UsedVertices(std::vector<std::uint32_t>& indices, std::size_t available) : count_(available) {
        if (indices.size() >= available) return;
        chosen_ = indices;
        std::ranges::sort(chosen_);
        chosen_.erase(std::unique(chosen_.begin(), chosen_.end()), chosen_.end());
        count_ = chosen_.size();
        for (std::uint32_t& index : indices) {
            index = std::ranges::lower_bound(chosen_, index) - chosen_.begin();
        }
    }

    template <class Value, class Convert>
    void read(const std::optional<Accessor>& accessor, std::vector<Value>& values,
              const Convert& convert) const {
        if (!accessor) return;
        os::resize_large(values, count_);
        parallel_for(count_, 65'536, [&](std::size_t at) {
            values[at] = convert((*accessor)[chosen_.empty() ? at : chosen_[at]]);
        });
    }

private:
    std::vector<std::uint32_t> chosen_;
    std::size_t count_;
};

class GltfReader {
public:
    explicit GltfReader(Source& source)
        : source_(source), file_(source), images_(file_), materials_(file_, images_, whole_) {}

    Mesh run() {
        check_extensions();
        note_extras();
        whole_.copyright = text(member(file_.root(), "asset"), "copyright");
        whole_.unit = 1;
        tree_ = read_nodes(file_, whole_.left_out);
        asset_->instances = std::move(tree_.instances);
        images_.read_all();
        read_primitives(tree_.placed_meshes());
        keep_original(place_instances(std::move(tree_.graph), tree_.root, whole_, source_));
        return std::move(whole_);
    }

private:
    void note_extras() {
        const Json& root = file_.root();
        if (!member(root, "animations").empty()) add_once(whole_.left_out, "animation");
        if (!member(root, "cameras").empty()) add_once(whole_.left_out, "cameras");
        if (!extension(root, "KHR_lights_punctual").is_null()) add_once(whole_.left_out, "lights");
        if (!extension(root, "KHR_materials_variants").is_null())
            add_once(whole_.left_out, "material variants");
    }

    /// Runs work that only an export to glTF needs. Damage that it meets costs that export the original.
    void for_original(const std::function<void()>& work) {
        const auto give_up = [&] {
            asset_.reset();
            add_once(whole_.left_out, "the node tree (a part of the file is missing or damaged)");
        };
        try {
            if (asset_) work();
        } catch (const Error&) {
            give_up();
        } catch (const Json::exception&) {
            give_up();
        }
    }

    void keep_original(std::span<const Placement> placements) {
        // A file with no scene has nothing but its meshes to give back.
        if (member(file_.root(), "scenes").empty()) return;
        for_original([&] {
            std::set<std::pair<std::uint32_t, std::uint32_t>> seen;
            for (const Placement& each : placements) {
                expects(seen.emplace(each.holder, each.geometry).second, "a node has two parents");
                expects(each.triangle_count == asset_->primitives[each.geometry].triangles.size(),
                        "faces were dropped");
                const std::size_t holder = each.holder < tree_.root
                                               ? each.holder
                                               : tree_.first_mesh + (each.holder - tree_.root - 1);
                asset_->placed.push_back({each.first_triangle, each.geometry, holder, each.transform});
            }
            keep_file(file_, images_, *asset_);
        });
        if (!asset_) return;
        whole_.original = asset_;
        // Early, so that the asset can tell whether the caller changes the mesh.
        finish_mesh(whole_, source_);
        asset_->parts = whole_.parts;
        asset_->materials = whole_.materials;
        asset_->checksum = checksum_of(whole_);
        asset_->bytes += whole_.triangles.size() * sizeof(Triangle);
    }

    /// Those that only change how a use looks do no harm to its shape.
    void check_extensions() const {
        constexpr std::array<std::string_view, 12> known{draco_extension,
                                                         "EXT_meshopt_compression",
                                                         "KHR_mesh_quantization",
                                                         "EXT_mesh_gpu_instancing",
                                                         "KHR_materials_",
                                                         "KHR_texture_",
                                                         "EXT_texture_",
                                                         "KHR_lights_",
                                                         "KHR_node_",
                                                         "KHR_xmp",
                                                         "KHR_animation_pointer",
                                                         "MSFT_texture_dds"};
        for (const Json& json : member(file_.root(), "extensionsRequired")) {
            const auto& name = json.get_ref<const std::string&>();
            if (std::ranges::none_of(known,
                                     [&](std::string_view start) { return name.starts_with(start); })) {
                source_.fail("it needs the extension {}, which is not supported", quoted_text(name));
            }
        }
    }

    /// Counts all before it reads any, as they may share their bytes many times over.
    void read_primitives(const std::vector<std::size_t>& meshes) {
        std::vector<const Json*> primitives;
        std::vector<std::string_view> streams;
        std::uint64_t total = 0;
        for (const std::size_t mesh : meshes) {
            std::size_t index = 0;
            for (const Json& primitive : member(file_.item("meshes", mesh), "primitives")) {
                ++index;
                const std::size_t mode = file_.whole(primitive, "mode", triangles);
                const Json& position = member(member(primitive, "attributes"), "POSITION");
                if (mode < triangles) add_once(whole_.left_out, "lines and points");
                if (mode > triangle_fan) source_.fail("{} is not a primitive mode", mode);
                if (mode < triangles || position.is_null()) continue;
                const Json& indices = member(primitive, "indices");
                total += file_.accessor(indices.is_null() ? position : indices, 1).count /
                         (mode == triangles ? 3 : 1);
                source_.check_size(total, 0);
                const Json& draco = extension(primitive, draco_extension);
                if (!draco.is_null()) streams.push_back(file_.view(member(draco, "bufferView")));
                tree_.graph.nodes[tree_.first_mesh + mesh].geometries.push_back(primitives.size());
                primitives.push_back(&primitive);
                asset_->primitives.push_back({mesh, index - 1});
            }
        }
        std::vector<DracoMesh> decoded = decode_draco(streams, source_);
        auto next_decoded = decoded.begin();
        for (const Json* primitive : primitives) {
            source_.poll();
            std::optional<DracoMesh> draco;
            if (!extension(*primitive, draco_extension).is_null()) draco = std::move(*next_decoded++);
            tree_.graph.geometries.push_back({build_mesh(read_primitive(*primitive, draco), source_)});
        }
    }

    /// The primitive's attributes that Draco holds. They point into the file's storage.
    Attributes unpacked_attributes(const Json& primitive, const DracoMesh& draco) {
        const Json& ids = member(extension(primitive, draco_extension), "attributes");
        Attributes attributes;
        for (const auto& item : ids.items()) {
            const std::string& name = item.key();
            const auto stated = file_.attribute(member(primitive, "attributes"), name, 1, 0);
            const auto found =
                std::ranges::find(draco.attributes, file_.whole(ids, name.c_str()), &DracoAttribute::id);
            if (!stated) continue;
            if (found == draco.attributes.end() || found->components < 1 || found->components > 4) {
                source_.fail("its Draco data lacks the attribute {}", quoted_text(name));
            }
            const std::string_view bytes = file_.keep(
                {reinterpret_cast<const char*>(found->values.data()), found->values.size() * sizeof(float)});
            const std::size_t stride = found->components * sizeof(float);
            attributes[name] = {bytes.size() / stride,
                                found->components,
                                Scalar::float32,
                                found->whole ? stated->full_scale : 1,
                                bytes,
                                stride};
        }
        return attributes;
    }

    /// Adds the attributes of a primitive or a morph target that are not among the known ones.
    void add_attributes(const Json& json, std::size_t count, Attributes& known) {
        for (const auto& item : json.items()) {
            if (!known.contains(item.key())) known[item.key()] = file_.accessor(item.value(), 1);
            expects(known[item.key()].count >= count, "an attribute has too few elements");
        }
    }

    std::vector<std::uint32_t> read_indices(const Json& index, std::size_t vertices) {
        std::vector<std::uint32_t> indices;
        if (index.is_null()) {
            os::resize_large(indices, vertices);
            std::iota(indices.begin(), indices.end(), 0);
            return indices;
        }
        const Accessor accessor = file_.accessor(index, 1);
        if (accessor.type == Scalar::float32 || (accessor.bytes.empty() && accessor.count > 0)) {
            source_.fail("a primitive's indices are missing or are not whole numbers");
        }
        os::resize_large(indices, accessor.count);
        for (std::size_t at = 0; at < indices.size(); ++at) {
            indices[at] = static_cast<std::int64_t>(accessor.number(at, 0));
        }
        return indices;
    }

    Faces read_primitive(const Json& primitive, std::optional<DracoMesh>& draco) {
        const MaterialUse use = materials_.use_of(member(primitive, "material"));
        const Json& stated = member(primitive, "attributes");
        Attributes attributes = draco ? unpacked_attributes(primitive, *draco) : Attributes();
        const auto vertex_attribute = [&](const std::string& name, int components, std::size_t count) {
            const auto unpacked = attributes.find(name);
            if (unpacked == attributes.end()) return file_.attribute(stated, name, components, count);
            if (unpacked->second.count < count)
                source_.fail("its Draco data lacks some of the attribute {}", name);
            return std::optional(unpacked->second);
        };
        const auto positions = vertex_attribute("POSITION", 3, 0);
        const std::size_t count = positions->count;
        if (positions->bytes.empty() && count > 0) source_.fail("a primitive's positions are missing");
        std::vector<std::uint32_t> indices =
            draco ? std::move(draco->indices) : read_indices(member(primitive, "indices"), count);
        if (const auto highest = std::ranges::max_element(indices);
            highest != indices.end() && *highest >= count) {
            source_.fail("a primitive uses the vertex index {}, but has {} vertices", *highest, count);
        }
        if (!member(primitive, "targets").empty()) add_once(whole_.left_out, "morph targets");
        if (stated.contains(use.second_set ? "TEXCOORD_2" : "TEXCOORD_1")) {
            add_once(whole_.left_out, "further texture coordinates");
        }
        const std::size_t mode = draco ? triangles : file_.whole(primitive, "mode", triangles);
        for_original([&] {
            Primitive& kept = asset_->primitives[tree_.graph.geometries.size()];
            kept.attributes = attributes;
            add_attributes(stated, count, kept.attributes);
            for (const Json& target : member(primitive, "targets"))
                add_attributes(target, count, kept.targets.emplace_back());
            kept.triangles = triangles_of(indices, mode);
            kept.coordinates = use.coordinates;
        });

        Faces faces;
        Mesh& mesh = faces.mesh;
        const UsedVertices used(indices, count);
        const auto xyz = [](const glm::vec4& value) { return glm::vec3(value); };
        const auto uv_set = [&](std::size_t set) {
            return vertex_attribute(fmt::format("TEXCOORD_{}", set), 2, count);
        };
        used.read(positions, mesh.positions, xyz);
        used.read(vertex_attribute("NORMAL", 3, count), mesh.normals, xyz);
        const bool is_moved = use.coordinates.transform != UvTransform(1);
        used.read(uv_set(use.coordinates.set), mesh.uvs, [&](const glm::vec2& uv) {
            return is_moved ? use.coordinates.transform * glm::vec3(uv, 1) : uv;
        });
        if (use.second_set)
            used.read(uv_set(*use.second_set), mesh.second_uvs, [](const glm::vec2& uv) { return uv; });
        used.read(vertex_attribute("COLOR_0", 3, count), mesh.colors, [&](const glm::vec4& color) {
            return to_rgba(to_srgb(glm::vec4(glm::vec3(color), use.opaque ? 1 : color.a)));
        });
        start_part(mesh, 0, {}, use.material);
        mesh.triangles = triangles_of(indices, mode);
        return faces;
    }

    Source& source_;
    File file_;
    Mesh whole_;
    Images images_;
    Materials materials_;
    /// Null once it has been given up.
    std::shared_ptr<Asset> asset_ = std::make_shared<Asset>();
    NodeTree tree_;
};

}  // namespace

Mesh read_gltf(Source& source) {
    try {
        return GltfReader(source).run();
    } catch (const Json::exception& error) {
        const std::string_view cause = error.what();
        source.fail("its JSON is not valid glTF: {}", quoted_text(cause.substr(cause.find(' ') + 1)));
    }
}

}  // namespace texwrap::read
