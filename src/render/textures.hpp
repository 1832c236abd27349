#pragma once

#include <array>
#include <list>

#include <texwrap/material.hpp>

#include "render/gl_handle.hpp"

namespace texwrap {

/// Keeps bitmaps on the GPU, with mipmaps. One that is too large for it is scaled down here, for display
/// only.
class Textures {
public:
    struct Entry {
        std::weak_ptr<const Image> image;
        GlTexture texture;
        bool has_transparency = false;
    };

    const Entry& entry_for(const ImagePtr& image);
    /// Binds the bitmap and its sampling to texture unit 0 or 1.
    void bind(int unit, const ImagePtr& image, const Sampling& sampling);
    /// Frees the textures of bitmaps that are gone. Names handed out before this call may no longer be used.
    void collect();

private:
    std::list<Entry> entries_;
    std::array<GlSampler, 2> samplers_;
};

}  // namespace texwrap
