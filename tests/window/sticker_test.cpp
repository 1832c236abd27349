#include <gmock/gmock.h>

#include "window/driver.hpp"

namespace texwrap::test {
namespace {

TEST_F(WindowTest, JobALogoIsDroppedDraggedSizedTurnedAndPrinted) {
    drop({(source_dir / "assets/meshes/cube.x").string()});
    xdo("key space Home");
    const auto on_front = [&](float x, float y) { return pixel_of({x, y, -2.5F}); };
    drop({(source_dir / "assets/bitmaps/label.png").string()}, on_front(1, 1));
    EXPECT_EQ(wrap().type, WrapType::sticker);
    EXPECT_LT(glm::distance(wrap().origin, {1, 1, -2.5F}), 0.03);
    enter("size 0", "1.5");

    // Taken off its centre, it does not jump.
    drag(on_front(1.4F, 1), on_front(0.4F, 0) - on_front(1.4F, 1));
    EXPECT_LT(glm::distance(wrap().origin, {0, 0, -2.5F}), 0.03);
    drag(on_front(0.75F, 0.5F), on_front(1.5F, 1) - on_front(0.75F, 0.5F));
    EXPECT_NEAR(1 / wrap().texture_scale.x, 3, 0.1);
    EXPECT_NEAR(1 / wrap().texture_scale.y, -2, 0.1);
    const glm::vec2 knob = on_front(0, 1) - glm::vec2(0, 30);
    drag(knob, on_front(-2, 0) - knob);
    EXPECT_NEAR(wrap().rotation, 90, 2);

    click("menu File");
    click("menu Export a template...");
    enter((scratch / "label.svg").string());
    EXPECT_FALSE(std::filesystem::exists(scratch / "label.svg"));
    click("cm");
    EXPECT_THAT(read_file(scratch / "label.svg"),
                testing::ContainsRegex(R"(is (29|30)\.[0-9] x (19|20)\.[0-9] mm)"));
}

TEST_F(WindowTest, ALabelsPlaceIsTypedAsHeightAndDegrees) {
    drop({(source_dir / "assets/meshes/bottle.x").string(),
          (source_dir / "assets/bitmaps/label.png").string()});
    enter("height 0", "2");
    enter("round 0", "-90");
    EXPECT_LT(glm::distance(wrap().origin, {-1.3F, -2, 0}), 0.01);
}

}  // namespace
}  // namespace texwrap::test
