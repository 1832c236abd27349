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

}  // namespace texwrap
