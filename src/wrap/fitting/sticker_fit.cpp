#include "wrap/fitting/adjustments.hpp"

#include <texwrap/placing.hpp>

#include "wrap/fitting/calm_area.hpp"
#include "wrap/fitting/orientation.hpp"
#include "wrap/label.hpp"
#include "wrap/wrap_types.hpp"

namespace texwrap {
namespace {

/// The share of its room that a sticker takes.
constexpr double sticker_share = 0.8;

/// Empty for one that cannot lie there.
std::optional<Stuck> try_sticking(const Wrap& sticker, const Target& target) try {
    const SiteFinder sites = sites_of(target);
    const Projection label = label_projection(sticker, sites, target.pose);
    const std::optional<Site> center = center_site(label, sites);
    if (!center) return {};
    return stick(Cutter(*target.mesh, {}), choose_parts(*target.mesh, target.parts), sites,
                 sticking_of(label, *center), {});
} catch (const Error&) {
    return {};
}

/// True if nearly all of a label finds surface under it, and a sticker lies well there.
bool fits(const Wrap& wrap, const Target& target) {
    if (!is_laid(wrap)) {
        const SiteFinder sites = sites_of(target);
        const LabelDraft draft = draft_of(label_projection(wrap, sites, target.pose), sites);
        return (!seams_of(wrap).x || std::abs(wrap.texture_scale.x) >= 1) &&
               20 * std::ranges::count_if(draft.sites, std::logical_not()) < std::ssize(draft.sites);
    }
    // Laying one that is plainly too large would take the whole mesh.
    const glm::dvec2 size = picture_size(wrap, target);
    const glm::dvec3 room = measure(target, wrap).size();
    if (size.y > room.y || size.x > 2 * (room.x + room.z)) return false;
    const std::optional<Stuck> stuck = try_sticking(wrap, target);
    return stuck && stuck->coverage > 0.95 && stuck->error < 0.1;
}

}  // namespace

glm::dvec3 steady_normal(const Site& site, double width, const SiteFinder& sites) {
    // A ball that rests on the surface is not tilted by its noise.
    const glm::dvec3 ball = site.point + 0.1 * width * site.normal;
    const Site touched = sites.facing(ball).value_or(site);
    const glm::dvec3 normal = unit(ball - touched.point);
    if (glm::dot(normal, site.face_normal) > 1 - 1e-6) return site.face_normal;
    return glm::dot(normal, site.normal) > 0.5 ? normal : site.normal;
}

Wrap fit_sticker(Wrap sticker, const Values& given, const Target& target) {
    const SiteFinder sites = sites_of(target);
    const Mesh& mesh = *target.mesh;
    const glm::dmat3 to_frame(target.pose.object_to(sticker.frame));
    const auto view = [&] { return glm::transpose(to_frame) * wrap_axes(sticker, mesh.handedness); };
    const double aspect = target.picture_aspect;
    const double narrowest = 0.06 * sites.reach() * std::min(aspect, 1.0);
    std::optional<Room> room;
    if (!given.contains(Value::origin)) {
        const Wrap looking{.direction = view()[2], .up = view()[1]};
        const Extent extent = measure(target, looking);
        room = calmest_room(sites, wrap_axes(looking, mesh.handedness), {extent.min, extent.max}, aspect);
    }
    const glm::dvec3 near =
        given.contains(Value::origin) ? project(sticker, mesh, target.pose).origin : sites.index().centroid();
    const std::optional<Site> site =
        room ? room->site
             : sites.outside_near(near, given.contains(Value::direction) ? -view()[2] : glm::dvec3(0));
    if (!site) return sticker;

    if (!given.contains(Value::origin)) {
        set_posed_origin(sticker, tidy(target.pose.object_to(sticker.frame) * glm::dvec4(site->point, 1)),
                         mesh);
    }
    if (!given.contains(Value::direction)) {
        sticker.direction =
            tidy(to_frame * -steady_normal(*site, std::max(narrowest, room ? room->width : 0), sites));
    }
    if (!given.contains(Value::up))
        sticker.up = tidy(upright_up(unit(sticker.direction), upright_in(sticker.frame, target)));
    if (!given.contains(Value::texture_origin)) sticker.texture_origin = {-0.5F, -0.5F};
    if (given.contains(Value::texture_scale)) return sticker;
    const double width = sticker_share * (room ? room->width : room_at(sites, view(), site->point, aspect));
    // On an edge there is no calm room, but something thick can take a fair size all the same.
    const std::optional<Site> far_side =
        sites.first_along({site->point - sites.hair_at(site->point) * site->face_normal, -site->face_normal});
    const double thickness = far_side ? glm::distance(far_side->point, site->point) : 0;
    const double least = std::clamp(room ? 0 : thickness / 2, narrowest, 3 * narrowest);
    sticker.texture_scale = tidy(glm::dvec3(1, -aspect, 0) / std::max(width, least));
    for (int halving = 0; width < least && halving < 4 && !try_sticking(sticker, target); ++halving)
        sticker.texture_scale *= 2;
    return sticker;
}

std::optional<Wrap> at_printed_size(const Wrap& label, bool may_stick, const Target& target) {
    if (!(target.printed_width > 0)) return {};
    Wrap printed = with_picture_size(label, {target.printed_width, 0}, target);
    if (is_exact_label(printed, target)) return printed;
    if (may_stick) printed = label_as(WrapType::sticker, printed, target);
    return fits(printed, target) ? std::optional(printed) : std::nullopt;
}

}  // namespace texwrap
