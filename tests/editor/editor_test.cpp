#include <csignal>
#include <latch>
#include <random>
#include <thread>

#include <gtest/gtest.h>

#include <texwrap/placing.hpp>
#include <texwrap/save.hpp>

#include "editor/commands.hpp"
#include "editor/cures.hpp"
#include "editor/editor.hpp"
#include "editor/gizmo.hpp"
#include "scene/opening.hpp"
#include "support/scratch.hpp"

namespace texwrap::test {
namespace {

class Editing : public testing::Test {
protected:
    void finish(bool inspects = false) {
        do {
            std::this_thread::yield();
            editor.advance(0);
            editor.rewrap(inspects);
        } while (editor.is_busy());
    }
    void open(const Names& sources) {
        editor.open(sources);
        finish();
    }
    void set(std::string_view key, const Setting& setting) {
        editor.edit([&](Scene& scene) { set_value(scene, *find_parameter(key), setting); });
        editor.end_gesture();
    }
    void choose(std::string_view key, const std::string& choice) { set(key, choice); }
    const Wrap& wrap() const { return editor.scene().current().wrap; }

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

    Editor editor;
    Scratch scratch;
};

TEST_F(Editing, OneValueNeverChangesAnother) {
    open({"builtin:cube"});
    choose("type", "flat");
    Wrap expected = wrap();
    set("direction", Numbers{1, 1, 1});
    choose("frame", "camera");
    expected.direction = {1, 1, 1};
    expected.frame = Frame::camera;
    EXPECT_EQ(wrap(), expected);
}

TEST_F(Editing, ANewMeshKeepsWhatWasSetAndFitsTheRest) {
    choose("type", "flat");
    set("origin", Numbers{1, 2, 3});
    open({"builtin:rectangle"});
    EXPECT_EQ(wrap().origin, glm::vec3(1, 2, 3));
    EXPECT_EQ(wrap().texture_scale, glm::vec2(1 / 6.0F, -0.25F));
    editor.edit(fit_all);
    EXPECT_EQ(wrap().origin, glm::vec3(0));
    EXPECT_EQ(wrap().type, WrapType::flat);
}

TEST_F(Editing, AZeroDirectionKeepsTheLastGoodWrap) {
    finish();
    const auto good = editor.live().wrapped();
    ASSERT_NE(good, nullptr);
    set("direction", Numbers{0, 0, 0});
    finish();
    EXPECT_EQ(editor.live().wrapped(), good);
    EXPECT_NE(editor.live().problem().find("direction"), std::string::npos);
}

TEST_F(Editing, OnlyAWrapThatDependsOnTheViewIsDoneAgain) {
    finish();
    auto before = editor.live().wrapped();
    editor.view().orbit = {40, 10};
    editor.advance(1);
    finish();
    EXPECT_EQ(editor.live().wrapped(), before);
    choose("type", "chrome");
    finish();
    before = editor.live().wrapped();
    scale_object(editor.view(), 1.1F);
    finish();
    EXPECT_EQ(editor.live().wrapped(), before);
    editor.advance(1);
    finish();
    EXPECT_NE(editor.live().wrapped()->wrapping.uvs, before->wrapping.uvs);
    EXPECT_TRUE(editor.live().wrapped()->wrapping.uvs == wrap_scene(editor.scene()).wrapping.uvs);
}

TEST_F(Editing, TheSpeedDoesNotDependOnTheFrameRate) {
    editor.advance(2);
    const double in_one_frame = std::exchange(editor.view().steps, 0);
    for (int frame = 0; frame < 200; ++frame) editor.advance(0.01);
    EXPECT_DOUBLE_EQ(in_one_frame, 2 * 15);
    EXPECT_NEAR(editor.scene().view.steps, in_one_frame, 1e-9);
}

TEST_F(Editing, AGestureAndALoadAreOneUndoEach) {
    open({"builtin:cube", "builtin:world"});
    for (const double x : {1, 2, 3}) {
        editor.edit([&](Scene& scene) { set_value(scene, *find_parameter("origin"), Numbers{x, 0, 0}); });
    }
    editor.end_gesture();
    editor.undo();
    EXPECT_EQ(editor.title(), "cube + world - texwrap");
    editor.undo();
    EXPECT_EQ(editor.scene().mesh.source, "builtin:teapot");
    EXPECT_FALSE(editor.history().can_undo());
    editor.redo();
    editor.redo();
    EXPECT_EQ(wrap().origin.x, 3);
    EXPECT_TRUE(editor.history().has_unsaved_changes());
}

TEST_F(Editing, UndoingAnOpenedSceneDoesNotSaveOverIt) {
    ASSERT_TRUE(editor.save(scratch / "first.texwrap"));
    open({scratch.write("second.texwrap", "version = 1\nmesh = 'builtin:cube'")});
    editor.undo();
    EXPECT_TRUE(editor.history().path().ends_with("first.texwrap"));
    EXPECT_FALSE(editor.history().has_unsaved_changes());
}

TEST_F(Editing, TheNewestMeshWinsAndABitmapIsNotLostToIt) {
    editor.open({"builtin:torus", "builtin:world"});
    open({"builtin:cube"});
    EXPECT_EQ(editor.title(), "cube + world - texwrap");
}

TEST_F(Editing, AMissingBitmapIsReplacedWithoutLosingValues) {
    open({scratch.write("job.texwrap", "version = 1\n[[wrap]]\nbitmap = 'gone.png'\norigin = [1, 2, 3]")});
    ASSERT_EQ(editor.messages().size(), 1U);
    EXPECT_NE(editor.messages()[0].text.find("gone.png"), std::string::npos);
    editor.export_to(scratch / "out.glb");
    finish();
    EXPECT_FALSE(std::filesystem::exists(scratch / "out.glb"));
    open({"builtin:world"});
    EXPECT_EQ(editor.scene().current().bitmap.source, "builtin:world");
    editor.export_to(scratch / "out.glb");
    finish();
    EXPECT_TRUE(read_file(scratch / "out.glb").starts_with("glTF"));
    EXPECT_EQ(wrap().origin, glm::vec3(1, 2, 3));
}

TEST_F(Editing, LeavingALessonRestoresTheWork) {
    set("origin", Numbers{1, 2, 3});
    const Scene mine = editor.scene();
    open({"lesson:flat"});
    editor.go_to_step(2);
    finish();
    EXPECT_EQ(wrap().direction, glm::vec3(1));
    open({"lesson:up"});
    editor.go_to_step(1);
    editor.leave_lesson();
    finish();
    EXPECT_TRUE(editor.scene() == mine && editor.lesson() == nullptr && editor.history().can_undo());
}

TEST_F(Editing, OpeningOnesOwnMeshEndsALesson) {
    open({"lesson:flat"});
    ASSERT_NE(editor.lesson(), nullptr);
    open({source_dir / "assets/meshes/can.stl"});
    EXPECT_TRUE(editor.lesson() == nullptr && editor.scene().mesh.source.ends_with("can.stl"));
}

TEST_F(Editing, APartThatTheMeshHasLostIsDroppedWithANotice) {
    open({scratch.write("job.texwrap", "version = 1\n[[wrap]]\npart = ['Lid', 'spout']")});
    EXPECT_EQ(editor.scene().current().parts, Names{"spout"});
    EXPECT_EQ(editor.messages().size(), 1U);
}

TEST_F(Editing, AWrapThatLosesAllItsPartsCoversNothingUntilTheyAreBack) {
    open({"builtin:house", "builtin:bricks"});
    set("part", Names{"roof"});
    open({"builtin:cube"});
    EXPECT_EQ(editor.scene().mesh.source, "builtin:cube");
    EXPECT_EQ(editor.live().wrapped()->looks.at(0).layer, -1);
    EXPECT_EQ(editor.live().problem(), "");
    EXPECT_NE(notices_about(editor.scene()).at(0).find("covers nothing"), std::string::npos);
    open({"builtin:house"});
    EXPECT_EQ(editor.scene().current().parts, Names{"roof"});
    EXPECT_TRUE(notices_about(editor.scene()).empty());
}

TEST_F(Editing, ACureGoesToTheWrapAtFault) {
    open({"builtin:sphere", "builtin:world"});
    choose("seams", "none");
    editor.edit([](Scene& scene) { add_wrap(scene, true); });
    finish(true);
    const SceneWrap label = editor.scene().current();
    ASSERT_GT(editor.live().inspection()->findings->smeared, 0U);
    editor.edit(verdicts_on(*editor.live().inspection()->findings, editor.scene()).at(0).cure.value().apply);
    finish(true);
    EXPECT_EQ(editor.live().inspection()->findings->smeared, 0U);
    EXPECT_TRUE(editor.scene().wraps[1] == label && editor.scene().current_index() == 0);
}

TEST_F(Editing, TooManyBitmapsAreRefusedUnread) {
    Names photos{"builtin:cube"};
    for (int i = 0; i < 200; ++i) {
        photos.push_back(scratch.write(std::to_string(i) + ".png", "an error, if it were read"));
    }
    open(photos);
    ASSERT_EQ(editor.messages().size(), 1U);
    EXPECT_NE(editor.messages()[0].text.find("got 200"), std::string::npos);
    EXPECT_EQ(editor.scene().mesh.source, "builtin:cube");
}

TEST(Undo, LetsGoOfOldBitmapsWhereverAScenePutsThem) {
    for (int place = 0; place < 4; ++place) {
        History history{Scene()};
        std::vector<std::weak_ptr<const Image>> images;
        for (int drop = 0; drop < 12; ++drop) {
            const auto image =
                std::make_shared<const Image>(Image{.encoded = std::vector<std::uint8_t>(64 << 20)});
            images.push_back(image);
            Scene& scene = history.scene();
            const Material own =
                place == 0 ? Material{.texture = image} : Material{.extra_maps = {{.image = image}}};
            if (place < 2) scene.mesh.data = std::make_shared<const Mesh>(Mesh{.materials = {own}});
            if (place >= 2) {
                (place == 2 ? scene.current().side_bitmaps[3] : scene.current().back_bitmap).image = image;
            }
            // As when each is opened from a scene file of its own.
            history.mark_saved(std::to_string(drop));
        }
        // The one on show, and what fits into 512 MiB: eight, or seven with their meshes.
        EXPECT_EQ(
            std::count_if(images.begin(), images.end(), [](const auto& each) { return !each.expired(); }),
            place < 2 ? 8 : 9);
    }
}

TEST(BackgroundWork, AnInputThatIsWantedAgainAfterAnAutomaticCancelIsDone) {
    for (const bool forgets : {false, true}) {
        std::latch may_end(1);
        Latest<int, int> latest(
            [&](int input, Progress& progress) {
                may_end.wait();
                report(&progress, 1);
                return std::make_shared<const int>(input);
            },
            Seconds(0));
        latest.want(1);
        forgets ? latest.forget() : latest.want(2);
        may_end.count_down();
        do {
            latest.want(1);
        } while (latest.task() != nullptr);
        ASSERT_TRUE(latest.done() && latest.done()->result);
        EXPECT_EQ(*latest.done()->result, 1);
    }
}

TEST_F(Editing, UnsavedWorkIsOfferedBackAfterACrashButNotWhileItsWindowIsOpen) {
    const std::filesystem::path job = scratch / "my job\xFC.texwrap";
    std::optional<Editor> first(scratch.path());
    ASSERT_TRUE(first->save(job));
    first->edit([](Scene& scene) { set_value(scene, *find_parameter("origin"), Numbers{1, 2, 3}); });
    first->end_gesture();
    EXPECT_EQ(Editor(scratch.path()).lost_work(), nullptr);
    first.reset();
    EXPECT_NE(Editor(scratch.path()).lost_work(), nullptr);

    std::optional<Editor> second(scratch.path());
    second->restore_lost_work();
    while (second->is_busy()) second->advance(0);
    EXPECT_EQ(second->scene().current().wrap.origin, glm::vec3(1, 2, 3));
    EXPECT_TRUE(second->history().has_unsaved_changes() && second->history().path() == job);
    EXPECT_FALSE(second->file_has_changed());
    second->close();
    second.reset();
    EXPECT_TRUE(std::filesystem::is_empty(scratch / "unsaved"));
}

TEST_F(Editing, CtrlCDuringAnExportLeavesNoHiddenFile) {
    GTEST_FLAG_SET(death_test_style, "threadsafe");
    // The child runs this test afresh, and learns the parent's folder from here.
    ::setenv("TEXWRAP_TEST_FOLDER", scratch.path().c_str(), 0);
    const std::filesystem::path folder = std::getenv("TEXWRAP_TEST_FOLDER");
    const auto interrupt = [&] {
        std::filesystem::remove(scratch.path());
        std::signal(SIGINT, SIG_DFL);
        set("refine", Numbers{0.02});
        editor.export_to(folder / "out.obj");
        while (std::filesystem::is_empty(folder)) std::this_thread::yield();
        std::raise(SIGINT);
        finish();
    };
    EXPECT_EXIT(interrupt(), testing::KilledBySignal(SIGINT), "");
    for (const std::filesystem::path& file : std::filesystem::directory_iterator(folder)) {
        EXPECT_TRUE(file.filename().string().starts_with("out")) << file;
    }
}

TEST_F(Editing, RecentFilesOutliveTheRun) {
    RecentFiles(scratch / "state/recent").add("/a/first.obj");
    RecentFiles(scratch / "state/recent").add("/a/second.obj");
    RecentFiles(scratch / "state/recent").add("builtin:cube");
    EXPECT_EQ(RecentFiles(scratch / "state/recent").sources(), (Names{"/a/second.obj", "/a/first.obj"}));
}

TEST_F(Editing, EachCureEndsItsFault) {
    struct Case {
        const char* mesh;
        const char* type;
        const char* key;
        Setting setting;
        std::size_t verdict;
    };
    for (const Case& each :
         std::vector<Case>{{"sphere", "sphere", "seams", std::string("none"), 0},
                           {"cylinder", "cylinder", "caps", false, 1},
                           {"cube", "flat", "caps", false, 1},
                           {"cube", "flat", "caps", false, 2},
                           {"rectangle", "flat", "texture-scale", Numbers{1, 1}, 2},
                           {"cylinder", "cylinder", "texture-scale", Numbers{1.4, -0.2}, 3},
                           {"rectangle", "flat", "caps", false, 4},
                           {"sphere", "flat", "caps", false, 5},
                           {"cube", "sphere", "caps", false, 6}}) {
        SCOPED_TRACE(testing::Message() << each.mesh << " " << each.verdict);
        open({std::string("builtin:") + each.mesh});
        editor.edit([](Scene& scene) { scene.current() = {}; });
        choose("type", each.type);
        set(each.key, each.setting);
        const auto verdict = [&] {
            finish(true);
            return verdicts_on(*editor.live().inspection()->findings, editor.scene())[each.verdict];
        };
        ASSERT_TRUE(verdict().is_fault && verdict().cure);
        editor.edit(verdict().cure->apply);
        EXPECT_FALSE(verdict().is_fault);
    }
}

TEST_F(Editing, HandlesFollowTheMouse) {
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
        if (roll < 50) return edit_a_value();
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
                add_wrap(scene, below(2) == 0);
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
            // Fine refining is slow, and has tests of its own.
            setting = parameter.key == "refine" ? Numbers{below(4) == 0 ? 1e6 : 0} : numbers;
        }
        editor_.edit([&](Scene& scene) { set_value(scene, parameter, setting); });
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
