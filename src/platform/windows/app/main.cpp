#include <fcntl.h>
#include <io.h>
#include <windows.h>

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

// It is a console program, since terminals wait only for those. Its manifest keeps Windows 11 from opening a
// console for a double click, and the window closes one that was opened anyway.
int wmain(int argc, wchar_t** argv) {
    for (std::FILE* stream : {stdout, stderr}) _setmode(_fileno(stream), _O_BINARY);
    std::vector<std::string> arguments;
    for (int at = 1; at < argc; ++at) arguments.push_back(narrowed(argv[at]));
    const UINT code_page = GetConsoleOutputCP();
    SetConsoleOutputCP(CP_UTF8);
    const int status = texwrap::run_program(arguments);
    SetConsoleOutputCP(code_page);
    return status;
}
