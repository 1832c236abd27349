#pragma once

#include <texwrap/scene.hpp>

namespace texwrap {

/// What the user should know about the scene's values, such as an `up` that had to be replaced.
Notices notices_about(const Scene& scene);

/// As wrap_scene, but a wrap with no bitmap leaves the mesh its own materials.
WrappedMesh wrap_scene_without_grid(const Scene& scene, Progress* progress);

}  // namespace texwrap
