#pragma once

#include <array>

#include <texwrap/image.hpp>

/// Colours that mean the same in rendered pictures and in the panels.
namespace texwrap::palette {

inline constexpr Rgba backdrop{24, 26, 31, 255};
inline constexpr Rgba caption_ground{16, 17, 21, 225};
inline constexpr Rgba text{226, 229, 236, 255};
inline constexpr Rgba faint_text{150, 157, 171, 255};
inline constexpr Rgba shadow{0, 0, 0, 150};

inline constexpr Rgba x_axis{240, 98, 98, 255};
inline constexpr Rgba y_axis{118, 208, 112, 255};
inline constexpr Rgba z_axis{92, 160, 255, 255};
inline constexpr Rgba seam{255, 164, 58, 255};
inline constexpr Rgba probe{255, 240, 80, 255};

inline constexpr Rgba smeared{235, 60, 70, 255};
inline constexpr Rgba streaked{250, 200, 50, 255};
inline constexpr Rgba mirrored{170, 95, 245, 255};
inline constexpr Rgba open_seam{45, 205, 215, 255};

inline constexpr std::array<Rgba, 6> mipmap_levels{{{230, 64, 64, 255},
                                                    {242, 153, 38, 255},
                                                    {230, 217, 51, 255},
                                                    {64, 191, 89, 255},
                                                    {51, 140, 242, 255},
                                                    {166, 89, 230, 255}}};

inline Rgba with_alpha(Rgba color, int alpha) {
    return {color.r, color.g, color.b, alpha};
}

}  // namespace texwrap::palette
