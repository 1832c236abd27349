#include <algorithm>
#include <map>
#include <unordered_map>

#include "layers/clear_labels.hpp"
#include "mesh/weld.hpp"

namespace texwrap {
namespace {

/// Some of a label's triangles.
struct Stretch {
    TriangleRun run;
    const Material* material;
    /// Of Wrapping::covered_uvs. Empty where the label is the topmost.
    std::optional<std::size_t> level;
};

/// By layer, and within that by part.
std::map<int, std::vector<Stretch>> stretches_of(const WrappedMesh& wrapped,
                                                 const std::vector<bool>& groups) {
    std::map<int, std::vector<Stretch>> labels;
    for (const TriangleRun& run : wrapped.wrapping.runs) {
        const PartLook& look = wrapped.looks[run.group];
        if (!groups[run.group] || !look.material) continue;
        for (const Coat& coat : std::span(look.beneath).subspan(1)) {
            labels[coat.layer].push_back({run, &coat.material, coat.level});
        }
        labels[look.layer].push_back({run, &*look.material});
    }
    for (auto& [layer, stretches] : labels) {
        std::ranges::stable_sort(stretches, {},
                                 [&](const Stretch& each) { return wrapped.looks[each.run.group].part; });
    }
    return labels;
}

/// Moves the vertices and triangles from these on outward. Vertices of one position move alike.
void lift(Mesh& mesh, std::size_t first_vertex, std::size_t first_triangle, float height) {
    const std::span<glm::vec3> positions = std::span(mesh.positions).subspan(first_vertex);
    const std::vector<std::uint32_t> first = first_equal_points(positions);
    const auto place = [&](std::size_t at) { return first.empty() ? at : first[at]; };
    std::vector<glm::dvec3> outward(positions.size(), glm::dvec3(0));
    for (const Triangle& corners : std::span(mesh.triangles).subspan(first_triangle)) {
        const glm::dvec3 area = face_normal(corner_values(mesh.positions, corners));
        // Between weighing by area, which neglects a small face, and not at all, which trusts a sliver.
        const double weight = std::pow(glm::dot(area, area), -0.375);
        for (int k = 0; k < 3 && std::isfinite(weight); ++k)
            outward[place(corners[k] - first_vertex)] += area * weight;
    }
    for (std::size_t at = 0; at < positions.size(); ++at) {
        positions[at] += height * unit_or(outward[place(at)], mesh.normals[first_vertex + at]);
    }
}

}  // namespace

void add_sheets(const WrappedMesh& wrapped, const std::vector<bool>& groups,
                const std::function<int(const Material&)>& index_of, Mesh& baked,
                std::vector<std::uint32_t>& source_triangles) {
    const PatchedMesh patched{*wrapped.mesh, wrapped.wrapping};
    const float whole_size = glm::length(bounds_of(baked.positions).size());
    float height = 0;
    for (const auto& [layer, stretches] : stretches_of(wrapped, groups)) {
        const std::size_t first_vertex = baked.positions.size();
        const std::size_t first_triangle = baked.triangles.size();
        std::unordered_map<std::uint64_t, std::uint32_t> copies;
        const auto copy_of = [&](std::uint32_t vertex, const Stretch& stretch) {
            const bool is_on_back = wrapped.looks[stretch.run.group].is_on_back;
            const auto [entry, is_new] =
                copies.try_emplace(std::uint64_t{vertex} << 1 | (is_on_back ? 1 : 0), baked.positions.size());
            if (!is_new) return entry->second;
            baked.positions.push_back(patched.position(vertex));
            baked.normals.push_back(is_on_back ? -patched.normal(vertex) : patched.normal(vertex));
            baked.uvs.push_back(stretch.level ? patched.covered_uv(vertex, *stretch.level)
                                              : patched.uv(vertex));
            return entry->second;
        };
        Material material = *stretches.front().material;
        material.alpha_mode = AlphaMode::blend;
        const int index = index_of(material);
        for (const Stretch& stretch : stretches) {
            baked.parts.push_back({patched.mesh.parts[wrapped.looks[stretch.run.group].part].name,
                                   static_cast<std::uint32_t>(baked.triangles.size()), stretch.run.count,
                                   index, true});
            for (std::uint32_t t = stretch.run.first; t < stretch.run.first + stretch.run.count; ++t) {
                Triangle corners = patched.corners(t);
                // A sheet looks outward, however the surface is wound.
                if (wrapped.looks[stretch.run.group].is_on_back) std::swap(corners.y, corners.z);
                baked.triangles.push_back(
                    {copy_of(corners.x, stretch), copy_of(corners.y, stretch), copy_of(corners.z, stretch)});
                source_triangles.push_back(patched.source(t));
            }
        }
        // Enough for a 24-bit depth buffer that holds the whole mesh, unless a small label would be seen to
        // float.
        const float own_size =
            glm::length(bounds_of(std::span(baked.positions).subspan(first_vertex)).size());
        height += std::min(2e-4F * whole_size, 4e-3F * own_size);
        lift(baked, first_vertex, first_triangle, height);
    }
    if (!baked.colors.empty()) baked.colors.resize(baked.positions.size(), Rgba(255));
    if (!baked.second_uvs.empty()) baked.second_uvs.resize(baked.positions.size(), glm::vec2(0));
}

}  // namespace texwrap
