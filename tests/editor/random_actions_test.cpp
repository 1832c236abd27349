#include <random>

#include <texwrap/placing.hpp>
#include <texwrap/save.hpp>

#include "editing.hpp"
#include "editor/commands.hpp"
#include "editor/label_handles.hpp"
#include "editor/labelling.hpp"

namespace texwrap::test {
namespace {

/// Does one seeded, random thing that a user could.
class Monkey {
public:
    Monkey(Editor& editor, const Scratch& scratch)
        : editor_(editor),
          scratch_(scratch),
          files_{"builtin:cube",
                 "builtin:ball",
                 "builtin:house",
                 "builtin:rectangle",
                 "builtin:pixels",
                 "builtin:ramp",
                 "builtin:none",
                 scratch.write("cut.obj", "v 0 0 0\nf 1 2"),
                 scratch.write("flat.obj", "v 0 0 0\nv 1 0 0\nv 2 0 0\nf 1 2 3"),
                 scratch / "saved.texwrap",
                 scratch / "out.ply",
                 scratch / "absent.png"} {}

    void act() {
        const std::size_t roll = below(100);
        // Refining and baking are slow once the scale has gone wild, and have tests of their own.
        editor_.edit([](Scene& scene) {
            scene.current().refine = 0;
            scene.bake_size = 64;
            if (scene.bake == BakeTarget::vertices) scene.bake = BakeTarget::texture;
        });
        if (roll < 44) return edit_a_value();
        if (roll < 50) return handle_a_label();
        if (roll < 62) {
            return editor_.edit([&](Scene& scene) {
                place_with(scene,
                           [&](const Wrap& wrap, const Target& target) { return placed(wrap, target); });
            });
        }
        if (roll < 66) return editor_.edit(below(2) == 0 ? fit_all : fit_auto);
        if (roll < 68) {
            return editor_.edit([&](Scene& scene) {
                if (scene.wraps.size() == 3) return move_wrap(scene, -1);
                below(2) == 0 ? add_wrap(scene) : add_label(scene);
                // The test grid would make every export slow.
                scene.current().bitmap = scene.wraps.front().bitmap;
            });
        }
        if (roll < 72) return editor_.edit(remove_wrap);
        if (roll < 80) return editor_.undo();
        if (roll < 85) return editor_.redo();
        if (roll < 94) return editor_.open({files_[below(files_.size())]});
        if (roll < 96) return void(editor_.save(scratch_ / "saved.texwrap"));
        if (roll < 97) return editor_.cancel();
        editor_.export_to(scratch_ /
                          ("out" + std::string(export_extensions()[below(export_extensions().size())])));
    }

private:
    std::size_t below(std::size_t count) { return dice_() % count; }
    float number() {
        constexpr std::array odd{0.0F, 0.0F, 1.0F, -1.0F, 1e-30F, 1e15F, -1e15F, 1e30F, NAN};
        return below(3) == 0 ? odd[below(odd.size())] : std::uniform_real_distribution(-3.0F, 3.0F)(dice_);
    }

    void edit_a_value() {
        const Parameter& parameter = parameters()[below(parameters().size())];
        Setting setting = below(2) == 0;
        if (parameter.kind == Kind::file) return;
        if (parameter.kind == Kind::choice) {
            setting = std::string(parameter.choices[below(parameter.choices.size())]);
        }
        if (parameter.kind == Kind::names) setting = below(2) == 0 ? Names{"roof"} : Names();
        if (parameter.kind == Kind::numbers) {
            Numbers numbers(parameter.count);
            for (double& each : numbers) each = number();
            setting = parameter.key == "refine" ? Numbers{below(4) == 0 ? 1e6 : 0} : numbers;
        }
        editor_.edit([&](Scene& scene) { set_value(scene, parameter, setting); });
    }

    void handle_a_label() {
        const Camera camera(editor_.scene(), {200, 200});
        const auto pixel = [&] { return glm::vec2(50 + below(100), 50 + below(100)); };
        const std::size_t roll = below(4);
        if (roll == 0 && editor_.scene().wraps.size() < 3)
            return editor_.open({"builtin:leaf"}, main_slot, Drop{camera.ray_through(pixel())});
        if (!editor_.scene().current().label) return;
        const std::optional<Handle> handle =
            roll == 1 ? std::nullopt
                      : std::optional(Handle{roll == 2 ? Handle::Kind::spin : Handle::Kind::scale});
        editor_.edit([&](Scene& scene) {
            LabelDrag(handle, pixel(), scene, camera).apply(pixel(), below(2) == 0, scene);
        });
    }

    Wrap placed(const Wrap& wrap, const Target& target) {
        const glm::vec3 vector{number(), number(), number()};
        switch (below(8)) {
            case 0: return centered(wrap, target);
            case 1: return aligned_to_view(wrap, target);
            case 2: return aligned(wrap, vector, {}, target);
            case 3: return placed_at(wrap, vector, {0, 0, 1}, target);
            case 4: return with_picture_size(wrap, vector, target);
            case 5: return with_bitmap_aspect(wrap, target);
            case 6: return quarter_turned(wrap, 1, target);
            default: return with_whole_repeats(flipped(wrap, {true, false}));
        }
    }

    Editor& editor_;
    const Scratch& scratch_;
    Names files_;
    std::mt19937 dice_{1997};
};

TEST_F(Editing, TenThousandRandomActionsLeaveAWholePicture) {
    open({"builtin:cube", "builtin:pixels"});
    Monkey monkey(editor, scratch);
    for (int action = 0; action < 10'000; ++action) {
        monkey.act();
        editor.end_gesture();
        finish(action % 8 == 0);
        const auto wrapped = editor.live().wrapped();
        ASSERT_TRUE(wrapped && triangle_count(*wrapped) >= wrapped->mesh->triangles.size()) << action;
        for (const glm::vec2 uv : wrapped->wrapping.uvs) ASSERT_TRUE(std::isfinite(uv.x + uv.y)) << action;
        if (action % 16 != 0 || !editor.history().can_undo()) continue;
        const std::vector<SceneWrap> before = editor.scene().wraps;
        editor.undo();
        editor.redo();
        ASSERT_TRUE(editor.scene().wraps == before) << action;
    }
}

}  // namespace
}  // namespace texwrap::test
