#include "platform/desktop.hpp"

#include <windows.h>

#include <array>
#include <cstdlib>

#include "core/text.hpp"

namespace texwrap {
namespace {

std::filesystem::path folder_in(const wchar_t* variable, const std::filesystem::path& otherwise) {
    const wchar_t* const folder = _wgetenv(variable);
    return folder != nullptr ? folder : otherwise;
}

}  // namespace

std::filesystem::path home_folder() {
    return folder_in(L"USERPROFILE", "C:\\");
}

std::filesystem::path state_folder() {
    return folder_in(L"LOCALAPPDATA", home_folder() / "AppData" / "Local") / "texwrap";
}

bool errors_go_to_terminal() {
    DWORD mode = 0;
    return GetConsoleMode(GetStdHandle(STD_ERROR_HANDLE), &mode) != FALSE;
}

void close_own_console() {
    std::array<DWORD, 2> attached{};
    if (GetConsoleProcessList(attached.data(), attached.size()) == 1) FreeConsole();
}

void alert_if_unseen(const std::string& failure) {
    if (GetFileType(GetStdHandle(STD_ERROR_HANDLE)) != FILE_TYPE_UNKNOWN) return;
    MessageBoxW(nullptr, from_utf8(failure).c_str(), L"texwrap", MB_ICONERROR);
}

// Double quotes serve both cmd.exe and PowerShell. Text that either would expand in them gets PowerShell's
// single ones.
std::string shell_word(std::string_view text) {
    constexpr std::string_view plain = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-=.:/";
    // The start of the curly quotes, which PowerShell takes for straight ones.
    constexpr std::string_view curly = "\xE2\x80";
    if (!text.empty() && text.find_first_not_of(plain) == text.npos) return std::string(text);
    if (text.find_first_of("\"$`%!\\\r\n") == text.npos && text.find(curly) == text.npos)
        return '"' + std::string(text) + '"';
    std::string word = "'";
    for (std::size_t at = 0; at < text.size(); ++at) {
        const std::string_view three = text.substr(at, 3);
        if (three >= "\u2018" && three <= "\u201B") word += three;
        word.append(text[at] == '\'' ? 2 : 1, text[at]);
    }
    return word + "'";
}

}  // namespace texwrap
