#pragma once

#include "platform/child_process.hpp"

/// What run_in_child needs of each system.
namespace texwrap::os {

/// The ends of the pipes to the other process. Each call waits, and is false once that process has ended.
struct Channel {
    bool send(const void* data, std::size_t size) const;
    bool receive(void* data, std::size_t size) const;

    std::intptr_t in = -1;
    std::intptr_t out = -1;
};

/// A new run of this program, which calls serve_parent before its `main`.
class Process {
public:
    /// Throws std::system_error.
    explicit Process(const ChildLimits& limits);
    Process(const Process&) = delete;
    Process& operator=(const Process&) = delete;
    ~Process();

    const Channel& channel() const { return channel_; }
    /// It may be known only after end().
    bool has_used_its_time() const;
    /// Kills it, if it still runs, and waits for that.
    void end();

private:
    Channel channel_;
    std::intptr_t id_ = 0;
    /// Windows' job object, or the status that waitpid gave.
    std::intptr_t record_ = 0;
    [[maybe_unused]] std::chrono::seconds time_;
};

/// In the child: answers one request, and ends the process.
[[noreturn]] void serve_parent(const Channel& channel);

}  // namespace texwrap::os
