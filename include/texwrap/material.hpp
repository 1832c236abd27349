#pragma once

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

/// A file's further picture for a material. It is not shown, but is written where the format has a place.
struct ExtraMap {
    enum class Role { normal, emissive, occlusion, metallic_roughness, specular, bump, opacity };
    Role role = Role::normal;
    ImagePtr image;

    bool operator==(const ExtraMap&) const = default;
};

inline std::string_view name_of(ExtraMap::Role role) {
    constexpr std::array names{"normal",   "emissive", "occlusion", "metallic-roughness",
                               "specular", "bump",     "opacity"};
    return names.at(static_cast<std::size_t>(role));
}

/// How a part with no material looks.
inline constexpr glm::vec4 default_color{0.8F, 0.8F, 0.8F, 1};

/// Colours are sRGB, 0 to 1, like a bitmap's.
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
    std::vector<ExtraMap> extra_maps;
    /// No coordinate leaves the picture, so its edges matter only to filtering.
    bool is_label = false;

    bool operator==(const Material&) const = default;
};

}  // namespace texwrap
