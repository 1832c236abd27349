#include "image/maps.hpp"

#include <algorithm>
#include <cmath>

#include "image/resizing.hpp"

namespace texwrap {
namespace {

/// The first picture, at the larger of both sizes, with merge(its pixel, the other's) in each place.
template <class Merge>
ImagePtr merged(const Image& first, Encoding encoding, const Image& other, const Merge& merge) {
    const int width = std::max(first.width, other.width);
    const int height = std::max(first.height, other.height);
    Image result = resized(first, width, height, encoding);
    std::ranges::transform(result.pixels, resized(other, width, height, Encoding::data).pixels,
                           result.pixels.begin(), merge);
    return std::make_shared<const Image>(std::move(result));
}

}  // namespace

ImagePtr grey_map(const ImagePtr& image, Slot slot, float factor) {
    const auto is_grey = [](Rgba pixel) { return pixel == Rgba(pixel.r, pixel.r, pixel.r, 255); };
    if (factor == 1 && std::ranges::all_of(image->pixels, is_grey)) return image;
    return with_pixels(*image, "-" + std::string(name_of(slot)), [&](Rgba pixel) {
        const float level = factor * static_cast<float>(slot == Slot::roughness ? pixel.g : pixel.b);
        return Rgba(glm::vec3(level + 0.5F), 255);
    });
}

ImagePtr metallic_roughness_map(const ImagePtr& metallic, const ImagePtr& roughness) {
    if (metallic == roughness) return metallic;
    if (!metallic)
        return with_pixels(*roughness, "", [](Rgba pixel) { return Rgba(255, pixel.g, 255, 255); });
    if (!roughness)
        return with_pixels(*metallic, "", [](Rgba pixel) { return Rgba(255, 255, pixel.b, 255); });
    return merged(*roughness, Encoding::data, *metallic,
                  [](Rgba rough, Rgba metal) { return Rgba(255, rough.g, metal.b, 255); });
}

ImagePtr with_opacity(const ImagePtr& colors, const Image& opacity) {
    const int channel = has_transparency(opacity) ? 3 : 1;
    if (!colors)
        return with_pixels(opacity, "", [&](Rgba mask) { return Rgba(255, 255, 255, mask[channel]); });
    return merged(*colors, Encoding::color, opacity,
                  [&](Rgba color, Rgba mask) { return Rgba(color.r, color.g, color.b, mask[channel]); });
}

bool is_cut_out(const Image& image) {
    const auto between =
        std::ranges::count_if(image.pixels, [](Rgba pixel) { return pixel.a > 8 && pixel.a < 247; });
    return between * 20 < std::ssize(image.pixels);
}

bool is_normal_map(const Image& image) {
    const auto normals = std::ranges::count_if(
        image.pixels, [](Rgba pixel) { return pixel.b > 160 && 2 * pixel.b > pixel.r + pixel.g + 60; });
    return normals * 3 > std::ssize(image.pixels);
}

ImagePtr normals_from_heights(const Image& heights) {
    Image normals{heights.width, heights.height, heights.pixels, heights.name};
    const auto height = [&](int x, int y) -> float {
        return heights.at((x + heights.width) % heights.width, (y + heights.height) % heights.height).g;
    };
    // Levels across two pixels, to a slope.
    const float scale = 0.01F * static_cast<float>(heights.width) / (2 * 255);
    for (int y = 0; y < heights.height; ++y) {
        for (int x = 0; x < heights.width; ++x) {
            const glm::vec2 fall(height(x - 1, y) - height(x + 1, y), height(x, y + 1) - height(x, y - 1));
            normals.at(x, y) = {glm::normalize(glm::vec3(scale * fall, 1)) * 127.5F + 128.0F, 255};
        }
    }
    return std::make_shared<const Image>(std::move(normals));
}

UvTransform after_undoing(const UvTransform& first, const UvTransform& transform) {
    if (first == transform) return UvTransform(1);
    const glm::dmat3 square(first);
    if (!std::isnormal(glm::determinant(square))) return transform;
    return glm::dmat3x2(glm::dmat3(transform) * glm::inverse(square));
}

void drop_map(Material& material, Slot slot) {
    material.maps[slot] = {};
    if (slot == Slot::emissive) material.emissive = glm::vec3(0);
    if (slot == Slot::metallic) material.metallic = 0;
    if (slot == Slot::roughness) material.roughness = Material().roughness;
    if (slot == Slot::specular) material.specular = glm::vec3(0);
}

}  // namespace texwrap
