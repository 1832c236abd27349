#include "render/textures.hpp"

#include <algorithm>

#include "image/resizing.hpp"

namespace texwrap {
namespace {

/// The levels are made here, because software OpenGL takes longer to compile its own way of making them.
void upload(const Image& image, int level) {
    GLint largest = 0;
    glGetIntegerv(GL_MAX_TEXTURE_SIZE, &largest);
    glGetError();
    bool fits = std::max(image.width, image.height) <= largest;
    if (fits) {
        glTexImage2D(GL_TEXTURE_2D, level, GL_RGBA8, image.width, image.height, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                     image.pixels.data());
        fits = glGetError() != GL_OUT_OF_MEMORY;
    }
    if (image.pixels.size() > 1) upload(halved(image), fits ? level + 1 : 0);
}

}  // namespace

const Textures::Entry& Textures::entry_for(const ImagePtr& image) {
    const auto [place, is_new] = entries_.try_emplace(image);
    Entry& entry = place->second;
    entry.last_shot = shot_;
    if (!is_new) return entry;
    entry.has_transparency = has_transparency(*image);
    glBindTexture(GL_TEXTURE_2D, entry.texture);
    upload(*image, 0);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
    return entry;
}

void Textures::bind(int unit, const ImagePtr& image, const Sampling& sampling) {
    constexpr std::array edges{GL_REPEAT, GL_CLAMP_TO_EDGE, GL_MIRRORED_REPEAT};
    constexpr std::array filters{GL_NEAREST,
                                 GL_LINEAR,
                                 GL_NEAREST_MIPMAP_NEAREST,
                                 GL_LINEAR_MIPMAP_NEAREST,
                                 GL_NEAREST_MIPMAP_LINEAR,
                                 GL_LINEAR_MIPMAP_LINEAR};
    glActiveTexture(GL_TEXTURE0 + unit);
    glBindTexture(GL_TEXTURE_2D, entry_for(image).texture);
    glActiveTexture(GL_TEXTURE0);
    const GLuint sampler = samplers_[unit];
    glSamplerParameteri(sampler, GL_TEXTURE_WRAP_S, edges[static_cast<int>(sampling.edge_u)]);
    glSamplerParameteri(sampler, GL_TEXTURE_WRAP_T, edges[static_cast<int>(sampling.edge_v)]);
    glSamplerParameteri(sampler, GL_TEXTURE_MAG_FILTER, filters[static_cast<int>(sampling.mag_filter)]);
    glSamplerParameteri(sampler, GL_TEXTURE_MIN_FILTER, filters[static_cast<int>(sampling.min_filter)]);
    if (GLAD_GL_EXT_texture_filter_anisotropic != 0) {
        glSamplerParameterf(sampler, GL_TEXTURE_MAX_ANISOTROPY_EXT, static_cast<float>(sampling.anisotropy));
    }
    glBindSampler(unit, sampler);
}

void Textures::collect(const WrappedMesh* shown) {
    constexpr std::size_t few_shots = 3;
    ++shot_;
    for (std::size_t part = 0; shown != nullptr && part < shown->looks.size(); ++part) {
        const std::optional<Material>& material = shown->looks[part].material;
        if (!material) continue;
        for (const ImagePtr& image : {material->texture, material->back_texture}) {
            if (const auto entry = entries_.find(image); entry != entries_.end()) {
                entry->second.last_shot = shot_;
            }
        }
    }
    std::erase_if(entries_, [&](const auto& entry) {
        return entry.first.expired() || entry.second.last_shot + few_shots < shot_;
    });
}

}  // namespace texwrap
