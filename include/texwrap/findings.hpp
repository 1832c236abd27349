#pragma once

#include <cstddef>
#include <vector>

#include <texwrap/layer.hpp>

namespace texwrap {

struct TriangleFinding {
    /// False for a triangle that the patch replaces, that no wrap touches or that has no area.
    bool judged = false;
    /// It crosses the seam the long way.
    bool smeared = false;
    /// It has next to no area in the texture.
    bool streaked = false;
    /// It reads backwards from outside. A streaked or smeared triangle is not also mirrored.
    bool mirrored = false;
    /// It lies at a seam where the repeats do not meet.
    bool at_open_seam = false;
    /// A texel's longer side on the surface over its shorter: 1 where texels are square.
    float stretch = 1;
    /// Texels along one model unit.
    float density = 0;
    /// The largest distance from the exact projection, in texels, outside 2 degrees of the poles.
    float error = 0;
};

/// The 5th, 50th and 95th percentile by surface area, over the triangles that are not streaked or smeared.
struct Spread {
    float low = 0;
    float median = 0;
    float high = 0;
};

/// What is wrong with the picture on some triangles.
struct Faults {
    /// After repair and refining.
    std::size_t triangles = 0;
    std::size_t smeared = 0;
    std::size_t streaked = 0;
    std::size_t mirrored = 0;
    /// Seams where the picture's repeats do not meet.
    std::size_t open_seams = 0;
    Spread stretch;
    Spread density;
    float max_error_texels = 0;
};

/// The faults of a whole wrapped mesh, and where they lie.
struct Findings : Faults {
    /// Of the triangles that show each layer.
    std::vector<Faults> by_layer;
    /// The mesh's own triangles, then the patch's added ones.
    std::vector<TriangleFinding> by_triangle;
};

Findings analyze(const WrappedMesh& wrapped, Progress* progress = nullptr);

}  // namespace texwrap
