#include "layers/labels/labels.hpp"

#include "core/parallel.hpp"
#include "layers/labels/lit_surface.hpp"

namespace texwrap {
namespace {

/// Where another surface passes through a piece, no silhouette has cut it, and what shows must not be bare.
/// So its corners are tried too.
bool is_in_shadow(const glm::dmat3& corners, glm::dvec3 normal, const Outline& outline,
                  const SiteFinder& sites) {
    const auto is_dark = [&](glm::dvec3 weights) {
        return sites.is_blocked(corners * weights, normal, outline.toward_projector(corners * weights));
    };
    return is_dark(glm::dvec3(1 / 3.0)) && is_dark({0.9, 0.05, 0.05}) && is_dark({0.05, 0.9, 0.05}) &&
           is_dark({0.05, 0.05, 0.9});
}

}  // namespace

void cut_projected_label(LayerStack& stack, const Projection& label, const SiteFinder& sites,
                         const Phase& phase) {
    const Outline outline(label);
    LitSurface lit(stack, outline, sites, phase.part(0, 0.4F));
    Pieces& pieces = lit.pieces;
    outline.cut(stack.cutter, stack.adjacency(), pieces);
    const double hair = sites.hair_at(sites.index().bounds().center());
    std::vector<bool> is_shaded(lit.faces.size());
    for (const std::uint32_t face :
         cut_along_shadows(stack.cutter, stack.adjacency(), outline, lit.silhouettes, hair, pieces,
                           phase.part(0.5F, 0.7F))) {
        is_shaded[lit.faces[face].patch] = true;
    }

    const PatchedMesh patched = stack.cutter.patched();
    const auto may_be_behind = [&](const LitFace& face) {
        return face.exposure == Exposure::partly_hidden || is_shaded[face.patch];
    };
    TriangleList triangles;
    std::vector<int> kinds;
    for (const std::uint32_t i : parallel_select(pieces.size(), 1 << 10, [&](std::size_t piece) {
             const LitFace& face = lit.faces[pieces.tags[piece]];
             if (!may_be_behind(face)) return true;
             phase.reach(0.8F);
             return !is_in_shadow(patched.positions(patched.corners(pieces.triangles[piece])), face.normal,
                                  outline, sites);
         })) {
        const LitFace& face = lit.faces[pieces.tags[i]];
        triangles.push_back(pieces.triangles[i]);
        kinds.push_back((face.is_back ? on_back : 0) | (may_be_behind(face) ? maybe_behind : 0));
    }
    if (triangles.empty()) {
        const bool is_hidden =
            std::ranges::any_of(lit.faces, [](const LitFace& face) { return face.shadow > 0; });
        throw Error(is_hidden ? "lands nowhere: other surface hides all that is within its outline"
                    : lit.meets_surface && lit.faces.empty()
                        ? "lands nowhere: its beams run along the surface, and not at it"
                        : "lands nowhere: its outline misses the mesh");
    }
    group_label(stack, triangles, kinds);
}

}  // namespace texwrap
