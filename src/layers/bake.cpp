#include <algorithm>
#include <map>
#include <tuple>

#include <texwrap/layer.hpp>

#include "core/radix_sort.hpp"
#include "mesh/patched_mesh.hpp"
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

/// Makes a part of each group, in the order of the parts that they came from. Returns the source of every
/// triangle.
std::vector<std::uint32_t> gather_triangles(const WrappedMesh& wrapped, Mesh& baked) {
    const PatchedMesh patched{*wrapped.mesh, wrapped.wrapping};
    std::vector<TriangleRun> runs = wrapped.wrapping.runs;
    sort_by(runs, patched.mesh.parts.size(), [&](const TriangleRun& run) {
        return static_cast<std::uint32_t>(wrapped.looks[run.group].part);
    });
    std::vector<std::uint32_t> sources;
    sources.reserve(triangle_count(wrapped));
    baked.triangles.reserve(sources.capacity());
    MaterialList materials(baked.materials);
    for (const TriangleRun& run : runs) {
        if (&run == runs.data() || (&run)[-1].group != run.group) {
            const PartLook& look = wrapped.looks[run.group];
            baked.parts.push_back({patched.mesh.parts[look.part].name,
                                   static_cast<std::uint32_t>(sources.size()), 0,
                                   materials.index_of(look.material)});
        }
        baked.parts.back().triangle_count += run.count;
        for (std::uint32_t t = run.first; t < run.first + run.count; ++t) {
            baked.triangles.push_back(patched.corners(t));
            sources.push_back(patched.source(t));
        }
    }
    return sources;
}

/// Copies the vertices that a triangle uses, in their order, and numbers the triangles' corners anew.
void gather_vertices(const WrappedMesh& wrapped, Mesh& baked) {
    const PatchedMesh patched{*wrapped.mesh, wrapped.wrapping};
    std::vector<std::uint32_t> number(patched.vertex_count());
    for (const Triangle& triangle : baked.triangles) {
        number[triangle.x] = number[triangle.y] = number[triangle.z] = 1;
    }
    baked.positions.reserve(number.size());
    baked.normals.reserve(number.size());
    baked.uvs.reserve(number.size());
    for (std::size_t v = 0; v < number.size(); ++v) {
        if (number[v] == 0) continue;
        number[v] = static_cast<std::uint32_t>(baked.positions.size());
        baked.positions.push_back(patched.position(v));
        baked.normals.push_back(patched.normal(v));
        baked.uvs.push_back(patched.uv(v));
        if (!patched.mesh.colors.empty()) baked.colors.push_back(patched.color(v));
    }
    for (Triangle& triangle : baked.triangles) {
        triangle = {number[triangle.x], number[triangle.y], number[triangle.z]};
    }
}

}  // namespace

std::size_t triangle_count(const WrappedMesh& wrapped) {
    std::size_t count = 0;
    for (const TriangleRun& run : wrapped.wrapping.runs) count += run.count;
    return count;
}

Mesh bake(const WrappedMesh& wrapped) {
    const Mesh& mesh = *wrapped.mesh;
    Mesh baked{.handedness = mesh.handedness, .up_axis = mesh.up_axis, .left_out = mesh.left_out};
    const std::vector<std::uint32_t> sources = gather_triangles(wrapped, baked);
    gather_vertices(wrapped, baked);
    carry_polygons(mesh, sources, baked);
    return baked;
}

}  // namespace texwrap
