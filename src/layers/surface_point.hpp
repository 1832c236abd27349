#pragma once

#include <deque>
#include <map>

#include <texwrap/material.hpp>

#include "image/color_space.hpp"

/// The look at a point of the surface, before lighting, for working it into new pictures.
namespace texwrap {

/// Colours are in linear light.
struct SurfacePoint {
    glm::vec4 color{1};
    glm::vec3 emissive{0};
    /// Along the right, the top and the front of the picture that is being made.
    glm::vec3 normal{0, 0, 1};
    float occlusion = 1;
    float roughness = 1;
    float metallic = 0;
};

/// `top` laid over `under` by its alpha.
SurfacePoint over(const SurfacePoint& top, const SurfacePoint& under);

/// The mipmap levels of pictures, made when they are first asked for. Not for several threads.
class Mipmaps {
public:
    /// The largest level on which a step of so many texels of the picture is at most one.
    const Image& level_for(const ImagePtr& image, Encoding encoding, float step);

private:
    std::map<std::pair<ImagePtr, Encoding>, std::deque<ImagePtr>> levels_;
};

/// A triangle, as it lies in space and in the picture that is being made. Columns are corners.
struct Facet {
    glm::mat3 positions;
    /// In pixels, with rows running down.
    glm::mat3x2 pixels;
    glm::mat3x2 second_uvs{0};
    /// In linear light.
    glm::mat3x4 colors;
};

/// A material on one facet, filtered for the size of its pixels.
class FacetLook {
public:
    /// The material must outlive it.
    FacetLook(const Material& material, const glm::mat3x2& uvs, const Facet& facet, Mipmaps& mipmaps);

    /// `weights` are the shares of the corners.
    SurfacePoint at(glm::vec3 weights) const;

private:
    struct Lookup {
        const Image* image = nullptr;
        glm::mat3x2 uvs{0};
    };

    glm::vec4 color_at(glm::vec3 weights) const;

    const Material* material_;
    /// The material's factors.
    SurfacePoint plain_;
    glm::mat3x4 colors_;
    Lookup texture_;
    std::vector<std::pair<Slot, Lookup>> maps_;
    /// From the normal map's right and top to the picture's.
    glm::mat2 turn_{1};
};

/// How many texels of a picture one pixel's step to the right, and one down, cross.
glm::vec2 texels_a_pixel(const Image& image, const glm::mat3x2& uvs, const glm::mat3x2& pixels);

}  // namespace texwrap
