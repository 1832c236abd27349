#pragma once

#include <map>
#include <utility>

#include <texwrap/material.hpp>

namespace texwrap::read {

/// Brings the materials of OBJ, FBX, COLLADA and 3DS to glTF's model. Materials that share pictures share
/// what is made of them.
class PhongMaterials {
public:
    /// Merges `opacity`, which may be null, into the colour's alpha, gives a bump map its normals, and sets
    /// the factors that those formats ignore beside a map.
    void convert(Material& material, const ImagePtr& opacity);

private:
    std::map<std::pair<ImagePtr, ImagePtr>, std::pair<ImagePtr, AlphaMode>> with_opacity_;
    std::map<ImagePtr, ImagePtr> normals_;
};

}  // namespace texwrap::read
