#include "scene/pictures.hpp"

#include <algorithm>
#include <bit>

#include "core/text.hpp"
#include "image/resizing.hpp"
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
    if (!flips && treatment.channels == Channels::rgba && width == image->width && height == image->height) {
        return image;
    }

    Image result = resized(*image, width, height);
    if (flips) flip_rows(result);
    for (Rgba& pixel : result.pixels) pixel = read_as(treatment.channels, pixel);
    return std::make_shared<const Image>(std::move(result));
}

ImagePtr bitmap_shown(const Scene& scene, const SceneWrap& wrap) {
    if (wrap.bitmap.image) return wrap.bitmap.image;
    if (wrap.material.color != glm::vec4(1) && !wrap.label) return nullptr;
    const Mesh* const mesh = scene.mesh.data.get();
    const bool has_own_look =
        mesh != nullptr && (!mesh->materials.empty() || !mesh->colors.empty() || mesh->uvs.empty());
    return !projects(wrap.wrap) && has_own_look ? nullptr : grid();
}

bool hides_own_textures(const Scene& scene) {
    const SceneWrap& wrap = scene.wraps.front();
    const MeshPtr& mesh = scene.mesh.data;
    if (!mesh || mesh->uvs.empty() || scene.wraps.size() > 1 || wrap.bitmap.image || !projects(wrap.wrap)) {
        return false;
    }
    return std::ranges::any_of(mesh->materials, [](const Material& each) { return each.texture != nullptr; });
}

std::vector<Layer> LayerMaker::layers_of(const Scene& scene, bool grid_stands_in) {
    const std::size_t remembered = entries_.size();
    std::vector<Layer> layers;
    for (const SceneWrap& wrap : scene.wraps) {
        const Treatment treatment{scene.rows, wrap.channels, wrap.resize};
        const auto picture = [&](const ImagePtr& original) -> ImagePtr {
            if (!original) return nullptr;
            const auto known = std::ranges::find_if(entries_, [&](const Entry& entry) {
                return entry.original == original && entry.treatment == treatment;
            });
            ImagePtr result = known != entries_.end() ? known->picture : treated(original, treatment);
            entries_.push_back({original, treatment, result});
            return result;
        };
        Layer layer = wrap;
        layer.hidden = lacks_parts(scene, wrap);
        Material& material = layer.material;
        material.texture =
            picture(grid_stands_in || wrap.label ? bitmap_shown(scene, wrap) : wrap.bitmap.image);
        material.name = material.texture ? to_utf8(from_utf8(material.texture->name).stem()) : "plain";
        material.back_texture = picture(wrap.back_bitmap.image);

        for (std::size_t side = 0; side < wrap.sides.size(); ++side) {
            layer.sides[side] = picture(wrap.side_bitmaps[side].image);
        }
        layers.push_back(std::move(layer));
    }
    entries_.erase(entries_.begin(), entries_.begin() + static_cast<std::ptrdiff_t>(remembered));
    return layers;
}

}  // namespace texwrap
