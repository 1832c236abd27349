#include "window/driver.hpp"

namespace texwrap::test {
namespace {

TEST_F(WindowTest, AUnitIsChosenAndAFarOriginIsTypedAndDraggedFinely) {
    drop({scratch.write(
        "sign.obj",
        "v 512345.1 7 5412345.678\nv 512346.1 7 5412345.678\nv 512346.1 8 5412345.678\nf 1 2 3\n")});
    xdo("key space");
    click("unit");
    click("unit ft");
    EXPECT_EQ(unit_of(scene()), 0.3048);
    enter("origin 2", "5412345.6012");
    EXPECT_EQ(exact_origin(wrap()).z, 5412345.6012);
    // Away from the last click, or this would be a double one.
    drag(middle_of("origin 2") - glm::vec2(30, 0), {30, 0});
    // A float's step is 0.5 there.
    EXPECT_NEAR(exact_origin(wrap()).z, 5412345.6012 + 0.1, 0.09);
}

}  // namespace
}  // namespace texwrap::test
