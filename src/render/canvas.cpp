#include "render/canvas.hpp"

#include <cstddef>

namespace texwrap {
namespace {

constexpr float text_points = 16;
/// The coordinates of the atlas's solid pixel.
constexpr glm::vec2 solid(0);

}  // namespace

Canvas::Canvas(Programs& programs, Textures& textures) : programs_(programs), textures_(textures) {
    glBindVertexArray(array_);
    glBindBuffer(GL_ARRAY_BUFFER, buffer_);
    glVertexAttribPointer(0, 3, GL_FLOAT, GL_FALSE, sizeof(Vertex), gl_offset(offsetof(Vertex, pixel)));
    glVertexAttribPointer(1, 2, GL_FLOAT, GL_FALSE, sizeof(Vertex), gl_offset(offsetof(Vertex, uv)));
    glVertexAttribPointer(2, 4, GL_UNSIGNED_BYTE, GL_TRUE, sizeof(Vertex),
                          gl_offset(offsetof(Vertex, color)));
    for (const GLuint attribute : {0, 1, 2}) glEnableVertexAttribArray(attribute);
}

void Canvas::begin(glm::vec2 size, float scale) {
    size_ = size;
    scale_ = scale;
}

const Font& Canvas::font() {
    if (!font_ || font_->height != text_points * scale_) font_.emplace(text_points * scale_);
    return *font_;
}

void Canvas::quad(const Vertex& a, const Vertex& b, const Vertex& c, const Vertex& d) {
    vertices_.insert(vertices_.end(), {a, b, c, a, c, d});
}

void Canvas::quad(const Rect& rect, const Rect& uv, Rgba color) {
    quad({{rect.min, 0}, uv.min, color}, {{rect.max.x, rect.min.y, 0}, {uv.max.x, uv.min.y}, color},
         {{rect.max, 0}, uv.max, color}, {{rect.min.x, rect.max.y, 0}, {uv.min.x, uv.max.y}, color});
}

void Canvas::fill(const Rect& rect, Rgba color) {
    quad(rect, {solid, solid}, color);
}

void Canvas::line(glm::vec3 from, glm::vec3 to, float width, Rgba color) {
    const glm::vec2 along(to - from);
    const float length = glm::length(along);
    if (!(length > 0)) return;
    const glm::vec3 side(-along.y / length, along.x / length, 0);
    const float core = std::max(width * scale_ - 1, 0.0F) / 2;
    const Rgba clear(color.r, color.g, color.b, 0);
    // A fringe of one pixel on each side fades out, which smooths the line without multisampling.
    const std::array offsets{-core - 1, -core, core, core + 1};
    const std::array colors{clear, color, color, clear};
    for (std::size_t i = 0; i < 3; ++i) {
        quad({from + side * offsets[i], solid, colors[i]}, {to + side * offsets[i], solid, colors[i]},
             {to + side * offsets[i + 1], solid, colors[i + 1]},
             {from + side * offsets[i + 1], solid, colors[i + 1]});
    }
}

void Canvas::outline(const Rect& rect, float width, Rgba color) {
    const std::array<glm::vec3, 4> corners{
        {{rect.min, 0}, {rect.max.x, rect.min.y, 0}, {rect.max, 0}, {rect.min.x, rect.max.y, 0}}};
    for (std::size_t i = 0; i < 4; ++i) line(corners[i], corners[(i + 1) % 4], width, color);
}

void Canvas::arrow_head(glm::vec3 from, glm::vec3 tip, Rgba color) {
    if (!(glm::length(glm::vec2(tip - from)) > 4 * scale_)) return;
    const glm::vec3 back(glm::normalize(glm::vec2(from - tip)) * 8.0F * scale_, 0);
    const glm::vec3 side(-back.y / 2, back.x / 2, 0);
    line(tip, tip + back + side, 2, color);
    line(tip, tip + back - side, 2, color);
}

void Canvas::dot(glm::vec3 center, float radius, Rgba color) {
    constexpr int sides = 16;
    const Rgba clear(color.r, color.g, color.b, 0);
    const auto rim = [&](int i, float distance) {
        const float angle = glm::radians(360.0F) * static_cast<float>(i) / sides;
        return center + distance * glm::vec3(std::cos(angle), std::sin(angle), 0);
    };
    const float inner = radius * scale_;
    for (int i = 0; i < sides; ++i) {
        vertices_.insert(
            vertices_.end(),
            {{center, solid, color}, {rim(i, inner), solid, color}, {rim(i + 1, inner), solid, color}});
        quad({rim(i, inner), solid, color}, {rim(i, inner + 1), solid, clear},
             {rim(i + 1, inner + 1), solid, clear}, {rim(i + 1, inner), solid, color});
    }
}

glm::vec2 Canvas::text_size(std::string_view text) {
    float width = 0;
    for (const char letter : text) width += font().glyph(letter).advance;
    return {width, font().height};
}

void Canvas::text(std::string_view text, glm::vec2 at, Rgba color, glm::vec2 anchor) {
    constexpr float ascent = 0.8F;
    glm::vec2 pen = at - anchor * text_size(text) + glm::vec2(0, ascent * font().height);
    const auto side = static_cast<float>(font().atlas->width);
    for (const char letter : text) {
        const Font::Glyph& glyph = font().glyph(letter);
        const glm::vec2 corner = glm::round(pen) + glyph.offset;
        quad({corner, corner + glyph.size}, {glyph.corner / side, (glyph.corner + glyph.size) / side}, color);
        pen.x += glyph.advance;
    }
}

std::vector<std::string_view> Canvas::lines_of(std::string_view text, float width) {
    std::vector<std::string_view> lines;
    while (!text.empty()) {
        std::size_t end = text.size();
        while (text_size(text.substr(0, end)).x > width &&
               text.rfind(' ', end - 1) != std::string_view::npos) {
            end = text.rfind(' ', end - 1);
        }
        lines.push_back(text.substr(0, end));
        text.remove_prefix(std::min(end + 1, text.size()));
    }
    return lines;
}

void Canvas::picture(const ImagePtr& image, const Sampling& sampling, const Rect& rect, const Rect& uv,
                     Rgba tint) {
    flush();
    quad(rect, uv, tint);
    draw(image, sampling);
}

void Canvas::flush() {
    if (!vertices_.empty()) {
        draw(font().atlas, {Edge::clamp, Edge::clamp, MagFilter::nearest, MinFilter::nearest});
    }
}

void Canvas::draw(const ImagePtr& image, const Sampling& sampling) {
    programs_.use("canvas.vert", "canvas.frag").set("size", size_);
    textures_.bind(0, image, sampling, Textures::Use::picture);
    glViewport(0, 0, static_cast<int>(size_.x), static_cast<int>(size_.y));
    glEnable(GL_BLEND);
    glDepthMask(GL_FALSE);
    glBindVertexArray(array_);
    glBindBuffer(GL_ARRAY_BUFFER, buffer_);
    glBufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(vertices_.size() * sizeof(Vertex)),
                 vertices_.data(), GL_STREAM_DRAW);
    glDrawArrays(GL_TRIANGLES, 0, static_cast<GLsizei>(vertices_.size()));
    glDepthMask(GL_TRUE);
    vertices_.clear();
}

}  // namespace texwrap
