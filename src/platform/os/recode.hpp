#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace texwrap::os {

/// `encoding` is a name that iconv knows. Gives nothing where the bytes are not text in that encoding.
std::optional<std::string> recode_to_utf8(std::string_view bytes, const char* encoding);

}  // namespace texwrap::os
