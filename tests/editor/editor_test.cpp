#include <csignal>
#include <latch>

#include "editing.hpp"
#include "editor/commands.hpp"
#include "scene/opening.hpp"

namespace texwrap::test {
namespace {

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
            Material own;
            (place == 0 ? own.texture : own.maps[Slot::normal].image) = image;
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

}  // namespace
}  // namespace texwrap::test
