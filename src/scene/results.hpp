#pragma once

#include <texwrap/scene.hpp>

namespace texwrap {

/// What the user should know about the scene's values, such as an `up` that had to be replaced.
Notices notices_about(const Scene& scene);

}  // namespace texwrap
