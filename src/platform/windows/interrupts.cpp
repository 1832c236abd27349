#include "platform/interrupts.hpp"

#include <windows.h>

#include <condition_variable>
#include <mutex>

namespace texwrap::os {
namespace {

std::mutex mutex;
std::condition_variable work_has_ended;
Progress* interruptible = nullptr;

/// Runs on a thread of its own. Returning FALSE lets the usual handler end the process.
BOOL WINAPI defer(DWORD /*event*/) {
    std::unique_lock lock(mutex);
    if (interruptible != nullptr) interruptible->cancel();
    work_has_ended.wait(lock, [] { return interruptible == nullptr; });
    return FALSE;
}

}  // namespace

DeferredInterrupts::DeferredInterrupts(Progress& progress) {
    // It is never removed, as that would wait for a handler that is running.
    [[maybe_unused]] static const BOOL is_set = SetConsoleCtrlHandler(defer, TRUE);
    const std::lock_guard lock(mutex);
    interruptible = &progress;
}

DeferredInterrupts::~DeferredInterrupts() {
    const std::lock_guard lock(mutex);
    interruptible = nullptr;
    work_has_ended.notify_all();
}

// Windows has no such limit.
void survive_file_size_limit() {}

}  // namespace texwrap::os
