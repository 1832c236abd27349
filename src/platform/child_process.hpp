#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <string>
#include <string_view>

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

/// Gives what answer_as_child makes of the request in a new, silent run of this program, where no crash or
/// endless loop can harm the caller. That run ends before the program's `main`. `while_waiting` is called
/// many times a second; an exception from it ends the child. Throws std::system_error if none can be started.
ChildResult run_in_child(std::string_view request, const ChildLimits& limits,
                         const std::function<void()>& while_waiting);

/// The module `io` defines it. It can rely on no global that needs a constructor.
std::string answer_as_child(std::string_view request);

}  // namespace texwrap::os
