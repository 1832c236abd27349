#include "platform/interrupts.hpp"

#include <array>
#include <atomic>
#include <csignal>

namespace texwrap::os {
namespace {

constexpr std::array interrupts{SIGINT, SIGTERM, SIGHUP};
std::array<void (*)(int), interrupts.size()> earlier{};
std::atomic<Progress*> interruptible = nullptr;
std::atomic<int> deferred_signal = 0;

void defer(int signal) {
    deferred_signal = signal;
    interruptible.load()->cancel();
}

}  // namespace

DeferredInterrupts::DeferredInterrupts(Progress& progress) {
    interruptible = &progress;
    for (std::size_t i = 0; i < interrupts.size(); ++i) {
        earlier[i] = std::signal(interrupts[i], defer);
        if (earlier[i] == SIG_IGN) std::signal(interrupts[i], SIG_IGN);  // As under nohup.
    }
}

DeferredInterrupts::~DeferredInterrupts() {
    for (std::size_t i = 0; i < interrupts.size(); ++i) std::signal(interrupts[i], earlier[i]);
    if (deferred_signal != 0) std::raise(deferred_signal);
}

void survive_file_size_limit() {
    std::signal(SIGXFSZ, SIG_IGN);
}

}  // namespace texwrap::os
