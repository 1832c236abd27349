#pragma once

#include "core/embedded.hpp"

namespace texwrap {

std::span<const EmbeddedFile> embedded_shaders();
/// The fonts and the icon.
std::span<const EmbeddedFile> embedded_interface();

}  // namespace texwrap
