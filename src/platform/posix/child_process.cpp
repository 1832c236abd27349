#include "platform/child_process.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <fstream>
#include <system_error>
#include <utility>

namespace texwrap::os {
namespace {

using Clock = std::chrono::steady_clock;

void lower_limit(int resource, rlim_t value) {
    rlimit limit{};
    ::getrlimit(resource, &limit);
    limit.rlim_cur = std::min(limit.rlim_cur, value);
    ::setrlimit(resource, &limit);
}

/// Zero where the system does not say.
std::uint64_t address_space_in_use() {
    std::uint64_t pages = 0;
    std::ifstream("/proc/self/statm") >> pages;
    return pages * ::sysconf(_SC_PAGESIZE);
}

bool write_all(int descriptor, const void* data, std::size_t size) {
    for (std::size_t done = 0; done < size;) {
        const ssize_t count = ::write(descriptor, static_cast<const char*>(data) + done, size - done);
        if (count < 0 && errno != EINTR) return false;
        done += std::max<ssize_t>(count, 0);
    }
    return true;
}

/// Sends the size of the output, then the output.
[[noreturn]] void be_child(const std::function<std::string()>& work, const ChildLimits& limits,
                           std::uint64_t in_use, int pipe) {
    // The pipe may have taken the number of a standard stream that was closed.
    pipe = ::fcntl(pipe, F_DUPFD, STDERR_FILENO + 1);
    const int nowhere = ::open("/dev/null", O_WRONLY);
    ::dup2(nowhere, STDOUT_FILENO);
    ::dup2(nowhere, STDERR_FILENO);
    for (const int signal : {SIGABRT, SIGBUS, SIGFPE, SIGILL, SIGSEGV, SIGXCPU, SIGINT, SIGTERM, SIGPIPE}) {
        std::signal(signal, SIG_DFL);
    }
    lower_limit(RLIMIT_CORE, 0);
    lower_limit(RLIMIT_CPU, limits.time.count());
    if (in_use > 0) lower_limit(RLIMIT_AS, in_use + limits.memory);
    try {
        const std::string output = work();
        const std::uint64_t size = output.size();
        ::_exit(write_all(pipe, &size, sizeof size) && write_all(pipe, output.data(), size) ? 0 : 1);
    } catch (...) {
        ::_exit(1);
    }
}

class Child {
public:
    Child(const std::function<std::string()>& work, const ChildLimits& limits) {
        const std::uint64_t in_use = address_space_in_use();
        std::array<int, 2> ends{};
        if (::pipe(ends.data()) != 0) throw std::system_error(errno, std::generic_category());
        id_ = ::fork();
        const int error = errno;
        ::close(ends[id_ == 0 ? 0 : 1]);
        if (id_ == 0) be_child(work, limits, in_use, ends[1]);
        pipe_ = ends[0];
        if (id_ > 0) return;
        ::close(pipe_);
        throw std::system_error(error, std::generic_category());
    }
    Child(const Child&) = delete;
    Child& operator=(const Child&) = delete;
    ~Child() {
        end();
        ::close(pipe_);
    }

    /// False if the child ends or the deadline passes first.
    bool receive(void* data, std::size_t size, Clock::time_point deadline,
                 const std::function<void()>& while_waiting) const {
        for (std::size_t done = 0; done < size;) {
            while_waiting();
            pollfd ready{pipe_, POLLIN, 0};
            if (::poll(&ready, 1, 20) <= 0) {
                if (Clock::now() > deadline) return false;
                continue;
            }
            const ssize_t count = ::read(pipe_, static_cast<char*>(data) + done, size - done);
            if (count == 0 || (count < 0 && errno != EINTR)) return false;
            done += std::max<ssize_t>(count, 0);
        }
        return true;
    }

    /// Gives the status from waitpid.
    int end() {
        int status = 0;
        if (const pid_t id = std::exchange(id_, 0); id > 0) {
            ::kill(id, SIGKILL);
            while (::waitpid(id, &status, 0) < 0 && errno == EINTR) {
            }
        }
        return status;
    }

private:
    pid_t id_ = 0;
    int pipe_ = -1;
};

}  // namespace

ChildResult run_in_child(const std::function<std::string()>& work, const ChildLimits& limits,
                         const std::function<void()>& while_waiting) {
    using End = ChildResult::End;
    Child child(work, limits);
    // A child that waits on a lock uses no processor time.
    const Clock::time_point deadline = Clock::now() + 20 * limits.time;
    std::uint64_t size = 0;
    if (child.receive(&size, sizeof size, deadline, while_waiting)) {
        std::string output(size, '\0');
        if (child.receive(output.data(), size, deadline, while_waiting)) {
            return {End::finished, std::move(output)};
        }
    }
    const int status = child.end();
    const bool timed_out = Clock::now() > deadline || (WIFSIGNALED(status) && WTERMSIG(status) == SIGXCPU);
    return {timed_out ? End::timed_out : End::crashed, {}};
}

}  // namespace texwrap::os
