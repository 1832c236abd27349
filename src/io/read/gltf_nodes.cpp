#include "io/read/gltf_nodes.hpp"

#include <algorithm>

#include <glm/gtc/quaternion.hpp>

#include <texwrap/limits.hpp>

#include "core/lists.hpp"

namespace texwrap::gltf {
namespace {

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

/// Returns their nodes.
std::vector<std::uint32_t> add_instances(File& file, const Json& attributes, std::size_t node,
                                         std::uint32_t shape, NodeTree& tree) {
    std::vector<read::Node>& nodes = tree.graph.nodes;
    const std::size_t count = file.accessor(attributes.front(), 1).count;
    file.source().check_limit(nodes.size() + count, limits::placements, "instances");
    const auto translations = file.attribute(attributes, "TRANSLATION", 3, count);
    const auto rotations = file.attribute(attributes, "ROTATION", 4, count);
    const auto scales = file.attribute(attributes, "SCALE", 3, count);
    std::vector<std::uint32_t> instances;
    for (std::size_t at = 0; at < count; ++at) {
        const glm::vec4 none(0, 0, 0, 1);
        instances.push_back(nodes.size());
        nodes.push_back(
            {.transform = compose(translations ? (*translations)[at] : none,
                                  rotations ? (*rotations)[at] : none, scales ? (*scales)[at] : glm::vec4(1)),
             .children = {shape}});
        tree.instances.push_back({node, nodes.back().transform});
    }
    return instances;
}

void read_node(File& file, const Json& json, std::size_t index, NodeTree& tree) {
    read::Node node{std::string(text(json, "name")), transform_of(json)};
    if (const Json& mesh = member(json, "mesh"); !mesh.is_null()) {
        const std::uint32_t shape = tree.first_mesh + file.index_into("meshes", mesh);
        if (node.name.empty()) node.name = text(file.item("meshes", mesh), "name").substr(0, 256);
        const Json& instances = member(extension(json, "EXT_mesh_gpu_instancing"), "attributes");
        node.children =
            instances.empty() ? std::vector{shape} : add_instances(file, instances, index, shape, tree);
    }
    for (const Json& child : member(json, "children")) {
        node.children.push_back(file.index_into("nodes", child));
    }
    tree.graph.nodes[index] = std::move(node);
}

}  // namespace

std::vector<std::size_t> NodeTree::placed_meshes() const {
    std::vector<std::size_t> meshes;
    std::vector<bool> seen(graph.nodes.size());
    for (std::vector<std::uint32_t> pending{root}; !pending.empty();) {
        const std::uint32_t node = pending.back();
        pending.pop_back();
        if (seen[node]) continue;
        seen[node] = true;
        std::ranges::copy(graph.nodes[node].children, std::back_inserter(pending));
        if (node >= first_mesh && node < root) meshes.push_back(node - first_mesh);
    }
    std::ranges::sort(meshes);
    return meshes;
}

NodeTree read_nodes(File& file, std::vector<std::string>& left_out) {
    const Json& nodes = member(file.root(), "nodes");
    NodeTree tree;
    tree.first_mesh = nodes.size();
    tree.root = tree.first_mesh + member(file.root(), "meshes").size();
    tree.graph.nodes.resize(tree.root + 1);
    std::vector<bool> is_child(tree.root);
    for (std::size_t at = 0; at < nodes.size(); ++at) {
        read_node(file, nodes.at(at), at, tree);
        std::vector<std::uint32_t>& children = tree.graph.nodes[at].children;
        for (const std::uint32_t child : children) {
            if (child < tree.root) is_child[child] = true;
        }
        if (!member(nodes[at], "skin").is_null()) add_once(left_out, "skins");
        if (member(extension(nodes[at], "KHR_node_visibility"), "visible") == false) {
            children.clear();
            add_once(left_out, "hidden nodes");
        }
    }
    std::vector<std::uint32_t>& tops = tree.graph.nodes[tree.root].children;
    const Json& scenes = member(file.root(), "scenes");
    if (scenes.size() > 1) add_once(left_out, "further scenes");
    if (!scenes.empty()) {
        const Json& scene = file.item("scenes", file.whole(file.root(), "scene", 0));
        for (const Json& node : member(scene, "nodes")) tops.push_back(file.index_into("nodes", node));
    }
    // A file without a scene is a library, and all of it is shown.
    for (std::uint32_t node = 0; scenes.empty() && node < tree.root; ++node) {
        if (!is_child[node] && (node < tree.first_mesh || nodes.empty())) tops.push_back(node);
    }
    return tree;
}

}  // namespace texwrap::gltf
