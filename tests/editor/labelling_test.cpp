#include <texwrap/placing.hpp>

#include "editing.hpp"
#include "editor/labelling.hpp"
#include "wrap/label.hpp"

namespace texwrap::test {
namespace {

class Labelling : public Editing {
protected:
    void drop(const std::string& source, std::optional<Ray> ray) {
        editor.open({source}, main_slot, Drop{ray});
        finish();
    }
    glm::vec2 size() const {
        return picture_size(wrap(), target_of(editor.scene(), editor.scene().current()));
    }
    const Ray at_front{{1, 0.5F, -9}, {0, 0, 1}};
};

TEST_F(Labelling, ADroppedLogoSticksWhereItFellAndKeepsWhatIsThere) {
    open({"builtin:cube", "builtin:bricks"});
    drop("builtin:label", at_front);
    drop("builtin:leaf", Ray{{9, 0, 0}, {-1, 0, 0}});
    ASSERT_EQ(editor.scene().wraps.size(), 3);
    EXPECT_EQ(editor.scene().wraps[0].bitmap.source, "builtin:bricks");
    EXPECT_EQ(editor.scene().wraps[1].wrap.origin, glm::vec3(1, 0.5F, -2.5F));
    EXPECT_EQ(wrap().origin, glm::vec3(2.5F, 0, 0));
    editor.undo();
    EXPECT_EQ(editor.scene().wraps.size(), 2);
}

TEST_F(Labelling, OtherPicturesAndOtherWaysOfOpeningWrapAsBefore) {
    open({"builtin:cube"});
    drop("builtin:bricks", at_front);
    open({"builtin:label"});
    EXPECT_FALSE(has_labels(editor.scene()));
}

TEST_F(Labelling, NewArtworkKeepsTheWidthAndItsOwnProportions) {
    open({"builtin:cube"});
    drop("builtin:label", at_front);
    editor.edit([](Scene& scene) {
        place_with(scene, [](const Wrap& label, const Target& target) {
            return with_picture_size(label, {1.5F, 0}, target);
        });
    });
    EXPECT_NEAR(size().y, 1, 1e-5);
    drop("builtin:leaf", {});
    EXPECT_EQ(editor.scene().wraps.size(), 1);
    EXPECT_LT(glm::distance(size(), {1.5F, 1.5F}), 1e-5);
}

TEST_F(Labelling, ANewLabelIsOnTheSideInViewAndKeepsItsPlaceAsAnotherType) {
    open({"builtin:bottle"});
    editor.view() = {.turning = false, .orbit = {180, 0}};
    editor.edit(add_label);
    const Projection axis = turning_axis(target_of(editor.scene(), editor.scene().current())).value();
    EXPECT_NEAR(std::abs(turned_place(editor.scene(), axis).value().degrees), 180, 3);
    editor.edit([&](Scene& scene) { set_turned_place(scene, axis, {3, 90}); });
    EXPECT_LT(glm::distance(wrap().origin, {1.3F, -1, 0}), 0.01);
    const glm::vec2 before = size();
    for (const char* type : {"cylinder", "flat", "sticker"}) {
        choose("type", type);
        EXPECT_LT(glm::distance(size(), before), 1e-3) << type;
        EXPECT_NEAR(turned_place(editor.scene(), axis).value().degrees, 90, 0.1) << type;
        EXPECT_NEAR(turned_place(editor.scene(), axis).value().height, 3, 1e-3) << type;
    }
}

TEST_F(Labelling, AnAutoLabelBecomesAStickerWhenItOutgrowsItsFace) {
    open({"builtin:cube"});
    set("label", true);
    EXPECT_EQ(wrap().type, WrapType::flat);
    editor.edit([](Scene& scene) {
        place_with(scene, [](const Wrap& label, const Target& target) {
            return with_picture_size(label, {8, 2}, target);
        });
    });
    EXPECT_EQ(wrap().type, WrapType::sticker);
    EXPECT_LT(glm::distance(size(), {8, 2}), 1e-5);
}

TEST_F(Labelling, OneThatDoesNotFitIsShownAsADraftOverTheOthers) {
    open({"builtin:ball", "builtin:bricks"});
    drop("builtin:label", at_front);
    set("texture-scale", Numbers{0.02, -0.02});
    finish();
    EXPECT_EQ(editor.live().wrapped()->failures.size(), 1);
    EXPECT_EQ(editor.live().wrapped()->looks[0].layer, 0);
    EXPECT_NE(editor.live().shot(editor.scene()).draft, nullptr);
    editor.undo();
    finish();
    EXPECT_EQ(editor.live().shot(editor.scene()).draft, nullptr);
}

}  // namespace
}  // namespace texwrap::test
