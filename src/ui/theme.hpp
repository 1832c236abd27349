#pragma once

#include "render/palette.hpp"
#include "ui/imgui_versions.hpp"

namespace texwrap {

inline ImU32 packed(Rgba color) {
    return IM_COL32(color.r, color.g, color.b, color.a);
}

inline ImVec4 unpacked(Rgba color) {
    return ImGui::ColorConvertU32ToFloat4(packed(color));
}

namespace theme {

inline constexpr Rgba panel{33, 36, 43, 255};
inline constexpr Rgba bar{27, 29, 35, 255};
inline constexpr Rgba accent{84, 146, 250, 255};
inline constexpr Rgba accent_fill{52, 99, 182, 255};
inline constexpr Rgba warning{245, 196, 96, 255};
inline constexpr Rgba error{255, 128, 122, 255};
inline constexpr Rgba good{120, 205, 140, 255};
inline constexpr std::array axes{palette::x_axis, palette::y_axis, palette::z_axis};

/// Sets every colour and size, for so many pixels to a point.
void apply(float scale);

}  // namespace theme

/// Letters of Font Awesome 4.
namespace icon {

inline constexpr const char* back = "\uf048";
inline constexpr const char* close = "\uf00d";
inline constexpr const char* down = "\uf063";
inline constexpr const char* file = "\uf016";
inline constexpr const char* folder = "\uf07b";
inline constexpr const char* go = "\uf04b";
inline constexpr const char* halt = "\uf04c";
inline constexpr const char* home = "\uf015";
inline constexpr const char* inspect = "\uf002";
inline constexpr const char* look = "\uf06e";
inline constexpr const char* magnet = "\uf076";
inline constexpr const char* mesh = "\uf1b2";
inline constexpr const char* minus = "\uf068";
inline constexpr const char* move = "\uf047";
inline constexpr const char* place = "\uf05b";
inline constexpr const char* plus = "\uf067";
inline constexpr const char* scale = "\uf065";
inline constexpr const char* step = "\uf051";
inline constexpr const char* turn = "\uf01e";
inline constexpr const char* up = "\uf062";

inline constexpr std::array all{back,   close, down,  file, folder, go,   halt,  home, inspect, look,
                                magnet, mesh,  minus, move, place,  plus, scale, step, turn,    up};

}  // namespace icon

}  // namespace texwrap
