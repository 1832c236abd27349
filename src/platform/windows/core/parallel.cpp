#include "core/parallel.hpp"

#include <windows.h>

#include <atomic>
#include <thread>

namespace texwrap {
namespace {

struct Loop {
    /// Takes numbers until none is left. The first exception ends the loop.
    void take_part() {
        try {
            for (std::size_t i = 0; (i = next++) < count;) work(i);
        } catch (...) {
            next = count;
            if (!has_failed.exchange(true)) failure = std::current_exception();
        }
    }

    const std::function<void(std::size_t)>& work;
    std::size_t count;
    std::atomic<std::size_t> next = 0;
    std::atomic<bool> has_failed = false;
    std::exception_ptr failure;
};

}  // namespace

// On the system's own thread pool, as oneTBB is not made to be linked statically.
void parallel_each(std::size_t count, const std::function<void(std::size_t)>& work) {
    if (count == 1) return work(0);
    Loop loop{work, count};
    const auto help = [](PTP_CALLBACK_INSTANCE, void* shared, PTP_WORK) {
        static_cast<Loop*>(shared)->take_part();
    };
    PTP_WORK helpers = CreateThreadpoolWork(help, &loop, nullptr);
    if (helpers == nullptr) throw std::bad_alloc();
    static const std::size_t cores = std::thread::hardware_concurrency();
    for (std::size_t threads = 1; threads < std::min(count, cores); ++threads) SubmitThreadpoolWork(helpers);
    loop.take_part();
    // Helpers that have not started are called off, so loops inside loops cannot wait for each other.
    WaitForThreadpoolWorkCallbacks(helpers, TRUE);
    CloseThreadpoolWork(helpers);
    if (loop.failure) std::rethrow_exception(loop.failure);
}

}  // namespace texwrap
