#pragma once

#include <texwrap/fit.hpp>
#include <texwrap/projection.hpp>

#include "flatten/sticker.hpp"

/// Where a label lies on a mesh. Points are as in Mesh::positions.
namespace texwrap {

inline SiteFinder sites_of(const Target& target) {
    return {*target.mesh, target.index, target.parts};
}

/// What gives a label its coordinates. A flat one's rotation is worked into its axes. A cylinder's is
/// Projection::turn, and its seam lies opposite the label. Throws Error for a wrap that cannot carry a label.
Projection label_projection(const Wrap& wrap, const SiteFinder& sites, const Pose& pose);

/// The raw pair that has these coordinates, for a projection from label_projection.
glm::dvec2 raw_pair_at(const Projection& label, glm::dvec2 uv);
/// Where the beam with a raw pair of a flat or cylinder wrap first meets the surface.
std::optional<Site> site_under(const Projection& projection, glm::dvec2 raw_pair, const SiteFinder& sites);
/// Where a label's centre lands. For a sticker it is the origin, unless that is far from the surface.
std::optional<Site> center_site(const Projection& label, const SiteFinder& sites);
/// The lengths on the surface that a step of 1 in a and in b has at a site, for a flat or cylinder wrap.
glm::dvec2 unit_lengths_at(const Projection& projection, const Site& site, const Mesh& mesh);

/// A sticker's paper has a and b as its x and y, times these.
glm::dvec2 paper_signs(const Projection& sticker);
Sticking sticking_of(const Projection& sticker, const Site& center);

/// A quick likeness of a label: a grid of points on the surface, row by row, from u = v = 0 to 1.
struct LabelDraft {
    static constexpr int side = 17;
    /// Empty where the label has no surface under it.
    std::array<std::optional<Site>, side * side> sites;
};
/// Its cost hardly depends on the mesh.
LabelDraft draft_of(const Projection& label, const SiteFinder& sites);

/// True if a flat or cylinder label lies wholly on a plane or a cylinder that faces it squarely, so that a
/// sticker would be no truer.
bool is_exact_label(const Wrap& wrap, const Target& target);
/// The flat or cylinder label in a sticker's place, if one is exact there. Otherwise the sticker.
Wrap simplest_label(const Wrap& sticker, const Target& target);

/// For a target that is turned about an axis: a cylinder wrap of scale 1 in the object's frame, whose origin
/// is at the bottom and whose seam is at the back.
std::optional<Projection> turning_axis(const Target& target);

}  // namespace texwrap
