#pragma once

#include <texwrap/wrapping.hpp>

#include "mesh/cutter.hpp"

namespace texwrap {

/// A projection for some of a cutter's groups. The others keep their coordinates, and stay joined to these.
struct GroupWrap {
    const Projection& projection;
    WrapOptions options;
    /// One for each group.
    std::vector<bool> chosen;
    /// Gives the groups vertices that no other has. Only for groups that were cut out of the parts.
    bool detaches = false;

    /// Cuts the triangles at the poles and along open seams, and leaves their coordinates as they are.
    void cut_seams(Cutter& cutter) const;
    /// The same, and then gives them the projection's coordinates.
    void apply(Cutter& cutter) const;
};

}  // namespace texwrap
