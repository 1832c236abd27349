#include "io/write/plan.hpp"

#include <map>
#include <memory>
#include <utility>

#include <libdeflate.h>

#include "core/lists.hpp"
#include "image/look.hpp"
#include "io/image/encode.hpp"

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

private:
    std::vector<Bitmap>& bitmaps_;
    std::map<ImagePtr, int> by_image_;
    std::map<std::uint32_t, std::vector<int>> by_checksum_;
};

/// Every format multiplies the bitmap by the colour, so the other modes are worked into the bitmap.
void combine_into_bitmap(Material& material) {
    if (material.combine == Combine::modulate) return;
    const bool decal = material.combine == Combine::decal;
    const glm::vec3 color = material.color;
    material.color = {1, 1, 1, material.color.a};
    if (decal && !has_transparency(*material.texture)) return;

    auto picture = std::make_shared<Image>(*material.texture);
    picture->encoded.clear();
    for (Rgba& pixel : picture->pixels) pixel = to_pixel(combined(material, {color, 1}, to_color(pixel)));
    material.texture = std::move(picture);
}

void add_material(Plan& plan, const Material& material, BitmapList& bitmaps) {
    PlannedMaterial& planned = plan.materials.emplace_back(PlannedMaterial{material});
    if (plan.mesh.uvs.empty()) return;
    Sampling& sampling = planned.material.sampling;
    if (material.is_label && !plan.format.clamps_labels) sampling.edge_u = sampling.edge_v = Edge::repeat;
    if (material.texture) {
        combine_into_bitmap(planned.material);
        planned.bitmap = bitmaps.index_of(std::exchange(planned.material.texture, material.texture));
        planned.unlit = material.combine == Combine::decal;
    }
    for (const ExtraMap& map : material.extra_maps) {
        if (!map.image || !index_in(plan.format.extra_maps, map.role)) continue;
        planned.extra_maps.push_back({map.role, bitmaps.index_of(map.image)});
    }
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

std::vector<std::uint8_t> Bitmap::encode() const {
    return image->encoded.empty() ? encode_png(*image) : image->encoded;
}

Plan::Plan(const Mesh& source, const Format& target)
    : mesh(source), format(target), mirrored(source.handedness != target.handedness), parts(source.parts) {
    check_mesh(mesh);
    if (parts.empty()) parts.push_back({.triangle_count = static_cast<std::uint32_t>(mesh.triangles.size())});
    std::erase_if(parts, [](const Part& part) { return part.triangle_count == 0; });

    std::map<int, int> planned_index;
    BitmapList bitmap_list(bitmaps);
    for (Part& part : parts) {
        const auto [entry, is_new] = planned_index.try_emplace(part.material, materials.size());
        if (is_new) {
            add_material(
                *this, part.material < 0 ? Material{"default", default_color} : mesh.materials[part.material],
                bitmap_list);
        }
        has_materials = has_materials || part.material >= 0;
        part.material = entry->second;
    }
    if (!format.has_parts_and_materials && bitmaps.size() > 1) keep_main_bitmap(*this);
}

}  // namespace texwrap::writing
