#pragma once

#include "wrap/fitting/extent.hpp"
#include "wrap/fitting/sample.hpp"

namespace texwrap {

/// The findings that a wrap would have, from a sample of the surface.
struct Score {
    /// The median stretch, and the 95th percentile.
    double stretch = 1;
    double high_stretch = 1;
    /// The 95th percentile of the density over the 5th.
    double unevenness = 1;
    /// Shares of the surface.
    double streaked = 0;
    double mirrored = 0;
    /// Where the surface curves, and is about to have another side of the projector.
    double torn = 0;
};

/// The sample is in the wrap's frame.
Score score_of(const Wrap& wrap, const Sample& sample, const Target& target);

/// Gives a fitted wrap square texels, and whole repeats with one of them in the middle of the front.
void keep_aspect(Wrap& wrap, const Sample& sample, const Extent& extent, const Target& target);

}  // namespace texwrap
