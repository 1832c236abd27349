#include "render/render_target.hpp"

#include <algorithm>
#include <array>
#include <string_view>

#include <fmt/core.h>

#include <texwrap/error.hpp>

namespace texwrap {
namespace {

constexpr int sample_count = 4;

void attach(GLuint renderbuffer, GLenum attachment, GLenum format, int samples, glm::ivec2 size) {
    glBindRenderbuffer(GL_RENDERBUFFER, renderbuffer);
    glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples, format, size.x, size.y);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, renderbuffer);
}

}  // namespace

void RenderTarget::begin(glm::ivec2 size, bool smooth_edges) {
    smooth_edges_ = smooth_edges;
    glBindFramebuffer(GL_FRAMEBUFFER, plain_.framebuffer);
    if (std::exchange(size_, size) != size) {
        glBindTexture(GL_TEXTURE_2D, texture_);
        glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, size.x, size.y, 0, GL_RGBA, GL_UNSIGNED_BYTE, nullptr);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
        glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture_, 0);
        glBindTexture(GL_TEXTURE_2D, 0);
        glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_RENDERBUFFER, 0);
        plain_.size = {0, 0};
    }
    Buffers& buffers = smooth_edges ? multisampled_ : plain_;
    glBindFramebuffer(GL_FRAMEBUFFER, buffers.framebuffer);
    if (std::exchange(buffers.size, size) != size) {
        if (smooth_edges) attach(buffers.color, GL_COLOR_ATTACHMENT0, GL_RGBA8, sample_count, size);
        attach(buffers.depth, GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT24, smooth_edges ? sample_count : 0,
               size);
    }
    if (glCheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE) {
        glBindFramebuffer(GL_FRAMEBUFFER, 0);
        throw Error(
            fmt::format("the graphics driver cannot draw a picture of {} x {} pixels", size.x, size.y));
    }
}

void RenderTarget::end() {
    if (smooth_edges_) {
        glBindFramebuffer(GL_DRAW_FRAMEBUFFER, plain_.framebuffer);
        glBlitFramebuffer(0, 0, size_.x, size_.y, 0, 0, size_.x, size_.y, GL_COLOR_BUFFER_BIT, GL_NEAREST);
    }
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
}

Image RenderTarget::read() const {
    Image image{size_.x, size_.y, std::vector<Rgba>(static_cast<std::size_t>(size_.x) * size_.y)};
    glBindFramebuffer(GL_READ_FRAMEBUFFER, plain_.framebuffer);
    glReadPixels(0, 0, size_.x, size_.y, GL_RGBA, GL_UNSIGNED_BYTE, image.pixels.data());
    glBindFramebuffer(GL_READ_FRAMEBUFFER, 0);
    flip_rows(image);
    return image;
}

bool smooths_edges(std::size_t triangles, bool is_moving) {
    static const bool is_software = [] {
        // WebGL names its driver only under this extension's number.
        constexpr GLenum unmasked_renderer = 0x9246;
        const GLubyte* const name = glGetString(is_embedded_gl() ? unmasked_renderer : GL_RENDERER);
        const std::string_view driver = name != nullptr ? reinterpret_cast<const char*>(name) : "";
        return std::ranges::any_of(
            std::array{"llvmpipe", "softpipe", "SwiftShader", "Basic Render"},
            [&](const char* each) { return driver.find(each) != std::string_view::npos; });
    }();
    const bool is_large = triangles > 200'000;
    return is_moving ? !is_software && !is_large : !is_software || !is_large;
}

}  // namespace texwrap
