#include "io/write/names.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "core/text.hpp"

namespace texwrap::writing {

std::string plain_name(std::string_view name, std::string_view fallback, std::string_view also) {
    constexpr std::size_t longest = 80;
    std::string plain;
    bool gap = false;
    for (const char letter : name.substr(0, longest)) {
        const bool fits = (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z') ||
                          (letter >= '0' && letter <= '9') || letter == '_' ||
                          (!plain.empty() && also.find(letter) != std::string_view::npos);
        if (fits && gap && !plain.empty()) plain += '_';
        if (fits) plain += letter;
        gap = !fits;
    }
    return plain.empty() ? std::string(fallback) : plain;
}

std::string one_line_name(std::string_view name, std::string_view fallback) {
    // Readers have line buffers of a fixed size. Cut before the first byte of a UTF-8 letter.
    std::size_t size = std::min<std::size_t>(name.size(), 200);
    while (size > 0 && size < name.size() && (name[size] & 0xC0) == 0x80) --size;
    std::string line(name.substr(0, size));
    const auto breaks_syntax = [](unsigned char letter) {
        return letter < ' ' || letter == '#' || letter == '\\';
    };
    std::ranges::replace_if(line, breaks_syntax, '_');
    line.erase(0, line.find_first_not_of(' '));
    line.erase(line.find_last_not_of(' ') + 1);
    return line.empty() ? std::string(fallback) : line;
}

std::string UniqueNames::take(const std::string& wanted, std::string_view ending) {
    std::string name = wanted + std::string(ending);
    int& number = last_number_.try_emplace(lower_case(name), 1).first->second;
    while (!taken_.insert(lower_case(name)).second) name = fmt::format("{}_{}{}", wanted, ++number, ending);
    return name;
}

}  // namespace texwrap::writing
