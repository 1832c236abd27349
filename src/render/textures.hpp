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
    /// The colour, the colour of back faces, and a unit for each Slot that is drawn.
    static constexpr int unit_count = 7;

    /// What a picture's alpha is to do when it is filtered.
    enum class Use { color, opaque_color, data };

    struct Entry {
        GlTexture texture;
        bool has_transparency = false;
        std::size_t last_shot = 0;
    };

    const Entry& entry_for(const ImagePtr& image, Use use = Use::color);
    void bind(int unit, const ImagePtr& image, const Sampling& sampling, Use use = Use::color);
    /// Call it before each shot. It frees the textures that neither this mesh nor the last few shots use,
    /// since undo keeps bitmaps alive long after they were shown.
    void collect(const WrappedMesh* shown);

private:
    void keep(const Material& material);

    std::map<std::weak_ptr<const Image>, std::map<Use, Entry>, std::owner_less<>> entries_;
    std::size_t shot_ = 0;
    std::array<GlSampler, unit_count> samplers_;
};

}  // namespace texwrap
