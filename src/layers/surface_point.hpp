#pragma once

#include <map>

#include <texwrap/layer.hpp>

#include "image/color_space.hpp"
#include "mesh/triangle.hpp"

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

/// The mipmap levels of a picture. They are made when first asked for, so several threads may only ask once
/// it is complete.
class Pyramid {
public:
    Pyramid(const ImagePtr& image, Encoding encoding) : encoding_(encoding), levels_{image} {}

    /// The largest level on which a step of so many texels of the picture is at most one.
    const Image& level_for(float step);
    void complete() { level_for(infinity); }

private:
    Encoding encoding_;
    std::vector<ImagePtr> levels_;
};

/// A triangle, as it lies in space and in the picture that is being made. Columns are corners.
struct Facet {
    glm::mat3 positions;
    glm::mat3 normals{0};
    /// In pixels, with rows running down.
    glm::mat3x2 pixels;
    glm::mat3x2 second_uvs{0};
    /// In linear light.
    glm::mat3x4 colors{glm::vec4(1), glm::vec4(1), glm::vec4(1)};
    /// It is seen from its back.
    bool is_wound_inward = false;
};

/// A material as one layer puts it on the surface.
struct Paint {
    const Material* material = nullptr;
    /// Null on the mesh's own coordinates.
    const Projection* projection = nullptr;
    /// As in Coat. Empty for the topmost.
    std::optional<std::size_t> level;
    Effect effect = Effect::none;
    /// The object's, which an effect is scaled to.
    float radius = 1;
    /// The material's factors.
    SurfacePoint plain;
    Pyramid* texture = nullptr;
    /// By Slot.
    std::array<Pyramid*, 5> maps{};

    bool is_blended() const;
    bool is_solid() const { return effect == Effect::marble || effect == Effect::wood; }
};

/// Makes paints, and keeps the pyramids that they share.
class PaintMaker {
public:
    /// On coordinates of its own. The maker and the material must outlive it.
    Paint paint_of(const Material& material);

private:
    Pyramid* pyramid_of(const ImagePtr& image, Encoding encoding);

    std::map<std::pair<ImagePtr, Encoding>, Pyramid> pyramids_;
};

/// A paint on one facet, filtered for the size of its pixels.
class FacetLook {
public:
    /// The paint and the facet must outlive it.
    FacetLook(const Paint& paint, const glm::mat3x2& uvs, const Facet& facet);

    /// `weights` are the shares of the corners. Outside the triangle, the picture carries on.
    SurfacePoint at(glm::vec3 weights) const;

private:
    /// One way in which the picture lands on the facet.
    struct Beam {
        glm::mat3x2 uvs;
        /// From the normal map's right and top to the picture's.
        glm::mat2 turn;
    };
    /// The beams that reach a point.
    struct Mix {
        glm::ivec3 beams{0};
        glm::vec3 shares{1, 0, 0};
    };

    glm::mat3x2 uvs_of(const Map& map, const glm::mat3x2& uvs) const;
    glm::vec4 texel_at(const Mix& mix, glm::vec3 weights) const;
    glm::vec4 color_at(const Mix& mix, glm::vec3 weights, glm::vec3 inside) const;
    glm::vec3 bump_at(const Mix& mix, glm::vec3 weights) const;

    const ByteCodec* colors_codec_ = &ByteCodec::of(Encoding::color);
    const ByteCodec* data_codec_ = &ByteCodec::of(Encoding::data);
    const Paint* paint_;
    const Facet* facet_;
    bool is_blended_;
    /// By Projection::side under a blend, and else just the first.
    std::array<Beam, 6> beams_{};
    /// Under a blend: in wrap space.
    glm::mat3 normals_{0};
    const Image* texture_ = nullptr;
    std::array<const Image*, 5> maps_{};
};

/// How many texels of a picture one pixel's step to the right, and one down, cross.
glm::vec2 texels_a_pixel(const Image& image, const glm::mat3x2& uvs, const glm::mat3x2& pixels);

}  // namespace texwrap
