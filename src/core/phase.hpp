#pragma once

#include <texwrap/progress.hpp>

namespace texwrap {

/// A stretch of some long work's progress.
struct Phase {
    Progress* progress = nullptr;
    float start = 0;
    float length = 1;

    Phase part(float from, float to) const { return {progress, start + from * length, (to - from) * length}; }
    /// Throws Cancelled if the work was.
    void reach(float share) const { report(progress, start + share * length); }
};

}  // namespace texwrap
