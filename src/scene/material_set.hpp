#pragma once

#include <optional>
#include <span>
#include <string>

#include <texwrap/material.hpp>

/// Telling the pictures of a material apart by their names, such as Wood_Color.jpg and Wood_NormalGL.jpg.
namespace texwrap {

/// The slots that a wrap has maps for.
inline constexpr std::array wrap_slots{Slot::normal, Slot::roughness, Slot::metallic, Slot::occlusion};

/// Each member is one of the sources, or empty.
struct MaterialSet {
    std::string color;
    BySlot<std::string> maps{};
    /// Such as heights and previews.
    std::vector<std::string> unused;
};

/// Nothing, unless the sources are one material's pictures, with at least one map among them.
std::optional<MaterialSet> material_set_of(std::span<const std::string> sources);

/// True if the name says that green runs the other way: a normal map for DirectX, or gloss for roughness.
bool is_inverted(std::string_view file_name, Slot slot);

}  // namespace texwrap
