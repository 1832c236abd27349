#include "io/write/gltf_buffer.hpp"

#include <algorithm>
#include <cmath>

#include "core/text.hpp"

namespace texwrap::writing {
namespace {

bool has_normal_map(const PlannedMaterial& planned) {
    return planned.maps[Slot::normal] >= 0;
}

}  // namespace

float srgb_to_linear(float value) {
    const double level = std::clamp(value, 0.0F, 1.0F);
    return static_cast<float>(level <= 0.04045 ? level / 12.92 : std::pow((level + 0.055) / 1.055, 2.4));
}

GltfBuffer::GltfBuffer(const Plan& plan)
    : submeshes(split_into_submeshes(plan, SplitBy::name_and_material)), plan_(plan) {
    const Mesh& mesh = plan.mesh;
    // Without tangents each viewer would light a normal map in its own way.
    if (!mesh.normals.empty() && std::ranges::any_of(plan.materials, has_normal_map)) {
        tangents_ = tangents_of(plan);
    }
    const auto add = [&](const char* name, const char* type, std::size_t size,
                         bool normalized_shorts = false) {
        attributes.push_back({name, type, normalized_shorts, vertex_size});
        vertex_size += size;
    };
    add("POSITION", "VEC3", sizeof(glm::vec3));
    if (!mesh.normals.empty()) add("NORMAL", "VEC3", sizeof(glm::vec3));
    if (!mesh.uvs.empty()) add("TEXCOORD_0", "VEC2", sizeof(glm::vec2));
    if (!tangents_.empty()) add("TANGENT", "VEC4", sizeof(glm::vec4));
    // One byte would merge dark levels once they are linear.
    if (!mesh.colors.empty()) add("COLOR_0", "VEC4", 4 * sizeof(std::uint16_t), true);
    for (int level = 0; level < 256; ++level) {
        linear_levels_[level] = std::lround(srgb_to_linear(level / 255.0F) * 65535);
    }
    if (plan.format.embeds_bitmaps) {
        for (const Bitmap& bitmap : plan.bitmaps) bitmap_files.push_back(bitmap.encode());
    }
}

Bounds GltfBuffer::bounds(const Submesh& submesh) const {
    const glm::vec3 first = plan_.position(submesh.vertices[0]);
    Bounds box{first, first};
    for (const std::uint32_t vertex : submesh.vertices) {
        const glm::vec3 position = plan_.position(vertex);
        box = {glm::min(box.min, position), glm::max(box.max, position)};
    }
    return box;
}

void GltfBuffer::write_vertices(const Submesh& submesh, Stream& out) const {
    const Mesh& mesh = plan_.mesh;
    out.items(submesh.vertices.size(), [&](Chunk& chunk, std::size_t i) {
        const std::uint32_t vertex = submesh.vertices[i];
        chunk.binary(plan_.position(vertex));
        if (!mesh.normals.empty()) chunk.binary(plan_.normal(vertex));
        if (!mesh.uvs.empty()) chunk.binary(mesh.uvs[vertex]);
        if (!tangents_.empty()) chunk.binary(tangents_[vertex]);
        if (mesh.colors.empty()) return;
        const Rgba color = mesh.colors[vertex];
        chunk.binary(std::array{linear_levels_[color.r], linear_levels_[color.g], linear_levels_[color.b],
                                static_cast<std::uint16_t>(color.a * 257)});
    });
}

void GltfBuffer::write(Stream& out) const {
    out.expect_items(plan_.mesh.positions.size() + plan_.mesh.triangles.size());
    std::vector<std::uint32_t> numbers;
    for (const Submesh& submesh : submeshes) {
        write_vertices(submesh, out);
        number_vertices(submesh, numbers);
        for (const Part& run : submesh.runs) {
            out.items(run.triangle_count, [&](Chunk& chunk, std::size_t i) {
                const auto number = [&](int corner) {
                    return numbers[plan_.corner(plan_.triangle(run.first_triangle + i), corner)];
                };
                chunk.binary(Triangle(number(0), number(1), number(2)));
            });
        }
    }
    for (const std::vector<std::uint8_t>& file : bitmap_files) {
        out.text(as_chars(file));
        out.text(std::string(padded(file.size()) - file.size(), '\0'));
    }
}

}  // namespace texwrap::writing
