#include <functional>
#include <map>
#include <tuple>

#include <fmt/core.h>
#include <libdeflate.h>

#include "core/lists.hpp"
#include "image/look.hpp"
#include "image/maps.hpp"
#include "image/padding.hpp"
#include "io/write/plan.hpp"

namespace texwrap::writing {
namespace {

/// Numbers bitmaps. Those with equal pixels share a number.
class BitmapList {
public:
    explicit BitmapList(std::vector<Bitmap>& bitmaps) : bitmaps_(bitmaps) {}

    int index_of(const ImagePtr& image) {
        const auto [entry, is_new] = by_image_.try_emplace(image, bitmaps_.size());
        if (!is_new) return entry->second;
        std::vector<int>& alike = by_checksum_[libdeflate_crc32(image->width, image->pixels.data(),
                                                                image->pixels.size() * sizeof(Rgba))];
        for (const int index : alike) {
            const Image& other = *bitmaps_[index].image;
            if (other.width == image->width && other.pixels == image->pixels) return entry->second = index;
        }
        bitmaps_.push_back({image, has_transparency(*image)});
        return alike.emplace_back(entry->second);
    }

    /// What a bitmap is made from, and how. Many materials may ask for the same one.
    using Recipe = std::tuple<std::string, ImagePtr, ImagePtr, float>;

