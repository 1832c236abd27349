#include "render/textures.hpp"

#include <algorithm>

#include "scene/pictures.hpp"

namespace texwrap {
namespace {

void upload(const Image& image) {
    GLint largest = 0;
    glGetIntegerv(GL_MAX_TEXTURE_SIZE, &largest);
    if (std::max(image.width, image.height) > largest) {
        return upload(resized(image, std::min(image.width, largest), std::min(image.height, largest)));
    }
    glGetError();
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, image.width, image.height, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                 image.pixels.data());
    glGenerateMipmap(GL_TEXTURE_2D);
    if (glGetError() == GL_OUT_OF_MEMORY && std::min(image.width, image.height) > 1) {
        upload(resized(image, image.width / 2, image.height / 2));
    }
}

}  // namespace

const Textures::Entry& Textures::entry_for(const ImagePtr& image) {
    for (const Entry& entry : entries_) {
        if (entry.image.lock() == image) return entry;
    }
    entries_.push_back({image, {}, has_transparency(*image)});
    glBindTexture(GL_TEXTURE_2D, entries_.back().texture);
    upload(*image);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
    return entries_.back();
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

void Textures::collect() {
    entries_.remove_if([](const Entry& entry) { return entry.image.expired(); });
}

}  // namespace texwrap
