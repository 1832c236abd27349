#pragma once

#include "app/command_line.hpp"

namespace texwrap {

/// Carries the request out. Throws Error for a bad file or value.
ExitStatus run(const Request& request);

}  // namespace texwrap
