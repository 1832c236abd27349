// Stands in for src/platform/unix/core/parallel.cpp under the thread sanitizer. Debian's oneTBB is not built
// with that sanitizer, so its locks are invisible to it and every hand-over would count as a race.
#include <atomic>
#include <future>
#include <vector>

#include "core/parallel.hpp"

namespace texwrap {

void parallel_each(std::size_t count, const std::function<void(std::size_t)>& work) {
    constexpr std::size_t most_threads = 4;
    if (count == 1) return work(0);
    // Relaxed, so that taking a number does not hide a race between two calls.
    std::atomic<std::size_t> next = 0;
    std::vector<std::future<void>> threads;
    while (threads.size() < std::min(count, most_threads)) {
        threads.push_back(std::async(std::launch::async, [&] {
            for (std::size_t i = 0; (i = next.fetch_add(1, std::memory_order_relaxed)) < count;) work(i);
        }));
    }
    for (std::future<void>& thread : threads) thread.get();
}

}  // namespace texwrap
