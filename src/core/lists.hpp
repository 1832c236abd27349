#pragma once

#include <algorithm>
#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

/// Look-ups in short lists, such as of keywords, codes or formats.
namespace texwrap {

template <class List, class Value>
std::optional<std::size_t> index_in(const List& list, const Value& value) {
    const auto found = std::find(list.begin(), list.end(), value);
    return found == list.end() ? std::nullopt : std::optional<std::size_t>(found - list.begin());
}

bool contains(const auto& list, const auto& value) {
    return std::find(list.begin(), list.end(), value) != list.end();
}

inline void add_once(std::vector<std::string>& list, std::string_view text) {
    if (!index_in(list, text)) list.emplace_back(text);
}

template <class Format, std::size_t count>
constexpr std::array<std::string_view, count> extensions_of(const std::array<Format, count>& formats) {
    std::array<std::string_view, count> extensions;
    std::ranges::transform(formats, extensions.begin(), &Format::extension);
    return extensions;
}

}  // namespace texwrap
