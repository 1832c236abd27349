#include <algorithm>
#include <map>
#include <utility>

#include "core/text.hpp"
#include "io/read/faces.hpp"

namespace texwrap::read {
namespace {

void clean_material(Material& material) {
    const auto clean = [](float& value, float most) { value = value > 0 ? std::min(value, most) : 0; };
    for (int channel = 0; channel < 3; ++channel) {
        clean(material.color[channel], 1);
        clean(material.specular[channel], 1);
        clean(material.emissive[channel], 1);
    }
    for (float* value : {&material.color.a, &material.metallic, &material.roughness}) clean(*value, 1);
    clean(material.shininess, 10'000);
    clean(material.transmission, 1);
}

void keep_used_materials(Mesh& mesh) {
    std::vector<int> moved_to(mesh.materials.size(), -1);
    for (const Part& part : mesh.parts) {
        if (part.material >= 0) moved_to[part.material] = 0;
    }
    std::vector<Material> all = std::exchange(mesh.materials, {});
    for (std::size_t index = 0; index < all.size(); ++index) {
        if (moved_to[index] < 0) continue;
        moved_to[index] = static_cast<int>(mesh.materials.size());
        clean_material(mesh.materials.emplace_back(std::move(all[index])));
    }
    for (Part& part : mesh.parts) {
        if (part.material >= 0) part.material = moved_to[part.material];
    }
}

/// A file that changes material face by face would be drawn in as many calls. Its runs are brought together.
void gather_scattered_parts(Mesh& mesh) {
    constexpr std::size_t few_runs = 256;
    // An original knows its triangles by their numbers.
    if (mesh.parts.size() <= few_runs || mesh.original) return;
    std::map<std::pair<std::string_view, int>, std::size_t> ranks;
    std::vector<std::pair<std::size_t, const Part*>> order;
    order.reserve(mesh.parts.size());
    for (const Part& run : mesh.parts) {
        order.emplace_back(ranks.try_emplace({run.name, run.material}, ranks.size()).first->second, &run);
    }
    if (ranks.size() == mesh.parts.size()) return;
    std::ranges::sort(order);

    std::vector<Part> parts;
    std::vector<Triangle> triangles;
    std::vector<Polygon> polygons;
    triangles.reserve(mesh.triangles.size());
    for (const auto& [rank, run] : order) {
        const auto first = static_cast<std::uint32_t>(triangles.size());
        if (rank == parts.size()) parts.push_back({run->name, first, 0, run->material});
        parts.back().triangle_count += run->triangle_count;
        const auto moved = std::span(mesh.triangles).subspan(run->first_triangle, run->triangle_count);
        triangles.insert(triangles.end(), moved.begin(), moved.end());
        const std::uint32_t from = run->first_triangle;
        auto polygon = std::ranges::lower_bound(mesh.polygons, from, {}, &Polygon::first_triangle);
        for (; polygon != mesh.polygons.end() && polygon->first_triangle < from + moved.size(); ++polygon) {
            polygons.push_back(
                {polygon->first_triangle - from + first, polygon->first_corner, polygon->corner_count});
        }
    }
    mesh.parts = std::move(parts);
    mesh.triangles = std::move(triangles);
    mesh.polygons = std::move(polygons);
}

/// A part without a name takes its material's, so that it can be picked, or else the file's.
void name_parts(Mesh& mesh, const Source& source) {
    const std::string stem = to_utf8(source.path().stem());
    for (Part& part : mesh.parts) {
        if (part.name.empty() && mesh.materials.size() > 1 && part.material >= 0) {
            part.name = mesh.materials[part.material].name.substr(0, 256);
        }
        if (part.name.empty()) part.name = stem;
    }
}

}  // namespace

void finish_mesh(Mesh& mesh, Source& source) {
    if (mesh.triangles.empty()) source.fail("it has no faces to wrap");
    if (std::ranges::all_of(mesh.uvs, [](const glm::vec2& uv) { return uv == glm::vec2(0); })) {
        mesh.uvs = std::vector<glm::vec2>();
    }
    keep_used_materials(mesh);
    name_parts(mesh, source);
    gather_scattered_parts(mesh);
    report(source.log().progress, 0.85F);
    compute_missing_normals(mesh);
}

}  // namespace texwrap::read
