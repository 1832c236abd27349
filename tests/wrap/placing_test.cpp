#include <functional>

#include <gtest/gtest.h>
#include <glm/ext/matrix_transform.hpp>

#include <texwrap/load.hpp>
#include <texwrap/placing.hpp>

#include "support/shapes.hpp"

namespace texwrap::test {
namespace {

using enum WrapType;

template <glm::length_t Size>
testing::AssertionResult is_near(glm::vec<Size, float> got,
                                 std::type_identity_t<glm::vec<Size, float>> wanted) {
    if (glm::distance(got, wanted) < 1e-3) return testing::AssertionSuccess();
    testing::AssertionResult failure = testing::AssertionFailure();
    for (int i = 0; i < Size; ++i) failure << got[i] << " for " << wanted[i] << "; ";
    return failure;
}

/// The object is turned, and the eye looks at it from aside.
Pose oblique_pose(Handedness handedness) {
    const glm::dmat4 mirror = glm::scale(glm::dmat4(1), {1, 1, handedness == Handedness::left ? 1 : -1});
    return {glm::rotate(glm::translate(glm::dmat4(1), {1, 2, 3}), 0.7, {1, 0.3, 0}),
            glm::rotate(glm::translate(glm::dmat4(1), {0, 0, 9}), 0.4, {0.2, 1, 0}) * mirror};
}

struct Setting {
    Target target;
    Wrap wrap;

