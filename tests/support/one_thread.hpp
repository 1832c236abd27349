#pragma once

#ifndef _WIN32
#include <oneapi/tbb/global_control.h>
#endif

namespace texwrap::test {

/// While one lives, parallel loops run on one thread. Windows' pool has no such switch.
struct [[maybe_unused]] OneThread {
#ifndef _WIN32
    tbb::global_control limit{tbb::global_control::max_allowed_parallelism, 1};
#endif
};

}  // namespace texwrap::test
