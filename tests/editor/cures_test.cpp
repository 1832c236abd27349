#include "editor/cures.hpp"

#include "editing.hpp"
#include "editor/commands.hpp"
#include "editor/labelling.hpp"

namespace texwrap::test {
namespace {

TEST_F(Editing, ACureGoesToTheWrapAtFault) {
    open({"builtin:sphere", "builtin:world"});
    choose("seams", "none");
    editor.edit(add_label);
    finish(true);
    const SceneWrap label = editor.scene().current();
    ASSERT_GT(editor.live().inspection()->findings->smeared, 0U);
    editor.edit(verdicts_on(*editor.live().inspection()->findings, editor.scene()).at(0).cure.value().apply);
    finish(true);
    EXPECT_EQ(editor.live().inspection()->findings->smeared, 0U);
    EXPECT_TRUE(editor.scene().wraps[1] == label && editor.scene().current_index() == 0);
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

}  // namespace
}  // namespace texwrap::test
