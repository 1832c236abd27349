#pragma once

#include "io/read/faces.hpp"
#include "io/read/gltf_file.hpp"

namespace texwrap::read::gltf {

/// glTF's factors and vertex colours are linear. Alpha stays as it is.
glm::vec4 to_srgb(const glm::vec4& linear);

/// How a material wants the values of its vertices read.
struct MaterialUse {
    /// Into Mesh::materials.
    int material = -1;
    std::size_t uv_set = 0;
    std::optional<UvTransform> uv_transform;
    bool opaque = true;
};

/// Adds the file's materials to a mesh as they are first used.
class Materials {
public:
    Materials(File& file, Mesh& whole) : file_(file), whole_(whole) {}

    /// `index` may be null.
    MaterialUse use_of(const Json& index);

private:
    MaterialUse convert(const Json& json);
    ImagePtr texture(const Json& reference);
    ImagePtr load(std::size_t image);
    ImagePtr without_alpha(const ImagePtr& image);

    File& file_;
    Mesh& whole_;
    std::map<std::size_t, MaterialUse> uses_;
    std::map<std::size_t, ImagePtr> images_;
    std::map<ImagePtr, ImagePtr> opaque_images_;
};

}  // namespace texwrap::read::gltf
