#include "ui/viewport.hpp"

#include "editor/commands.hpp"
#include "editor/labelling.hpp"

namespace texwrap {
namespace {

float scale_of(const Workspace& space) {
    return space.widgets.points(100) / 100;
}

void draw_knob(const Handle& handle, glm::vec2 origin, float scale, ImU32 color) {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const glm::vec2 end = origin + handle.path.back();
    if (handle.kind == Handle::Kind::scale) {
        list.AddRectFilled(end - 6.5F * scale, end + 6.5F * scale, packed(palette::shadow), 2 * scale);
        list.AddRectFilled(end - 5 * scale, end + 5 * scale, color, scale);
    } else if (handle.path.size() == 1 || handle.kind == Handle::Kind::spin) {
        list.AddCircleFilled(end, 8.5F * scale, packed(palette::shadow));
        list.AddCircleFilled(end, 7 * scale, color);
    } else if (handle.kind == Handle::Kind::move) {
        const glm::vec2 along = glm::normalize(handle.path[1] - handle.path[0]) * 7.0F * scale;
        const glm::vec2 side(-along.y, along.x);
        list.AddTriangleFilled(end + 1.2F * along, end - along + side, end - along - side, color);
    }
}

}  // namespace

std::vector<Handle> Viewport::handles(const Workspace& space) const {
    const Scene& scene = space.scene();
    const std::optional<Projection>& projection = space.editor.live().projection();
    if (!projection || scene.view.mode != ViewMode::scene) return {};
    if (space.holds_label() && scene.view.gizmo) {
        return handles_on(space.editor.live().shot(scene).label_shape(), Camera(scene, rect().size()),
                          scale_of(space));
    }
    return handles_for(scene.view.gizmo ? space.tool : Tool::look, scene, *projection,
                       Camera(scene, rect().size()), scale_of(space));
}

void Viewport::take_input(Workspace& space, glm::vec2 size) {
    view_.lay_out(space, "viewport", size);
    const ViewMode mode = space.scene().view.mode;
    if (mode == ViewMode::uv || mode == ViewMode::texture) {
        return view_.navigate_uv(space, space.shot_for(rect().size()));
    }
    if (ImGui::IsItemActivated()) begin_gesture(space);
    if (!view_.is_held()) {
        drag_.reset();
        label_drag_.reset();
        is_placing_ = false;
    }
    const bool has_moved = std::exchange(applied_at_, view_.mouse()) != view_.mouse();
    const bool snaps = space.snaps != ImGui::GetIO().KeyCtrl;
    if (drag_ && has_moved) {
        space.editor.edit([&](Scene& scene) { drag_->apply(view_.mouse(), snaps, scene); });
    } else if (label_drag_ && has_moved) {
        space.editor.edit([&](Scene& scene) { label_drag_->apply(view_.mouse(), snaps, scene); });
    } else if (is_placing_ && has_moved) {
        place_picture(space);
    } else if (!drag_ && !label_drag_ && !is_placing_) {
        move_eye(space);
    }
}

void Viewport::begin_gesture(Workspace& space) {
    applied_at_ = view_.mouse();
    if (!ImGui::IsMouseDown(ImGuiMouseButton_Left) || ImGui::GetIO().KeyShift ||
        !space.editor.live().problem().empty()) {
        return;
    }
    const std::vector<Handle> all = handles(space);
    const Handle* const handle = handle_at(view_.mouse(), all, scale_of(space));
    const Camera camera(space.scene(), rect().size());
    const bool places = space.tool == Tool::place && space.scene().view.mode == ViewMode::scene;
    const std::optional<int> label =
        handle == nullptr && (places || space.holds_label()) ? label_under_mouse(space) : std::nullopt;
    if (label) space.editor.view().wrap = *label + 1;
    if (handle != nullptr || label) space.editor.view().turning = false;
    if (label || (handle != nullptr && space.holds_label())) {
        label_drag_.emplace(label ? std::nullopt : std::optional(*handle), view_.mouse(), space.scene(),
                            camera);
    } else if (handle != nullptr) {
        drag_.emplace(*handle, view_.mouse(), space.scene(), *space.editor.live().projection(), camera,
                      scale_of(space));
    } else if (places) {
        is_placing_ = place_picture(space);
    }
}

std::optional<Ray> Viewport::ray_at(const Workspace& space, glm::vec2 pixel) const {
    const glm::vec2 within = pixel - rect().min;
    if (space.scene().view.mode != ViewMode::scene ||
        within != glm::clamp(within, glm::vec2(0), rect().size()))
        return {};
    return Camera(space.scene(), rect().size()).ray_through(within);
}

std::optional<int> Viewport::label_under_mouse(const Workspace& space) const {
    const Scene& scene = space.scene();
    const std::shared_ptr<const WrappedMesh>& wrapped = space.editor.live().wrapped();
    if (!scene.mesh.index || !wrapped || wrapped->mesh != scene.mesh.data) return {};
    const std::optional<Probe> probe =
        probe_along(Camera(scene, rect().size()).ray_through(view_.mouse()), *wrapped, *scene.mesh.index);
    if (!probe || probe->layer < 0 || probe->layer >= std::ssize(scene.wraps) ||
        !scene.wraps[probe->layer].label)
        return {};
    // The current one can be picked up through those that lie over it.
    const auto current = static_cast<int>(scene.current_index());
    const std::vector<Coat>& beneath = wrapped->looks[probe->group].beneath;
    return scene.current().label && std::ranges::count(beneath, current, &Coat::layer) > 0 ? current
                                                                                           : probe->layer;
}

bool Viewport::place_picture(Workspace& space) const {
    const std::optional<Site> site =
        site_along(space.scene(), Camera(space.scene(), rect().size()).ray_through(view_.mouse()));
    if (!site) return false;
    space.editor.edit([&](Scene& scene) {
        // Only a click changes the type or the size, and not a drag that strays over a rim.
        (is_placing_ ? slide_to : place_at)(scene, scene.current(), file_point(scene, *site), site->normal);
    });
    return true;
}

void Viewport::move_eye(Workspace& space) const {
    const ImGuiIO& io = ImGui::GetIO();
    View& view = space.editor.view();
    if (view_.is_hovered() && io.MouseWheel != 0) {
        view.zoom = within_range("zoom", view.zoom * std::pow(1.12F, io.MouseWheel));
    }
    const glm::vec2 shift = view_.is_held() ? glm::vec2(io.MouseDelta) * glm::vec2(1, -1) : glm::vec2(0);
    if (shift == glm::vec2(0)) return;
    if (ImGui::IsMouseDown(ImGuiMouseButton_Left) && !io.KeyShift) {
        view.orbit -= shift * 0.4F / scale_of(space);
        view.orbit = {std::remainder(view.orbit.x, 360.0F), glm::clamp(view.orbit.y, -90.0F, 90.0F)};
        return;
    }
    const SceneMesh& mesh = space.scene().mesh;
    const double radii_per_pixel = Camera(space.scene(), rect().size()).pixel_size_at(mesh.bounds.center()) *
                                   view.object_scale / mesh.radius;
    view.pan += shift * static_cast<float>(radii_per_pixel);
    view.pan = {within_range("pan", view.pan.x), within_range("pan", view.pan.y)};
}

void Viewport::probe(Workspace& space) const {
    const std::shared_ptr<const MeshIndex>& index = space.scene().mesh.index;
    const std::shared_ptr<const WrappedMesh>& wrapped = space.editor.live().wrapped();
    const bool is_wanted = space.shows_inspector && view_.is_hovered() && !view_.is_held() &&
                           space.scene().view.mode == ViewMode::scene;
    if (!is_wanted || !index || !wrapped) return;
    space.probe =
        probe_along(Camera(space.scene(), rect().size()).ray_through(view_.mouse()), *wrapped, *index);
}

void Viewport::show(Workspace& space) {
    probe(space);
    view_.show(space, space.shot_for(rect().size()));
    draw_handles(space);
}

void Viewport::draw_handles(const Workspace& space) const {
    const std::vector<Handle> all = handles(space);
    const float scale = scale_of(space);
    const bool is_pointing = view_.is_hovered() && !view_.is_held();
    const Handle* const hot = drag_                                  ? &drag_->handle()
                              : label_drag_ && label_drag_->handle() ? &*label_drag_->handle()
                              : is_pointing                          ? handle_at(view_.mouse(), all, scale)
                                                                     : nullptr;
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.PushClipRect(rect().min, rect().max, true);
    for (const Handle& handle : all) {
        const bool is_hot = hot != nullptr && hot->kind == handle.kind && hot->axis == handle.axis;
        const ImU32 color = packed(is_hot                           ? palette::probe
                                   : handle.axis >= Handle::no_axis ? palette::text
                                                                    : theme::axes[handle.axis]);
        for (const bool is_shadow : {true, false}) {
            for (std::size_t i = 1; i < handle.path.size(); ++i) {
                list.AddLine(
                    rect().min + handle.path[i - 1], rect().min + handle.path[i],
                    is_shadow ? packed(palette::shadow) : color,
                    ((handle.kind == Handle::Kind::spin ? 1.5F : 3) + (is_shadow ? 2.5F : 0)) * scale);
            }
        }
        draw_knob(handle, rect().min, scale, color);
    }
    list.PopClipRect();
    if (hot != nullptr || label_drag_ || (is_pointing && space.holds_label() && label_under_mouse(space)))
        ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
}

}  // namespace texwrap
