#pragma once

#include <functional>
#include <optional>
#include <string>

namespace texwrap {

struct SystemFont {
    std::string path;
    /// Within a collection file.
    int index = 0;

    auto operator<=>(const SystemFont&) const = default;
};
/// The first installed font that has the letter and is usable.
std::optional<SystemFont> font_for(char32_t letter, const std::function<bool(const SystemFont&)>& is_usable);

}  // namespace texwrap
