#include "platform/desktop/process.hpp"

#include <dlfcn.h>
#include <fcntl.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>
#ifdef __APPLE__
#include <crt_externs.h>
#include <mach-o/dyld.h>
#else
#include <sys/auxv.h>
#endif

#include <algorithm>
#include <array>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <system_error>
#include <utility>
#include <vector>

namespace texwrap::os {
namespace {

/// Marks a run as a child's, whose standard input is a socket to its parent.
constexpr const char* child_variable = "TEXWRAP_CHILD";

void lower_limit(int resource, rlim_t value) {
    rlimit limit{};
    ::getrlimit(resource, &limit);
    limit.rlim_cur = std::min(limit.rlim_cur, value);
    ::setrlimit(resource, &limit);
}

/// Zero where the system does not say.
std::uint64_t address_space_in_use() {
    std::array<char, 32> pages{};
    const int file = ::open("/proc/self/statm", O_RDONLY);
    const bool is_known = ::read(file, pages.data(), pages.size() - 1) > 0;
    ::close(file);
    return is_known ? std::strtoull(pages.data(), nullptr, 10) * ::sysconf(_SC_PAGESIZE) : 0;
}

/// Runs once the shared libraries are ready, and before any constructor of the program that links texwrap.
[[gnu::constructor(101)]] void serve_if_child() {
    if (std::getenv(child_variable) == nullptr) return;
    const Channel channel{STDIN_FILENO, STDIN_FILENO};
    ChildLimits limits{};
    if (!channel.receive(&limits, sizeof limits)) std::_Exit(1);
    for (const int signal : {SIGABRT, SIGBUS, SIGFPE, SIGILL, SIGSEGV, SIGXCPU, SIGINT, SIGTERM}) {
        std::signal(signal, SIG_DFL);
    }
    lower_limit(RLIMIT_CORE, 0);
    lower_limit(RLIMIT_CPU, limits.time.count());
    if (const std::uint64_t in_use = address_space_in_use()) lower_limit(RLIMIT_AS, in_use + limits.memory);
    serve_parent(channel);
}

struct Program {
    std::string path;
    char** environment;
    /// The variable that loads a shared library first.
    std::string preloading;
    const void* header;
};

Program own_program() {
#ifdef __APPLE__
    std::array<char, 4096> path{};
    std::uint32_t size = path.size();
    _NSGetExecutablePath(path.data(), &size);
    return {path.data(), *_NSGetEnviron(), "DYLD_INSERT_LIBRARIES=", _NSGetMachExecuteHeader()};
#else
    return {"/proc/self/exe", environ, "LD_PRELOAD=", reinterpret_cast<const void*>(::getauxval(AT_PHDR))};
#endif
}

/// Of the child.
std::vector<std::string> environment_for(const Program& program) {
    std::vector<std::string> variables{std::string(child_variable) + "=1"};
    Dl_info own{};
    Dl_info main{};
    // Inside a plug-in or a Python module, the program alone would not hold this code.
    const bool is_plug_in = ::dladdr(reinterpret_cast<const void*>(&serve_if_child), &own) != 0 &&
                            ::dladdr(program.header, &main) != 0 && own.dli_fbase != main.dli_fbase;
    if (is_plug_in) {
        // A preloaded path may hold no space or colon.
        if (std::string_view(own.dli_fname).find_first_of(" :") != std::string_view::npos) {
            throw std::system_error(EINVAL, std::generic_category(), own.dli_fname);
        }
        variables.push_back(program.preloading + own.dli_fname);
    }
    for (char** variable = program.environment; *variable != nullptr; ++variable) {
        if (!is_plug_in || !std::string_view(*variable).starts_with(program.preloading))
            variables.emplace_back(*variable);
    }
    return variables;
}

}  // namespace

bool Channel::send(const void* data, std::size_t size) const {
    for (std::size_t done = 0; done < size;) {
        const ssize_t count = ::send(out, static_cast<const char*>(data) + done, size - done, MSG_NOSIGNAL);
        if (count < 0 && errno != EINTR) return false;
        done += std::max<ssize_t>(count, 0);
    }
    return true;
}

bool Channel::receive(void* data, std::size_t size) const {
    for (std::size_t done = 0; done < size;) {
        const ssize_t count = ::recv(in, static_cast<char*>(data) + done, size - done, 0);
        if (count == 0 || (count < 0 && errno != EINTR)) return false;
        done += std::max<ssize_t>(count, 0);
    }
    return true;
}

Process::Process(const ChildLimits& limits) : time_(limits.time) {
    Program program = own_program();
    std::vector<std::string> variables = environment_for(program);
    std::vector<char*> environment(variables.size() + 1);
    std::ranges::transform(variables, environment.begin(), [](std::string& each) { return each.data(); });
    std::array<int, 2> ends{};
    if (::socketpair(AF_UNIX, SOCK_STREAM, 0, ends.data()) != 0)
        throw std::system_error(errno, std::generic_category());
    for (const int end : ends) ::fcntl(end, F_SETFD, FD_CLOEXEC);
    posix_spawn_file_actions_t streams{};
    ::posix_spawn_file_actions_init(&streams);
    ::posix_spawn_file_actions_adddup2(&streams, ends[1], STDIN_FILENO);
    for (const int stream : {STDOUT_FILENO, STDERR_FILENO}) {
        ::posix_spawn_file_actions_addopen(&streams, stream, "/dev/null", O_WRONLY, 0);
    }
    const std::array<char*, 2> arguments{program.path.data(), nullptr};
    pid_t id = 0;
    const int error =
        ::posix_spawn(&id, arguments[0], &streams, nullptr, arguments.data(), environment.data());
    ::posix_spawn_file_actions_destroy(&streams);
    ::close(ends[1]);
    if (error != 0) {
        ::close(ends[0]);
        throw std::system_error(error, std::generic_category());
    }
    id_ = id;
    channel_ = {ends[0], ends[0]};
    channel_.send(&limits, sizeof limits);
}

Process::~Process() {
    end();
    ::close(channel_.in);
}

bool Process::has_used_its_time() const {
    const int status = static_cast<int>(record_);
    return WIFSIGNALED(status) && WTERMSIG(status) == SIGXCPU;
}

void Process::end() {
    const auto id = static_cast<pid_t>(std::exchange(id_, 0));
    if (id == 0) return;
    ::kill(id, SIGKILL);
    int status = 0;
    while (::waitpid(id, &status, 0) < 0 && errno == EINTR) {
    }
    record_ = status;
    // A process that another thread was starting may have caught the child's end too.
    ::shutdown(channel_.in, SHUT_RDWR);
}

}  // namespace texwrap::os
