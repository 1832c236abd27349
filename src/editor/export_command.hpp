#pragma once

#include <texwrap/scene.hpp>

namespace texwrap {

/// A POSIX shell command that exports what the window would.
std::string export_command(const Scene& scene, const std::string& output);

}  // namespace texwrap
