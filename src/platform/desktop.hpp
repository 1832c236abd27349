#pragma once

#include <filesystem>

/// The user's folders and terminal.
namespace texwrap {

std::filesystem::path home_folder();
/// For what the program remembers between runs. It may not exist yet.
std::filesystem::path state_folder();

/// True if standard error is a terminal, where progress can be redrawn in place.
bool errors_go_to_terminal();

}  // namespace texwrap
