#pragma once

#include <optional>
#include <string_view>

#include "render/font.hpp"
#include "render/programs.hpp"
#include "render/textures.hpp"

namespace texwrap {

/// In pixels from the top left corner.
struct Rect {
    glm::vec2 min{0};
    glm::vec2 max{0};

    glm::vec2 size() const { return max - min; }
    glm::vec2 center() const { return (min + max) / 2.0F; }
};

/// Collects lines, boxes and text in pixels, and draws them in one call.
class Canvas {
public:
    Canvas(Programs& programs, Textures& textures);

    /// `scale` is the number of pixels to a point. Widths of lines and the size of text are in points.
    void begin(glm::vec2 size, float scale);
    float scale() const { return scale_; }

    void fill(const Rect& rect, Rgba color);
    /// A point's z is its depth, from -1 to 1, which counts while the depth test is on.
    void line(glm::vec3 from, glm::vec3 to, float width, Rgba color);
    void outline(const Rect& rect, float width, Rgba color);
    /// A head at `tip` for a line that comes from `from`.
    void arrow_head(glm::vec3 from, glm::vec3 tip, Rgba color);
    void dot(glm::vec3 center, float radius, Rgba color);

    /// ASCII only. `anchor` says which point of the text lies at `at`: (0, 0) its top left, (1, 1) its bottom
    /// right.
    void text(std::string_view text, glm::vec2 at, Rgba color, glm::vec2 anchor = {0, 0});
    glm::vec2 text_size(std::string_view text);
    /// Breaks at spaces so that each line fits.
    std::vector<std::string_view> lines_of(std::string_view text, float width);

    /// Draws at once, over what was collected. `uv` are the coordinates at the rectangle's corners.
    void picture(const ImagePtr& image, const Sampling& sampling, const Rect& rect, const Rect& uv,
                 Rgba tint);
    /// Draws what was collected.
    void flush();

private:
    struct Vertex {
        glm::vec3 pixel;
        glm::vec2 uv;
        Rgba color;
    };

    const Font& font();
    void quad(const Vertex& a, const Vertex& b, const Vertex& c, const Vertex& d);
    void quad(const Rect& rect, const Rect& uv, Rgba color);
    void draw(const ImagePtr& image, const Sampling& sampling);

    Programs& programs_;
    Textures& textures_;
    GlVertexArray array_;
    GlBuffer buffer_;
    std::vector<Vertex> vertices_;
    std::optional<Font> font_;
    glm::vec2 size_{1};
    float scale_ = 1;
};

}  // namespace texwrap
