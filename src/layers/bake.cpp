#include <algorithm>
#include <map>
#include <tuple>

#include <glm/common.hpp>
#include <glm/mat3x4.hpp>

#include <texwrap/layer.hpp>

#include "layers/wrapped_vertex.hpp"
#include "mesh/polygons.hpp"

namespace texwrap {
namespace {

/// Numbers materials in the order in which they first come. Equal ones share a number.
class MaterialList {
public:
    explicit MaterialList(std::vector<Material>& materials) : materials_(materials) {}

    int index_of(const std::optional<Material>& material) {
        if (!material) return -1;
        const glm::vec4 color = material->color;
        std::vector<int>& alike =
            by_key_[{material->name, material->texture.get(), {color.r, color.g, color.b, color.a}}];
        // Materials that agree in their key and differ elsewhere may be many, so only the latest are
        // compared.
        for (const int index : std::span(alike).last(std::min<std::size_t>(alike.size(), 16))) {
            if (materials_[index] == *material) return index;
        }
        materials_.push_back(*material);
        return alike.emplace_back(materials_.size() - 1);
    }

private:
    std::vector<Material>& materials_;
    std::map<std::tuple<std::string, const Image*, std::array<float, 4>>, std::vector<int>> by_key_;
};

/// Puts each added triangle in the place of its source. Returns the source of every triangle.
std::vector<std::uint32_t> patch_triangles(const WrappedMesh& wrapped, Mesh& baked) {
    const Mesh& mesh = *wrapped.mesh;
    const std::vector<AddedTriangle>& added = wrapped.wrapping.added_triangles;
    std::vector<std::uint32_t> sources;
    sources.reserve(mesh.triangles.size() + added.size());
    baked.triangles.reserve(sources.capacity());
    auto next = added.begin();
    MaterialList materials(baked.materials);
    for (std::size_t p = 0; p < mesh.parts.size(); ++p) {
        const Part& part = mesh.parts[p];
        const auto first = static_cast<std::uint32_t>(baked.triangles.size());
        for (std::uint32_t t = part.first_triangle; t < part.first_triangle + part.triangle_count; ++t) {
            if (next == added.end() || next->source != t) baked.triangles.push_back(mesh.triangles[t]);
            for (; next != added.end() && next->source == t; ++next) baked.triangles.push_back(next->corners);
            while (sources.size() < baked.triangles.size()) sources.push_back(t);
        }
        baked.parts.push_back({part.name, first, static_cast<std::uint32_t>(baked.triangles.size()) - first,
                               materials.index_of(wrapped.looks[p].material)});
    }
    return sources;
}

/// Copies the vertices that a triangle uses, in their order, and numbers the triangles' corners anew.
void gather_vertices(const WrappedMesh& wrapped, Mesh& baked) {
    const Mesh& mesh = *wrapped.mesh;
    const Wrapping& wrapping = wrapped.wrapping;
    std::vector<std::uint32_t> number(mesh.positions.size() + wrapping.added_vertices.size());
    for (const Triangle& triangle : baked.triangles) {
        number[triangle.x] = number[triangle.y] = number[triangle.z] = 1;
    }
    baked.positions.reserve(number.size());
    baked.normals.reserve(number.size());
    baked.uvs.reserve(number.size());
    for (std::size_t v = 0; v < number.size(); ++v) {
        if (number[v] == 0) continue;
        number[v] = static_cast<std::uint32_t>(baked.positions.size());
        const WrappedVertex vertex = vertex_of(wrapped, v);
        baked.positions.push_back(vertex.position);
        baked.normals.push_back(vertex.normal);
        baked.uvs.push_back(vertex.uv);
        if (mesh.colors.empty()) continue;
        const std::size_t own = mesh.positions.size();
        baked.colors.push_back(v < own ? mesh.colors[v] : color_of(wrapping.added_vertices[v - own], mesh));
    }
    for (Triangle& triangle : baked.triangles) {
        triangle = {number[triangle.x], number[triangle.y], number[triangle.z]};
    }
}

}  // namespace

Rgba color_of(const AddedVertex& vertex, const Mesh& mesh) {
    const glm::mat3x4 colors(mesh.colors[vertex.corners.x], mesh.colors[vertex.corners.y],
                             mesh.colors[vertex.corners.z]);
    return {glm::clamp(colors * vertex.weights + 0.5F, 0.0F, 255.0F)};
}

std::size_t triangle_count(const WrappedMesh& wrapped) {
    const std::vector<AddedTriangle>& added = wrapped.wrapping.added_triangles;
    std::size_t count = wrapped.mesh->triangles.size();
    for (std::size_t i = 1; i < added.size(); ++i) count += added[i].source == added[i - 1].source ? 1 : 0;
    return count;
}

Mesh bake(const WrappedMesh& wrapped) {
    const Mesh& mesh = *wrapped.mesh;
    Mesh baked{.handedness = mesh.handedness, .up_axis = mesh.up_axis, .left_out = mesh.left_out};
    const std::vector<std::uint32_t> sources = patch_triangles(wrapped, baked);
    gather_vertices(wrapped, baked);
    carry_polygons(mesh, sources, baked);
    return baked;
}

}  // namespace texwrap
