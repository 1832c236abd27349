#pragma once

#include <texwrap/layer.hpp>

#include "wrap/label.hpp"

namespace texwrap {

/// Stands in for a label that is still being laid, or that does not fit.
struct DraftLabel {
    LabelDraft grid;
    Material material;
    /// False for one that does not fit, of which only the outline shows.
    bool is_drawn = true;
};

/// A label as something to draw round and to take hold of, in the mesh's coordinates.
struct LabelShape {
    struct Mark {
        glm::vec3 point;
        glm::vec3 normal;
    };

    /// Where its picture's edge runs, piece by piece.
    std::vector<std::array<glm::vec3, 2>> outline;
    /// At u and v of 0, 0.5 and 1, row by row. Empty where that point of the picture is on no surface.
    std::array<std::optional<Mark>, 9> marks;
};

LabelShape shape_of(const WrappedMesh& wrapped, int layer);
LabelShape shape_of(const LabelDraft& draft);

/// The draft's triangles, as numbers of its sites.
std::vector<Triangle> triangles_of(const LabelDraft& draft);
glm::vec2 draft_uv(std::uint32_t site);

}  // namespace texwrap
