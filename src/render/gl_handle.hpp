#pragma once

#include <utility>

#include <glad/gl.h>

namespace texwrap {

/// True for WebGL 2, which is OpenGL ES 3. The passes use only what that shares with OpenGL 3.3.
inline bool is_embedded_gl() {
    return GLAD_GL_ES_VERSION_3_0 != 0;
}

/// Owns one OpenGL object, made and deleted by a pair of glad's function pointers.
template <auto* Generate, auto* Delete>
class GlHandle {
public:
    GlHandle() { (*Generate)(1, &name_); }
    GlHandle(GlHandle&& other) noexcept : name_(std::exchange(other.name_, 0)) {}
    GlHandle& operator=(GlHandle&& other) noexcept {
        std::swap(name_, other.name_);
        return *this;
    }
    ~GlHandle() { (*Delete)(1, &name_); }

    operator GLuint() const { return name_; }

private:
    GLuint name_ = 0;
};

using GlBuffer = GlHandle<&glGenBuffers, &glDeleteBuffers>;
using GlFramebuffer = GlHandle<&glGenFramebuffers, &glDeleteFramebuffers>;
using GlRenderbuffer = GlHandle<&glGenRenderbuffers, &glDeleteRenderbuffers>;
using GlSampler = GlHandle<&glGenSamplers, &glDeleteSamplers>;
using GlTexture = GlHandle<&glGenTextures, &glDeleteTextures>;
using GlVertexArray = GlHandle<&glGenVertexArrays, &glDeleteVertexArrays>;

/// OpenGL takes offsets into buffers as pointers.
inline const void* gl_offset(std::size_t bytes) {
    return reinterpret_cast<const void*>(bytes);
}

}  // namespace texwrap