    glm::vec2 uv(const Wrap& changed, glm::vec3 point, glm::vec3 normal) const {
        return project(changed, *target.mesh, target.pose).uv(point, normal, normal);
    }
};

/// A fitted wrap of each type on a unit ball, in each handedness, up axis and frame.
void for_each_setting(std::initializer_list<WrapType> types,
                      const std::function<void(const Setting&)>& check) {
    Mesh ball = globe(32, 16);
    for (const Handedness handedness : {Handedness::left, Handedness::right}) {
        ball.handedness = handedness;
        for (const UpAxis up_axis : {UpAxis::y, UpAxis::z}) {
            const Target target{&ball, up_axis, oblique_pose(handedness), {}, 2};
            for (const Frame frame : {Frame::object, Frame::world, Frame::camera}) {
                for (const WrapType type : types) {
                    SCOPED_TRACE(testing::Message()
                                 << "type " << int(type) << ", frame " << int(frame) << ", handedness "
                                 << int(handedness) << ", up axis " << int(up_axis));
                    check({target, fit({type, frame}, {Value::type, Value::frame}, target)});
                }
            }
        }
    }
}

const auto by_position = {flat, sheet, box, cylinder, sphere, torus};
const glm::vec3 spot(0.48F, 0.6F, 0.64F);
const glm::vec2 middle(0.5F);

TEST(Placing, ThePicturesCentreGoesToThePointAndStaysThere) {
    for_each_setting(by_position, [](const Setting& s) {
        const Wrap placed = placed_at(with_picture_scaled(s.wrap, {0.3F, 0.4F}), spot, spot, s.target);
        for (const Wrap& wrap : {placed, with_picture_size(placed, {0.7F, 0.2F}, s.target),
                                 with_picture_degrees(placed, 50, s.target),
                                 with_picture_scaled(placed, {2, 3}), with_bitmap_aspect(placed, s.target),
                                 with_whole_repeats(placed), flipped(placed, {true, true})}) {
            EXPECT_TRUE(is_near(s.uv(wrap, spot, spot), middle));
        }
        EXPECT_TRUE(
            is_near(picture_size(with_picture_size(placed, {0.7F, 0}, s.target), s.target), {0.7F, 0.35F}));
        EXPECT_TRUE(
            is_near(picture_size(with_picture_size(placed, {0, 0.2F}, s.target), s.target), {0.4F, 0.2F}));

        const glm::vec3 beside = spot + glm::vec3(0.02F, -0.03F, 0.01F);
        const glm::vec2 uv = s.uv(placed, beside, spot);
        EXPECT_TRUE(is_near(s.uv(flipped(placed, {true, false}), beside, spot), {1 - uv.x, uv.y}));
        EXPECT_TRUE(is_near(s.uv(flipped(placed, {false, true}), beside, spot), {uv.x, 1 - uv.y}));
    });
}

TEST(Placing, ARoundProjectorKeepsItsAxisAndTurnsItsSeamAway) {
    for_each_setting({cylinder, sphere, torus}, [](const Setting& s) {
        const Wrap placed = placed_at(s.wrap, spot, spot, s.target);
        EXPECT_EQ(placed.origin, s.wrap.origin);
        EXPECT_EQ(placed.direction, s.wrap.direction);
        const Projection projection = project(placed, *s.target.mesh, s.target.pose);
        EXPECT_NEAR(projection.raw_pair(projection.to_wrap_space(spot), 0).x, 0.5, 1e-5);
    });
}

TEST(Placing, AlignedToTheViewThePictureReadsRightlyOnTheScreen) {
    for_each_setting({flat, sheet, box, cylinder, sphere}, [](const Setting& s) {
        const glm::mat3 view(glm::inverse(s.target.pose.object_to(Frame::camera)));
        const Wrap wrap = aligned_to_view(with_picture_scaled(s.wrap, {0.5F, 0.5F}), s.target);
        const auto seen_at = [&](float x, float y) {
            return s.uv(wrap, view * glm::vec3(x, y, -1), -view[2]);
        };
        const glm::vec2 center = seen_at(0, 0);
        EXPECT_LT(glm::distance(center, middle), 0.02);
        EXPECT_TRUE(is_near(glm::normalize(seen_at(0.01F, 0) - center), {1, 0}));
        EXPECT_TRUE(is_near(glm::normalize(seen_at(0, 0.01F) - center), {0, -1}));

        // What was above the centre goes to its right.
        if (seams_of(wrap).x) return;
        const Wrap placed = placed_at(wrap, -view[2], -view[2], s.target);
        EXPECT_TRUE(is_near(s.uv(quarter_turned(placed, 1, s.target), view[0] * 0.2F - view[2], -view[2]),
                            s.uv(placed, view[1] * 0.2F - view[2], -view[2])));
        EXPECT_EQ(quarter_turned(placed, -1, s.target), quarter_turned(placed, 3, s.target));
        EXPECT_TRUE(is_near(quarter_turned(placed, 2, s.target).up, -placed.up));
    });
}

TEST(Placing, AligningTurnsAboutThePicturesCentre) {
    for_each_setting({flat, sheet}, [](const Setting& s) {
        Wrap from_corner = s.wrap;
        from_corner.texture_origin = {0, 0};
        const Wrap wrap =
            aligned(placed_at(from_corner, spot, spot, s.target), {-3, 0, 0}, {1, 0, 2}, s.target);
        EXPECT_TRUE(is_near(s.uv(wrap, spot + glm::vec3(5, 0, 0), {1, 0, 0}), middle));
        EXPECT_TRUE(is_near(s.uv(wrap, spot + glm::vec3(0, 0, 0.1F), {1, 0, 0}),
                            {0.5F, 0.5F + 0.1F * wrap.texture_scale.y}));
    });
}

TEST(Placing, AFlatPictureStaysUprightOrAsTurnedAsItWas) {
    const Mesh cube = cuboid({2, 2, 2});
    const Target target{&cube, UpAxis::z};
    const Wrap wrap = fit({}, {Value::type}, target);
    EXPECT_EQ(placed_at(wrap, {1, 0, 0}, {1, 0, 0}, target).up, glm::vec3(0, 0, 1));
    EXPECT_EQ(aligned(wrap, {0, 0, -1}, {0, 0, 0}, target).up, glm::vec3(0, 1, 0));
    // Seen from +x with z up, +y is on the right.
    EXPECT_EQ(placed_at(quarter_turned(wrap, 1, target), {1, 0, 0}, {1, 0, 0}, target).up,
              glm::vec3(0, 1, 0));
}

TEST(Placing, SizesAreMeasuredOnTheOuterWall) {
    const auto size_on = [](const Mesh& mesh, WrapType type) {
        return picture_size(centered(fit({type}, {Value::type}, {&mesh}), {&mesh}), {&mesh});
    };
    const auto turn = static_cast<float>(tau);
    EXPECT_TRUE(is_near(size_on(can(2, 3, 8), cylinder), {2 * turn, 3}));
    EXPECT_TRUE(is_near(size_on(can(2, 3, 20000), cylinder), {2 * turn, 3}));
    EXPECT_TRUE(is_near(size_on(globe(8, 4), sphere), {turn, turn / 2}));
    EXPECT_TRUE(is_near(size_on(ring(3, 1, 12, 8), torus), {4 * turn, turn}));
    EXPECT_TRUE(is_near(size_on(cuboid({5, 3, 1}), flat), {5, 3}));
    EXPECT_NEAR(size_on(load_mesh(TEXWRAP_SOURCE_DIR "/assets/meshes/mug.x"), cylinder).x, 2 * tau, 0.01);
    EXPECT_NEAR(size_on(load_mesh(TEXWRAP_SOURCE_DIR "/assets/meshes/bottle.x"), cylinder).x, 1.3 * tau,
                0.01);

    const Mesh tin = can(2, 3, 32);
    EXPECT_TRUE(
        is_near(with_picture_degrees(fit({cylinder}, {Value::type}, {&tin}), 90, {&tin}).texture_scale,
                {4, -2 / turn}));
    EXPECT_NEAR(picture_size(with_picture_degrees(fit({}, {Value::type}, {&tin}), 60, {&tin}), {&tin}).x, 2,
                0.01);
}

TEST(Placing, CentringBringsAStrayProjectorBack) {
    const Mesh cube = cuboid({2, 2, 2});
    for (const WrapType type : by_position) {
        Wrap wrap = fit({type}, {Value::type}, {&cube});
        wrap.origin = {7, 8, 9};
        // A box stands at the front lower left corner.
        const glm::vec3 home = type == box ? glm::vec3(-1, -1, 1) : glm::vec3(0);
        EXPECT_TRUE(is_near(centered(wrap, {&cube}).origin, home));
    }
}

TEST(Placing, OnlyAnglesAreRoundedToWholeRepeats) {
    const auto rounded = [](WrapType type) {
        return with_whole_repeats({.type = type, .texture_scale = {-2.6F, 0.2F}}).texture_scale;
    };
    EXPECT_EQ(rounded(flat), glm::vec2(-2.6F, 0.2F));
    EXPECT_EQ(rounded(cylinder), glm::vec2(-3, 0.2F));
    EXPECT_EQ(rounded(torus), glm::vec2(-3, 1));
}

TEST(Placing, EveryStepLeavesAValidWrap) {
    const glm::vec3 zero(0);
    for (const Mesh& shape : {Mesh{}, cuboid({1, 0, 0}), cuboid({1, 1, 0})}) {
        const Target target{&shape};
        for (const WrapType type : {flat, cylinder, sphere, chrome, sheet, box, torus, matcap, mesh}) {
            for (const Source source : {Source::position, Source::normal}) {
                for (const float x : {0.0F, 1e-40F, -1.0F, largest_wrap_value}) {
                    const Wrap wrap{.type = type,
                                    .up = zero,
                                    .texture_origin = {x, 1},
                                    .texture_scale = {1 - x, x},
                                    .source = source};
                    for (const Wrap& result :
                         {with_picture_size(wrap, {x, 0}, target), with_picture_degrees(wrap, x, target),
                          with_picture_scaled(wrap, {x, x}), with_bitmap_aspect(wrap, target),
                          with_whole_repeats(wrap), centered(wrap, target),
                          aligned(wrap, {x, 0, 0}, {x, 0, 0}, target), aligned_to_view(wrap, target),
                          placed_at(wrap, zero, {0, x, 0}, target), flipped(wrap, {true, true}),
                          quarter_turned(wrap, 1, target)}) {
                        EXPECT_NO_THROW(validate(result)) << int(type) << ' ' << x;
                    }
                    EXPECT_TRUE(std::isfinite(picture_size(wrap, target).y));
                }
            }
        }
    }
}

}  // namespace
}  // namespace texwrap::test
