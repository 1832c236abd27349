#pragma once

#include <texwrap/layer.hpp>

namespace texwrap {

/// What a step does with a part or a triangle. 0 leaves it alone.
using Group = std::uint8_t;

struct WorkpiecePart {
    PartLook look;
    /// The loaded mesh's part that it was cut from.
    std::size_t origin = 0;
    /// Not 0 where the layer at hand is chosen.
    Group group = 0;
};

/// A mesh with the layers so far worked in. Its `uvs` are the coordinates in force.
struct Workpiece {
    MeshPtr mesh;
    std::vector<WorkpiecePart> parts;

    /// For each triangle, its part's group.
    std::vector<Group> triangle_groups() const {
        std::vector<Group> groups;
        groups.reserve(mesh->triangles.size());
        for (std::size_t p = 0; p < parts.size(); ++p) {
            groups.insert(groups.end(), mesh->parts[p].triangle_count, parts[p].group);
        }
        return groups;
    }
};

/// A stretch of some long work's progress.
struct Phase {
    Progress* progress = nullptr;
    float start = 0;
    float length = 1;

    Phase part(float from, float to) const { return {progress, start + from * length, (to - from) * length}; }
    /// Throws Cancelled if the work was.
    void reach(float share) const { report(progress, start + share * length); }
};

}  // namespace texwrap
