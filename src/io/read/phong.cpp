#include "io/read/phong.hpp"

#include "image/maps.hpp"

namespace texwrap::read {

void PhongMaterials::convert(Material& material, const ImagePtr& opacity) {
    BySlot<Map>& maps = material.maps;
    if (opacity) {
        auto& [texture, mode] = with_opacity_[{material.texture, opacity}];
        if (!texture) {
            const bool is_own_alpha = opacity == material.texture && has_transparency(*opacity);
            texture = is_own_alpha ? opacity : with_opacity(material.texture, *opacity);
            mode =
                has_transparency(*texture) && is_cut_out(*texture) ? AlphaMode::mask : AlphaMode::automatic;
        }
        material.texture = texture;
        maps[Slot::opacity].image = opacity;
        if (material.color.a >= 1) material.alpha_mode = mode;
    }
    if (const ImagePtr bump = maps[Slot::bump].image) {
        // Blender and others write a normal map under the name of a bump map.
        ImagePtr& normals = normals_[bump];
        if (!normals) normals = is_normal_map(*bump) ? bump : normals_from_heights(*bump);
        if (!maps[Slot::normal].image) {
            maps[Slot::normal] = maps[Slot::bump];
            maps[Slot::normal].image = normals;
        }
        if (normals == bump) maps[Slot::bump] = {};
    }
    if (maps[Slot::roughness].image) material.roughness = 1;
    if (maps[Slot::metallic].image) material.metallic = 1;
    if (maps[Slot::emissive].image && material.emissive == glm::vec3(0)) material.emissive = glm::vec3(1);
}

}  // namespace texwrap::read
