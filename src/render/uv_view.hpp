#pragma once

#include "render/painter.hpp"

namespace texwrap {

/// Where the UV view puts each coordinate. At rest it frames the bitmap and the current wrap's triangles.
class UvFrame {
public:
    explicit UvFrame(const Shot& shot);

    glm::vec2 to_pixel(glm::vec2 uv) const { return middle_pixel_ + (uv - middle_uv_) * pixels_per_picture_; }
    glm::vec2 to_uv(glm::vec2 pixel) const {
        return middle_uv_ + (pixel - middle_pixel_) / pixels_per_picture_;
    }
    glm::vec2 pixels_per_picture() const { return pixels_per_picture_; }

private:
    glm::vec2 middle_pixel_;
    glm::vec2 middle_uv_;
    glm::vec2 pixels_per_picture_;
};

/// The bitmap with labelled axes and, unless the mode is `texture`, the current wrap's triangles over it.
void draw_uv_view(Painter& painter, const Shot& shot);

}  // namespace texwrap
