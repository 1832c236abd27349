#include <algorithm>

#include <fmt/format.h>

#include "core/lists.hpp"
#include "core/text.hpp"
#include "io/write/plan.hpp"

namespace texwrap::writing {
namespace {

/// Gathers sentences, each once.
struct Losses {
    std::string_view label;
    Notices notices;

    void cannot_hold(std::string_view what, std::string_view outcome) {
        add_once(notices, fmt::format("{} cannot hold {}; {}.", label, what, outcome));
    }
};

bool is_one_filter(const Sampling& sampling) {
    if (sampling.mag_filter == MagFilter::nearest) return sampling.min_filter == MinFilter::nearest;
    return sampling.min_filter == MinFilter::linear || sampling.min_filter == Sampling().min_filter;
}

void add_sampling(Losses& losses, const Format& format, const Sampling& sampling) {
    const Sampling usual;
    const auto either_is = [&](Edge edge) { return sampling.edge_u == edge || sampling.edge_v == edge; };
    if (format.edges != Format::Edges::always) {
        constexpr std::string_view repeats = "the bitmap will repeat";
        if (either_is(Edge::mirror)) losses.cannot_hold("mirrored edges", repeats);
        if (either_is(Edge::clamp) && format.edges == Format::Edges::never) {
            losses.cannot_hold("clamped edges", repeats);
        } else if (either_is(Edge::clamp) && sampling.edge_u != sampling.edge_v) {
            losses.cannot_hold("a clamp on only one of u and v", repeats);
        }
    }
    constexpr std::string_view own = "viewers will use their own";
    if (!format.has_filters) {
        if (sampling.mag_filter != usual.mag_filter) losses.cannot_hold("the magnification filter", own);
        if (sampling.min_filter != usual.min_filter) losses.cannot_hold("the minification filter", own);
    }
    if (format.is_for_printing && !is_one_filter(sampling)) {
        losses.cannot_hold("a minification filter of its own", "the magnification filter stands for both");
    }
    if (sampling.anisotropy != usual.anisotropy) losses.cannot_hold("the anisotropy", own);
}

void add_material(Losses& losses, const Plan& plan, const PlannedMaterial& planned) {
    const Material& material = planned.material;
    for (const std::string& extension : material.extensions) {
        add_once(losses.notices, fmt::format("The material extension {} was left out.", extension));
    }
    if (material.metallic > 0 && !contains(plan.format.slots, Slot::metallic)) {
        losses.cannot_hold("metals", "they will look like paint");
    }
    if (material.is_unlit && !plan.format.has_unlit)
        losses.cannot_hold("unlit materials", "viewers will light them");
    if (plan.mesh.uvs.empty()) {
        if (material.texture || material.back_texture || !planned.dropped.empty()) {
            add_once(losses.notices, "The mesh has no texture coordinates, so its bitmaps were left out.");
        }
        return;
    }

    for (const Slot slot : planned.dropped) {
        const char* const which =
            contains(plan.format.slots, slot) ? " that are turned or have their own coordinates" : "";
        const bool has_stand_in = slot == Slot::bump && planned.maps[Slot::normal] >= 0;
        losses.cannot_hold(fmt::format("{} maps{}", name_of(slot), which),
                           has_stand_in ? "only the normal map was kept" : "they were left out");
    }
    if (material.back_texture) losses.cannot_hold("a second bitmap for back faces", "it was left out");
    if (planned.bitmap < 0) return;
    add_sampling(losses, plan.format, material.sampling);
    if (material.combine == Combine::decal && !plan.format.has_unlit) {
        losses.cannot_hold("an unlit decal", "viewers will light it");
    }
    if (material.combine != Combine::modulate && !plan.mesh.colors.empty() && !plan.format.is_for_printing) {
        losses.cannot_hold("a decal or blend over vertex colours", "they will tint the whole bitmap");
    }
}

void add_parts_and_materials(Losses& losses, const Plan& plan) {
    for (const Part& part : plan.parts) {
        if (part.name != plan.parts[0].name) losses.cannot_hold("parts", "they were joined into one");
    }
    for (const PlannedMaterial& planned : plan.materials) {
        const glm::vec4 color = planned.material.color;
        if (color != glm::vec4(1) && (color != default_color || planned.bitmap >= 0)) {
            losses.cannot_hold("material colours", "they were left out");
        }
        if (planned.bitmap < 0 && !plan.bitmaps.empty()) {
            losses.cannot_hold("a bitmap for each part", "every face shows the most used one");
        }
    }
}

void add_printed_looks(Losses& losses, const Plan& plan) {
    for (const Part& run : plan.parts) {
        const PlannedMaterial& planned = plan.materials[run.material];
        const Material& material = planned.material;
        const bool is_tinted = has_vertex_colors(plan.mesh, run);
        if (planned.bitmap >= 0 && is_tinted) {
            losses.cannot_hold("vertex colours and a bitmap on one face",
                               "the vertex colours were left out there");
        }
        if (planned.was_made_opaque) {
            losses.cannot_hold("a transparent bitmap", "it was laid over the material's colour");
        }
        if (material.transmission > 0 || (material.color.a < 1 && (planned.bitmap >= 0 || is_tinted))) {
            losses.cannot_hold("see-through materials", "they will be opaque");
        }
        if (material.emissive != glm::vec3(0)) losses.cannot_hold("emissive colours", "they were left out");
    }
    if (!plan.mesh.uvs.empty() && plan.bitmaps.empty()) {
        losses.cannot_hold("texture coordinates without a bitmap", "they were left out");
    }
}

void add_printed_shape(Losses& losses, const Plan& plan) {
    if (plan.mesh.unit <= 0) {
        losses.notices.emplace_back(
            "The mesh's unit is unknown, so it was written as millimetres; --unit sets it.");
    }
    if (!plan.solids.are_closed()) {
        losses.notices.emplace_back(
            "The mesh has holes or faces that are wound against their neighbours, so a slicer must repair "
            "it.");
    }
    if (plan.solids.were_mended()) {
        losses.notices.emplace_back("Corners that differed only by rounding were joined, to close the mesh.");
    }
    if (std::ranges::any_of(plan.solids.all(), &Solid::is_inside_out)) {
        losses.cannot_hold("a solid that is inside out", "its faces were turned outward");
    }
}

}  // namespace

Notices losses_of(const Plan& plan) {
    Losses losses{plan.format.label};
    const Mesh& mesh = plan.mesh;
    if (!plan.left_out.empty()) {
        losses.notices.push_back(
            fmt::format("Left out from the original file: {}.", fmt::join(plan.left_out, ", ")));
    }
    if (!mesh.copyright.empty() && !plan.format.has_copyright) {
        losses.cannot_hold("a copyright",
                           fmt::format("pass it on with the file: {}", printable(mesh.copyright)));
    }
    for (const PlannedMaterial& planned : plan.materials) add_material(losses, plan, planned);
    if (!plan.format.has_parts_and_materials) add_parts_and_materials(losses, plan);
    if (plan.format.is_for_printing) {
        add_printed_looks(losses, plan);
        add_printed_shape(losses, plan);
    }
    if (!plan.format.has_vertex_alpha &&
        std::ranges::any_of(mesh.colors, [](Rgba color) { return color.a != 255; })) {
        losses.cannot_hold("the alpha of vertex colours", "it was left out");
    }
    return losses.notices;
}

}  // namespace texwrap::writing
