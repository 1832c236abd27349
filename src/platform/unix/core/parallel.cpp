#include "core/parallel.hpp"

#include <oneapi/tbb/parallel_for.h>

namespace texwrap {

void parallel_each(std::size_t count, const std::function<void(std::size_t)>& work) {
    // Small inputs never start the thread pool.
    if (count == 1) return work(0);
    if (count > 1) tbb::parallel_for(std::size_t{0}, count, work);
}

}  // namespace texwrap
