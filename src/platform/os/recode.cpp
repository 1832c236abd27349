#include "platform/os/recode.hpp"

#include <iconv.h>

namespace texwrap::os {

std::optional<std::string> recode_to_utf8(std::string_view bytes, const char* encoding) {
    std::string text(3 * bytes.size(), '\0');
    iconv_t converter = ::iconv_open("UTF-8", encoding);
    if (converter == reinterpret_cast<iconv_t>(-1)) return std::nullopt;
    char* from = const_cast<char*>(bytes.data());
    char* to = text.data();
    std::size_t unread = bytes.size();
    std::size_t room = text.size();
    ::iconv(converter, &from, &unread, &to, &room);
    ::iconv_close(converter);
    if (unread != 0) return std::nullopt;
    text.resize(text.size() - room);
    return text;
}

}  // namespace texwrap::os
