#include "ui/viewport.hpp"

#include <texwrap/placing.hpp>

#include "editor/commands.hpp"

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
    } else if (handle.path.size() == 1) {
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
        is_placing_ = false;
    }
    const bool has_moved = std::exchange(applied_at_, view_.mouse()) != view_.mouse();
    if (drag_ && has_moved) {
        space.editor.edit(
            [&](Scene& scene) { drag_->apply(view_.mouse(), space.snaps != ImGui::GetIO().KeyCtrl, scene); });
    } else if (is_placing_ && has_moved) {
        place_picture(space);
    } else if (!drag_ && !is_placing_) {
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
    if (const Handle* const handle = handle_at(view_.mouse(), all, scale_of(space))) {
        space.editor.view().turning = false;
        drag_.emplace(*handle, view_.mouse(), space.scene(), *space.editor.live().projection(),
                      Camera(space.scene(), rect().size()), scale_of(space));
    } else if (space.tool == Tool::place && space.scene().view.mode == ViewMode::scene) {
        is_placing_ = place_picture(space);
    }
}

bool Viewport::place_picture(Workspace& space) const {
    const SceneMesh mesh = space.scene().mesh;
    const Ray ray = Camera(space.scene(), rect().size()).ray_through(view_.mouse());
    const std::optional<Hit> hit = mesh.index ? mesh.index->cast(ray) : std::nullopt;
    if (!hit) return false;
    const Triangle triangle = mesh.data->triangles[hit->triangle];
    const glm::dvec3 point =
        mesh.data->origin + glm::dvec3(corner_values(mesh.data->positions, triangle) * hit->weights);
    const glm::vec3 normal =
        unit_or(corner_values(mesh.data->normals, triangle) * hit->weights, -ray.direction);
    space.editor.edit([&](Scene& scene) {
        place_with(scene, [&](const Wrap& wrap, const Target& target) {
            // Only a click changes the type, and not a drag that strays over a rim.
            return placed_at(is_placing_ ? wrap : suited_to(wrap, normal, target), point, normal, target);
        });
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
    const Handle* const hot = drag_                                    ? &drag_->handle()
                              : view_.is_hovered() && !view_.is_held() ? handle_at(view_.mouse(), all, scale)
                                                                       : nullptr;
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.PushClipRect(rect().min, rect().max, true);
    for (const Handle& handle : all) {
        const bool is_hot = hot != nullptr && hot->kind == handle.kind && hot->axis == handle.axis;
        const ImU32 color = packed(is_hot                           ? palette::probe
                                   : handle.axis == Handle::no_axis ? palette::text
                                                                    : theme::axes[handle.axis]);
        for (const bool is_shadow : {true, false}) {
            for (std::size_t i = 1; i < handle.path.size(); ++i) {
                list.AddLine(rect().min + handle.path[i - 1], rect().min + handle.path[i],
                             is_shadow ? packed(palette::shadow) : color, (is_shadow ? 5.5F : 3) * scale);
            }
        }
        draw_knob(handle, rect().min, scale, color);
    }
    list.PopClipRect();
    if (hot != nullptr) ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
}

}  // namespace texwrap
