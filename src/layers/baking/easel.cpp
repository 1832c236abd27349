#include "layers/baking/easel.hpp"

#include <atomic>
#include <utility>

#include "core/parallel.hpp"
#include "flatten/plane.hpp"
#include "image/look.hpp"
#include "image/padding.hpp"
#include "image/raster.hpp"

namespace texwrap {
namespace {

/// Rows that one thread paints at a time.
constexpr int band = 64;

}  // namespace

Easel::Easel(glm::ivec2 size, std::span<const Paint> paints, const std::string& stem, std::string_view topic)
    : size_(size), painted_(static_cast<std::size_t>(size.x) * size.y) {
    const auto start_if = [&](bool is_needed, Image& image, std::string_view ending) {
        if (is_needed)
            image = {size.x, size.y, std::vector(painted_.size(), Rgba(255)),
                     stem + "-" + std::string(ending) + ".png"};
    };
    const auto has = [&](Slot slot) {
        return std::ranges::any_of(
            paints, [&](const Paint& paint) { return paint.material->maps[slot].image != nullptr; });
    };
    const auto varies = [&](Slot slot, auto Material::*factor) {
        return has(slot) || std::ranges::any_of(paints, [&](const Paint& paint) {
                   return paint.material->*factor != paints.front().material->*factor;
               });
    };
    start_if(true, color_, topic);
    start_if(has(Slot::normal) || std::ranges::count(paints, Effect::bump, &Paint::effect) > 0, normal_,
             "normal");
    start_if(varies(Slot::emissive, &Material::emissive), emissive_, "emissive");
    has_occlusion_ = has(Slot::occlusion);
    has_finish_ =
        varies(Slot::roughness, &Material::roughness) || varies(Slot::metallic, &Material::metallic);
    start_if(has_occlusion_ || has_finish_, finish_, "finish");
}

void Easel::put(int x, int y, const SurfacePoint& point) {
    const std::size_t pixel = static_cast<std::size_t>(y) * size_.x + x;
    painted_[pixel] = 1;
    color_.pixels[pixel] = colors_.pixel(point.color);
    if (!normal_.pixels.empty())
        normal_.pixels[pixel] = to_pixel({0.5F * unit_or(point.normal, {0, 0, 1}) + 0.5F, 1});
    if (!emissive_.pixels.empty()) emissive_.pixels[pixel] = colors_.pixel({point.emissive, 1});
    if (!finish_.pixels.empty())
        finish_.pixels[pixel] = to_pixel({point.occlusion, point.roughness, point.metallic, 1});
}

void Easel::paint_inside(Brush& brush, const Stroke& stroke, glm::ivec2 rows) {
    // Many triangles of a fine mesh cover no pixel's centre.
    bool is_loaded = false;
    for_each_pixel(stroke.pixels, {0, rows.x}, {size_.x, rows.y}, [&](int x, int y, glm::vec3 weights) {
        if (!std::exchange(is_loaded, true)) brush.load(stroke.triangle, stroke.pixels);
        put(x, y, brush.at(weights));
    });
}

void Easel::paint_beside(Brush& brush, const Stroke& stroke, float gutter, glm::ivec2 rows) {
    const glm::dvec2 from = stroke.pixels[stroke.edge];
    const glm::dvec2 to = stroke.pixels[(stroke.edge + 1) % 3];
    const glm::dvec2 along = unit_turn(to - from) * static_cast<double>(gutter);
    const glm::dvec2 aside(-along.y, along.x);
    bool is_loaded = false;
    const auto visit = [&](int x, int y, glm::dvec3 /*weights*/) {
        const glm::dvec2 point(x + 0.5, y + 0.5);
        if (painted_[static_cast<std::size_t>(y) * size_.x + x] != 0 ||
            distance_to_segment(point, from, to) > gutter)
            return;
        if (!std::exchange(is_loaded, true)) brush.load(stroke.triangle, stroke.pixels);
        glm::dvec3 weights = weights_of(point, FlatTriangle(stroke.pixels));
        // Far outside a sliver, rounding would decide the colour, so the nearest point of the edge stands in.
        if (!(glm::length(weights) < 200)) {
            weights = glm::dvec3(0);
            weights[(stroke.edge + 1) % 3] = nearest_share(point, from, to);
            weights[stroke.edge] = 1 - weights[(stroke.edge + 1) % 3];
        }
        put(x, y, brush.at(weights));
    };
    for_each_pixel({from - along - aside, to + along - aside, to + along + aside}, {0, rows.x},
                   {size_.x, rows.y}, visit);
    for_each_pixel({from - along - aside, to + along + aside, from - along + aside}, {0, rows.x},
                   {size_.x, rows.y}, visit);
}

void Easel::paint(const Palette& palette, std::size_t count,
                  const std::function<Stroke(std::size_t)>& stroke_of, float gutter, const Phase& phase) {
    std::vector<std::vector<std::uint32_t>> bands(block_count(size_.y, band));
    const auto band_at = [&](float row) {
        return static_cast<int>(std::clamp(row, 0.0F, static_cast<float>(size_.y - 1))) / band;
    };
    for (std::uint32_t number = 0; number < count; ++number) {
        const Stroke stroke = stroke_of(number);
        if (stroke.edge < 0 && area_of(stroke.pixels) == 0) continue;
        const auto [low, high] = std::minmax({stroke.pixels[0].y, stroke.pixels[1].y, stroke.pixels[2].y});
        const float reach = stroke.edge < 0 ? 0 : gutter;
        for (int b = band_at(low - reach); b <= band_at(high + reach); ++b) bands[b].push_back(number);
    }
    std::atomic<int> done = 0;
    parallel_blocks(size_.y, band, [&](int first_row, int end_row) {
        phase.reach(static_cast<float>(done++) / static_cast<float>(bands.size()));
        Brush brush(palette);
        for (const std::uint32_t number : bands[first_row / band]) {
            const Stroke stroke = stroke_of(number);
            if (stroke.edge < 0) paint_inside(brush, stroke, {first_row, end_row});
            if (stroke.edge >= 0) paint_beside(brush, stroke, gutter, {first_row, end_row});
        }
    });
}

void Easel::fill(const Brush& brush, const glm::mat3x2& pixels, const Phase& phase) {
    parallel_blocks(size_.y, band, [&](int first_row, int end_row) {
        phase.reach(0.5F);
        for_each_pixel(pixels, {0, first_row}, {size_.x, end_row},
                       [&](int x, int y, glm::vec3 weights) { put(x, y, brush.at(weights)); });
    });
}

void Easel::finish(Material& material) && {
    const std::array images{&color_, &normal_, &emissive_, &finish_};
    parallel_each(images.size(), [&](std::size_t at) {
        if (!images[at]->pixels.empty()) pad(*images[at], painted_);
    });
    const auto take = [&](Image& image) -> ImagePtr {
        return image.pixels.empty() ? nullptr : std::make_shared<const Image>(std::move(image));
    };
    const auto map = [&](const ImagePtr& image) { return image ? Map{image, material.sampling} : Map(); };
    material.texture = take(color_);
    material.color = glm::vec4(1);
    material.combine = Combine::modulate;
    material.maps[Slot::normal] = map(take(normal_));
    material.maps[Slot::emissive] = map(take(emissive_));
    if (material.maps[Slot::emissive].image) material.emissive = glm::vec3(1);
    const Map finish = map(take(finish_));
    if (has_occlusion_) material.maps[Slot::occlusion] = finish;
    if (!has_finish_) return;
    material.maps[Slot::roughness] = material.maps[Slot::metallic] = finish;
    material.roughness = material.metallic = 1;
}

}  // namespace texwrap
