#include "editor/label_handles.hpp"

#include <texwrap/placing.hpp>

#include "editor/commands.hpp"
#include "editor/labelling.hpp"

namespace texwrap {
namespace {

/// In points.
constexpr float stalk_length = 30;

/// To so many significant digits.
float rounded(float value, int digits) {
    const double step = std::pow(10.0, std::floor(std::log10(value)) + 1 - digits);
    return static_cast<float>(std::round(value / step) * step);
}

}  // namespace

std::vector<Handle> handles_on(const LabelShape& shape, const Camera& camera, float scale) {
    constexpr int top = 1;
    constexpr int center = 4;
    constexpr int bottom = 7;
    const auto pixel_of = [&](int number) -> std::optional<glm::vec2> {
        const std::optional<LabelShape::Mark>& mark = shape.marks[number];
        if (!mark || camera.pixel_size_at(mark->point) <= 0) return {};
        const glm::vec2 pixel = camera.to_pixel(mark->point);
        return glm::dot(camera.ray_through(pixel).direction, mark->normal) < 0 ? std::optional(pixel)
                                                                               : std::nullopt;
    };
    std::vector<Handle> handles;
    // The middle of the bottom serves where the corners are round the back.
    for (const int number : {0, 2, 6, 8, bottom}) {
        const std::optional<glm::vec2> pixel = pixel_of(number);
        if (pixel && (number != bottom || handles.size() < 2))
            handles.push_back({Handle::Kind::scale, Handle::no_axis + number, {*pixel}});
    }
    for (const int number : {top, bottom}) {
        if (!shape.marks[number] || !(pixel_of(number) || pixel_of(center))) continue;
        const glm::vec2 foot = camera.to_pixel(shape.marks[number]->point);
        const glm::vec2 inward =
            shape.marks[center] ? camera.to_pixel(shape.marks[center]->point) - foot : glm::vec2(0, 1);
        handles.push_back({Handle::Kind::spin,
                           Handle::no_axis,
                           {foot, foot - stalk_length * scale * glm::vec2(unit_turn(inward))}});
        break;
    }
    return handles;
}

LabelDrag::LabelDrag(std::optional<Handle> handle, glm::vec2 mouse, const Scene& scene, const Camera& camera)
    : handle_(std::move(handle)), start_(mouse), wrap_(scene.current()), camera_(camera), center_(mouse) {
    const Target target = target_of(scene, wrap_);
    const SiteFinder sites = sites_of(target);
    if (const auto site = center_site(label_projection(wrap_.wrap, sites, target.pose), sites))
        center_ = camera.to_pixel(site->point);
}

void LabelDrag::apply(glm::vec2 mouse, bool snaps, Scene& scene) const {
    if (!handle_) {
        // Off the mesh, it stays where it last was.
        const std::optional<Site> site = site_along(scene, camera_.ray_through(center_ + mouse - start_));
        if (site) slide_to(scene, scene.current() = wrap_, file_point(scene, *site), site->normal);
        return;
    }
    const glm::dvec2 turn = turn_between(start_ - center_, mouse - center_) /
                            std::max<double>(glm::dot(start_ - center_, start_ - center_), 1);
    scene.current() = wrap_;
    place_with(scene, [&](Wrap label, const Target& target) {
        if (handle_->kind == Handle::Kind::spin) {
            const float step = snaps ? 15 : 1;
            const auto angle = static_cast<float>(label.rotation - glm::degrees(std::atan2(turn.y, turn.x)));
            label.rotation = std::round(std::remainder(angle, 360.0F) / step) * step + 0.0F;
            return label;
        }
        const float width = picture_size(label, target).x;
        return with_picture_scaled(
            label,
            glm::vec2(rounded(width * std::max(static_cast<float>(turn.x), 0.02F), snaps ? 2 : 3) / width));
    });
}

}  // namespace texwrap
