#include "display/system_fonts.hpp"

#include <windows.h>

#include "core/text.hpp"

namespace texwrap {

std::optional<SystemFont> font_for(char32_t /*letter*/,
                                   const std::function<bool(const SystemFont&)>& is_usable) {
    std::wstring folder(MAX_PATH, L'\0');
    folder.resize(GetWindowsDirectoryW(folder.data(), MAX_PATH));
    // Those that come with Windows: for European and Middle Eastern letters, symbols, then the scripts of
    // Asia and Africa.
    for (const char* name :
         {"segoeui.ttf", "arial.ttf", "seguisym.ttf", "msyh.ttc", "YuGothM.ttc", "malgun.ttf", "msjh.ttc",
          "simsun.ttc", "LeelawUI.ttf", "Nirmala.ttf", "Nirmala.ttc", "ebrima.ttf"}) {
        SystemFont font{to_utf8(std::filesystem::path(folder) / "Fonts" / name), 0};
        if (is_usable(font)) return font;
    }
    return {};
}

}  // namespace texwrap
