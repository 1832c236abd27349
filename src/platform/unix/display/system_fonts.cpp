#include "display/system_fonts.hpp"

#include <memory>

#include <fontconfig/fontconfig.h>

namespace texwrap {

std::optional<SystemFont> font_for(char32_t letter, const std::function<bool(const SystemFont&)>& is_usable) {
    using Pattern = std::unique_ptr<FcPattern, decltype(&FcPatternDestroy)>;
    using FontSet = std::unique_ptr<FcFontSet, decltype(&FcFontSetDestroy)>;
    // The fonts most like a plain sans come first.
    static const FontSet fonts = [] {
        const Pattern wanted(FcNameParse(reinterpret_cast<const FcChar8*>("sans:scalable=true:color=false")),
                             FcPatternDestroy);
        FcConfigSubstitute(nullptr, wanted.get(), FcMatchPattern);
        FcDefaultSubstitute(wanted.get());
        FcResult result = FcResultNoMatch;
        return FontSet(FcFontSort(nullptr, wanted.get(), FcFalse, nullptr, &result), FcFontSetDestroy);
    }();
    for (int i = 0; fonts && i < fonts->nfont; ++i) {
        const FcPattern* const font = fonts->fonts[i];
        FcCharSet* letters = nullptr;
        FcChar8* path = nullptr;
        int index = 0;
        if (FcPatternGetCharSet(font, FC_CHARSET, 0, &letters) != FcResultMatch ||
            FcCharSetHasChar(letters, letter) == FcFalse ||
            FcPatternGetString(font, FC_FILE, 0, &path) != FcResultMatch) {
            continue;
        }
        FcPatternGetInteger(font, FC_INDEX, 0, &index);
        // The index's upper half names an instance of a variable font.
        SystemFont found{reinterpret_cast<const char*>(path), index & 0xFFFF};
        if (is_usable(found)) return found;
    }
    return {};
}

}  // namespace texwrap
