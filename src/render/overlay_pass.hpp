#pragma once

#include "render/painter.hpp"

namespace texwrap {

/// Colours each triangle by one kind of finding.
class OverlayPass {
public:
    void draw(Painter& painter, const Stage& stage);

private:
    std::shared_ptr<const Findings> findings_;
    Overlay overlay_ = Overlay::none;
    GlBuffer colors_;
    GlTexture texture_;
};

/// The key to the overlay or to the mipmap tints, in the stage's bottom left corner.
void draw_legend(Canvas& canvas, const Stage& stage);

}  // namespace texwrap
