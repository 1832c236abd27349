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
