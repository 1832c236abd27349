#include "platform/desktop.hpp"

#include <unistd.h>

#include <cstdlib>

namespace texwrap {

std::filesystem::path home_folder() {
    const char* const home = std::getenv("HOME");
    return home != nullptr ? home : "/";
}

std::filesystem::path state_folder() {
    const char* const state = std::getenv("XDG_STATE_HOME");
    return (state != nullptr && *state == '/' ? std::filesystem::path(state)
                                              : home_folder() / ".local/state") /
           "texwrap";
}

bool errors_go_to_terminal() {
    return ::isatty(STDERR_FILENO) != 0;
}

// None is ever opened.
void close_own_console() {}

// The desktop keeps a log of standard error.
void alert_if_unseen(const std::string& /*failure*/) {}

std::string shell_word(std::string_view text) {
    constexpr std::string_view plain =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+=.,:/";
    if (!text.empty() && text.find_first_not_of(plain) == std::string_view::npos) return std::string(text);
    std::string word = "'";
    for (const char letter : text) word += letter == '\'' ? "'\\''" : std::string(1, letter);
    return word + "'";
}

}  // namespace texwrap
