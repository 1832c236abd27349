#pragma once

#include <texwrap/image.hpp>

#include "render/gl_handle.hpp"

namespace texwrap {

/// An off-screen picture with a depth buffer.
class RenderTarget {
public:
    /// Directs drawing here. Throws Error if the driver cannot make a picture of this size.
    void begin(glm::ivec2 size, bool smooth_edges);
    /// Makes the drawing ready in texture(), bottom row first, and directs drawing to the window again.
    void end();

    GLuint texture() const { return texture_; }
    Image read() const;

private:
    struct Buffers {
        GlFramebuffer framebuffer;
        GlRenderbuffer color;
        GlRenderbuffer depth;
        glm::ivec2 size{0};
    };

    glm::ivec2 size_{0};
    bool smooth_edges_ = false;
    GlTexture texture_;
    Buffers plain_;
    Buffers multisampled_;
};

/// Whether multisampling is worth its time. It is skipped for a picture that moves, in software or on a large
/// mesh, and for a still one where both are so.
bool smooths_edges(std::size_t triangles, bool is_moving);

}  // namespace texwrap
