#include "editor/cures.hpp"

#include <fmt/core.h>

#include <texwrap/placing.hpp>

#include "core/text.hpp"
#include "editor/commands.hpp"
#include "scene/units.hpp"
#include "wrap/wrap_types.hpp"

namespace texwrap {
namespace {

using Offer = std::optional<Cure>;

Cure setting(const char* label, const char* help, const char* key, const Setting& value) {
    return {label, help, [=](Scene& scene) { set_value(scene, *find_parameter(key), value); }};
}

Cure another_type(const char* label, const char* help, const char* type) {
    return {label, help, [=](Scene& scene) {
                fit_auto(scene);
                set_value(scene, *find_parameter("type"), std::string(type));
            }};
}

Cure blend() {
    return another_type("Blend",
                        "Triplanar fades from one projector to the next, so the picture is even, and nothing "
                        "tears or streaks.",
                        "triplanar");
}

/// For faults that come from a projector whose shape is not the surface's.
Offer better_projector(const Faults& /*findings*/, const SceneWrap& current) {
    const Wrap& wrap = current.wrap;
    if (is_laid(wrap)) return {};
    if (current.label)
        return setting("Use a sticker", "Lays the label along the surface, at its true size.", "type",
                       std::string("sticker"));
    if (row_of(wrap).takes_caps && !wrap.caps && current.given.contains(Value::type)) {
        return setting("Add caps", "Gives the cylinder's ends a flat picture.", "caps", true);
    }
    if (!current.given.empty()) {
        return Cure{"Use Auto", "Picks the projector that suits the surface, and fits it.", fit_auto};
    }
    return is_blended(wrap) ? Offer() : blend();
}

Offer unmirror(const Faults& findings, const SceneWrap& current) {
    if (findings.mirrored > (findings.triangles - findings.streaked - findings.smeared) * 3 / 5) {
        return Cure{"Flip", "Mirrors the picture from left to right.", [](Scene& scene) {
                        place_with(scene, [](const Wrap& wrap, const Target&) {
                            return flipped(wrap, {true, false});
                        });
                    }};
    }
    if (can_be_two_sided(current.wrap) && !current.wrap.two_sided && !current.label) {
        return setting("Two-sided", "Reverses the picture on inner walls.", "two-sided", true);
    }
    if (current.wrap.type != WrapType::flat || current.label) return better_projector(findings, current);
    return Cure{"Use a sheet", "Reverses the picture on faces that look away.", [](Scene& scene) {
                    place_with(scene, [](Wrap wrap, const Target&) {
                        wrap.type = WrapType::sheet;
                        return wrap;
                    });
                }};
}

Offer meet_at_seam(const Faults& findings, const SceneWrap& /*current*/) {
    if (findings.tears > 0) return blend();
    return Cure{
        "Whole repeats", "Repeats the picture a whole number of times round the seam.", [](Scene& scene) {
            scene.current().material.sampling.edge_u = Edge::repeat;
            if (seams_of(scene.current().wrap).y) scene.current().material.sampling.edge_v = Edge::repeat;
            place_with(scene, [](const Wrap& wrap, const Target&) { return with_whole_repeats(wrap); });
        }};
}

Offer unstretch(const Faults& findings, const SceneWrap& current) {
    // Stretch that is much the same everywhere comes from the scale, and not from the shape.
    const bool is_even = findings.stretch.low > 1.1F && projects(current.wrap);
    if (!is_even) return better_projector(findings, current);
    return Cure{"Keep aspect", "Changes the picture's height so that its texels are square.",
                [](Scene& changed) { place_with(changed, with_bitmap_aspect); }};
}

Offer unsmear(const Faults& findings, const SceneWrap& current) {
    if (current.wrap.seams != Seams::none) return better_projector(findings, current);
    return setting("Repair seams", "Gives triangles at the seam their own corners.", "seams",
                   std::string("repair"));
}

Offer refine(const Faults& /*findings*/, const SceneWrap& /*current*/) {
    return setting("Refine", "Splits triangles until no point is more than a texel off.", "refine",
                   Numbers{1});
}

/// How one kind of fault is read from the findings, and cured.
struct FaultKind {
    Verdict verdict;
    /// Above 0 where it is a fault. `refine` is the error that the user has allowed.
    double (*excess)(const Faults& findings, float refine);
    Offer (*cure)(const Faults& findings, const SceneWrap& at_fault);
};

template <std::size_t Faults::*Count>
double any(const Faults& findings, float /*refine*/) {
    return static_cast<double>(findings.*Count);
}

std::vector<FaultKind> fault_kinds(const Faults& all) {
    using std::to_string;
    return {
        {{"Smeared", to_string(all.smeared), "Triangles that cross the seam the long way."},
         any<&Faults::smeared>,
         unsmear},
        {{"Streaked", to_string(all.streaked), "Triangles with next to no area in the texture."},
         any<&Faults::streaked>,
         better_projector},
        {{"Mirrored", to_string(all.mirrored), "Triangles whose picture reads backwards from outside."},
         any<&Faults::mirrored>,
         unmirror},
        {{"Open seams", to_string(all.open_seams),
          "Lines on a smooth surface where the picture jumps: its repeats do not meet, or another projector "
          "takes over."},
         any<&Faults::open_seams>,
         meet_at_seam},
        {{"Stretch", fmt::format("{:.1f} to {:.1f}", all.stretch.low, all.stretch.high),
          "A texel's long side over its short, on nine tenths of the surface. At 1 it is square.",
          Overlay::stretch},
         [](const Faults& some, float) -> double { return some.stretch.median - 1.3F; },
         unstretch},
        {{"Density", fmt::format("{} to {}", rounded_text(all.density.low), rounded_text(all.density.high)),
          "Texels to a model unit, on nine tenths of the surface.", Overlay::density},
         [](const Faults& some, float) -> double { return some.density.high - 2 * some.density.low; },
         better_projector},
        {{"Error", rounded_text(all.max_error_texels) + " texels",
          "The largest distance from the exact projection, outside 2 degrees of the poles. The wrap is "
          "exact only at vertices.",
          Overlay::error},
         [](const Faults& some, float allowed) -> double {
             return some.max_error_texels - std::max(allowed, 1.0F) * 1.01F;
         },
         refine}};
}

/// The cure of the worst wrap that has one. Findings may lag behind the scene, and so have other wraps.
Offer cure_for(const FaultKind& kind, const Findings& findings, const Scene& scene) {
    if (findings.by_layer.size() != scene.wraps.size()) return {};
    Offer best;
    double worst = 0;
    for (std::size_t wrap = 0; wrap < scene.wraps.size(); ++wrap) {
        const double excess = kind.excess(findings.by_layer[wrap], scene.wraps[wrap].refine);
        const Offer offer = excess > worst ? kind.cure(findings.by_layer[wrap], scene.wraps[wrap]) : Offer();
        if (!offer) continue;
        worst = excess;
        best = {offer->label,
                scene.wraps.size() == 1 ? offer->help : fmt::format("{} For wrap {}.", offer->help, wrap + 1),
                [wrap, apply = offer->apply](Scene& changed) {
                    changed.view.wrap = static_cast<int>(wrap) + 1;
                    apply(changed);
                }};
    }
    return best;
}

}  // namespace

std::vector<Verdict> verdicts_on(const Findings& findings, const Scene& scene) {
    float allowed_error = 0;
    for (const SceneWrap& wrap : scene.wraps) allowed_error = std::max(allowed_error, wrap.refine);
    std::vector<Verdict> verdicts;
    for (const FaultKind& kind : fault_kinds(findings)) {
        Verdict& verdict = verdicts.emplace_back(kind.verdict);
        if (verdict.overlay == Overlay::density) verdict.unit = per_unit(unit_of(scene));
        verdict.is_fault = kind.excess(findings, allowed_error) > 0;
        if (verdict.is_fault) verdict.cure = cure_for(kind, findings, scene);
    }
    return verdicts;
}

}  // namespace texwrap
