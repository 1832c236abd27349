#pragma once

#include <array>
#include <map>

#include <texwrap/layer.hpp>

#include "render/gl_handle.hpp"

namespace texwrap {

/// Keeps bitmaps on the GPU, with mipmaps. One that is too large for it is scaled down here, for display
/// only.
class Textures {
public:
    struct Entry {
        GlTexture texture;
        bool has_transparency = false;
        std::size_t last_shot = 0;
    };

    const Entry& entry_for(const ImagePtr& image);
    /// Binds the bitmap and its sampling to texture unit 0 or 1.
    void bind(int unit, const ImagePtr& image, const Sampling& sampling);
    /// Call it before each shot. It frees the textures that neither this mesh nor the last few shots use,
    /// since
    /// undo keeps bitmaps alive long after they were shown.
    void collect(const WrappedMesh* shown);

private:
    std::map<std::weak_ptr<const Image>, Entry, std::owner_less<>> entries_;
    std::size_t shot_ = 0;
    std::array<GlSampler, 2> samplers_;
};

}  // namespace texwrap
