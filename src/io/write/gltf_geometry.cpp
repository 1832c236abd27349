#include "io/write/gltf_geometry.hpp"

#include <algorithm>
#include <cmath>

#include "core/text.hpp"
#include "image/color_space.hpp"

namespace texwrap::writing {

GltfGeometry::GltfGeometry(const Plan& plan)
    : plan_(plan), submeshes_(split_into_submeshes(plan, SplitBy::name_and_material)) {
    const Mesh& mesh = plan.mesh;
    for (const PlannedMaterial& planned : plan.materials) {
        // Without tangents each viewer would light a normal map in its own way.
        if (planned.maps[Slot::normal] >= 0 && tangents_.empty() && !mesh.normals.empty() &&
            !mesh.uvs.empty()) {
            tangents_ = tangents_of(plan);
        }
        has_second_uvs_ =
            has_second_uvs_ || std::ranges::any_of(planned.material.maps, &Map::is_on_second_uvs);
    }
    has_second_uvs_ = has_second_uvs_ && !mesh.second_uvs.empty();
    const auto add = [&](const char* name, const char* type, std::size_t size,
                         bool normalized_shorts = false) {
        attributes_.push_back({name, type, normalized_shorts, vertex_size_});
        vertex_size_ += size;
    };
    add("POSITION", "VEC3", sizeof(glm::vec3));
    if (!mesh.normals.empty()) add("NORMAL", "VEC3", sizeof(glm::vec3));
    if (!mesh.uvs.empty() || has_second_uvs_) add("TEXCOORD_0", "VEC2", sizeof(glm::vec2));
    if (has_second_uvs_) add("TEXCOORD_1", "VEC2", sizeof(glm::vec2));
    if (!tangents_.empty()) add("TANGENT", "VEC4", sizeof(glm::vec4));
    // One byte would merge dark levels once they are linear.
    if (!mesh.colors.empty()) add("COLOR_0", "VEC4", 4 * sizeof(std::uint16_t), true);
    for (int level = 0; level < 256; ++level) {
        linear_levels_[level] = std::lround(to_linear(level / 255.0F) * 65535);
    }
}

void GltfGeometry::write_vertices(const Submesh& submesh, Stream& out) const {
    const Mesh& mesh = plan_.mesh;
    out.items(submesh.vertices.size(), [&](Chunk& chunk, std::size_t i) {
        const std::uint32_t vertex = submesh.vertices[i];
        chunk.binary(plan_.position(vertex));
        if (!mesh.normals.empty()) chunk.binary(plan_.normal(vertex));
        if (!mesh.uvs.empty()) chunk.binary(mesh.uvs[vertex]);
        if (has_second_uvs_ && mesh.uvs.empty()) chunk.binary(glm::vec2(0));
        if (has_second_uvs_) chunk.binary(mesh.second_uvs[vertex]);
        if (!tangents_.empty()) chunk.binary(tangents_[vertex]);
        if (mesh.colors.empty()) return;
        const Rgba color = mesh.colors[vertex];
        chunk.binary(std::array{linear_levels_[color.r], linear_levels_[color.g], linear_levels_[color.b],
                                static_cast<std::uint16_t>(color.a * 257)});
    });
}

void GltfGeometry::write_indices(const Submesh& submesh, Stream& out) {
    number_vertices(submesh, numbers_);
    for (const Part& run : submesh.runs) {
        out.items(run.triangle_count, [&](Chunk& chunk, std::size_t i) {
            const auto number = [&](int corner) {
                return numbers_[plan_.corner(plan_.triangle(run.first_triangle + i), corner)];
            };
            chunk.binary(Triangle(number(0), number(1), number(2)));
        });
    }
}

Json GltfGeometry::add_attributes(const Submesh& submesh, GltfDocument& document) const {
    const std::size_t view =
        document.add_view({submesh.vertices.size() * vertex_size_,
                           [this, &submesh](Stream& out) { write_vertices(submesh, out); }},
                          {{"byteStride", vertex_size_}, {"target", gl_array_buffer}});
    Bounds box{plan_.position(submesh.vertices[0]), plan_.position(submesh.vertices[0])};
    for (const std::uint32_t vertex : submesh.vertices) {
        box = {glm::min(box.min, plan_.position(vertex)), glm::max(box.max, plan_.position(vertex))};
    }
    Json attributes;
    for (const Attribute& attribute : attributes_) {
        Json accessor{{"bufferView", view},
                      {"byteOffset", attribute.offset},
                      {"count", submesh.vertices.size()},
                      {"type", attribute.type},
                      {"componentType", attribute.normalized_shorts ? gl_unsigned_short : gl_float}};
        if (attribute.normalized_shorts) accessor["normalized"] = true;
        if (attributes.is_null()) {
            accessor["min"] = {box.min.x, box.min.y, box.min.z};
            accessor["max"] = {box.max.x, box.max.y, box.max.z};
        }
        attributes[attribute.name] = document.add("accessors", std::move(accessor));
    }
    return attributes;
}

Json GltfGeometry::add_indices(const Submesh& submesh, GltfDocument& document) {
    const std::size_t view =
        document.add_view({submesh.triangle_count * sizeof(Triangle),
                           [this, &submesh](Stream& out) { write_indices(submesh, out); }},
                          {{"target", gl_element_array_buffer}});
    return document.add("accessors", {{"bufferView", view},
                                      {"count", submesh.triangle_count * 3},
                                      {"type", "SCALAR"},
                                      {"componentType", gl_unsigned_int}});
}

void GltfGeometry::add_to(GltfDocument& document) {
    Json& root = document.root;
    root["scene"] = 0;
    const glm::dmat4 transform = to_gltf_axes(plan_, plan_.mesh.origin);
    const std::vector<Rgba>& colors = plan_.mesh.colors;
    const auto has_alpha = [&](std::uint32_t vertex) { return colors[vertex].a != 255; };
    std::vector<bool> has_vertex_alpha(plan_.materials.size());
    std::map<std::string_view, std::size_t> mesh_of_name;
    for (const Submesh& submesh : submeshes_) {
        const Part& part = submesh.runs[0];
        const auto [mesh, is_new] = mesh_of_name.try_emplace(part.name);
        if (is_new) {
            Json node = part.name.empty() ? Json::object() : Json{{"name", readable(part.name)}};
            node["mesh"] = mesh->second = document.add("meshes", node);
            if (transform != glm::dmat4(1)) node["matrix"] = matrix_json(transform);
            root["scenes"][0]["nodes"].push_back(document.add("nodes", std::move(node)));
        }
        Json primitive{{"attributes", add_attributes(submesh, document)}, {"material", part.material}};
        primitive["indices"] = add_indices(submesh, document);
        root["meshes"][mesh->second]["primitives"].push_back(std::move(primitive));
        if (!colors.empty() && std::ranges::any_of(submesh.vertices, has_alpha))
            has_vertex_alpha[part.material] = true;
    }
    for (std::size_t at = 0; at < plan_.materials.size(); ++at) {
        document.add_material(plan_, plan_.materials[at], has_vertex_alpha[at]);
    }
}

}  // namespace texwrap::writing
