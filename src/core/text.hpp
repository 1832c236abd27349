#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace texwrap {

using Bytes = std::span<const std::uint8_t>;

inline std::string_view as_chars(Bytes bytes) {
    return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

inline Bytes as_bytes(std::string_view text) {
    return {reinterpret_cast<const std::uint8_t*>(text.data()), text.size()};
}

bool is_utf16(std::string_view file);
/// A text file's content without its byte-order mark. UTF-16, as Windows PowerShell saves it, is turned into
/// UTF-8 in `storage`. Nothing, if that is cut off or damaged.
std::optional<std::string_view> text_of_file(std::string_view file, std::string& storage);

/// Paths become text, and text becomes paths, only through these two, so that text is UTF-8 on every system.
std::string to_utf8(const std::filesystem::path& path);
std::filesystem::path from_utf8(std::string_view text);

/// How a name's bytes read as UTF-8: one that is no part of a letter is taken as Latin-1.
std::string readable(std::string_view bytes);
/// The readable text for one line of a terminal or a title. Controls, and marks that reorder text, are
/// spelled as \uXXXX, which JSON reads back too.
std::string printable(std::string_view bytes);

/// Spells as %XX each %, each of `signs`, and each byte that is no visible ASCII character.
std::string percent_encoded(std::string_view bytes, std::string_view signs = {});
/// Turns each %XX, as of a URI, into its byte.
std::string percent_decoded(std::string_view text);

/// The float or double that all of the text spells, in any locale. libc++ has no std::from_chars for these.
template <class Real>
std::optional<Real> real_in(std::string_view text);

/// Two digits, or a whole number.
std::string rounded_text(float value);

/// Lowers A to Z only, whatever the locale.
std::string lower_case(std::string_view text);
/// Such as ".obj" for "Ship.OBJ".
std::string lower_extension(const std::filesystem::path& path);

/// `extensions` are in lower case, with the dot.
bool has_extension(const std::filesystem::path& path, std::span<const std::string_view> extensions);

/// The candidate that the fewest inserted, deleted or changed letters lead to. There must be one.
std::string_view nearest_word(std::string_view word, std::span<const std::string_view> candidates);

}  // namespace texwrap
