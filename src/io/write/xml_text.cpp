#include "io/write/xml_text.hpp"

#include <map>

#include <utf8/checked.h>

#include "core/text.hpp"

namespace texwrap::writing {

std::string xml_text(std::string_view bytes) {
    // Readers would turn a tab or a line break in an attribute into a space.
    static const std::map<std::uint32_t, std::string_view> references{
        {'&', "&amp;"}, {'<', "&lt;"},   {'>', "&gt;"},  {'"', "&quot;"},
        {'\t', "&#9;"}, {'\n', "&#10;"}, {'\r', "&#13;"}};
    const std::string text = readable(bytes);
    std::string escaped;
    for (auto next = text.begin(); next != text.end();) {
        const auto start = next;
        const std::uint32_t letter = utf8::next(next, text.end());
        if (const auto reference = references.find(letter); reference != references.end()) {
            escaped += reference->second;
        } else if (letter < ' ' || letter == 0xFFFE || letter == 0xFFFF) {
            escaped += "\xEF\xBF\xBD";
        } else {
            escaped.append(start, next);
        }
    }
    return escaped;
}

}  // namespace texwrap::writing
