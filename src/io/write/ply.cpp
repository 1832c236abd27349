#include <algorithm>
#include <array>
#include <bit>

#include <fmt/core.h>

#include "io/write/far_points.hpp"
#include "io/write/plan.hpp"
#include "io/write/stream.hpp"

namespace texwrap::writing {
namespace {

bool needs_doubles(const Plan& plan) {
    return plan.mesh.origin != glm::dvec3(0);
}

/// Assimp takes a line feed at the start of the data for part of the header, and then misreads everything.
bool needs_padding(const Plan& plan) {
    const std::uint64_t bits = needs_doubles(plan) ? std::bit_cast<std::uint64_t>(exact_position(plan, 0).x)
                                                   : std::bit_cast<std::uint32_t>(plan.position(0).x);
    return (bits & 0xFF) == '\n';
}

std::string header(const Plan& plan, bool wide_counts) {
    const Mesh& mesh = plan.mesh;
    std::string text = "ply\nformat binary_little_endian 1.0\ncomment texwrap\n";
    for (const Bitmap& bitmap : plan.bitmaps) {
        text += fmt::format("comment TextureFile {}\n", bitmap.file_name);
    }
    const auto declare = [&](std::string_view type, std::initializer_list<std::string_view> names) {
        for (const std::string_view name : names) text += fmt::format("property {} {}\n", type, name);
    };
    text += fmt::format("element vertex {}\n", mesh.positions.size());
    if (needs_padding(plan)) declare("float", {"padding"});
    declare(needs_doubles(plan) ? "double" : "float", {"x", "y", "z"});
    if (!mesh.normals.empty()) declare("float", {"nx", "ny", "nz"});
    // Blender 3.4 knows only the first pair of names, and VTK only the second.
    if (!mesh.uvs.empty()) declare("float", {"s", "t", "texture_u", "texture_v"});
    if (!mesh.colors.empty()) declare("uchar", {"red", "green", "blue", "alpha"});

    std::size_t faces = mesh.triangles.size();
    for (const Polygon& polygon : mesh.polygons) faces -= polygon.corner_count - 3;
    text += fmt::format("element face {}\n", faces);
    declare(wide_counts ? "list int int" : "list uchar int", {"vertex_indices"});
    return text + "end_header\n";
}

}  // namespace

void write_ply(const Plan& plan, Stream& out, Stream* /*unused*/) {
    const Mesh& mesh = plan.mesh;
    // Some readers know only one-byte corner counts, so wider ones are the exception.
    const bool wide_counts =
        std::ranges::any_of(mesh.polygons, [](const Polygon& polygon) { return polygon.corner_count > 255; });
    out.expect_items(mesh.positions.size() + mesh.triangles.size());
    out.text(header(plan, wide_counts));
    const bool padded = needs_padding(plan);
    out.items(mesh.positions.size(), [&](Chunk& chunk, std::size_t vertex) {
        if (padded) chunk.binary(0.0F);
        if (needs_doubles(plan)) {
            chunk.binary(exact_position(plan, vertex));
        } else {
            chunk.binary(plan.position(vertex));
        }
        if (!mesh.normals.empty()) chunk.binary(plan.normal(vertex));
        if (!mesh.uvs.empty()) chunk.binary(std::array{plan.upward_uv(vertex), plan.upward_uv(vertex)});
        if (!mesh.colors.empty()) chunk.binary(mesh.colors[vertex]);
    });
    out.blocks(mesh.triangles.size(), [&](Chunk& chunk, std::size_t begin, std::size_t end) {
        plan.each_face(begin, end, [&](auto face, auto) {
            if (wide_counts) {
                chunk.binary(static_cast<std::uint32_t>(face.size()));
            } else {
                chunk.binary(static_cast<std::uint8_t>(face.size()));
            }
            for (std::size_t i = 0; i < face.size(); ++i) chunk.binary(plan.corner(face, i));
        });
    });
}

}  // namespace texwrap::writing
