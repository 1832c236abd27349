#pragma once

#include "render/painter.hpp"

#include "render/flat_triangles.hpp"

namespace texwrap {

/// Colours each triangle by one kind of finding.
class OverlayPass {
public:
    void draw(Painter& painter, const Stage& stage);

private:
    void upload(const Shot& shot);

    std::shared_ptr<const Findings> findings_;
    Overlay overlay_ = Overlay::none;
    /// What `own_` was made from.
    std::weak_ptr<const Mesh> mesh_;
    /// The mesh's triangles, replaced ones too, and the patch's: those of Findings::by_triangle.
    FlatTriangles own_;
    FlatTriangles added_;
};

/// The key to the overlay or to the mipmap tints, in the stage's bottom left corner.
void draw_legend(Canvas& canvas, const Stage& stage);

}  // namespace texwrap
