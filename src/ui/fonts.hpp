#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "display/system_fonts.hpp"
#include "ui/imgui_versions.hpp"

namespace texwrap {

/// The interface's fonts. They hold Latin-1 and the icons, and gain other letters as users' text needs them:
/// from the built-in font where it has them, else from the system's.
class Fonts {
public:
    /// Users' text passes through here on its way to the screen. New letters show from the next frame on.
    std::string with_letters(std::string_view bytes);
    /// True if load() has letters to add.
    bool lack_letters() const { return !new_letters_.empty(); }
    /// Call it between frames. `scale` is pixels to a point.
    void load(float scale);

    ImFont* heading() const { return heading_; }

private:
    /// A font file, and the letters that are taken from it.
    struct Fallback {
        std::string content;
        std::vector<ImWchar> ranges;
    };

    void add_letter(ImWchar letter);

    std::set<ImWchar> seen_;
    std::vector<ImWchar> new_letters_;
    /// Pairs of a first and a last letter, and then a zero.
    std::vector<ImWchar> ranges_{0x20, 0xFF, 0};
    ImVector<ImWchar> icon_ranges_;
    std::map<SystemFont, Fallback> fallbacks_;
    ImFont* heading_ = nullptr;
};

}  // namespace texwrap
