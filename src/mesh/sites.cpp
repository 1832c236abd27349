#include "mesh/sites.hpp"

#include "mesh/triangle.hpp"

namespace texwrap {

SiteFinder::SiteFinder(const Mesh& mesh, const MeshIndex* index, std::span<const std::string> parts)
    : own_index_(index != nullptr ? nullptr : std::make_shared<const MeshIndex>(MeshPtr(MeshPtr(), &mesh))),
      index_(index != nullptr ? index : own_index_.get()),
      counts_([&mesh, chosen = choose_parts(mesh, parts)](std::uint32_t t) {
          return chosen[part_of(mesh, t)];
      }) {}

Site SiteFinder::site_of(const Hit& hit, glm::dvec3 toward) const {
    const Triangle vertices = mesh().triangles[hit.triangle];
    const glm::dmat3 corners = corner_values(mesh().positions, vertices);
    Site site{hit.triangle,
              glm::dvec3(hit.weights) / (double{hit.weights.x} + hit.weights.y + hit.weights.z)};
    site.point = corners * site.weights;
    site.face_normal = unit(glm::cross(corners[1] - corners[0], corners[2] - corners[0]));
    site.is_back = glm::dot(site.face_normal, toward) < 0;
    if (site.is_back) site.face_normal = -site.face_normal;
    site.normal = unit(glm::dmat3(corner_values(mesh().normals, vertices)) * site.weights);
    const double agreement = glm::dot(site.normal, site.face_normal);
    site.normal = std::abs(agreement) < 0.5 ? site.face_normal : agreement < 0 ? -site.normal : site.normal;
    return site;
}

std::optional<Site> SiteFinder::first_along(const Ray& ray) const {
    const std::optional<Hit> hit = index_->cast(ray, counts_);
    return hit ? std::optional(site_of(*hit, -ray.direction)) : std::nullopt;
}

std::optional<Site> SiteFinder::seen_along(glm::dvec3 through, glm::dvec3 direction) const {
    const double to_middle = glm::dot(glm::dvec3(index_->bounds().center()) - through, direction);
    return first_along({through + (to_middle - 0.51 * reach()) * direction, direction});
}

std::optional<Site> SiteFinder::facing(glm::dvec3 point) const {
    const std::optional<Hit> hit = index_->nearest(point, counts_);
    return hit ? std::optional(site_of(*hit, point - site_of(*hit, {}).point)) : std::nullopt;
}

bool SiteFinder::is_blocked(glm::dvec3 point, glm::dvec3 normal, glm::dvec3 direction) const {
    // The hair clears the face itself, and one that a double-sided sheet has in the same place.
    return index_->is_blocked({point + hair_at(point) * normal, direction}, counts_);
}

/// How much of the sky a side sees, with most weight on what lies straight ahead.
double SiteFinder::openness(glm::dvec3 point, glm::dvec3 normal) const {
    constexpr int rays = 24;
    const glm::dvec3 right = any_across(normal);
    double sum = 0;
    for (int ray = 0; ray < rays; ++ray) {
        const glm::dvec2 slope = 4.0 * (even_point(ray) - 0.5);
        const glm::dvec3 direction = unit(normal + slope.x * right + slope.y * glm::cross(normal, right));
        if (!is_blocked(point, normal, direction)) sum += glm::dot(direction, normal);
    }
    return sum / rays;
}

std::optional<Site> SiteFinder::outside_near(glm::dvec3 point, glm::dvec3 outward) const {
    std::optional<Hit> hit = index_->nearest(point, counts_);
    if (!hit) return {};
    Site site = site_of(*hit, outward);
    // From an edge, the rays would slip past the next face.
    const glm::dvec3 within =
        site_of({hit->triangle, glm::mix(hit->weights, glm::vec3(1 / 3.0F), 0.1F)}, {}).point;
    const double open = openness(within, site.face_normal);
    if (open < 0.2 && openness(within, -site.face_normal) > 3 * open) site = site_of(*hit, -site.face_normal);
    if (!site.is_back) return site;
    // A double-sided sheet has a front in the same place.
    hit = index_->cast({site.point + hair_at(point) * site.face_normal, -site.face_normal},
                       [&](std::uint32_t t) {
                           return counts_(t) && !site_of({t, {1, 0, 0}}, site.face_normal).is_back;
                       });
    return hit && hit->distance < 2 * hair_at(point) ? site_of(*hit, site.face_normal) : site;
}

}  // namespace texwrap
