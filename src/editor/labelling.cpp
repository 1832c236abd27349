#include "editor/labelling.hpp"

#include <texwrap/placing.hpp>

#include "editor/commands.hpp"
#include "scene/camera.hpp"
#include "scene/opening.hpp"
#include "wrap/label.hpp"

namespace texwrap {
namespace {

SiteFinder sites_under_current(const Scene& scene) {
    return sites_of(target_of(scene, scene.current()));
}

/// Fits the current wrap as a sticker that faces the eye, unless the eye is at the front, where Auto looks.
void stick_in_view(Scene& scene) {
    SceneWrap& wrap = scene.current();
    wrap.label = true;
    refit(wrap);
    if (!scene.mesh.data || (scene.view.orbit == glm::vec2(0) && scene.view.steps == 0)) return;
    scene.mesh.build_index();
    const Target target = target_of(scene, wrap);
    const glm::vec3 ahead = glm::transpose(glm::dmat3(target.pose.object_to(Frame::camera)))[2];
    wrap.wrap = fit({.type = WrapType::sticker, .direction = ahead}, {Value::type, Value::direction}, target);
    wrap.unfitted.clear();
    slide_to(scene, wrap, exact_origin(wrap.wrap), -ahead);
}

}  // namespace

std::optional<Site> site_along(const Scene& scene, const Ray& ray) {
    return scene.mesh.data ? sites_under_current(scene).first_along(ray) : std::nullopt;
}

glm::dvec3 file_point(const Scene& scene, const Site& site) {
    return scene.mesh.data->origin + site.point;
}

void add_label(Scene& scene) {
    add_wrap(scene);
    stick_in_view(scene);
}

bool is_logo(const Image& image) {
    const auto is_inked = [](Rgba pixel) { return pixel.a >= 128; };
    int inked = 0;
    for (int x = 0; x < image.width; ++x)
        inked += int{is_inked(image.at(x, 0))} + int{is_inked(image.at(x, image.height - 1))};
    for (int y = 0; y < image.height; ++y)
        inked += int{is_inked(image.at(0, y))} + int{is_inked(image.at(image.width - 1, y))};
    // A logo that was cropped tightly touches its edge here and there, but not at the corners.
    const std::array corners{image.at(0, 0), image.at(image.width - 1, 0), image.at(0, image.height - 1),
                             image.pixels.back()};
    return 2 * inked < image.width + image.height && std::ranges::count_if(corners, is_inked) < 3 &&
           std::ranges::any_of(image.pixels, is_inked);
}

void drop_logo(Scene& scene, const SceneBitmap& logo, const std::optional<Ray>& ray) {
    std::optional<Site> site;
    if (ray) site = SiteFinder(*scene.mesh.data, scene.mesh.index.get(), {}).first_along(*ray);
    const SceneWrap& current = scene.current();
    if (current.label && !site) return take_bitmaps(scene, {logo}, true);
    const bool is_bare = scene.wraps.size() == 1 && current.given.empty() && current.parts.empty() &&
                         current.material.color == glm::vec4(1) &&
                         current.map_bitmaps == BySlot<SceneBitmap>{} && !current.roughness &&
                         !current.metallic;
    if (!current.bitmap.source.empty() || !(current.label || is_bare)) add_wrap(scene);
    const bool was_label = scene.current().label;
    take_bitmaps(scene, {logo}, true);
    if (!site) return stick_in_view(scene);
    SceneWrap& wrap = scene.current();
    if (!was_label) {
        wrap.label = true;
        wrap.wrap = {.type = WrapType::sticker};
        wrap.unfitted = {Value::direction, Value::up, Value::texture_origin, Value::texture_scale};
        set_exact_origin(wrap.wrap, file_point(scene, *site));
    }
    settle(scene);
    place_at(scene, wrap, file_point(scene, *site), site->normal);
}

std::optional<TurnedPlace> turned_place(const Scene& scene, const Projection& axis) {
    const SiteFinder sites = sites_under_current(scene);
    const std::optional<Site> center =
        center_site(label_projection(scene.current().wrap, sites, pose_of(scene)), sites);
    if (!center) return {};
    const glm::vec2 pair = axis.raw_pair(axis.to_wrap_space(center->point), 0);
    // Without the dust of rounding.
    const float step = std::pow(10.0F, std::floor(std::log10(static_cast<float>(scene.mesh.radius))) - 4);
    return TurnedPlace{std::round(pair.y / step) * step + 0.0F,
                       std::round(36000 * (pair.x - 0.5F)) / 100 + 0.0F};
}

void set_turned_place(Scene& scene, const Projection& axis, TurnedPlace place) {
    const std::optional<Site> site =
        site_under(axis, {0.5 + place.degrees / 360.0, place.height}, sites_under_current(scene));
    if (site) slide_to(scene, scene.current(), file_point(scene, *site), site->normal);
}

}  // namespace texwrap
