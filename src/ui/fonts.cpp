#include "ui/fonts.hpp"

#include <cmath>

#include <stb_truetype.h>
#include <utf8/unchecked.h>

#include "core/task.hpp"
#include "core/text.hpp"
#include "embedded/embedded_interface.hpp"
#include "platform/input_file.hpp"
#include "ui/theme.hpp"

namespace texwrap {
namespace {

constexpr float text_points = 16;
constexpr float icon_points = 13;
/// Bounds the size of the atlas.
constexpr std::size_t most_letters = 4000;

std::string_view built_in(std::string_view name) {
    return find_embedded(embedded_interface(), name).content;
}

/// Dear ImGui draws with stb_truetype, and loses every font over one that it cannot read.
bool can_draw(std::string_view font_file, int index, ImWchar letter) {
    const auto* const bytes = reinterpret_cast<const unsigned char*>(font_file.data());
    const int offset = font_file.size() < 16 ? -1 : stbtt_GetFontOffsetForIndex(bytes, index);
    stbtt_fontinfo font{};
    return offset >= 0 && stbtt_InitFont(&font, bytes, offset) != 0 &&
           stbtt_FindGlyphIndex(&font, letter) != 0;
}

ImFont* add_font(std::string_view file, float size, const ImWchar* ranges, bool merges = false,
                 int index = 0) {
    ImFontConfig config;
    config.FontDataOwnedByAtlas = false;
    config.OversampleH = 2;
    config.MergeMode = merges;
    config.FontNo = index;
    return ImGui::GetIO().Fonts->AddFontFromMemoryTTF(
        const_cast<char*>(file.data()), static_cast<int>(file.size()), std::round(size), &config, ranges);
}

void add_to(std::vector<ImWchar>& ranges, ImWchar letter) {
    if (!ranges.empty()) ranges.pop_back();
    ranges.insert(ranges.end(), {letter, letter, 0});
}

}  // namespace

std::string Fonts::with_letters(std::string_view bytes) {
    std::string text = readable(bytes);
    for (auto next = text.begin(); next != text.end();) {
        const std::uint32_t letter = utf8::unchecked::next(next);
        if (letter > 0xFF && letter <= IM_UNICODE_CODEPOINT_MAX && seen_.size() < most_letters &&
            seen_.insert(letter).second) {
            new_letters_.push_back(letter);
        }
    }
    return text;
}

void Fonts::add_letter(ImWchar letter) {
    if (can_draw(built_in("Inter-Regular.otf"), 0, letter)) return add_to(ranges_, letter);
    const std::optional<SystemFont> font = font_for(letter, [&](const SystemFont& each) {
        const auto [entry, is_new] = fallbacks_.try_emplace(each);
        std::string& content = entry->second.content;
        if (is_new) failure_of([&] { content = os::InputFile(from_utf8(each.first)).read_text(); });
        return can_draw(content, each.second, letter);
    });
    if (font) add_to(fallbacks_[*font].ranges, letter);
}

void Fonts::load(float scale) {
    ImGui::GetIO().Fonts->Clear();
    for (const ImWchar letter : std::exchange(new_letters_, {})) add_letter(letter);
    ImFontGlyphRangesBuilder icons;
    for (const char* const each : icon::all) icons.AddText(each);
    icon_ranges_.clear();
    icons.BuildRanges(&icon_ranges_);
    const auto add_text_font = [&](std::string_view name, bool with_icons) {
        ImFont* const font = add_font(built_in(name), text_points * scale, ranges_.data());
        if (with_icons) {
            add_font(built_in("fontawesome-webfont.ttf"), icon_points * scale, icon_ranges_.Data, true);
        }
        for (const auto& [file, fallback] : fallbacks_) {
            if (!fallback.ranges.empty()) {
                add_font(fallback.content, text_points * scale, fallback.ranges.data(), true, file.second);
            }
        }
        return font;
    };
    add_text_font("Inter-Regular.otf", true);
    heading_ = add_text_font("Inter-SemiBold.otf", false);
    upload_fonts();
}

}  // namespace texwrap
