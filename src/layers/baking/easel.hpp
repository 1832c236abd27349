#pragma once

#include <functional>

#include "core/phase.hpp"
#include "layers/baking/palette.hpp"

namespace texwrap {

/// A triangle, numbered as in PatchedMesh, and where it lies in a picture.
struct Stroke {
    std::uint32_t triangle = 0;
    glm::mat3x2 pixels;
    /// If not negative, it paints not itself but the bare pixels near the edge that leaves this corner.
    int edge = -1;
};

/// The maps of a material that are being painted.
class Easel {
public:
    /// There is a map for everything in which the paints can differ. Their names start with `stem`, and that
    /// of the colours ends with `topic`.
    Easel(glm::ivec2 size, std::span<const Paint> paints, const std::string& stem, std::string_view topic);

    /// Paints the strokes with the numbers below `count`, in order. Those along edges reach `gutter` pixels.
    void paint(const Palette& palette, std::size_t count, const std::function<Stroke(std::size_t)>& stroke_of,
               float gutter, const Phase& phase);
    /// Paints everything with a brush whose facet lies at `pixels`.
    void fill(const Brush& brush, const glm::mat3x2& pixels, const Phase& phase);

    /// Gives the pictures to a material whose factors are those of the first paint.
    void finish(Material& material) &&;

private:
    void put(int x, int y, const SurfacePoint& point);
    void paint_inside(Brush& brush, const Stroke& stroke, glm::ivec2 rows);
    void paint_beside(Brush& brush, const Stroke& stroke, float gutter, glm::ivec2 rows);

    const ByteCodec& colors_ = ByteCodec::of(Encoding::color);
    glm::ivec2 size_;
    std::vector<std::uint8_t> painted_;
    // One that is not needed has no pixels.
    Image color_;
    Image normal_;
    Image emissive_;
    Image finish_;
    bool has_occlusion_ = false;
    bool has_finish_ = false;
};

}  // namespace texwrap
