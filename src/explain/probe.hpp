#pragma once

#include <array>
#include <optional>
#include <string>

#include <texwrap/findings.hpp>
#include <texwrap/mesh_index.hpp>

namespace texwrap {

/// One point of a wrapped surface, and the triangle that gives it its coordinates.
struct Probe {
    /// Numbered as in Findings::by_triangle.
    std::size_t triangle = 0;
    /// As in TriangleRun.
    std::size_t group = 0;
    /// As in PartLook.
    int layer = -1;
    bool is_on_back = false;
    bool from_behind = false;

    glm::vec3 position{0};
    glm::vec3 normal{0};
    glm::vec3 face_normal{0};
    std::array<glm::vec3, 3> corner_positions{};
    std::array<glm::vec2, 3> corner_uvs{};
    glm::vec3 weights{0};
    /// The corners' coordinates, blended by the weights.
    glm::vec2 uv{0};

    bool operator==(const Probe&) const = default;
};

/// Where the ray meets the wrapped mesh. `index` is of WrappedMesh::mesh.
std::optional<Probe> probe_along(const Ray& ray, const WrappedMesh& wrapped, const MeshIndex& index);

/// The wrap's formula with the point's numbers filled in, a line for each step. `unit` is as Mesh::unit.
std::vector<std::string> formula_at(const Probe& probe, const Projection& projection, double unit = 0);
/// Why the picture is wrong at the point, or empty where it is not.
std::string cause_at(const Probe& probe, const Projection& projection, const TriangleFinding& finding);

struct Texel {
    glm::ivec2 place;
    Rgba color;
};

Texel texel_at(const Image& image, const Sampling& sampling, glm::vec2 uv);

}  // namespace texwrap
