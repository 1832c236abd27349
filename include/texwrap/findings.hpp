#pragma once

#include <cstddef>
#include <vector>

#include <texwrap/layer.hpp>

namespace texwrap {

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
    /// Lines along which the picture jumps: seams where its repeats do not meet, and tears.
    std::size_t open_seams = 0;
    /// Those where a smooth surface changes from one side of the projector to another.
    std::size_t tears = 0;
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
