#pragma once

#include "io/read/gltf_images.hpp"

namespace texwrap::gltf {

/// Erases the material's references to textures that `is_lost`, with the factors that relied on them.
void drop_textures(Json& material, const std::function<bool(const Json& index)>& is_lost);

/// How a material wants the values of its vertices read.
struct MaterialUse {
    /// Into Mesh::materials.
    int material = -1;
    ColorCoordinates coordinates;
    /// The set for Mesh::second_uvs.
    std::optional<std::size_t> second_set;
    bool opaque = true;
};

/// Adds the file's materials to a mesh as they are first used.
class Materials {
public:
    Materials(File& file, Images& images, Mesh& whole) : file_(file), images_(images), whole_(whole) {}

    /// `index` may be null.
    MaterialUse use_of(const Json& index);

private:
    MaterialUse convert(Json json);
    ImagePtr image_of(const Json& texture_index);
    Sampling sampling_of(const Json& info) const;
    ColorCoordinates coordinates_of(const Json& info) const;
    Map map_of(const Json& info, const char* strength_key, MaterialUse& use);

    File& file_;
    Images& images_;
    Mesh& whole_;
    std::map<std::size_t, MaterialUse> uses_;
};

}  // namespace texwrap::gltf
