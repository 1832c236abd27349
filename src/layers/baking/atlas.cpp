#include <bit>

#include <fmt/core.h>

#include "core/sparse_indices.hpp"
#include "flatten/packing.hpp"
#include "layers/baking/baking.hpp"
#include "layers/baking/easel.hpp"

namespace texwrap {
namespace {

constexpr int least_size = 256;
constexpr int largest_default_size = 4096;
/// No part gets fewer texels to a unit than this share of the finest one's.
constexpr double least_density = 1.0 / 8;

/// Holds the pictures' texels with some to spare, as they are filtered once more, and gives each chart room.
int size_for(std::span<const Chart> charts, double density) {
    double texels = 0;
    for (const Chart& chart : charts) texels += 2 * chart.area * density * density + 400;
    return static_cast<int>(std::bit_ceil(
        static_cast<unsigned>(std::clamp<double>(std::sqrt(texels), least_size, largest_default_size))));
}

/// Gives each chart vertices of its own, with its coordinates.
void set_coordinates(std::span<const Chart> charts, int size, const std::vector<bool>& parts, Mesh& mesh) {
    std::vector<std::uint32_t> owners(mesh.positions.size(), no_index);
    std::vector<std::uint32_t> copies(mesh.positions.size());
    for (std::size_t part = 0; part < parts.size(); ++part) {
        if (parts[part]) continue;
        for (const Triangle at :
             std::span(mesh.triangles)
                 .subspan(mesh.parts[part].first_triangle, mesh.parts[part].triangle_count))
            owners[at.x] = owners[at.y] = owners[at.z] = charts.size();
    }
    const auto copy_of = [&](std::uint32_t vertex) {
        const auto append = [&](auto& values) {
            if (!values.empty()) values.push_back(values[vertex]);
        };
        append(mesh.positions);
        append(mesh.normals);
        append(mesh.uvs);
        append(mesh.second_uvs);
        append(mesh.colors);
        return static_cast<std::uint32_t>(mesh.positions.size() - 1);
    };
    for (std::uint32_t number = 0; number < charts.size(); ++number) {
        for (std::size_t corner = 0; corner < 3 * charts[number].triangles.size(); ++corner) {
            std::uint32_t& vertex = mesh.triangles[charts[number].triangles[corner / 3]][corner % 3];
            if (owners[vertex] != number)
                copies[vertex] = owners[vertex] == no_index ? vertex : copy_of(vertex);
            owners[vertex] = number;
            vertex = copies[vertex];
            mesh.uvs[vertex] = charts[number].corners[corner / 3][corner % 3] / static_cast<float>(size);
            if (!mesh.colors.empty()) mesh.colors[vertex] = Rgba(255);
        }
    }
    if (std::ranges::find(parts, false) != parts.end()) return;
    mesh.colors.clear();
    mesh.second_uvs.clear();
}

/// What the paints have in common that no map can hold. `surfaces` are the lowest of each group.
Material shared_material(const Paint& first, std::span<const Material* const> surfaces, Notices& notices) {
    const auto count = [&](const auto& test) { return std::ranges::count_if(surfaces, test); };
    const auto unlit = count([](const Material* each) {
        return each->is_unlit || (each->texture && each->combine == Combine::decal);
    });
    const auto alike = count([&](const Material* each) {
        return each->transmission == surfaces[0]->transmission && each->extensions == surfaces[0]->extensions;
    });
    const auto all = std::ssize(surfaces);
    Material material{
        .name = "baked",
        .sampling = {Edge::clamp, Edge::clamp},
        .specular = surfaces[0]->specular,
        .emissive = first.material->emissive,
        .shininess = surfaces[0]->shininess,
        .metallic = first.material->metallic,
        .roughness = first.material->roughness,
        .is_double_sided = count([](const Material* each) { return each->is_double_sided; }) > 0,
        .is_unlit = unlit == all,
        .transmission = alike == all ? surfaces[0]->transmission : 0,
        .is_label = true};
    // So that an export says that it is left out.
    for (const Material* surface : surfaces) {
        if (surface->back_texture) material.back_texture = surface->back_texture;
    }
    const auto masks = count([](const Material* each) { return each->alpha_mode == AlphaMode::mask; });
    if (masks > 0 && count([](const Material* each) {
                         return each->alpha_mode == AlphaMode::blend || each->color.a < 1;
                     }) == 0)
        material.alpha_mode = AlphaMode::mask;
    if (alike < all || (unlit > 0 && unlit < all))
        notices.emplace_back(
            "The atlas is one material, so parts that were glass, unlit or coated are now plain.");
    return material;
}

void paint_charts(std::span<const Chart> charts, std::span<const std::uint32_t> pieces,
                  const Palette& palette, float gutter, Easel& easel, const Phase& phase) {
    // The triangles of every chart, and then their rims.
    std::vector<std::size_t> ends;
    std::size_t count = 0;
    for (const Chart& chart : charts) ends.push_back(count += chart.triangles.size());
    for (const Chart& chart : charts) ends.push_back(count += chart.rim.size());
    const auto stroke_of = [&](std::size_t number) {
        const std::size_t list = std::ranges::upper_bound(ends, number) - ends.begin();
        const Chart& chart = charts[list % charts.size()];
        const std::size_t at = number - (list > 0 ? ends[list - 1] : 0);
        if (list < charts.size()) return Stroke{pieces[chart.triangles[at]], chart.corners[at]};
        const std::uint32_t edge = chart.rim[at];
        return Stroke{pieces[chart.triangles[edge / 3]], chart.corners[edge / 3], static_cast<int>(edge % 3)};
    };
    easel.paint(palette, count, stroke_of, gutter, phase);
}

}  // namespace

Material bake_atlas(Palette& palette, std::span<const std::uint32_t> pieces, const std::vector<bool>& parts,
                    int size, Baked& baked, const Phase& phase) {
    std::vector<PartWish> wishes(parts.size());
    std::vector<Paint> paints;
    std::vector<const Material*> surfaces;
    for (std::size_t number = 0; number < parts.size(); ++number) {
        if (!parts[number]) continue;
        const Part& part = baked.mesh.parts[number];
        wishes[number].density =
            wanted_density(palette, pieces.subspan(part.first_triangle, part.triangle_count));
        const std::span<const Paint> own =
            palette.paints_of(palette.patched().group(pieces[part.first_triangle]));
        paints.insert(paints.end(), own.begin(), own.end());
        surfaces.push_back(paints.back().material);
        wishes[number].is_kept_whole = own.front().material->is_label;
    }
    const double finest = std::ranges::max(wishes, {}, &PartWish::density).density;
    for (std::size_t part = 0; part < parts.size(); ++part) {
        if (parts[part])
            wishes[part].density = finest > 0 ? std::max(wishes[part].density / finest, least_density) : 1;
    }
    std::vector<Chart> charts = cut_charts(baked.mesh, wishes, phase.part(0, 0.4F));
    if (size == 0) size = size_for(charts, finest);
    // Mipmaps mix charts that lie side by side, which shows where they have different looks.
    const bool is_one_look = std::ranges::all_of(paints, [&](const Paint& paint) {
        return paint.texture == paints.front().texture && paint.plain.color == paints.front().plain.color;
    });
    const float least_gutter = std::max(2.0F, static_cast<float>(size) / 1024);
    const float gutter =
        is_one_look || charts.size() > 1000 ? least_gutter : std::max(2.0F, static_cast<float>(size) / 256);
    const double density = pack_charts(charts, size, gutter, phase.part(0.4F, 0.5F));
    if (density == 0) {
        throw Error(fmt::format(
            "the mesh falls into {} charts, too many for an atlas of {} x {}; choose a larger bake "
            "size, or bake to vertices",
            charts.size(), size, size));
    }
    if (density < 0.9 * finest) {
        baked.notices.push_back(
            fmt::format("The {} x {} atlas keeps {:.0f}% of the picture's resolution. A larger one "
                        "keeps more (--bake-size).",
                        size, size, 100 * density / finest));
    }
    palette.prepare(paints);
    Easel easel(glm::ivec2(size), paints, "atlas", "color");
    paint_charts(charts, pieces, palette, gutter, easel, phase.part(0.5F, 0.95F));
    Material material = shared_material(paints.front(), surfaces, baked.notices);
    std::move(easel).finish(material);
    set_coordinates(charts, size, parts, baked.mesh);
    baked.atlas.picture = material.texture;
    for (const Chart& chart : charts) {
        for (const std::uint32_t edge : chart.rim)
            baked.atlas.outlines.push_back(chart.edge(edge) / static_cast<float>(size));
    }
    return material;
}

}  // namespace texwrap