    int index_of(const Recipe& recipe, const std::function<ImagePtr()>& make) {
        const auto [entry, is_new] = by_recipe_.try_emplace(recipe);
        if (is_new) entry->second = index_of(make());
        return entry->second;
    }

private:
    std::vector<Bitmap>& bitmaps_;
    std::map<ImagePtr, int> by_image_;
    std::map<Recipe, int> by_recipe_;
    std::map<std::uint32_t, std::vector<int>> by_checksum_;
};

/// Every format multiplies the bitmap by the colour, so the other modes are worked into the bitmap.
ImagePtr combined_bitmap(const Material& material) {
    if (material.combine == Combine::modulate ||
        (material.combine == Combine::decal && !has_transparency(*material.texture))) {
        return material.texture;
    }
    return with_pixels(*material.texture, "", [&](Rgba pixel) {
        return to_pixel(combined(material, {glm::vec3(material.color), 1}, to_color(pixel)));
    });
}

/// A printer takes a bitmap's colours as they are, so the material's colour and the alpha are worked into it.
void add_printed_colors(PlannedMaterial& planned, const ImagePtr& picture, glm::vec3 ground,
                        BitmapList& bitmaps) {
    Material& material = planned.material;
    const bool is_transparent = has_transparency(*picture);
    planned.was_made_opaque = is_transparent && material.alpha_mode != AlphaMode::opaque;
    const glm::vec3 tint = to_linear(glm::vec3(material.color));
    ground = to_linear(ground);
    const std::string recipe = fmt::format("printed {} {} {} {} {} {} {}", tint.r, tint.g, tint.b, ground.r,
                                           ground.g, ground.b, static_cast<int>(material.alpha_mode));
    planned.bitmap = bitmaps.index_of({recipe, picture, {}, material.alpha_cutoff}, [&] {
        if (!is_transparent && tint == glm::vec3(1)) return picture;
        const ByteCodec& codec = ByteCodec::of(Encoding::color);
        return with_pixels(*picture, "", [&](Rgba pixel) {
            const glm::vec4 texel = codec.value(pixel);
            float cover = planned.was_made_opaque ? texel.a : 1;
            if (material.alpha_mode == AlphaMode::mask) cover = cover < material.alpha_cutoff ? 0 : 1;
            return codec.pixel({glm::mix(ground, tint * glm::vec3(texel), cover), 1});
        });
    });
    material.color = {1, 1, 1, material.color.a};
}

void add_colors(const Plan& plan, PlannedMaterial& planned, BitmapList& bitmaps) {
    Material& material = planned.material;
    const ImagePtr picture = combined_bitmap(material);
    const glm::vec3 ground = material.color;
    if (material.combine != Combine::modulate) material.color = {1, 1, 1, material.color.a};
    planned.unlit = planned.unlit || material.combine == Combine::decal;
    if (plan.format.is_for_printing) return add_printed_colors(planned, picture, ground, bitmaps);
    if (material.alpha_mode != AlphaMode::opaque) {
        planned.bitmap =
            bitmaps.index_of({"padded", picture, {}, 0}, [&] { return without_fringe(picture); });
    } else if (plan.format.has_gltf_materials) {
        planned.bitmap = bitmaps.index_of(picture);
    } else {
        // The alpha of an opaque material often holds something else.
        planned.bitmap = bitmaps.index_of({"opaque", picture, {}, 0}, [&] {
            const auto opaque = [](Rgba pixel) { return Rgba(pixel.r, pixel.g, pixel.b, 255); };
            return has_transparency(*picture) ? with_pixels(*picture, "", opaque) : picture;
        });
    }
    if (plan.format.has_opacity_map && plan.bitmaps[planned.bitmap].transparent) {
        // Some readers take its brightness, and some its alpha.
        planned.opacity = bitmaps.index_of({"opacity", picture, {}, 0}, [&] {
            return with_pixels(*picture, "-opacity", [](Rgba pixel) { return Rgba(pixel.a); });
        });
    }
}

bool can_hold(const Plan& plan, Slot slot, const Map& map) {
    const bool is_turned = map.transform[0].y != 0 || map.transform[1].x != 0;
    return contains(plan.format.slots, slot) &&
           !(map.is_on_second_uvs ? plan.mesh.second_uvs : plan.mesh.uvs).empty() &&
           (plan.format.has_gltf_materials || (!is_turned && !map.is_on_second_uvs));
}

void add_finish_maps(const Plan& plan, PlannedMaterial& planned, BitmapList& bitmaps) {
    Material& material = planned.material;
    const ImagePtr& roughness = material.maps[Slot::roughness].image;
    const ImagePtr& metallic = material.maps[Slot::metallic].image;
    if (plan.format.has_gltf_materials && (roughness || metallic)) {
        planned.maps[roughness ? Slot::roughness : Slot::metallic] =
            bitmaps.index_of({"packed", metallic, roughness, material.metallic}, [&] {
                // Blue may hold anything, if it is multiplied by zero.
                return !metallic && material.metallic == 0 ? roughness
                                                           : metallic_roughness_map(metallic, roughness);
            });
        return;
    }
    // Readers of OBJ let a map take its factor's place.
    const auto add_grey = [&](Slot slot, const ImagePtr& image, float& factor) {
        if (!image) return;
        planned.maps[slot] = bitmaps.index_of({std::string(name_of(slot)), image, {}, factor},
                                              [&] { return grey_map(image, slot, factor); });
        factor = 1;
    };
    add_grey(Slot::roughness, roughness, material.roughness);
    add_grey(Slot::metallic, metallic, material.metallic);
}

PlannedMaterial plan_material(const Plan& plan, const Material& source, BitmapList& bitmaps) {
    PlannedMaterial planned{.material = source, .unlit = source.is_unlit};
    Material& material = planned.material;
    const auto unclamp = [&](Sampling& sampling) {
        if (material.is_label && !plan.format.clamps_labels) sampling.edge_u = sampling.edge_v = Edge::repeat;
    };
    unclamp(material.sampling);
    if (material.alpha_mode == AlphaMode::opaque) material.color.a = 1;
    if (material.texture && !plan.mesh.uvs.empty()) add_colors(plan, planned, bitmaps);
    planned.maps.fill(-1);
    for (const Slot slot : all_slots) {
        Map& map = material.maps[slot];
        if (!map.image || slot == Slot::opacity) continue;
        unclamp(map.sampling);
        if (!can_hold(plan, slot, map)) {
            planned.dropped.push_back(slot);
            drop_map(material, slot);
        } else if (slot != Slot::roughness && slot != Slot::metallic) {
            planned.maps[slot] = bitmaps.index_of(map.image);
        }
    }
    add_finish_maps(plan, planned, bitmaps);
    return planned;
}

/// Keeps the bitmap that covers the most triangles.
void keep_main_bitmap(Plan& plan) {
    std::vector<std::size_t> triangles(plan.bitmaps.size());
    for (const Part& part : plan.parts) {
        if (const int bitmap = plan.materials[part.material].bitmap; bitmap >= 0) {
            triangles[bitmap] += part.triangle_count;
        }
    }
    const auto main = std::ranges::max_element(triangles) - triangles.begin();
    plan.bitmaps = {plan.bitmaps[main]};
    for (PlannedMaterial& planned : plan.materials) planned.bitmap = planned.bitmap == main ? 0 : -1;
}

}  // namespace

bool has_vertex_colors(const Mesh& mesh, const Part& run) {
    const auto is_white = [&](std::uint32_t vertex) {
        return glm::u8vec3(mesh.colors[vertex]) == glm::u8vec3(255);
    };
    return !mesh.colors.empty() &&
           !std::ranges::all_of(
               std::span(mesh.triangles).subspan(run.first_triangle, run.triangle_count),
               [&](const Triangle& t) { return is_white(t.x) && is_white(t.y) && is_white(t.z); });
}

void plan_materials(Plan& plan) {
    const Mesh& mesh = plan.mesh;
    std::map<int, int> planned_index;
    BitmapList bitmaps(plan.bitmaps);
    for (Part& part : plan.parts) {
        const auto [entry, is_new] = planned_index.try_emplace(part.material, plan.materials.size());
        if (is_new) {
            plan.materials.push_back(plan_material(
                plan, part.material < 0 ? bare_material(mesh) : mesh.materials[part.material], bitmaps));
        }
        plan.has_materials = plan.has_materials || part.material >= 0;
        part.material = entry->second;
    }
    if (!plan.format.has_parts_and_materials && plan.bitmaps.size() > 1) keep_main_bitmap(plan);
}

}  // namespace texwrap::writing
