#pragma once

#include <array>

#include <texwrap/image.hpp>

namespace texwrap {

/// The printable ASCII letters of the interface's font at one size, for captions inside rendered pictures.
struct Font {
    struct Glyph {
        /// In the atlas, in pixels.
        glm::vec2 corner;
        glm::vec2 size;
        /// From the pen on the baseline to the glyph's top left corner.
        glm::vec2 offset;
        float advance;
    };

    explicit Font(float pixel_height);
    const Glyph& glyph(char letter) const {
        return glyphs[letter < ' ' || letter > '~' ? '?' - ' ' : letter - ' '];
    }

    float height;
    /// White, with the letters in its alpha. Its top left pixel is solid, for shapes that are not letters.
    ImagePtr atlas;
    std::array<Glyph, '~' - ' ' + 1> glyphs{};
};

}  // namespace texwrap
