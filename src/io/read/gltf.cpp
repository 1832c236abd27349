// glTF 2: the default scene's nodes and primitives.

#include <algorithm>
#include <numeric>

#include <fmt/core.h>
#include <glm/gtc/quaternion.hpp>

#include <texwrap/limits.hpp>

#include "core/lists.hpp"
#include "core/parallel.hpp"
#include "io/read/draco.hpp"
#include "io/read/gltf_materials.hpp"
#include "io/read/mesh_formats.hpp"
#include "io/read/nodes.hpp"
#include "platform/large_vector.hpp"

namespace texwrap::read {
namespace {

using namespace gltf;

enum Mode : std::size_t { triangles = 4, triangle_strip = 5, triangle_fan = 6 };
constexpr const char* draco_extension = "KHR_draco_mesh_compression";

/// `rotation` is a quaternion, x, y, z, w.
glm::dmat4 compose(const glm::dvec3& translation, const glm::dvec4& rotation, const glm::dvec3& scale) {
    glm::dmat4 matrix =
        glm::mat4_cast(glm::normalize(glm::dquat(rotation.w, rotation.x, rotation.y, rotation.z)));
    for (int axis = 0; axis < 3; ++axis) matrix[axis] *= scale[axis];
    matrix[3] = {translation, 1};
    return matrix;
}

glm::dmat4 transform_of(const Json& node) {
    glm::dmat4 matrix =
        compose(numbers(node, "translation", glm::dvec3(0)),
                numbers(node, "rotation", glm::dvec4(0, 0, 0, 1)), numbers(node, "scale", glm::dvec3(1)));
    if (const Json& cells = member(node, "matrix"); !cells.is_null()) {
        for (int cell = 0; cell < 16; ++cell) cells.at(cell).get_to(matrix[cell / 4][cell % 4]);
    }
    return matrix;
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
    explicit GltfReader(Source& source) : source_(source), file_(source), materials_(file_, whole_) {}

    Mesh run() {
        check_extensions();
        if (!member(file_.root(), "animations").empty()) add_once(whole_.left_out, "animation");
        const std::uint32_t root = read_nodes();
        read_primitives(placed_meshes(root));
        place_instances(std::move(graph_), root, whole_, source_);
        return std::move(whole_);
    }

private:
    /// Those that only change how a use looks do no harm to its shape.
    void check_extensions() const {
        constexpr std::array<std::string_view, 8> known{draco_extension,         "EXT_meshopt_compression",
                                                        "KHR_mesh_quantization", "EXT_mesh_gpu_instancing",
                                                        "KHR_materials_",        "KHR_texture_",
                                                        "EXT_texture_",          "KHR_lights_"};
        for (const Json& json : member(file_.root(), "extensionsRequired")) {
            const auto& name = json.get_ref<const std::string&>();
            if (std::ranges::none_of(known,
                                     [&](std::string_view start) { return name.starts_with(start); })) {
                source_.fail("it needs the extension {}, which is not supported", quoted_text(name));
            }
        }
    }

    /// The graph has the file's nodes, then a node for each of its meshes, then the root. Gives the root.
    std::uint32_t read_nodes() {
        const Json& nodes = member(file_.root(), "nodes");
        first_mesh_ = nodes.size();
        const std::uint32_t root = first_mesh_ + member(file_.root(), "meshes").size();
        graph_.nodes.resize(root + 1);
        std::vector<bool> is_child(root);
        for (std::size_t at = 0; at < nodes.size(); ++at) {
            read_node(nodes.at(at), at);
            for (const std::uint32_t child : graph_.nodes[at].children) {
                if (child < root) is_child[child] = true;
            }
        }
        std::vector<std::uint32_t>& tops = graph_.nodes[root].children;
        const Json& scenes = member(file_.root(), "scenes");
        if (scenes.size() > 1) add_once(whole_.left_out, "further scenes");
        if (!scenes.empty()) {
            const Json& scene = file_.item("scenes", file_.whole(file_.root(), "scene", 0));
            for (const Json& node : member(scene, "nodes")) tops.push_back(file_.index_into("nodes", node));
        }
        // A file without a scene is a library, and all of it is shown.
        for (std::uint32_t node = 0; scenes.empty() && node < root; ++node) {
            if (!is_child[node] && (node < first_mesh_ || nodes.empty())) tops.push_back(node);
        }
        return root;
    }

    void read_node(const Json& json, std::size_t index) {
        Node node{std::string(text(json, "name")), transform_of(json)};
        if (!member(json, "skin").is_null()) add_once(whole_.left_out, "skins");
        if (const Json& mesh = member(json, "mesh"); !mesh.is_null()) {
            const std::uint32_t shape = first_mesh_ + file_.index_into("meshes", mesh);
            if (node.name.empty()) node.name = text(file_.item("meshes", mesh), "name").substr(0, 256);
            const Json& instances = member(extension(json, "EXT_mesh_gpu_instancing"), "attributes");
            node.children = instances.empty() ? std::vector{shape} : add_instances(instances, shape);
        }
        for (const Json& child : member(json, "children")) {
            node.children.push_back(file_.index_into("nodes", child));
        }
        graph_.nodes[index] = std::move(node);
    }

    std::vector<std::uint32_t> add_instances(const Json& attributes, std::uint32_t shape) {
        const std::size_t count = file_.accessor(attributes.front(), 1).count;
        source_.check_limit(graph_.nodes.size() + count, limits::placements, "instances");
        const auto translations = attribute(attributes, "TRANSLATION", 3, count);
        const auto rotations = attribute(attributes, "ROTATION", 4, count);
        const auto scales = attribute(attributes, "SCALE", 3, count);
        std::vector<std::uint32_t> instances;
        for (std::size_t at = 0; at < count; ++at) {
            const glm::vec4 none(0, 0, 0, 1);
            instances.push_back(graph_.nodes.size());
            graph_.nodes.push_back({.transform = compose(translations ? (*translations)[at] : none,
                                                         rotations ? (*rotations)[at] : none,
                                                         scales ? (*scales)[at] : glm::vec4(1)),
                                    .children = {shape}});
        }
        return instances;
    }

    /// Ascending.
    std::vector<std::size_t> placed_meshes(std::uint32_t root) const {
        std::vector<std::size_t> meshes;
        std::vector<bool> seen(graph_.nodes.size());
        for (std::vector<std::uint32_t> pending{root}; !pending.empty();) {
            const std::uint32_t node = pending.back();
            pending.pop_back();
            if (seen[node]) continue;
            seen[node] = true;
            std::ranges::copy(graph_.nodes[node].children, std::back_inserter(pending));
            if (node >= first_mesh_ && node < root) meshes.push_back(node - first_mesh_);
        }
        std::ranges::sort(meshes);
        return meshes;
    }

    /// Counts all before it reads any, as they may share their bytes many times over.
    void read_primitives(const std::vector<std::size_t>& meshes) {
        std::vector<const Json*> primitives;
        std::vector<std::string_view> streams;
        std::uint64_t total = 0;
        for (const std::size_t mesh : meshes) {
            for (const Json& primitive : member(file_.item("meshes", mesh), "primitives")) {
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
                graph_.nodes[first_mesh_ + mesh].geometries.push_back(primitives.size());
                primitives.push_back(&primitive);
            }
        }
        std::vector<DracoMesh> decoded = decode_draco(streams, source_);
        auto next_decoded = decoded.begin();
        for (const Json* primitive : primitives) {
            source_.poll();
            std::optional<DracoMesh> draco;
            if (!extension(*primitive, draco_extension).is_null()) draco = std::move(*next_decoded++);
            graph_.geometries.push_back({build_mesh(read_primitive(*primitive, draco), source_)});
        }
    }

    std::optional<Accessor> attribute(const Json& attributes, const std::string& name, int components,
                                      std::size_t count) {
        const Json& index = member(attributes, name.c_str());
        if (index.is_null()) return std::nullopt;
        const Accessor accessor = file_.accessor(index, components);
        if (accessor.count < count) source_.fail("an attribute {} has too few elements", name);
        return accessor;
    }

    std::optional<Accessor> vertex_attribute(const Json& primitive, const std::optional<DracoMesh>& draco,
                                             const std::string& name, int components, std::size_t count) {
        const Json& ids = member(extension(primitive, draco_extension), "attributes");
        const bool packed = draco && ids.contains(name);
        const auto stated = attribute(member(primitive, "attributes"), name, components, packed ? 0 : count);
        if (!stated || !packed) return stated;
        for (const DracoAttribute& each : draco->attributes) {
            if (each.id != file_.whole(ids, name.c_str()) || each.values.size() < count * each.components) {
                continue;
            }
            const std::string_view bytes(reinterpret_cast<const char*>(each.values.data()),
                                         each.values.size() * sizeof(float));
            const std::size_t stride = each.components * sizeof(float);
            const float full_scale = each.whole ? stated->full_scale : 1;
            return Accessor{
                bytes.size() / stride, each.components, Scalar::float32, full_scale, bytes, stride};
        }
        source_.fail("its Draco data lacks the attribute {}", name);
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
        const auto positions = vertex_attribute(primitive, draco, "POSITION", 3, 0);
        const std::size_t count = positions->count;
        if (positions->bytes.empty() && count > 0) source_.fail("a primitive's positions are missing");
        std::vector<std::uint32_t> indices =
            draco ? std::move(draco->indices) : read_indices(member(primitive, "indices"), count);
        if (const auto highest = std::ranges::max_element(indices);
            highest != indices.end() && *highest >= count) {
            source_.fail("a primitive uses the vertex index {}, but has {} vertices", *highest, count);
        }
        if (!member(primitive, "targets").empty()) add_once(whole_.left_out, "morph targets");
        if (member(primitive, "attributes").contains("TEXCOORD_1")) {
            add_once(whole_.left_out, "further texture coordinates");
        }

        Faces faces;
        Mesh& mesh = faces.mesh;
        const UsedVertices used(indices, count);
        const auto xyz = [](const glm::vec4& value) { return glm::vec3(value); };
        used.read(positions, mesh.positions, xyz);
        used.read(vertex_attribute(primitive, draco, "NORMAL", 3, count), mesh.normals, xyz);
        used.read(vertex_attribute(primitive, draco, fmt::format("TEXCOORD_{}", use.uv_set), 2, count),
                  mesh.uvs, [&](const glm::vec2& uv) {
                      return use.uv_transform ? *use.uv_transform * glm::vec3(uv, 1) : uv;
                  });
        used.read(vertex_attribute(primitive, draco, "COLOR_0", 3, count), mesh.colors,
                  [&](const glm::vec4& color) {
                      return to_rgba(to_srgb({glm::vec3(color), use.opaque ? 1 : color.a}));
                  });
        start_part(mesh, 0, {}, use.material);
        const std::size_t mode = draco ? triangles : file_.whole(primitive, "mode", triangles);
        if (mode == triangle_strip) add_strip(mesh.triangles, indices);
        if (mode == triangle_fan) add_fan(mesh.triangles, indices);
        if (mode == triangles) os::reserve_large(mesh.triangles, indices.size() / 3);
        for (std::size_t at = 0; mode == triangles && at + 2 < indices.size(); at += 3) {
            mesh.triangles.emplace_back(indices[at], indices[at + 1], indices[at + 2]);
        }
        return faces;
    }

    Source& source_;
    File file_;
    Mesh whole_;
    Materials materials_;
    NodeGraph graph_;
    std::uint32_t first_mesh_ = 0;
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
