#include <fcntl.h>
#include <io.h>
#include <windows.h>

#include <array>
#include <cstdio>

#include "app/command_line.hpp"

/// Has the C library expand *.png, as no shell on Windows does.
int _dowildcard = -1;

namespace {

std::string narrowed(std::wstring_view wide) {
    std::string text(3 * wide.size(), '\0');
    text.resize(WideCharToMultiByte(CP_UTF8, 0, wide.data(), wide.size(), text.data(), text.size(), nullptr,
                                    nullptr));
    return text;
}

}  // namespace

// It is a console program, since terminals wait only for those. After a double click, its manifest keeps
// Windows 11 from opening a console, and where one was opened anyway it is closed here.
int wmain(int argc, wchar_t** argv) {
    std::array<DWORD, 2> attached{};
    const DWORD sharing_console = GetConsoleProcessList(attached.data(), attached.size());
    if (sharing_console == 1) FreeConsole();
    for (std::FILE* stream : {stdout, stderr}) _setmode(_fileno(stream), _O_BINARY);
    std::vector<std::string> arguments;
    for (int at = 1; at < argc; ++at) arguments.push_back(narrowed(argv[at]));
    const UINT code_page = GetConsoleOutputCP();
    SetConsoleOutputCP(CP_UTF8);
    const int status = texwrap::run_program(arguments);
    SetConsoleOutputCP(code_page);
    return status;
}
