#pragma once

#include <atomic>
#include <exception>

namespace texwrap {

/// Thrown out of long work whose Progress was cancelled.
class Cancelled : public std::exception {
public:
    const char* what() const noexcept override { return "cancelled"; }
};

/// Links long work with whoever watches it from another thread.
class Progress {
public:
    Progress() = default;
    /// For a program without threads: the work calls `watcher` at each report.
    explicit Progress(void (*watcher)(Progress&)) : watcher_(watcher) {}

    /// The share of the work that is done, 0 to 1.
    float fraction() const { return fraction_.load(std::memory_order_relaxed); }
    void cancel() { cancelled_.store(true, std::memory_order_relaxed); }

    /// Called by the work, from any thread. `progress` may be null. Throws Cancelled after cancel().
    friend void report(Progress* progress, float fraction) {
        if (progress == nullptr) return;
        if (progress->cancelled_.load(std::memory_order_relaxed)) throw Cancelled();
        progress->fraction_.store(fraction, std::memory_order_relaxed);
        if (progress->watcher_ != nullptr) progress->watcher_(*progress);
    }

private:
    void (*watcher_)(Progress&) = nullptr;
    std::atomic<float> fraction_{0};
    std::atomic<bool> cancelled_{false};
};

}  // namespace texwrap
