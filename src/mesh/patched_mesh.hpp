#pragma once

#include <texwrap/patch.hpp>

#include "mesh/triangle.hpp"

namespace texwrap {

/// Reads a mesh and its patch as one. Vertices and triangles are numbered through the mesh's own and then the
/// added ones; Wrapping::runs says which triangles make the result.
struct PatchedMesh {
    const Mesh& mesh;
    const Wrapping& patch;

    std::size_t vertex_count() const { return mesh.positions.size() + patch.added_vertices.size(); }
    /// Replaced ones too.
    std::size_t triangle_count() const { return mesh.triangles.size() + patch.added_triangles.size(); }

    /// Null for one of the mesh's own.
    const AddedVertex* added_vertex(std::size_t vertex) const {
        return vertex < mesh.positions.size() ? nullptr
                                              : &patch.added_vertices[vertex - mesh.positions.size()];
    }
    const AddedTriangle* added_triangle(std::size_t triangle) const {
        return triangle < mesh.triangles.size() ? nullptr
                                                : &patch.added_triangles[triangle - mesh.triangles.size()];
    }

    glm::vec3 position(std::size_t vertex) const {
        return value(vertex, mesh.positions, &AddedVertex::position);
    }
    glm::vec3 normal(std::size_t vertex) const { return value(vertex, mesh.normals, &AddedVertex::normal); }
    glm::vec2 uv(std::size_t vertex) const { return value(vertex, patch.uvs, &AddedVertex::uv); }
    /// On a level of Wrapping::covered_uvs.
    glm::vec2 covered_uv(std::size_t vertex, std::size_t level) const {
        return vertex < patch.uvs.size() ? patch.uvs[vertex]
                                         : patch.covered_uvs[level][vertex - patch.uvs.size()];
    }
    /// Zero where the mesh has none.
    glm::vec2 second_uv(std::size_t vertex) const {
        if (mesh.second_uvs.empty()) return glm::vec2(0);
        const AddedVertex* const added = added_vertex(vertex);
        if (added == nullptr) return mesh.second_uvs[vertex];
        const auto at = [&](int corner) { return mesh.second_uvs[added->corners[corner]]; };
        return glm::mat3x2(at(0), at(1), at(2)) * added->weights;
    }
    /// White where the mesh has no colours.
    Rgba color(std::size_t vertex) const {
        if (mesh.colors.empty()) return Rgba(255);
        return vertex < mesh.colors.size() ? mesh.colors[vertex] : color_of(*added_vertex(vertex), mesh);
    }

    Triangle corners(std::size_t triangle) const {
        return triangle < mesh.triangles.size() ? mesh.triangles[triangle]
                                                : added_triangle(triangle)->corners;
    }
    /// The mesh's triangle that this one is, or is a piece of.
    std::uint32_t source(std::size_t triangle) const {
        return triangle < mesh.triangles.size() ? triangle : added_triangle(triangle)->source;
    }
    std::uint32_t group(std::size_t triangle) const {
        return triangle < mesh.triangles.size() ? part_of(mesh, triangle) : added_triangle(triangle)->group;
    }

    // Columns are corners.
    glm::mat3 positions(Triangle at) const { return {position(at.x), position(at.y), position(at.z)}; }
    glm::mat3 normals(Triangle at) const { return {normal(at.x), normal(at.y), normal(at.z)}; }
    glm::mat3x2 uvs(Triangle at) const { return {uv(at.x), uv(at.y), uv(at.z)}; }
    glm::mat3x2 covered_uvs(Triangle at, std::size_t level) const {
        return {covered_uv(at.x, level), covered_uv(at.y, level), covered_uv(at.z, level)};
    }
    /// Of the triangle's source. A thin piece's own normal is mostly rounding.
    glm::mat3 source_positions(std::size_t triangle) const {
        return corner_values(mesh.positions, mesh.triangles[source(triangle)]);
    }

private:
    template <class Value>
    Value value(std::size_t vertex, const std::vector<Value>& own, Value AddedVertex::*member) const {
        return vertex < own.size() ? own[vertex] : patch.added_vertices[vertex - own.size()].*member;
    }
};

}  // namespace texwrap
