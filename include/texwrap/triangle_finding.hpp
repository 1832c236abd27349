#pragma once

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

}  // namespace texwrap
