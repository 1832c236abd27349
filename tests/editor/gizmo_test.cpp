#include "editor/gizmo.hpp"

#include "editing.hpp"
#include "editor/commands.hpp"

namespace texwrap::test {
namespace {

class Dragging : public Editing {
protected:
    /// Drags the tool's handle for an axis to the target, at 200% scale.
    void drag(Tool tool, int axis, glm::vec2 (*target)(glm::vec2 from, const Camera&), bool snaps) {
        finish();
        const Camera camera(editor.scene(), {1600, 1200});
        const std::vector<Handle> handles =
            handles_for(tool, editor.scene(), *editor.live().projection(), camera, 2);
        const auto handle = std::find_if(handles.begin(), handles.end(),
                                         [&](const Handle& each) { return each.axis == axis; });
        ASSERT_NE(handle, handles.end());
        const glm::vec2 from = handle->path[tool == Tool::turn ? 6 : handle->path.size() - 1];
        ASSERT_EQ(handle_at(from + 4.0F, handles, 2), &*handle);
        const Drag held(*handle, from, editor.scene(), *editor.live().projection(), camera, 2);
        editor.edit([&](Scene& scene) { held.apply(target(from, camera), snaps, scene); });
    }
};

TEST_F(Dragging, HandlesFollowTheMouse) {
    for (const char* mesh : {"builtin:cube", "builtin:vase", "builtin:can"}) {
        SCOPED_TRACE(mesh);
        open({mesh});
        choose("type", "flat");
        editor.edit(fit_all);
        const Wrap start = wrap();
        drag(
            Tool::move, Handle::no_axis,
            [](glm::vec2 from, const Camera&) { return from + glm::vec2(90, -40); }, false);
        EXPECT_LT(glm::distance(Camera(editor.scene(), {1600, 1200}).to_pixel(wrap().origin), {890, 560}),
                  0.1);
        editor.edit(fit_all);
        // From half past one to just after three o'clock, which snaps to 45 degrees clockwise.
        drag(
            Tool::turn, 2,
            [](glm::vec2, const Camera& camera) { return camera.size() / 2.0F + glm::vec2(200, 9); }, true);
        EXPECT_LT(glm::distance(wrap().up, glm::normalize(start.up + glm::vec3(1, 0, 0))), 1e-6);
        editor.edit(fit_all);
        drag(
            Tool::scale, 0,
            [](glm::vec2 from, const Camera& camera) { return 2.0F * from - camera.size() / 2.0F; }, true);
        EXPECT_EQ(wrap().texture_scale, start.texture_scale * glm::vec2(0.5F, 1));
    }
}

}  // namespace
}  // namespace texwrap::test
