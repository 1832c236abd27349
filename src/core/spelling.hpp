#pragma once

#include <span>
#include <string_view>

namespace texwrap {

/// The candidate that the fewest inserted, deleted or changed letters lead to. There must be one.
std::string_view nearest_word(std::string_view word, std::span<const std::string_view> candidates);

}  // namespace texwrap
