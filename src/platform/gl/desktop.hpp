#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>

/// The user's folders, fonts and terminal.
namespace texwrap {

std::filesystem::path home_folder();
/// For what the program remembers between runs. It may not exist yet.
std::filesystem::path state_folder();

struct SystemFont {
    std::string path;
    /// Within a collection file.
    int index = 0;

    auto operator<=>(const SystemFont&) const = default;
};
/// The first installed font that has the letter and is usable.
std::optional<SystemFont> font_for(char32_t letter, const std::function<bool(const SystemFont&)>& is_usable);

/// True if standard error is a terminal, where progress can be redrawn in place.
bool errors_go_to_terminal();

}  // namespace texwrap
