#pragma once

#include "core/embedded.hpp"

namespace texwrap {

// Each is ordered by name.
std::span<const EmbeddedFile> embedded_samples();
std::span<const EmbeddedFile> embedded_lessons();

}  // namespace texwrap
