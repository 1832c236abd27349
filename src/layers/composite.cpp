// A label and what shows through it, painted into one set of maps on the label's coordinates.

#include <algorithm>
#include <set>

#include "core/parallel.hpp"
#include "image/look.hpp"
#include "image/padding.hpp"
#include "image/raster.hpp"
#include "layers/clear_labels.hpp"
#include "layers/surface_point.hpp"

namespace texwrap {
namespace {

/// Rows that one thread paints at a time.
constexpr int band = 64;
/// A label is enlarged no further than to this many pixels.
constexpr double most_pixels = 2048.0 * 2048;
/// Pixels along a side that keep the border between two colours sharp.
constexpr double least_side = 512;

double doubled_area(const glm::mat3x2& corners) {
    return glm::determinant(glm::dmat2(corners[1] - corners[0], corners[2] - corners[0]));
}

/// What is known of a label's triangles as a whole.
class Area {
public:
    Area(const WrappedMesh& wrapped, LabelTriangles triangles)
        : patched{*wrapped.mesh, wrapped.wrapping},
          label(wrapped.looks[patched.group(triangles.front())].material.value_or(Material())) {
        std::set<std::uint32_t> groups;
        glm::dvec2 texels(0);
        double area = 0;
        for (const std::uint32_t t : triangles) {
            const std::vector<Coat>& beneath = wrapped.looks[patched.group(t)].beneath;
            if (groups.insert(patched.group(t)).second) {
                for (const Coat& coat : beneath) coats.push_back(&coat.material);
            }
            const Triangle corners = patched.corners(t);
            const double weight = std::abs(doubled_area(patched.uvs(corners)));
            if (weight == 0) continue;
            glm::vec2 most(0);
            for (const Coat& coat : beneath) most = glm::max(most, texels_across(coat, corners));
            texels += glm::dvec2(most) * weight;
            area += weight;
        }
        // Twice as many, since the picture is filtered once here and once more when it is drawn.
        wanted_size = area > 0 ? 2.0 * texels / area : texels;
    }

    /// Everything beneath is one material with no picture, so where the triangles lie does not matter.
    bool is_uniform() const {
        return patched.mesh.colors.empty() && std::ranges::all_of(coats, [&](const Material* coat) {
                   return !coat->texture && !coat->has_maps() && *coat == *coats.front();
               });
    }

    /// The label's own, times whole numbers.
    glm::ivec2 size() const {
        const glm::dvec2 own =
            label.texture ? glm::dvec2(label.texture->width, label.texture->height) : glm::dvec2(least_side);
        if (is_uniform()) return own;
        glm::dvec2 factor = glm::ceil(glm::clamp(wanted_size, least_side, 4096.0) / own);
        const double room = std::max(1.0, most_pixels / (own.x * own.y));
        while (factor.x * factor.y > room) --factor[factor.x > factor.y ? 0 : 1];
        return own * factor;
    }

    /// True if the label and some coat differ in a factor, or any of them has the slot's map.
    template <class Factor>
    bool varies(Slot slot, Factor Material::*factor) const {
        return label.maps[slot].image || std::ranges::any_of(coats, [&](const Material* coat) {
                   return coat->maps[slot].image || (factor != nullptr && coat->*factor != label.*factor);
               });
    }

    PatchedMesh patched;
    Material label;
    /// Of each group, the surface first.
    std::vector<const Material*> coats;
    /// The size that would keep the detail of the pictures beneath.
    glm::dvec2 wanted_size{0};

private:
    /// The coat's texels along one u and one v of the label.
    glm::vec2 texels_across(const Coat& coat, Triangle corners) const {
        const glm::mat3x2 uvs = patched.covered_uvs(corners, coat.level);
        const Map& normals = coat.material.maps[Slot::normal];
        glm::vec2 most(0);
        if (coat.material.texture) most = texels_a_pixel(*coat.material.texture, uvs, patched.uvs(corners));
        if (!normals.image || normals.is_on_second_uvs) return most;
        return glm::max(
            most, texels_a_pixel(*normals.image, glm::mat2(normals.transform) * uvs, patched.uvs(corners)));
    }
};

/// A triangle of the label.
struct Tile {
    glm::mat3x2 pixels;
    /// From the top down.
    std::vector<FacetLook> looks;

