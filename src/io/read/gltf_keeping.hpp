#pragma once

#include "io/read/gltf_images.hpp"

namespace texwrap::gltf {

/// Fills the asset's JSON, views, images and storage, after which the file is spent. Throws Error or
/// Json::exception if some part of it is missing or damaged.
void keep_file(File& file, Images& images, Asset& asset);

}  // namespace texwrap::gltf
