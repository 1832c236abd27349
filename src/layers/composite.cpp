// A label and what shows through it, painted into one set of maps on the label's coordinates.

#include <algorithm>
#include <set>

#include "layers/baking/easel.hpp"
#include "layers/clear_labels.hpp"

namespace texwrap {
namespace {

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

    PatchedMesh patched;
    std::set<std::uint32_t> groups;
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

Material composite(const WrappedMesh& wrapped, Palette& palette, LabelTriangles triangles,
                   const Phase& phase) {
    const Area area(wrapped, triangles);
    std::vector<Paint> paints;
    for (const std::uint32_t group : area.groups)
        std::ranges::copy(palette.paints_of(group), std::back_inserter(paints));
    const glm::vec2 size = area.size();
    const std::string name = area.label.texture ? area.label.texture->name : area.label.name;
    Easel easel(size, paints, name.substr(0, name.rfind('.')), "on-surface");
    const glm::mat2 to_pixels(size.x, 0, 0, size.y);
    if (area.is_uniform()) {
        const glm::mat3x2 uvs(0, 0, 2, 0, 0, 2);
        Brush brush(palette);
        brush.load(std::span(paints).first(2), {glm::mat3(uvs), glm::mat3(1), to_pixels * uvs}, uvs);
        easel.fill(brush, to_pixels * uvs, phase);
    } else {
        palette.prepare(paints);
        const auto stroke_of = [&](std::size_t at) {
            return Stroke{triangles[at], to_pixels * area.patched.uvs(area.patched.corners(triangles[at]))};
        };
        easel.paint(palette, triangles.size(), stroke_of, 0, phase);
    }

    const Material& surface = *area.coats.front();
    Material material = area.label;
    std::move(easel).finish(material);
    material.specular = surface.specular;
    material.shininess = surface.shininess;
    material.is_unlit = surface.is_unlit || (surface.texture && surface.combine == Combine::decal);
    material.is_double_sided = surface.is_double_sided;
    if (surface.alpha_mode == AlphaMode::mask) material.alpha_mode = AlphaMode::mask;
    material.extensions = surface.extensions;
    return material;
}

}  // namespace texwrap