    SurfacePoint at(glm::vec3 weights) const {
        SurfacePoint point = looks.front().at(weights);
        for (std::size_t next = 1; next < looks.size() && point.color.a < 0.999F; ++next) {
            point = over(point, looks[next].at(weights));
        }
        return point;
    }
};

/// The pictures that are being made. One that is not needed has no pixels.
class Canvas {
public:
    explicit Canvas(const Area& area)
        : size(area.size()), painted_(static_cast<std::size_t>(size.x) * size.y) {
        const std::string name = area.label.texture ? area.label.texture->name : area.label.name;
        const auto start_if = [&](bool is_needed, Image& image, std::string_view topic) {
            if (!is_needed) return;
            image = {size.x, size.y, std::vector(painted_.size(), Rgba(255)),
                     name.substr(0, name.rfind('.')) + "-" + std::string(topic) + ".png"};
        };
        constexpr float Material::*no_factor = nullptr;
        start_if(true, color_, "on-surface");
        start_if(area.varies(Slot::normal, no_factor), normal_, "normal");
        start_if(area.varies(Slot::emissive, &Material::emissive), emissive_, "emissive");
        has_occlusion_ = area.varies(Slot::occlusion, no_factor);
        has_finish_ = area.varies(Slot::roughness, &Material::roughness) ||
                      area.varies(Slot::metallic, &Material::metallic);
        start_if(has_occlusion_ || has_finish_, finish_, "finish");
    }

    /// Paints the pixels of some rows whose centres the tile covers.
    void paint(const Tile& tile, int first_row, int end_row) {
        for_each_pixel(tile.pixels, {0, first_row}, {size.x, end_row}, [&](int x, int y, glm::vec3 weights) {
            put(static_cast<std::size_t>(y) * size.x + x, tile.at(weights));
        });
    }

