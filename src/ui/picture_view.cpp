#include "ui/picture_view.hpp"

#include "render/uv_view.hpp"
#include "scene/parameters.hpp"

namespace texwrap {

void PictureView::lay_out(Workspace& space, const std::string& name, glm::vec2 size) {
    ImGui::InvisibleButton(name.c_str(), glm::max(glm::floor(size), 1.0F),
                           ImGuiButtonFlags_MouseButtonLeft | ImGuiButtonFlags_MouseButtonRight |
                               ImGuiButtonFlags_MouseButtonMiddle);
    space.widgets.mark(name);
    rect_ = {ImGui::GetItemRectMin(), ImGui::GetItemRectMax()};
    is_hovered_ = ImGui::IsItemHovered();
    is_held_ = ImGui::IsItemActive();
}

void PictureView::show(Workspace& space, Shot shot) {
    shot.smooth_edges = drawn_ && drawn_->smooth_edges;
    const bool is_moving = drawn_ != shot || !(shot.smooth_edges || space.is_resting);
    shot.smooth_edges = smooths_edges(shot.wrapped ? triangle_count(*shot.wrapped) : 0, is_moving);
    if (drawn_ != shot) {
        const std::string failure = failure_of([&] { space.renderer.draw(shot, target_); });
        if (!failure.empty()) space.editor.say(Message::Level::error, failure);
        drawn_ = std::move(shot);
    }
    ImGui::GetWindowDrawList()->AddImage(texture_id(target_.texture()), rect_.min, rect_.max, {0, 1}, {1, 0});
}

void PictureView::navigate_uv(Workspace& space, const Shot& shot) const {
    if (!is_hovered_ && !is_held_) return;
    const ImGuiIO& io = ImGui::GetIO();
    const UvFrame frame(shot);
    const glm::vec2 under_mouse = frame.to_uv(mouse());
    View& view = space.editor.view();
    if (is_held_) view.uv_pan -= glm::vec2(io.MouseDelta) / frame.pixels_per_picture();
    if (io.MouseWheel != 0) {
        Shot zoomed = shot;
        view.uv_zoom = zoomed.scene.view.uv_zoom =
            within_range("uv-zoom", view.uv_zoom * std::pow(1.2F, io.MouseWheel));
        view.uv_pan += under_mouse - UvFrame(zoomed).to_uv(mouse());
    }
    if (!is_held_ && shot.picture && !shot.atlas) space.spot = under_mouse;
}

}  // namespace texwrap
