#pragma once

#include <algorithm>
#include <array>
#include <string>
#include <string_view>
#include <vector>

#include <texwrap/image.hpp>

namespace texwrap {

/// What a coordinate outside 0..1 shows.
enum class Edge { repeat, clamp, mirror };
enum class MagFilter { nearest, linear };
enum class MinFilter {
    nearest,
    linear,
    nearest_mipmap_nearest,
    linear_mipmap_nearest,
    nearest_mipmap_linear,
    linear_mipmap_linear
};

struct Sampling {
    Edge edge_u = Edge::repeat;
    Edge edge_v = Edge::repeat;
    MagFilter mag_filter = MagFilter::linear;
    MinFilter min_filter = MinFilter::linear_mipmap_linear;
    /// The most samples taken along a slanted pixel; 1 is off.
    int anisotropy = 1;

    bool operator==(const Sampling&) const = default;
};

/// How the texel and the lit surface colour make a pixel, as in fixed-function OpenGL.
enum class Combine { modulate, decal, blend };

/// What alpha does. `automatic` blends where the colour, the bitmap or a vertex is not opaque.
enum class AlphaMode { automatic, opaque, mask, blend };

/// Takes (u, v, 1) to new coordinates.
using UvTransform = glm::mat3x2;

/// A material's pictures besides its colour. The first five are glTF's: normals have green toward the top of
/// the picture, and occlusion, roughness and metallic are read from red, green and blue, so that grey and
/// packed pictures both serve. The last two are not drawn, and only OBJ has a place for them.
enum class Slot { normal, roughness, metallic, occlusion, emissive, specular, bump };

inline constexpr std::array all_slots{Slot::normal,   Slot::roughness, Slot::metallic, Slot::occlusion,
                                      Slot::emissive, Slot::specular,  Slot::bump};

inline std::string_view name_of(Slot slot) {
    constexpr std::array names{"normal",   "roughness", "metallic", "occlusion",
                               "emissive", "specular",  "bump"};
    return names.at(static_cast<std::size_t>(slot));
}

/// One for each Slot.
template <class Value>
struct BySlot : std::array<Value, all_slots.size()> {
    Value& operator[](Slot slot) { return this->at(static_cast<std::size_t>(slot)); }
    const Value& operator[](Slot slot) const { return this->at(static_cast<std::size_t>(slot)); }
};

struct Map {
    /// Null for an empty slot.
    ImagePtr image;
    Sampling sampling;
    /// It lies on Mesh::second_uvs, and not on the colour's coordinates.
    bool is_on_second_uvs = false;
    UvTransform transform{1};
    /// Scales the slopes of a normal or bump map, and the darkening by occlusion.
    float strength = 1;

    bool operator==(const Map&) const = default;
};

/// How a part with no material looks.
inline constexpr glm::vec4 default_color{0.8F, 0.8F, 0.8F, 1};

/// glTF's metallic-roughness model. Colours are sRGB, 0 to 1, like a bitmap's. A map multiplies its factor.
struct Material {
    std::string name;
    glm::vec4 color{1};
    ImagePtr texture;
    Sampling sampling;
    Combine combine = Combine::modulate;
    /// The colour that white texels give under Combine::blend.
    glm::vec3 blend_color{0};
    /// Shown on back faces in place of `texture`.
    ImagePtr back_texture;

    glm::vec3 specular{0};
    glm::vec3 emissive{0};
    float shininess = 0;
    float metallic = 0;
    float roughness = 0.8F;
    BySlot<Map> maps{};
    AlphaMode alpha_mode = AlphaMode::automatic;
    /// Under AlphaMode::mask, less alpha than this is a hole.
    float alpha_cutoff = 0.5F;
    bool is_double_sided = true;
    bool is_unlit = false;
    /// The share of light that passes through, as in glass.
    float transmission = 0;
    /// The names of a glTF material's extensions that the members above do not wholly stand for. They come
    /// back only from glTF to glTF.
    std::vector<std::string> extensions;
    /// No coordinate leaves the picture, so its edges matter only to filtering. Vertex colours do not tint
    /// it.
    bool is_label = false;

    bool has_maps() const {
        return std::ranges::any_of(maps, [](const Map& map) { return map.image != nullptr; });
    }
    bool operator==(const Material&) const = default;
};

}  // namespace texwrap
