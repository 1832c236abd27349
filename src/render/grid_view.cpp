#include "render/grid_view.hpp"

#include "render/palette.hpp"
#include "render/passes.hpp"
#include "scene/parameters.hpp"

namespace texwrap {

void GridView::draw(Painter& painter, const Shot& shot) {
    constexpr std::array shapes{WrapType::flat, WrapType::cylinder, WrapType::sphere, WrapType::box};
    constexpr int count = shapes.size();
    const Scene& scene = shot.scene;
    if (fitted_to_.lock() != scene.mesh.data || up_axis_ != up_axis_of(scene)) {
        fitted_to_ = scene.mesh.data;
        up_axis_ = up_axis_of(scene);
        wraps_.clear();
        for (int cell = 0; cell < count * count; ++cell) {
            const Wrap wrap{.type = shapes[cell % count], .source = static_cast<Source>(cell / count)};
            wraps_.push_back(fit(wrap, {Value::type}, {scene.mesh.data.get(), up_axis_}));
        }
    }

    const glm::vec2 margin = glm::round(glm::vec2(84, 30) * shot.scale);
    const glm::vec2 size =
        glm::floor(glm::max((glm::vec2(shot.size) - margin) / static_cast<float>(count), 1.0F));
    for (int cell = 0; cell < count * count; ++cell) {
        const glm::vec2 corner = margin + size * glm::vec2(cell % count, cell / count);
        const Projection projection =
            project(wraps_[cell], *scene.mesh.data, pose_of(scene), scene.mesh.index.get());
        draw_surface(painter, Stage(shot, {corner, corner + size}), {shot.picture, false, &projection});
    }
    for (int i = 0; i < count; ++i) {
        const glm::vec2 middle = margin + size * (static_cast<float>(i) + 0.5F);
        painter.canvas.text(find_parameter("type")->choices[static_cast<int>(shapes[i])],
                            {middle.x, margin.y * 0.6F}, palette::text, {0.5F, 0.5F});
        painter.canvas.text(find_parameter("source")->choices[i], {margin.x, middle.y}, palette::text,
                            {1, 0.5F});
    }
}

}  // namespace texwrap
