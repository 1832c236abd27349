#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace texwrap {

/// Paths become text, and text becomes paths, only through these two, so that text is UTF-8 on every system.
std::string to_utf8(const std::filesystem::path& path);
std::filesystem::path from_utf8(std::string_view text);

/// Lowers A to Z only, whatever the locale.
std::string lower_case(std::string_view text);
/// Such as ".obj" for "Ship.OBJ".
std::string lower_extension(const std::filesystem::path& path);

}  // namespace texwrap
