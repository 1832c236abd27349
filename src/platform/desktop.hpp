#pragma once

#include <filesystem>
#include <string>
#include <string_view>

/// The user's folders and terminal.
namespace texwrap {

std::filesystem::path home_folder();
/// For what the program remembers between runs. It may not exist yet.
std::filesystem::path state_folder();

/// True if standard error is a terminal, where progress can be redrawn in place.
bool errors_go_to_terminal();

/// Closes a console that was opened for this program alone, as after a double click.
void close_own_console();

/// Shows why the program is ending, if it was started with nowhere to print that.
void alert_if_unseen(const std::string& failure);

/// The text as one word of the user's shell.
std::string shell_word(std::string_view text);

}  // namespace texwrap
