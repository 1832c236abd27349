#include <algorithm>
#include <array>
#include <map>
#include <numeric>

#include <fmt/core.h>
#include <meshoptimizer.h>

#include "io/write/far_points.hpp"
#include "io/write/names.hpp"
#include "io/write/plan.hpp"
#include "io/write/stream.hpp"

namespace texwrap::writing {
namespace {

/// The `v` lines. Vertices that differ only in normal or texture coordinate share one, so seams stay closed.
struct Points {
    std::vector<std::uint32_t> of_vertex;
    std::vector<std::uint32_t> first_vertex;
};

Points shared_points(const Mesh& mesh) {
    const std::size_t count = mesh.positions.size();
    const std::array streams{meshopt_Stream{mesh.positions.data(), sizeof(glm::vec3), sizeof(glm::vec3)},
                             meshopt_Stream{mesh.colors.data(), sizeof(Rgba), sizeof(Rgba)}};
    // meshoptimizer takes only whole triangles, so the list of all vertices is padded to a multiple of three.
    std::vector<std::uint32_t> all((count + 2) / 3 * 3);
    std::iota(all.begin(), all.begin() + count, 0);
    Points points{std::vector<std::uint32_t>(count)};
    meshopt_generateVertexRemapMulti(points.of_vertex.data(), all.data(), all.size(), count, streams.data(),
                                     mesh.colors.empty() ? 1 : 2);
    points.first_vertex = std::move(all);
    points.first_vertex.clear();
    for (std::uint32_t vertex = 0; vertex < count; ++vertex) {
        if (points.of_vertex[vertex] == points.first_vertex.size()) points.first_vertex.push_back(vertex);
    }
    return points;
}

template <class Vector>
void put_numbers(Chunk& chunk, const Vector& vector) {
    for (int i = 0; i < Vector::length(); ++i) {
        chunk.binary(' ');
        chunk.number(vector[i]);
    }
}

template <class Vector>
void put_line(Chunk& chunk, std::string_view key, const Vector& vector) {
    chunk.text(key);
    put_numbers(chunk, vector);
    chunk.binary('\n');
}

void write_vertices(const Plan& plan, const Points& points, Stream& out) {
    const Mesh& mesh = plan.mesh;
    out.items(points.first_vertex.size(), [&](Chunk& chunk, std::size_t point) {
        const std::uint32_t vertex = points.first_vertex[point];
        chunk.binary('v');
        if (mesh.origin == glm::dvec3(0)) {
            put_numbers(chunk, plan.position(vertex));
        } else {
            put_numbers(chunk, exact_position(plan, vertex));
        }
        if (!mesh.colors.empty()) put_numbers(chunk, glm::vec3(mesh.colors[vertex]) / 255.0F);
        chunk.binary('\n');
    });
    out.items(mesh.uvs.size(),
              [&](Chunk& chunk, std::size_t i) { put_line(chunk, "vt", plan.upward_uv(i)); });
    out.items(mesh.normals.size(),
              [&](Chunk& chunk, std::size_t i) { put_line(chunk, "vn", plan.normal(i)); });
}

void write_faces(const Plan& plan, const Points& points, const Part& part, Stream& out) {
    const bool has_uvs = !plan.mesh.uvs.empty();
    const bool has_normals = !plan.mesh.normals.empty();
    out.blocks(part.triangle_count, [&](Chunk& chunk, std::size_t begin, std::size_t end) {
        plan.each_face(part.first_triangle + begin, part.first_triangle + end, [&](auto face, auto) {
            chunk.binary('f');
            for (std::size_t i = 0; i < face.size(); ++i) {
                const std::uint32_t vertex = plan.corner(face, i);
                chunk.binary(' ');
                chunk.integer(points.of_vertex[vertex] + 1);
                if (has_uvs || has_normals) chunk.binary('/');
                if (has_uvs) chunk.integer(vertex + 1);
                if (has_normals) chunk.binary('/');
                if (has_normals) chunk.integer(vertex + 1);
            }
            chunk.binary('\n');
        });
    });
}

}  // namespace

void write_obj(const Plan& plan, Stream& out, Stream* mtl) {
    const Mesh& mesh = plan.mesh;
    const Points points = shared_points(mesh);
    out.expect_items(points.first_vertex.size() + mesh.uvs.size() + mesh.normals.size() +
                     mesh.triangles.size());
    out.text("# texwrap\n");
    std::vector<std::string> material_names;
    if (mtl != nullptr) {
        material_names = write_mtl(plan, *mtl);
        out.text(fmt::format("mtllib {}\n", plan.companion_name));
    }
    write_vertices(plan, points, out);

    UniqueNames unique;
    std::map<std::string_view, std::string> object_names;
    std::string_view current;
    for (const Part& part : plan.parts) {
        if (part.name != current) {
            std::string& name = object_names[part.name];
            if (name.empty()) name = unique.take(one_line_name(part.name, "part"));
            out.text(fmt::format("o {}\n", name));
            current = part.name;
        }
        if (mtl != nullptr) out.text(fmt::format("usemtl {}\n", material_names[part.material]));
        write_faces(plan, points, part, out);
    }
}

}  // namespace texwrap::writing
