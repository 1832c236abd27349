#pragma once

#include <functional>
#include <optional>
#include <string>

namespace texwrap {

/// A file, and the font's index within it where it is a collection.
using SystemFont = std::pair<std::string, int>;
/// The first installed font that has the letter and is usable.
std::optional<SystemFont> font_for(char32_t letter, const std::function<bool(const SystemFont&)>& is_usable);

}  // namespace texwrap
