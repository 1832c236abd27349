#include <windows.h>

#include <algorithm>

#include "core/text.hpp"

namespace texwrap {

// MinGW's own conversions throw on stray bytes, and lose the second slash of a network path.

std::string to_utf8(const std::filesystem::path& path) {
    std::string text(3 * path.native().size(), '\0');
    text.resize(WideCharToMultiByte(CP_UTF8, 0, path.c_str(), path.native().size(), text.data(), text.size(),
                                    nullptr, nullptr));
    std::ranges::replace(text, '\\', '/');
    return text;
}

std::filesystem::path from_utf8(std::string_view text) {
    const std::string letters = readable(text);
    std::wstring wide(letters.size(), L'\0');
    wide.resize(MultiByteToWideChar(CP_UTF8, 0, letters.data(), letters.size(), wide.data(), wide.size()));
    return wide;
}

}  // namespace texwrap
