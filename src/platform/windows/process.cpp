#include "platform/desktop/process.hpp"

#include <algorithm>
#include <array>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <utility>

#include "platform/windows/win32.hpp"

namespace texwrap::os {
namespace {

constexpr std::wstring_view child_command = L"texwrap-child";
constexpr DWORD pipe_size = 1 << 20;

/// The linker runs the constructors of the libraries that this one links, such as Assimp's, before this.
[[gnu::constructor]] void serve_if_child() {
    if (GetCommandLineW() != child_command) return;
    SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX);
    SetUnhandledExceptionFilter([](EXCEPTION_POINTERS*) -> LONG { std::_Exit(1); });
    std::signal(SIGABRT, [](int) { std::_Exit(1); });
    // The pipe gets a handle of its own, so that nothing that a library prints goes into the answer.
    HANDLE out = nullptr;
    DuplicateHandle(GetCurrentProcess(), GetStdHandle(STD_OUTPUT_HANDLE), GetCurrentProcess(), &out, 0, FALSE,
                    DUPLICATE_SAME_ACCESS);
    std::fclose(stdout);
    serve_parent({as_number(GetStdHandle(STD_INPUT_HANDLE)), as_number(out)});
}

struct Pipe {
    Pipe() {
        std::array<HANDLE, 2> ends{};
        require(CreatePipe(&ends[0], &ends[1], nullptr, pipe_size) != FALSE);
        from.reset(ends[0]);
        into.reset(ends[1]);
    }
    Handle from;
    Handle into;
};

/// Limits memory, and ends the child with its parent.
Handle job_for(const ChildLimits& limits) {
    Handle job(CreateJobObjectW(nullptr, nullptr));
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION rules{};
    rules.BasicLimitInformation.LimitFlags = JOB_OBJECT_LIMIT_PROCESS_MEMORY |
                                             JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE |
                                             JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION;
    rules.ProcessMemoryLimit = limits.memory;
    require(job && SetInformationJobObject(job.get(), JobObjectExtendedLimitInformation, &rules,
                                           sizeof rules) != FALSE);
    return job;
}

/// It inherits its standard input and output, and no other handle.
PROCESS_INFORMATION start_suspended(std::array<HANDLE, 2> streams) {
    for (HANDLE stream : streams) SetHandleInformation(stream, HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT);
    SIZE_T size = 0;
    InitializeProcThreadAttributeList(nullptr, 1, 0, &size);
    std::vector<char> attributes(size);
    STARTUPINFOEXW start{};
    start.StartupInfo.cb = sizeof start;
    start.StartupInfo.dwFlags = STARTF_USESTDHANDLES;
    start.StartupInfo.hStdInput = streams[0];
    start.StartupInfo.hStdOutput = streams[1];
    start.lpAttributeList = reinterpret_cast<LPPROC_THREAD_ATTRIBUTE_LIST>(attributes.data());
    InitializeProcThreadAttributeList(start.lpAttributeList, 1, 0, &size);
    UpdateProcThreadAttribute(start.lpAttributeList, 0, PROC_THREAD_ATTRIBUTE_HANDLE_LIST, streams.data(),
                              sizeof streams, nullptr, nullptr);
    std::wstring program(32'768, L'\0');
    GetModuleFileNameW(nullptr, program.data(), program.size());
    std::wstring command(child_command);
    PROCESS_INFORMATION process{};
    require(CreateProcessW(program.c_str(), command.data(), nullptr, nullptr, TRUE,
                           CREATE_SUSPENDED | DETACHED_PROCESS | EXTENDED_STARTUPINFO_PRESENT, nullptr,
                           nullptr, &start.StartupInfo, &process) != FALSE);
    DeleteProcThreadAttributeList(start.lpAttributeList);
    return process;
}

}  // namespace

bool Channel::send(const void* data, std::size_t size) const {
    DWORD count = 0;
    for (std::size_t done = 0; done < size; done += count) {
        if (WriteFile(as_handle(out), static_cast<const char*>(data) + done,
                      std::min<std::size_t>(size - done, pipe_size), &count, nullptr) == FALSE)
            return false;
    }
    return true;
}

bool Channel::receive(void* data, std::size_t size) const {
    DWORD count = 0;
    for (std::size_t done = 0; done < size; done += count) {
        if (ReadFile(as_handle(in), static_cast<char*>(data) + done,
                     std::min<std::size_t>(size - done, pipe_size), &count, nullptr) == FALSE)
            return false;
    }
    return true;
}

Process::Process(const ChildLimits& limits) : time_(limits.time) {
    Pipe request;
    Pipe answer;
    Handle job = job_for(limits);
    const PROCESS_INFORMATION process = start_suspended({request.from.get(), answer.into.get()});
    AssignProcessToJobObject(job.get(), process.hProcess);
    ResumeThread(Handle(process.hThread).get());
    id_ = as_number(process.hProcess);
    record_ = as_number(job.release());
    channel_ = {as_number(answer.from.release()), as_number(request.into.release())};
}

Process::~Process() {
    end();
    for (const std::intptr_t handle : {id_, record_, channel_.in, channel_.out})
        CloseHandle(as_handle(handle));
}

bool Process::has_used_its_time() const {
    std::array<FILETIME, 4> times{};
    GetProcessTimes(as_handle(id_), &times[0], &times[1], &times[2], &times[3]);
    return ticks_of(times[2]) + ticks_of(times[3]) > time_.count() * 10'000'000;
}

void Process::end() {
    TerminateProcess(as_handle(id_), 1);
    WaitForSingleObject(as_handle(id_), INFINITE);
}

}  // namespace texwrap::os
