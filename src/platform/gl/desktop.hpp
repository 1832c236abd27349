#pragma once

#include <filesystem>
#include <optional>
#include <string>

/// Where the user's desktop keeps things.
namespace texwrap {

std::filesystem::path home_folder();
/// For what the program remembers between runs. It may not exist yet.
std::filesystem::path state_folder();

struct SystemFont {
    std::string path;
    /// Within a collection file.
    int index = 0;
};
/// The installed font that best covers the UTF-8 text.
std::optional<SystemFont> font_for(const std::string& text);

/// True if standard error is a terminal, where progress can be redrawn in place.
bool errors_go_to_terminal();

}  // namespace texwrap
