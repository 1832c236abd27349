#include "editor/cures.hpp"

#include <fmt/core.h>

#include <texwrap/placing.hpp>

#include "editor/commands.hpp"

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

/// For faults that come from a projector whose shape is not the surface's.
Offer better_projector(const SceneWrap& current) {
    const Wrap& wrap = current.wrap;
    if (current.label) return {};
    if (wrap.type == WrapType::cylinder && !wrap.caps && current.given.contains(Value::type)) {
        return setting("Add caps", "Gives the cylinder's ends a flat picture.", "caps", true);
    }
    if (!current.given.empty()) {
        return Cure{"Use Auto", "Picks the projector that suits the surface, and fits it.", fit_auto};
    }
    if (wrap.type != WrapType::box) {
        return another_type("Use a box", "Every face of a box wrap looks at its projector.", "box");
    }
    return {};
}

Offer unmirror(const Findings& findings, const SceneWrap& current) {
    if (findings.mirrored > (findings.triangles - findings.streaked - findings.smeared) * 3 / 5) {
        return Cure{"Flip", "Mirrors the picture from left to right.", [](Scene& scene) {
                        place_with(scene, [](const Wrap& wrap, const Target&) {
                            return flipped(wrap, {true, false});
                        });
                    }};
    }
    if (current.wrap.type != WrapType::flat || current.label) return better_projector(current);
    return Cure{"Use a sheet", "Reverses the picture on faces that look away.", [](Scene& scene) {
                    place_with(scene, [](Wrap wrap, const Target&) {
                        wrap.type = WrapType::sheet;
                        return wrap;
                    });
                }};
}

Cure meet_at_seam() {
    return {"Whole repeats", "Repeats the picture a whole number of times round the seam.", [](Scene& scene) {
                scene.current().sampling.edge_u = Edge::repeat;
                if (seams_of(scene.current().wrap).y) scene.current().sampling.edge_v = Edge::repeat;
                place_with(scene, [](const Wrap& wrap, const Target&) { return with_whole_repeats(wrap); });
            }};
}

Offer unstretch(const Findings& findings, const Scene& scene) {
    // Stretch that is much the same everywhere comes from the scale, and not from the shape.
    const bool is_even = findings.stretch.low > 1.1F && scene.current().wrap.type != WrapType::mesh;
    if (!is_even) return better_projector(scene.current());
    return Cure{"Keep aspect", "Changes the picture's height so that its texels are square.",
                [](Scene& changed) { place_with(changed, with_bitmap_aspect); }};
}

}  // namespace

std::vector<Verdict> verdicts_on(const Findings& findings, const Scene& scene) {
    const SceneWrap& current = scene.current();
    const Spread& stretch = findings.stretch;
    const Spread& density = findings.density;
    const auto count = [](std::size_t number) { return std::to_string(number); };
    const auto rounded = [](float value) {
        return value < 10 ? fmt::format("{:.2g}", value) : fmt::format("{:.0f}", value);
    };
    float allowed_error = 1;
    for (const SceneWrap& wrap : scene.wraps) allowed_error = std::max(allowed_error, wrap.refine);
    std::vector<Verdict> verdicts{
        {"Smeared", count(findings.smeared), "Triangles that cross the seam the long way.", Overlay::faults,
         findings.smeared > 0,
         current.wrap.seams == Seams::none
             ? Offer(setting("Repair seams", "Gives triangles at the seam their own corners.", "seams",
                             std::string("repair")))
             : better_projector(current)},
        {"Streaked", count(findings.streaked), "Triangles with next to no area in the texture.",
         Overlay::faults, findings.streaked > 0, better_projector(current)},
        {"Mirrored", count(findings.mirrored), "Triangles whose picture reads backwards from outside.",
         Overlay::faults, findings.mirrored > 0, unmirror(findings, current)},
        {"Open seams", count(findings.open_seams), "Seams at which the picture's repeats do not meet.",
         Overlay::faults, findings.open_seams > 0, meet_at_seam()},
        {"Stretch", fmt::format("{:.1f} to {:.1f}", stretch.low, stretch.high),
         "A texel's long side over its short, on nine tenths of the surface. At 1 it is square.",
         Overlay::stretch, stretch.median > 1.3F, unstretch(findings, scene)},
        {"Density", fmt::format("{} to {}", rounded(density.low), rounded(density.high)),
         "Texels to a model unit, on nine tenths of the surface.", Overlay::density,
         density.high > 2 * density.low, better_projector(current)},
        {"Error", rounded(findings.max_error_texels) + " texels",
         "The largest distance from the exact projection, outside 2 degrees of the poles. The wrap is exact "
         "only at vertices.",
         Overlay::error, findings.max_error_texels > allowed_error * 1.01F,
         Cure{"Refine", "Splits triangles until no point is more than a texel off.", [](Scene& changed) {
                  for (SceneWrap& wrap : changed.wraps) wrap.refine = 1;
              }}}};
    for (Verdict& verdict : verdicts) {
        if (!verdict.is_fault) verdict.cure.reset();
    }
    return verdicts;
}

}  // namespace texwrap
