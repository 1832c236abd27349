#include <algorithm>
#include <map>
#include <tuple>

#include <fmt/core.h>

#include <texwrap/layer.hpp>

#include "core/lists.hpp"
#include "core/radix_sort.hpp"
#include "layers/baking/baking.hpp"
#include "layers/clear_labels.hpp"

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
        // Many materials may agree in their key and differ elsewhere, so only the latest are compared.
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

/// What the surface itself shows in each group.
struct Surfaces {
    std::vector<std::optional<Material>> materials;
    /// The group's labels are sheets, so the surface shows the lowest coat.
    std::vector<bool> has_sheets;
    /// Its look is worked into the atlas, or the vertex colours.
    std::vector<bool> is_baked;
};

bool needs_atlas(const Paint& paint) {
    return paint.effect != Effect::none ||
           (paint.is_blended() && (paint.material->texture || paint.material->has_maps()));
}

Surfaces choose_surfaces(const WrappedMesh& wrapped, Palette& palette, const BakeOptions& options) {
    Surfaces surfaces{.has_sheets = std::vector<bool>(wrapped.looks.size())};
    for (std::size_t group = 0; group < wrapped.looks.size(); ++group) {
        surfaces.materials.push_back(wrapped.looks[group].material);
        surfaces.is_baked.push_back(options.target != BakeTarget::automatic ||
                                    needs_atlas(palette.paints_of(group).front()));
    }
    struct Picture {
        TriangleList triangles;
        std::vector<std::uint32_t> groups;
    };
    std::map<std::pair<int, bool>, Picture> pictures;
    for (const TriangleRun& run : wrapped.wrapping.runs) {
        const PartLook& look = wrapped.looks[run.group];
        if (look.beneath.empty() || surfaces.is_baked[run.group]) continue;
        Picture& picture = pictures[{look.layer, look.may_be_behind}];
        picture.groups.push_back(run.group);
        for (std::uint32_t t = run.first; t < run.first + run.count; ++t) picture.triangles.push_back(t);
    }
    for (const auto& [key, picture] : pictures) {
        const bool is_cut_in =
            options.labels == ClearLabels::cut_in || composites_exactly(wrapped, picture.triangles);
        const Material both =
            is_cut_in ? composite(wrapped, palette, picture.triangles, {options.progress, 0, 0}) : Material();
        for (const std::uint32_t group : picture.groups) {
            surfaces.materials[group] = is_cut_in ? both : wrapped.looks[group].beneath.front().material;
            surfaces.has_sheets[group] = !is_cut_in;
            if (is_cut_in) continue;
            palette.strip(group);
            surfaces.is_baked[group] = needs_atlas(palette.paints_of(group).front());
        }
    }
    return surfaces;
}

/// Makes a part of each group, in the order of the mesh's parts. Returns the number that each triangle has in
/// PatchedMesh.
std::vector<std::uint32_t> gather_triangles(const WrappedMesh& wrapped, const Surfaces& surfaces,
                                            MaterialList& materials, Mesh& baked) {
    const PatchedMesh patched{*wrapped.mesh, wrapped.wrapping};
    std::vector<TriangleRun> runs = wrapped.wrapping.runs;
    sort_by(runs, patched.mesh.parts.size(), [&](const TriangleRun& run) {
        return static_cast<std::uint32_t>(wrapped.looks[run.group].part);
    });
    std::vector<std::uint32_t> pieces;
    pieces.reserve(triangle_count(wrapped));
    baked.triangles.reserve(pieces.capacity());
    for (const TriangleRun& run : runs) {
        if (&run == runs.data() || (&run)[-1].group != run.group) {
            const PartLook& look = wrapped.looks[run.group];
            baked.parts.push_back(
                {patched.mesh.parts[look.part].name, static_cast<std::uint32_t>(pieces.size()), 0,
                 surfaces.is_baked[run.group] ? -1 : materials.index_of(surfaces.materials[run.group])});
        }
        baked.parts.back().triangle_count += run.count;
        for (std::uint32_t t = run.first; t < run.first + run.count; ++t) {
            baked.triangles.push_back(patched.corners(t));
            pieces.push_back(t);
        }
    }
    return pieces;
}

/// Copies the vertices that a triangle uses, in their order, and numbers the triangles' corners anew.
void gather_vertices(const WrappedMesh& wrapped, const Surfaces& surfaces, Mesh& baked) {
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
        if (!patched.mesh.second_uvs.empty()) baked.second_uvs.push_back(patched.second_uv(v));
        if (!patched.mesh.colors.empty()) baked.colors.push_back(patched.color(v));
    }
    // A label shares no vertex with what is around it.
    for (const TriangleRun& run : wrapped.wrapping.runs) {
        const std::optional<Material>& material = surfaces.materials[run.group];
        const bool is_untinted = material && material->is_label && !baked.colors.empty();
        const bool has_sheets = surfaces.has_sheets[run.group];
        for (std::uint32_t t = run.first; (is_untinted || has_sheets) && t < run.first + run.count; ++t) {
            const Triangle corners = patched.corners(t);
            for (const std::uint32_t v : {corners.x, corners.y, corners.z}) {
                if (is_untinted) baked.colors[number[v]] = Rgba(255);
                if (has_sheets)
                    baked.uvs[number[v]] =
                        patched.covered_uv(v, wrapped.looks[run.group].beneath.front().level);
            }
        }
    }
    for (Triangle& triangle : baked.triangles) {
        triangle = {number[triangle.x], number[triangle.y], number[triangle.z]};
    }
}

