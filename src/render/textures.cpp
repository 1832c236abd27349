#include "render/textures.hpp"

#include <algorithm>

#include "image/maps.hpp"
#include "image/padding.hpp"
#include "image/resizing.hpp"

namespace texwrap {
namespace {

/// The levels are made here, because software OpenGL takes longer to compile its own way of making them.
void upload(const Image& image, Encoding encoding, int level) {
    GLint largest = 0;
    glGetIntegerv(GL_MAX_TEXTURE_SIZE, &largest);
    glGetError();
    bool fits = std::max(image.width, image.height) <= largest;
    if (fits) {
        glTexImage2D(GL_TEXTURE_2D, level, GL_RGBA8, image.width, image.height, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                     image.pixels.data());
        fits = glGetError() != GL_OUT_OF_MEMORY;
    }
    if (image.pixels.size() > 1) upload(halved(image, encoding), encoding, fits ? level + 1 : 0);
}

}  // namespace

const Textures::Entry& Textures::entry_for(const ImagePtr& image, Use use) {
    const auto [place, is_new] = entries_[image].try_emplace(use);
    Entry& entry = place->second;
    entry.last_shot = shot_;
    if (!is_new) return entry;
    entry.has_transparency = has_transparency(*image);
    const auto opaque = [](Rgba pixel) { return Rgba(pixel.r, pixel.g, pixel.b, 255); };
    const ImagePtr shown = !entry.has_transparency || use == Use::data ? image
                           : use == Use::color                         ? without_fringe(image)
                                                                       : with_pixels(*image, "", opaque);
    glBindTexture(GL_TEXTURE_2D, entry.texture);
    upload(*shown, use == Use::data ? Encoding::data : Encoding::color, 0);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
    return entry;
}

void Textures::bind(int unit, const ImagePtr& image, const Sampling& sampling, Use use) {
    constexpr std::array edges{GL_REPEAT, GL_CLAMP_TO_EDGE, GL_MIRRORED_REPEAT};
    constexpr std::array filters{GL_NEAREST,
                                 GL_LINEAR,
                                 GL_NEAREST_MIPMAP_NEAREST,
                                 GL_LINEAR_MIPMAP_NEAREST,
                                 GL_NEAREST_MIPMAP_LINEAR,
                                 GL_LINEAR_MIPMAP_LINEAR};
    glActiveTexture(GL_TEXTURE0 + unit);
    glBindTexture(GL_TEXTURE_2D, entry_for(image, use).texture);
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

void Textures::keep(const Material& material) {
    const auto keep_image = [&](const ImagePtr& image) {
        const auto found = image ? entries_.find(image) : entries_.end();
        if (found == entries_.end()) return;
        for (auto& [use, entry] : found->second) entry.last_shot = shot_;
    };
    keep_image(material.texture);
    keep_image(material.back_texture);
    for (const Map& map : material.maps) keep_image(map.image);
}

void Textures::collect(const WrappedMesh* shown) {
    constexpr std::size_t few_shots = 3;
    ++shot_;
    for (std::size_t part = 0; shown != nullptr && part < shown->looks.size(); ++part) {
        const PartLook& look = shown->looks[part];
        if (look.material) keep(*look.material);
        for (const Coat& coat : look.beneath) keep(coat.material);
    }
    const auto is_stale = [&](const auto& use) { return use.second.last_shot + few_shots < shot_; };
    std::erase_if(entries_, [&](const auto& entry) {
        return entry.first.expired() || std::ranges::all_of(entry.second, is_stale);
    });
}

}  // namespace texwrap
