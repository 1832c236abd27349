#include "core/parallel.hpp"

namespace texwrap {

// Threads would need headers that a static host does not send.
void parallel_each(std::size_t count, const std::function<void(std::size_t)>& work) {
    for (std::size_t i = 0; i < count; ++i) work(i);
}

}  // namespace texwrap
