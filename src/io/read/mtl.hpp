#pragma once

#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "io/read/faces.hpp"

namespace texwrap::read {

struct MtlMaterial {
    Material material;
    /// What the options of map_Kd do to the coordinates, with v = 0 at the top.
    std::optional<UvTransform> uv_transform;
};

/// One material for each name. `libraries` holds what follows each `mtllib` of an OBJ file.
std::vector<MtlMaterial> read_mtl_materials(Source& source, std::span<const std::string_view> libraries,
                                            std::span<const std::string_view> names);

}  // namespace texwrap::read
