#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <string>

namespace texwrap::os {

struct ChildLimits {
    /// Of processor time, so that a busy machine fails no sound work.
    std::chrono::seconds time;
    /// Bytes of address space beyond what this process has.
    std::uint64_t memory;
};

struct ChildResult {
    enum class End { finished, crashed, timed_out };
    End end = End::crashed;
    std::string output;
};

/// Runs `work` in a silent copy of this process, where no crash or endless loop can harm the caller, and
/// gives what it returns. The copy has one thread, so `work` must use no thread pool. `while_waiting` is
/// called many times a second; an exception from it ends the copy. Throws std::system_error if none can be
/// started.
ChildResult run_in_child(const std::function<std::string()>& work, const ChildLimits& limits,
                         const std::function<void()>& while_waiting);

}  // namespace texwrap::os