    /// Gives the pictures to a material whose factors are the label's.
    void finish(Material& material) && {
        const auto take = [&](Image& image) -> ImagePtr {
            if (image.pixels.empty()) return nullptr;
            pad(image, painted_);
            return std::make_shared<const Image>(std::move(image));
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

    glm::ivec2 size;

private:
    void put(std::size_t pixel, const SurfacePoint& point) {
        painted_[pixel] = 1;
        color_.pixels[pixel] = colors_.pixel(point.color);
        if (!normal_.pixels.empty()) {
            normal_.pixels[pixel] = to_pixel({0.5F * unit_or(point.normal, {0, 0, 1}) + 0.5F, 1});
        }
        if (!emissive_.pixels.empty()) emissive_.pixels[pixel] = colors_.pixel({point.emissive, 1});
        if (!finish_.pixels.empty())
            finish_.pixels[pixel] = to_pixel({point.occlusion, point.roughness, point.metallic, 1});
    }

    const ByteCodec& colors_ = ByteCodec::of(Encoding::color);
    std::vector<std::uint8_t> painted_;
    Image color_;
    Image normal_;
    Image emissive_;
    Image finish_;
    bool has_occlusion_ = false;
    bool has_finish_ = false;
};

/// One tile that covers the whole picture.
std::vector<Tile> uniform_tiles(const Area& area, glm::vec2 size, Mipmaps& mipmaps) {
    const glm::mat3x2 uvs(0, 0, 2, 0, 0, 2);
    const Facet facet{.positions = glm::mat3(uvs),
                      .pixels = {uvs[0] * size, uvs[1] * size, uvs[2] * size},
                      .colors = {glm::vec4(1), glm::vec4(1), glm::vec4(1)}};
    return {{facet.pixels, {{area.label, uvs, facet, mipmaps}, {*area.coats.front(), uvs, facet, mipmaps}}}};
}

/// True if the triangle's box holds no pixel's centre, as most of a fine mesh's do not.
bool misses_pixels(const glm::mat3x2& pixels) {
    const glm::vec2 low = glm::min(glm::min(pixels[0], pixels[1]), pixels[2]) - 0.5F;
    const glm::vec2 high = glm::max(glm::max(pixels[0], pixels[1]), pixels[2]) - 0.5F;
    return doubled_area(pixels) == 0 || glm::any(glm::greaterThan(glm::ceil(low), high));
}

std::vector<Tile> tiles_of(const WrappedMesh& wrapped, const Area& area, LabelTriangles triangles,
                           glm::vec2 size, Mipmaps& mipmaps) {
    const PatchedMesh& patched = area.patched;
    std::vector<Tile> tiles;
    for (const std::uint32_t t : triangles) {
        const Triangle corners = patched.corners(t);
        Facet facet{patched.positions(corners)};
        for (int k = 0; k < 3; ++k) {
            facet.pixels[k] = patched.uv(corners[k]) * size;
            facet.second_uvs[k] = patched.second_uv(corners[k]);
            facet.colors[k] = ByteCodec::of(Encoding::color).value(patched.color(corners[k]));
        }
        if (misses_pixels(facet.pixels)) continue;
        const std::vector<Coat>& beneath = wrapped.looks[patched.group(t)].beneath;
        Tile& tile = tiles.emplace_back(Tile{facet.pixels});
        tile.looks.reserve(beneath.size() + 1);
        tile.looks.emplace_back(area.label, patched.uvs(corners), facet, mipmaps);
        for (std::size_t at = beneath.size(); at-- > 0;) {
            tile.looks.emplace_back(beneath[at].material, patched.covered_uvs(corners, beneath[at].level),
                                    facet, mipmaps);
        }
    }
    return tiles;
}

}  // namespace

bool composites_exactly(const WrappedMesh& wrapped, LabelTriangles triangles) {
    const Area area(wrapped, triangles);
    const auto is_simple = [](const Material* coat) {
        const bool is_solid = coat->is_label || coat->alpha_mode == AlphaMode::opaque ||
                              (coat->color.a >= 1 && coat->alpha_mode == AlphaMode::automatic &&
                               !(coat->texture && has_transparency(*coat->texture)));
        return is_solid && !coat->is_unlit && coat->combine != Combine::decal && !coat->has_maps() &&
               coat->extensions.empty() && (!coat->texture || coat->sampling.mag_filter == MagFilter::linear);
    };
    const glm::dvec2 size = area.size();
    const bool holds_colors =
        area.patched.mesh.colors.empty() || static_cast<double>(8 * triangles.size()) < size.x * size.y;
    return !area.label.is_unlit && holds_colors && glm::all(glm::lessThanEqual(area.wanted_size, size)) &&
           std::ranges::all_of(area.coats, is_simple);
}

Material composite(const WrappedMesh& wrapped, LabelTriangles triangles, const Phase& phase) {
    const Area area(wrapped, triangles);
    Canvas canvas(area);
    Mipmaps mipmaps;
    const std::vector<Tile> tiles = area.is_uniform()
                                        ? uniform_tiles(area, canvas.size, mipmaps)
                                        : tiles_of(wrapped, area, triangles, canvas.size, mipmaps);
    std::vector<std::vector<const Tile*>> bands(block_count(canvas.size.y, band));
    const auto band_at = [&](float row) {
        return texel_at(std::lround(row - 0.5F), canvas.size.y, Edge::clamp) / band;
    };
    for (const Tile& tile : tiles) {
        const auto [low, high] = std::minmax({tile.pixels[0].y, tile.pixels[1].y, tile.pixels[2].y});
        for (int b = band_at(low); b <= band_at(high); ++b) bands[b].push_back(&tile);
    }
    parallel_blocks(canvas.size.y, band, [&](int first_row, int end_row) {
        phase.reach(0.5F);
        for (const Tile* tile : bands[first_row / band]) canvas.paint(*tile, first_row, end_row);
    });

    const Material& surface = *area.coats.front();
    Material material = area.label;
    std::move(canvas).finish(material);
    material.specular = surface.specular;
    material.shininess = surface.shininess;
    material.is_unlit = surface.is_unlit || (surface.texture && surface.combine == Combine::decal);
    material.is_double_sided = surface.is_double_sided;
    if (surface.alpha_mode == AlphaMode::mask) material.alpha_mode = AlphaMode::mask;
    material.extensions = surface.extensions;
    return material;
}

}  // namespace texwrap
