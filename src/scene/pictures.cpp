#include "scene/pictures.hpp"

#include <algorithm>
#include <bit>

#include "core/text.hpp"
#include "image/resizing.hpp"
#include "scene/material_set.hpp"
#include "scene/sources.hpp"
#include "wrap/wrap_types.hpp"

namespace texwrap {
namespace {

Rgba read_as(Channels channels, Rgba pixel) {
    const auto luminance =
        static_cast<std::uint8_t>((299 * pixel.r + 587 * pixel.g + 114 * pixel.b + 500) / 1000);
    switch (channels) {
        case Channels::rgb: return {pixel.r, pixel.g, pixel.b, 255};
        case Channels::luminance: return {luminance, luminance, luminance, 255};
        case Channels::luminance_alpha: return {luminance, luminance, luminance, pixel.a};
        case Channels::red: return {pixel.r, 0, 0, 255};
        case Channels::green: return {0, pixel.g, 0, 255};
        case Channels::blue: return {0, 0, pixel.b, 255};
        case Channels::rgba: break;
    }
    return pixel;
}

int side_after(Resize resize, int side) {
    const auto length = static_cast<unsigned>(side);
    return resize == Resize::none
               ? side
               : static_cast<int>(resize == Resize::up ? std::bit_ceil(length) : std::bit_floor(length));
}

const ImagePtr& grid() {
    static const ImagePtr image = [] {
        LoadLog log;
        return read_bitmap(std::string(test_grid), log).image;
    }();
    return image;
}

}  // namespace

ImagePtr treated(const ImagePtr& image, const Treatment& treatment) {
    const bool flips = treatment.rows == Rows::stored && image->stored_rows == RowOrder::bottom_up;
    const int width = side_after(treatment.resize, image->width);
    const int height = side_after(treatment.resize, image->height);
    if (!flips && !treatment.inverts_green && treatment.channels == Channels::rgba && width == image->width &&
        height == image->height) {
        return image;
    }

    Image result = resized(*image, width, height);
    if (flips) flip_rows(result);
    for (Rgba& pixel : result.pixels) {
        pixel = read_as(treatment.channels, pixel);
        if (treatment.inverts_green) pixel.g = 255 - pixel.g;
    }
    return std::make_shared<const Image>(std::move(result));
}

ImagePtr bitmap_shown(const Scene& scene, const SceneWrap& wrap) {
    if (wrap.bitmap.image) return wrap.bitmap.image;
    const bool has_own_finish =
        wrap.material.color != glm::vec4(1) || wrap.map_bitmaps != BySlot<SceneBitmap>{};
    if (has_own_finish && !wrap.label) return nullptr;
    const Mesh* const mesh = scene.mesh.data.get();
    const bool has_own_look =
        mesh != nullptr && (!mesh->materials.empty() || !mesh->colors.empty() || mesh->uvs.empty());
    // Vertex colours need no coordinates, so they show under Auto's projector too.
    const bool keeps_colors = mesh != nullptr && !mesh->colors.empty() && wrap.given.empty() && !wrap.label &&
                              scene.wraps.size() == 1;
    return keeps_colors || (!projects(wrap.wrap) && has_own_look) ? nullptr : grid();
}

float factor_of(const SceneWrap& wrap, Slot slot) {
    const bool is_roughness = slot == Slot::roughness;
    const float usual = is_roughness ? wrap.material.roughness : wrap.material.metallic;
    return (is_roughness ? wrap.roughness : wrap.metallic)
        .value_or(wrap.map_bitmaps[slot] == SceneBitmap() ? usual : 1);
}

std::vector<Layer> LayerMaker::layers_of(const Scene& scene, bool grid_stands_in) {
    const std::size_t remembered = entries_.size();
    std::vector<Layer> layers;
    for (const SceneWrap& wrap : scene.wraps) {
        const auto treat = [&](const ImagePtr& original, const Treatment& treatment) -> ImagePtr {
            if (!original) return nullptr;
            const auto known = std::ranges::find_if(entries_, [&](const Entry& entry) {
                return entry.original == original && entry.treatment == treatment;
            });
            ImagePtr result = known != entries_.end() ? known->picture : treated(original, treatment);
            entries_.push_back({original, treatment, result});
            return result;
        };
        const auto picture = [&](const ImagePtr& original) {
            return treat(original, {scene.rows, wrap.channels, wrap.resize});
        };
        Layer layer = wrap;
        layer.hidden = lacks_parts(scene, wrap);
        Material& material = layer.material;
        material.texture =
            picture(grid_stands_in || wrap.label ? bitmap_shown(scene, wrap) : wrap.bitmap.image);
        material.name = material.texture ? to_utf8(from_utf8(material.texture->name).stem()) : "plain";
        material.back_texture = picture(wrap.back_bitmap.image);
        for (const Slot slot : wrap_slots) {
            const ImagePtr& image = wrap.map_bitmaps[slot].image;
            if (!image) continue;
            material.maps[slot] = {
                treat(image, {.rows = scene.rows, .inverts_green = is_inverted(image->name, slot)}),
                material.sampling};
        }
        material.roughness = factor_of(wrap, Slot::roughness);
        material.metallic = factor_of(wrap, Slot::metallic);
        for (std::size_t side = 0; side < wrap.sides.size(); ++side) {
            layer.sides[side] = picture(wrap.side_bitmaps[side].image);
        }
        layers.push_back(std::move(layer));
    }
    entries_.erase(entries_.begin(), entries_.begin() + static_cast<std::ptrdiff_t>(remembered));
    return layers;
}

}  // namespace texwrap
