#include "wrap/label.hpp"

#include <numbers>

#include "wrap/wrap_types.hpp"

namespace texwrap {
namespace {

constexpr double tau = 2 * std::numbers::pi;

/// The cosine and the sine. As floats, they are the same with every system's library.
glm::dvec2 turn_of(const Wrap& wrap) {
    const double angle = glm::radians<double>(std::remainder(wrap.rotation, 360.0F));
    const glm::vec2 turn(std::cos(angle), std::sin(angle));
    return unit_turn(glm::mix(turn, glm::vec2(0), glm::lessThan(glm::abs(turn), glm::vec2(1e-12F))));
}

Wrap turned_about_center(Wrap flat, Handedness handedness) {
    const glm::dvec3 center(raw_pair_at({flat}, {0.5, 0.5}), 0);
    const glm::dmat3 axes = wrap_axes(flat, handedness);
    flat.up = axes * glm::dvec3(turned({0, 1}, turn_of(flat)), 0);
    set_exact_origin(flat, exact_origin(flat) + axes * center - wrap_axes(flat, handedness) * center);
    return flat;
}

Wrap with_seam_opposite(Wrap cylinder, Handedness handedness) {
    const double repeats = cylinder.texture_scale.x;
    const double angle = tau * std::remainder((0.5 + cylinder.texture_origin.x) / repeats - 0.5, 1);
    if (angle == 0) return cylinder;
    const glm::dmat3 axes = wrap_axes(cylinder, handedness);
    cylinder.up = axes[0] * std::sin(angle) + axes[1] * std::cos(angle);
    cylinder.texture_origin.x = static_cast<float>(0.5 * repeats - 0.5);
    return cylinder;
}

/// Turns the picture rigidly, as it measures on the surface at its centre.
UvTransform turn_on_cylinder(const Projection& label, const SiteFinder& sites) {
    const std::optional<Site> center = center_site(label, sites);
    if (!center) return UvTransform(1);
    const glm::dvec2 size =
        unit_lengths_at(label, *center, sites.mesh()) / glm::dvec2(label.wrap.texture_scale);
    const glm::dvec2 back = turn_of(label.wrap) * glm::dvec2(1, -1);
    const glm::dmat2 map(turned({size.x, 0}, back) / size, turned({0, size.y}, back) / size);
    return {map[0], map[1], 0.5 - map * glm::dvec2(0.5)};
}

}  // namespace

Projection label_projection(const Wrap& wrap, const SiteFinder& sites, const Pose& pose) {
    validate(wrap);
    if (!row_of(wrap).takes_label || source_of(wrap) != Source::position) {
        throw Error("a label needs the type sticker, flat or cylinder, and the source position");
    }
    const Mesh& mesh = sites.mesh();
    Wrap label = wrap;
    label.caps = label.two_sided = false;
    label.seams = Seams::repair;
    const bool is_round = emitter_of(wrap) == Emitter::axis;
    if (is_laid(wrap) || wrap.texture_scale.x == 0 || wrap.texture_scale.y == 0)
        return project(label, mesh, pose);
    if (!is_round)
        return project(wrap.rotation == 0 ? label : turned_about_center(label, mesh.handedness), mesh, pose);
    Projection projection = project(with_seam_opposite(label, mesh.handedness), mesh, pose);
    if (wrap.rotation != 0) projection.turn = turn_on_cylinder(projection, sites);
    return projection;
}

glm::dvec2 raw_pair_at(const Projection& label, glm::dvec2 uv) {
    if (label.turn != UvTransform(1)) uv = glm::inverse(glm::dmat3(label.turn)) * glm::dvec3(uv, 1);
    const glm::dvec2 scale(label.wrap.texture_scale);
    const glm::dvec2 pair = (uv + glm::dvec2(label.wrap.texture_origin)) / scale;
    return {scale.x == 0 ? 0 : pair.x, scale.y == 0 ? 0 : pair.y};
}

std::optional<Site> site_under(const Projection& projection, glm::dvec2 raw_pair, const SiteFinder& sites) {
    const glm::dmat3 axes = glm::transpose(projection.basis);
    const glm::dvec3 origin(projection.origin);
    if (emitter_of(projection.wrap) == Emitter::plane)
        return sites.seen_along(origin + axes * glm::dvec3(raw_pair, 0), axes[2]);
    const glm::dvec3 hub = origin + raw_pair.y * axes[2];
    const glm::dvec3 outward =
        axes * glm::dvec3(glm::vec3(std::sin(tau * raw_pair.x), std::cos(tau * raw_pair.x), 0));
    const std::optional<Site> site = sites.seen_along(hub, -outward);
    return site && glm::dot(site->point - hub, outward) > 0 ? site : std::nullopt;
}

std::optional<Site> center_site(const Projection& label, const SiteFinder& sites) {
    if (!is_laid(label.wrap)) return site_under(label, raw_pair_at(label, {0.5, 0.5}), sites);
    const std::optional<Site> site = sites.outside_near(label.origin, -glm::transpose(label.basis)[2]);
    return site && glm::distance(site->point, glm::dvec3(label.origin)) <= sites.reach() ? site
                                                                                         : std::nullopt;
}

glm::dvec2 unit_lengths_at(const Projection& projection, const Site& site, const Mesh& mesh) {
    const glm::dmat3 basis(projection.basis);
    const auto local = [&](glm::dvec3 point) { return basis * (point - glm::dvec3(projection.origin)); };
    // A surface that the beams graze has no size worth keeping.
    const auto lengthening = [](glm::dvec2 normal, double facing) {
        const glm::dvec2 slopes = normal / std::max(std::abs(facing), 0.25);
        return glm::sqrt(1.0 + slopes * slopes);
    };
    // Shading can tilt the normal of a face that does look straight at the projector.
    const glm::dvec3 face = basis * site.face_normal;
    const glm::dvec3 normal = basis * site.normal;
    const auto lesser = [](double one, double other) { return std::min(std::abs(one), std::abs(other)); };
    if (emitter_of(projection.wrap) == Emitter::plane) {
        return lengthening({lesser(normal.x, face.x), lesser(normal.y, face.y)}, normal.z);
    }

    const glm::dvec2 outward = unit_turn(local(site.point));
    double radius = 0;
    double cosine = 1;
    const glm::dmat3 corners = corner_values(mesh.positions, mesh.triangles[site.triangle]);
    for (int k = 0; k < 3; ++k) {
        radius += site.weights[k] * glm::length(glm::dvec2(local(corners[k])));
        cosine =
            std::min(cosine, glm::dot(unit_turn(local(corners[k])), unit_turn(local(corners[(k + 1) % 3]))));
    }
    // A narrow face is a chord of the round wall that it stands for. A wide one stands for itself.
    radius = cosine > 0.85 ? radius * (1 - (1 - cosine) / 12) : glm::length(glm::dvec2(local(site.point)));
    const double sideways = lesser(cross(outward, glm::dvec2(normal)), cross(outward, glm::dvec2(face)));
    return glm::dvec2(tau * radius, 1) *
           lengthening({sideways, lesser(normal.z, face.z)}, glm::dot(outward, glm::dvec2(normal)));
}

glm::dvec2 paper_signs(const Projection& sticker) {
    return {glm::determinant(sticker.basis) < 0 ? 1 : -1, 1};
}

Sticking sticking_of(const Projection& sticker, const Site& center) {
    const glm::dvec2 signs = paper_signs(sticker);
    const glm::dvec2 first = signs * raw_pair_at(sticker, {0, 0});
    const glm::dvec2 last = signs * raw_pair_at(sticker, {1, 1});
    const glm::dmat3 axes = glm::transpose(sticker.basis);
    // An up that points out of the surface gives way to the direction, as if the paper were tipped over.
    const double rise = glm::dot(axes[1], center.face_normal);
    const glm::dvec3 up = std::abs(rise) < 0.99 ? axes[1] : rise * axes[2];
    const glm::dvec2 turn = turn_of(sticker.wrap);
    return {center, up, signs * glm::dvec2(turn.y, turn.x), {glm::min(first, last), glm::max(first, last)}};
}

}  // namespace texwrap
