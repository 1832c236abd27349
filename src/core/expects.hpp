#pragma once

#include <texwrap/error.hpp>

namespace texwrap {

/// A precondition, checked in every build. It throws, since the library never ends its caller's process.
inline void expects(bool condition, const char* complaint) {
    if (!condition) throw Error(complaint);
}

}  // namespace texwrap
