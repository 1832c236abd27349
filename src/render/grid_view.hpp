#pragma once

#include "render/painter.hpp"

namespace texwrap {

/// The mesh sixteen times over: four shapes across, each fed the four sources down.
class GridView {
public:
    void draw(Painter& painter, const Shot& shot);

private:
    std::weak_ptr<const Mesh> fitted_to_;
    UpAxis up_axis_ = UpAxis::y;
    /// Row by row.
    std::vector<Wrap> wraps_;
};

}  // namespace texwrap
