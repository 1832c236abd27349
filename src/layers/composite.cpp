#include <algorithm>
#include <utility>

#include "core/lists.hpp"
#include "core/parallel.hpp"
#include "image/look.hpp"
#include "layers/stack.hpp"
#include "wrap/repair.hpp"

namespace texwrap {
namespace {

/// Rows that one thread paints at a time.
constexpr int band = 64;
/// A label is enlarged no further than to this many pixels.
constexpr double most_pixels = 2048.0 * 2048;
/// Pixels along a side that keep the border between two colours sharp.
constexpr double least_side = 512;

constexpr glm::vec4 white{1};

/// A triangle of the label, with what lies beneath it. Columns are corners.
struct Tile {
    glm::mat3x2 label_uvs;
    glm::mat3x2 uvs;
    std::array<Rgba, 3> colors;
    const Material* material;
};

double doubled_area(const glm::mat3x2& corners) {
    return glm::determinant(glm::dmat2(corners[1] - corners[0], corners[2] - corners[0]));
}

std::vector<Tile> tiles_of(const Cutter& cutter, const std::vector<bool>& groups,
                           std::span<const Material> beneath, const GroupWrap& wrap) {
    const PatchedMesh patched = cutter.patched();
    const Repairer repairer(cutter, wrap.projection, wrap.options.cut_seam);
    const TriangleList triangles = cutter.triangles_in(groups);
    std::vector<Tile> tiles(triangles.size());
    parallel_for(tiles.size(), 1 << 12, [&](std::size_t i) {
        const Triangle corners = patched.corners(triangles[i]);
        const UnwrappedTriangle unwrapped = repairer.unwrapped(triangles[i]);
        tiles[i] = {.uvs = patched.uvs(corners), .material = &beneath[patched.group(triangles[i])]};
        for (int k = 0; k < 3; ++k) {
            tiles[i].label_uvs[k] = wrap.projection.to_uv(unwrapped.raw[k], 0);
            tiles[i].colors[k] = patched.color(corners[k]);
        }
    });
    return tiles;
}

/// The label's size, times whole numbers that give the pictures beneath about a pixel for each texel.
glm::ivec2 size_for(const Image& label, std::span<const Tile> tiles) {
    glm::dvec2 texels(0);
    double area = 0;
    for (const Tile& tile : tiles) {
        if (!tile.material->texture) continue;
        const glm::dvec2 size(tile.material->texture->width, tile.material->texture->height);
        const glm::dvec2 first = glm::dvec2(tile.uvs[1] - tile.uvs[0]) * size;
        const glm::dvec2 second = glm::dvec2(tile.uvs[2] - tile.uvs[0]) * size;
        const glm::dvec2 along = tile.label_uvs[1] - tile.label_uvs[0];
        const glm::dvec2 across = tile.label_uvs[2] - tile.label_uvs[0];
        // The texels along one u and one v of the label, times the tile's area.
        texels += glm::dvec2(glm::length(first * across.y - second * along.y),
                             glm::length(second * along.x - first * across.x));
        area += std::abs(doubled_area(tile.label_uvs));
    }
    const glm::dvec2 own(label.width, label.height);
    // Twice as many, since the picture is filtered once here and once more when it is drawn.
    const glm::dvec2 wanted = glm::clamp(area > 0 ? 2.0 * texels / area : texels, least_side, 4096.0);
    glm::dvec2 factor = glm::max(glm::round(wanted / own), 1.0);
    const double room = std::max(1.0, most_pixels / (own.x * own.y));
    while (factor.x * factor.y > room) --factor[factor.x > factor.y ? 0 : 1];
    return own * factor;
}

/// Paints the pixels of some rows whose centres the tile covers.
void paint_tile(const Tile& tile, int first_row, int end_row, Image& image,
                std::vector<std::uint8_t>& painted) {
    if (doubled_area(tile.label_uvs) == 0) return;
    const glm::dvec2 size(image.width, image.height);
    glm::dmat3 corners;
    for (int k = 0; k < 3; ++k) corners[k] = {glm::dvec2(tile.label_uvs[k]) * size - 0.5, 1};
    const glm::dmat3 to_weights = glm::inverse(corners);
    const glm::dvec3 low = glm::ceil(glm::min(glm::min(corners[0], corners[1]), corners[2]));
    const glm::dvec3 high = glm::max(glm::max(corners[0], corners[1]), corners[2]);
    const Material& material = *tile.material;
    const glm::mat3x4 colors(to_color(tile.colors[0]) * material.color,
                             to_color(tile.colors[1]) * material.color,
                             to_color(tile.colors[2]) * material.color);
    const bool is_texel_alone =
        material.combine == Combine::modulate && colors == glm::mat3x4(white, white, white);
    for (int y = std::clamp<double>(low.y, first_row, end_row); y < end_row && y <= high.y; ++y) {
        const glm::dvec3 start = to_weights * glm::dvec3(0, y, 1);
        double left = std::clamp(low.x, 0.0, size.x);
        double right = std::min(high.x, size.x - 1);
        for (int k = 0; k < 3; ++k) {
            const double slope = to_weights[0][k];
            if (slope > 0) left = std::max(left, std::min(-start[k] / slope - 1e-6, size.x));
            if (slope < 0) right = std::min(right, -start[k] / slope + 1e-6);
        }
        for (int x = std::ceil(left); x <= right; ++x) {
            const glm::vec3 weights = start + to_weights[0] * static_cast<double>(x);
            const Rgba texel = material.texture
                                   ? sample(*material.texture, material.sampling, tile.uvs * weights)
                                   : Rgba(255);
            image.at(x, y) = is_texel_alone ? texel
                             : material.texture
                                 ? to_pixel(combined(material, colors * weights, to_color(texel)))
                                 : to_pixel(colors * weights);
            painted[static_cast<std::size_t>(y) * image.width + x] = 1;
        }
    }
}

/// Spreads the painted pixels over the others, which filtering reaches where the surface ends.
void pad(Image& image, std::vector<std::uint8_t>& painted) {
    const std::size_t width = image.width;
    const auto for_neighbours = [&](std::size_t pixel, const auto& visit) {
        const std::size_t x = pixel % width;
        if (x > 0) visit(pixel - 1);
        if (x + 1 < width) visit(pixel + 1);
        if (pixel >= width) visit(pixel - width);
        if (pixel + width < painted.size()) visit(pixel + width);
    };
    std::vector<std::uint32_t> queue;
    for (auto gap = painted.begin(); (gap = std::find(gap, painted.end(), 0)) != painted.end(); ++gap) {
        for_neighbours(gap - painted.begin(), [&](std::size_t next) {
            if (painted[next] != 0) queue.push_back(next);
        });
    }
    for (std::size_t i = 0; i < queue.size(); ++i) {
        for_neighbours(queue[i], [&](std::size_t next) {
            if (std::exchange(painted[next], 1) != 0) return;
            image.pixels[next] = image.pixels[queue[i]];
            queue.push_back(next);
        });
    }
}

Image filled(glm::ivec2 size, glm::vec4 color) {
    return {size.x, size.y, std::vector(static_cast<std::size_t>(size.x) * size.y, to_pixel(color))};
}

/// What lies beneath the label, in the label's coordinates.
Image backdrop(const Image& label, std::span<const Tile> tiles, const Phase& phase) {
    Image image = filled(size_for(label, tiles), tiles.front().material->color);
    std::vector<std::vector<const Tile*>> bands(block_count(image.height, band));
    const auto band_at = [&](float v) {
        return texel_at(std::lround(v * image.height - 0.5F), image.height, Edge::clamp) / band;
    };
    for (const Tile& tile : tiles) {
        const auto [low, high] = std::minmax({tile.label_uvs[0].y, tile.label_uvs[1].y, tile.label_uvs[2].y});
        for (int b = band_at(low); b <= band_at(high); ++b) bands[b].push_back(&tile);
    }
    std::vector<std::uint8_t> painted(image.pixels.size());
    parallel_blocks(image.height, band, [&](int first_row, int end_row) {
        phase.reach(0.3F);
        for (const Tile* tile : bands[first_row / band]) {
            paint_tile(*tile, first_row, end_row, image, painted);
        }
    });
    pad(image, painted);
    return image;
}

/// A pixel of the label as it shows, with its colour multiplied by its alpha.
Rgba premultiplied(const Material& label, bool is_tinted, Rgba pixel) {
    if (pixel.a == 0) return Rgba(0);
    if (pixel.a == 255 && !is_tinted) return pixel;
    const glm::vec4 texel = to_color(pixel);
    const glm::vec4 color = combined(label, label.color, {glm::vec3(texel), 1});
    return to_pixel(glm::vec4(glm::vec3(color), 1) * (color.a * texel.a));
}

/// `top` is premultiplied.
Rgba over(Rgba top, Rgba pixel) {
    if (top.a == 0) return pixel;
    if (top.a == 255) return top;
    const glm::vec4 under = to_color(pixel);
    const glm::vec4 sum = to_color(top) + glm::vec4(glm::vec3(under), 1) * (under.a * (1 - to_color(top).a));
    return to_pixel({glm::vec3(sum) * (1 / sum.a), sum.a});
}

/// Lays the label over an image whose sides are whole multiples of its own.
void lay_over(const Material& label, Image& image, const Phase& phase) {
    const Image& picture = *label.texture;
    const bool is_tinted = label.color != white || label.combine == Combine::blend;
    if (image.pixels.size() == picture.pixels.size()) {
        parallel_blocks(image.pixels.size(), 1 << 16, [&](std::size_t begin, std::size_t end) {
            phase.reach(0.8F);
            std::transform(&picture.pixels[begin], picture.pixels.data() + end, &image.pixels[begin],
                           &image.pixels[begin], [&](Rgba top, Rgba pixel) {
                               return over(premultiplied(label, is_tinted, top), pixel);
                           });
        });
        return;
    }
    // Filtering comes after multiplying, so that the colours of transparent pixels do not bleed.
    Image top{picture.width, picture.height, picture.pixels};
    for (Rgba& pixel : top.pixels) pixel = premultiplied(label, is_tinted, pixel);
    const glm::vec2 step = 1.0F / glm::vec2(image.width, image.height);
    parallel_blocks(image.height, band, [&](int first_row, int end_row) {
        phase.reach(0.8F);
        for (int y = first_row; y < end_row; ++y) {
            for (int x = 0; x < image.width; ++x) {
                image.at(x, y) =
                    over(sample(top, label.sampling, (glm::vec2(x, y) + 0.5F) * step), image.at(x, y));
            }
        }
    });
}

}  // namespace

/// The surface keeps its finish, or the label's whole rectangle would show in the highlights.
Material label_on(const Material& beneath, const Material& label, const ImagePtr& picture) {
    Material material = label;
    material.texture = picture;
    material.color = white;
    material.combine = Combine::modulate;
    material.specular = beneath.specular;
    material.emissive = beneath.emissive;
    material.shininess = beneath.shininess;
    material.metallic = beneath.metallic;
    material.roughness = beneath.roughness;
    return material;
}

std::vector<ImagePtr> composite(LayerStack& stack, const Material& label, const GroupWrap& wrap,
                                std::span<const int> exposures, const Phase& phase) {
    const Image& picture = *label.texture;
    if (label.color.a >= 1 && !has_transparency(picture)) return {};
    wrap.cut_seams(stack.cutter);

    std::vector<Material> beneath(stack.looks.size());
    const Material* first = nullptr;
    bool is_one_color = stack.cutter.patched().mesh.colors.empty();
    for (std::size_t group = 0; group < beneath.size(); ++group) {
        if (!stack.chosen[group]) continue;
        const Material& material = beneath[group] =
            stack.looks[group].material.value_or(bare_material(stack.cutter.patched().mesh));
        if (first == nullptr) first = &material;
        is_one_color = is_one_color && !material.texture && material.color == first->color;
    }
    std::vector<ImagePtr> pictures(beneath.size());
    for (const Exposure sheet : {in_front, partly_hidden}) {
        std::vector<bool> groups(beneath.size());
        for (std::size_t group = 0; group < groups.size(); ++group) {
            groups[group] = stack.chosen[group] && (is_one_color ? in_front : exposures[group]) == sheet;
        }
        if (!contains(groups, true)) continue;
        const Phase half = sheet == in_front ? phase.part(0, 0.5F) : phase.part(0.5F, 1);
        Image image = is_one_color ? filled({picture.width, picture.height}, first->color)
                                   : backdrop(picture, tiles_of(stack.cutter, groups, beneath, wrap), half);
        lay_over(label, image, half);
        image.name = picture.name.substr(0, picture.name.rfind('.')) + "-on-surface.png";
        const auto shared = std::make_shared<const Image>(std::move(image));
        for (std::size_t group = 0; group < groups.size(); ++group) {
            if (groups[group]) pictures[group] = shared;
        }
    }
    return pictures;
}

}  // namespace texwrap