/// Gives `result` those polygons of `source` that came through whole. `source_triangles` names, for each of
/// the result's triangles, the source triangle that it is or is a part of. A polygon is whole if its
/// triangles still follow each other one for one, with their corners in the same order, in one part, and
/// agree on each corner.
void carry_polygons(const Mesh& source, std::span<const std::uint32_t> source_triangles, Mesh& result) {
    result.polygons.clear();
    result.polygon_corners.clear();
    if (source.polygons.empty()) return;
    std::vector<std::uint32_t> piece_count(source.triangles.size());
    std::vector<std::uint32_t> placed_at(source.triangles.size());
    for (std::uint32_t t = 0; t < source_triangles.size(); ++t) {
        ++piece_count[source_triangles[t]];
        placed_at[source_triangles[t]] = t;
    }

    std::vector<std::uint32_t> new_vertex(source.positions.size());
    const auto is_whole = [&](const Polygon& polygon) {
        const std::uint32_t count = polygon.corner_count - 2;
        const std::uint32_t first = placed_at[polygon.first_triangle];
        for (std::uint32_t i = 0; i < count; ++i) {
            const std::uint32_t t = polygon.first_triangle + i;
            if (piece_count[t] != 1 || placed_at[t] != first + i) return false;
            for (int k = 0; k < 3; ++k) new_vertex[source.triangles[t][k]] = result.triangles[first + i][k];
        }
        for (std::uint32_t i = 0; i < count; ++i) {
            for (int k = 0; k < 3; ++k) {
                if (new_vertex[source.triangles[polygon.first_triangle + i][k]] !=
                    result.triangles[first + i][k]) {
                    return false;
                }
            }
        }
        return part_of(result, first) == part_of(result, first + count - 1);
    };
    for (const Polygon& polygon : source.polygons) {
        if (!is_whole(polygon)) continue;
        result.polygons.push_back({placed_at[polygon.first_triangle],
                                   static_cast<std::uint32_t>(result.polygon_corners.size()),
                                   polygon.corner_count});
        for (std::uint32_t k = 0; k < polygon.corner_count; ++k) {
            result.polygon_corners.push_back(new_vertex[source.polygon_corners[polygon.first_corner + k]]);
        }
    }
    const auto by_place = [](const Polygon& a, const Polygon& b) {
        return a.first_triangle < b.first_triangle;
    };
    if (!std::ranges::is_sorted(result.polygons, by_place)) {
        std::ranges::sort(result.polygons, by_place);
    }
}

}  // namespace

std::size_t triangle_count(const WrappedMesh& wrapped) {
    std::size_t count = 0;
    for (const TriangleRun& run : wrapped.wrapping.runs) count += run.count;
    return count;
}

bool has_atlas(const WrappedMesh& wrapped, const BakeOptions& options) {
    if (options.target != BakeTarget::automatic) return options.target == BakeTarget::texture;
    const Palette palette(wrapped, options);
    return std::ranges::any_of(wrapped.wrapping.runs, [&](const TriangleRun& run) {
        return needs_atlas(palette.paints_of(run.group).front());
    });
}

Mesh bake(const WrappedMesh& wrapped, ClearLabels labels, Progress* progress) {
    return bake_with(wrapped, {.labels = labels, .progress = progress}).mesh;
}

Baked bake_with(const WrappedMesh& wrapped, const BakeOptions& options) {
    if (options.size != 0 && (options.size < 64 || options.size > 8192))
        throw Error(fmt::format("the bake size is {}, but must be from 64 to 8192, or 0", options.size));
    const Mesh& mesh = *wrapped.mesh;
    Baked result{{.handedness = mesh.handedness,
                  .up_axis = mesh.up_axis,
                  .left_out = mesh.left_out,
                  .copyright = mesh.copyright,
                  .unit = mesh.unit,
                  .is_unit_assumed = mesh.is_unit_assumed,
                  .origin = mesh.origin}};
    Mesh& baked = result.mesh;
    Palette palette(wrapped, options);
    const Surfaces surfaces = choose_surfaces(wrapped, palette, options);
    MaterialList materials(baked.materials);
    std::vector<std::uint32_t> pieces = gather_triangles(wrapped, surfaces, materials, baked);
    gather_vertices(wrapped, surfaces, baked);
    std::vector<bool> parts;
    parts.reserve(baked.parts.size());
    for (const Part& part : baked.parts)
        parts.push_back(surfaces.is_baked[palette.patched().group(pieces[part.first_triangle])]);
    if (options.target == BakeTarget::vertices) {
        bake_vertex_colors(palette, pieces, result, {options.progress});
    } else if (contains(parts, true)) {
        const int atlas =
            materials.index_of(bake_atlas(palette, pieces, parts, options.size, result, {options.progress}));
        for (std::size_t part = 0; part < parts.size(); ++part) {
            if (parts[part]) baked.parts[part].material = atlas;
        }
    }
    if (result.atlas.picture && contains(mesh.left_out, "material variants"))
        result.notices.emplace_back("Parts that are in the atlas have lost their material variants.");
    std::vector<std::uint32_t> sources = std::move(pieces);
    for (std::uint32_t& triangle : sources) triangle = palette.patched().source(triangle);
    carry_polygons(mesh, sources, baked);
    if (contains(surfaces.has_sheets, true)) {
        add_sheets(
            wrapped, surfaces.has_sheets,
            [&](const Material& material) { return materials.index_of(material); }, baked, sources);
    }
    if (mesh.original) baked.lineage = {wrapped.mesh, std::move(sources)};
    return result;
}

}  // namespace texwrap
