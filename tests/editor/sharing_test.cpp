#include "editor/sharing.hpp"

#include <gmock/gmock.h>

#include "editor/editing.hpp"

namespace texwrap::test {
namespace {

using testing::HasSubstr;
using Sharing = Editing;

TEST_F(Sharing, ALinkBringsTheSceneBackAndHoldsOnlyPlainSigns) {
    open({"builtin:mug", "builtin:bricks"});
    set("origin", Numbers{0.1, -2, 1e-7});
    editor.view().wireframe = true;
    const Scene shared = editor.scene();
    const std::string link = link_to(shared);
    EXPECT_THAT(link, testing::MatchesRegex("#scene=[-A-Za-z0-9%._:]+"));
    open({"builtin:cube"});
    editor.open_link("?from=mail" + link);
    finish();
    EXPECT_EQ(scene_text(editor.scene(), {}), scene_text(shared, {}));
    EXPECT_FALSE(editor.history().has_unsaved_changes());
}

TEST_F(Sharing, ALinkNamesOnlySamplesAndLessons) {
    EXPECT_EQ(scene_in_link("?x=1&lesson=globe%3A2&y").value_or(OpenedScene()).step, 1U);
    EXPECT_FALSE(scene_in_link("?page=3#top"));
    for (const char* link : {"?lesson=../a.texwrap", "#scene=version=1%0Amesh='/a.obj'", "#scene=%",
                             "#scene=version=1%0A[[wrap]]%0Anormal-map='a.png'"}) {
        EXPECT_THROW(scene_in_link(link), Error) << link;
    }
    open({source_dir / "assets/meshes/cube.x"});
    EXPECT_THAT(failure_of([&] { link_to(editor.scene()); }), HasSubstr("cube.x"));
}

TEST_F(Sharing, FilesThatAreDroppedWithWhatNamesThemStayItsOwn) {
    const Scene house = open_scene(Names{"builtin:house", "builtin:bricks"});
    export_scene(house, wrap_scene(house), scratch / "a.obj");
    const Names files{scratch / "a-bricks.png", scratch / "a.mtl", scratch / "a.obj"};
    open(files);
    EXPECT_EQ(wrap().type, WrapType::mesh);
    EXPECT_EQ(editor.title(), "a.obj - texwrap");

    open({files[0]});
    set("texture-scale", Numbers{3, 4});
    ASSERT_TRUE(editor.save(scratch / "a.texwrap"));
    open({files[0], files[1], files[2], scratch / "a.texwrap"});
    EXPECT_EQ(wrap().texture_scale, glm::vec2(3, 4));
    EXPECT_FALSE(editor.history().has_unsaved_changes());
    EXPECT_THAT(editor.messages(), testing::IsEmpty());
}

}  // namespace
}  // namespace texwrap::test
