#pragma once

#include <texwrap/material.hpp>

#include "image/color_space.hpp"

/// Turning a material's maps from one format's custom into another's.
namespace texwrap {

inline Encoding encoding_of(Slot slot) {
    return slot == Slot::emissive || slot == Slot::specular ? Encoding::color : Encoding::data;
}

/// A copy with change(pixel) in the place of each pixel. `suffix` goes at the end of its name's stem.
template <class Change>
ImagePtr with_pixels(const Image& image, std::string_view suffix, const Change& change) {
    Image result{image.width, image.height, image.pixels, image.name};
    result.name.insert(std::min(result.name.rfind('.'), result.name.size()), suffix);
    for (Rgba& pixel : result.pixels) pixel = change(pixel);
    return std::make_shared<const Image>(std::move(result));
}

/// A roughness or metallic map, times its factor, as a grey picture. It is the same object if it is that.
ImagePtr grey_map(const ImagePtr& image, Slot slot, float factor);
/// glTF's one picture for both. Either may be null, and is then white.
ImagePtr metallic_roughness_map(const ImagePtr& metallic, const ImagePtr& roughness);
/// The colours with the opacity map's alpha or, if it has none, its brightness. `colors` may be null.
ImagePtr with_opacity(const ImagePtr& colors, const Image& opacity);
/// True if alpha lies between clear and opaque only along edges.
bool is_cut_out(const Image& image);

/// True if the pixels are mostly unit vectors that point out of the picture, and so no heights.
bool is_normal_map(const Image& image);
/// The slopes of a repeating picture of heights, in which white stands a hundredth of its width above black.
ImagePtr normals_from_heights(const Image& heights);

/// `transform` after the inverse of `first`. It is `transform` itself if `first` has no inverse.
UvTransform after_undoing(const UvTransform& first, const UvTransform& transform);

/// Empties a slot, and clears the factor that was only there to be multiplied by its map.
void drop_map(Material& material, Slot slot);

}  // namespace texwrap
