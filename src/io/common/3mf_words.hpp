#pragma once

#include <array>
#include <string_view>

/// The vocabulary of the 3MF Consortium's core specification and its extensions.
namespace texwrap::three_mf {

inline constexpr std::string_view core_space = "http://schemas.microsoft.com/3dmanufacturing/core/2015/02";
inline constexpr std::string_view material_space =
    "http://schemas.microsoft.com/3dmanufacturing/material/2015/02";
inline constexpr std::string_view production_space =
    "http://schemas.microsoft.com/3dmanufacturing/production/2015/06";
inline constexpr std::string_view triangle_set_space =
    "http://schemas.microsoft.com/3dmanufacturing/trianglesets/2021/07";

inline constexpr std::string_view model_relation =
    "http://schemas.microsoft.com/3dmanufacturing/2013/01/3dmodel";
inline constexpr std::string_view texture_relation =
    "http://schemas.microsoft.com/3dmanufacturing/2013/01/3dtexture";

inline constexpr std::string_view relations_path = "/_rels/.rels";
inline constexpr std::string_view usual_model_path = "/3D/3dmodel.model";

struct Unit {
    std::string_view name;
    double metres = 0;
};

inline constexpr Unit millimetre{"millimeter", 0.001};
inline constexpr std::array units{Unit{"micron", 1e-6}, millimetre,           Unit{"centimeter", 0.01},
                                  Unit{"inch", 0.0254}, Unit{"foot", 0.3048}, Unit{"meter", 1}};

/// In the order of Edge.
inline constexpr std::array<std::string_view, 3> tile_styles{"wrap", "clamp", "mirror"};

}  // namespace texwrap::three_mf
