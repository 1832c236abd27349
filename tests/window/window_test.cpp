#include <algorithm>

#include <fmt/core.h>
#include <glm/trigonometric.hpp>

#include "mesh/triangle.hpp"
#include "scene/opening.hpp"
#include "window/driver.hpp"

namespace texwrap::test {
namespace {

std::string sample(const std::string& name) {
    return source_dir / "assets" / name;
}

bool mentions(const std::string& text, const std::string& part) {
    return text.find(part) != std::string::npos;
}

TEST_F(WindowTest, DroppedFilesAreWrappedAtOnceAndABadOneLeavesTheScene) {
    drop({scratch.write("茶 cubé.X", read_file(sample("meshes/cube.x"))), sample("bitmaps/world.png")});
    EXPECT_EQ(title(), "茶 cubé.X + world.png - texwrap\n");
    EXPECT_EQ(wrap().type, WrapType::box);
    const auto shown = editor->live().wrapped();
    drop({scratch.write("broken.x", "xof 0302txt 0064\nMesh { 3; 0;0;")});
    EXPECT_EQ(editor->live().wrapped(), shown);
    ASSERT_EQ(editor->messages().size(), 1U);
    EXPECT_TRUE(mentions(editor->messages()[0].text, "broken.x"));
    click("Dismiss 0");
    EXPECT_TRUE(editor->messages().empty());
    drop({sample("bitmaps/picture-ppm.ppm"), sample("bitmaps/picture-bmp.bmp")});
    EXPECT_EQ(scene().view.mode, ViewMode::compare);
}

TEST_F(WindowTest, KeysWorkAsInTheOriginal) {
    EXPECT_TRUE(scene().view.turning && scene().view.steps > 0);
    xdo("key space");
    const double halted = scene().view.steps;
    EXPECT_TRUE(!scene().view.turning && halted == std::round(halted));
    xdo("key space space space BackSpace");
    EXPECT_EQ(scene().view.steps, halted + 2);
    click("Halt or step");
    EXPECT_EQ(scene().view.steps, halted + 3);
    xdo("key KP_Add plus minus");
    EXPECT_FLOAT_EQ(scene().view.object_scale, 1.1F * 1.1F * 0.9F);
    xdo("key Return");
    EXPECT_GT(scene().view.steps, halted + 3);
}

TEST_F(WindowTest, ValuesAreDraggedAndTypedAndKeysWaitMeanwhile) {
    xdo("key space");
    const Wrap before = wrap();
    const std::vector<glm::vec2> uvs = editor->live().wrapped()->wrapping.uvs;
    drag(middle_of("origin 0"), {60, 0});
    EXPECT_GT(wrap().origin.x, before.origin.x + 0.1F);
    EXPECT_NE(editor->live().wrapped()->wrapping.uvs, uvs);
    EXPECT_TRUE(editor->live().wrapped()->wrapping.uvs == wrap_scene(scene()).wrapping.uvs);
    xdo("key ctrl+z");
    EXPECT_EQ(wrap(), before);

    const View view = scene().view;
    enter("texture-scale 1", " -0.75");
    EXPECT_EQ(wrap().texture_scale, glm::vec2(before.texture_scale.x, -0.75F));
    EXPECT_EQ(scene().view, view);
    click("type");
    click("type flat");
    EXPECT_EQ(wrap().type, WrapType::flat);
}

TEST_F(WindowTest, TheMouseOrbitsPansAndZooms) {
    xdo("key space");
    drag(middle_of("viewport"), {-100, 50});
    drag(middle_of("viewport"), {40, 0}, 3);
    xdo("click 4");
    EXPECT_TRUE(scene().view.orbit.x > 10 && scene().view.orbit.y > 10 && scene().view.zoom > 1 &&
                scene().view.pan.x > 0);
    click("Reset view");
    EXPECT_LT(glm::distance(pixel_of(scene().mesh.bounds.center()), middle_of("viewport")), 0.1F);
}

TEST_F(WindowTest, HandlesAndTheProbePickRightlyAt200Percent) {
    ::setenv("TEXWRAP_SCALE", "2", 1);
    open_window({1024, 640});
    xdo("key space");
    drop({sample("meshes/rectangle.x")});
    click("Move");
    drag(pixel_of({0, 0, 0}), pixel_of({1, 0.5F, 0}) - pixel_of({0, 0, 0}));
    EXPECT_LT(glm::distance(wrap().origin, {1, 0.5F, 0}), 0.02F);
    click("Inspector");
    point_at(pixel_of({-2, 1, 0}));
    EXPECT_LT(glm::distance(space().probe.value().position, {-2, 1, 0}), 0.02F);
    point_at(middle_of("uv layout"));
    EXPECT_TRUE(space().spot && !space().probe);
}

TEST_F(WindowTest, NamesInAnyScriptAreDrawnInTheirOwnLetters) {
    xdo("key space");
    const auto drawn = [&](const std::string& name) {
        drop({scratch.write(name + ".x", read_file(sample("meshes/cube.x")))});
        return pixels_of("mesh").pixels;
    };
    // Letters that had no glyph would share one stand-in, whichever that is.
    std::vector<std::vector<Rgba>> seen{drawn("?")};
    for (const char* letter : {"’", "–", "ș", "ț", "ơ", "茶", "ש", "ა"}) {
        seen.push_back(drawn(letter));
        EXPECT_EQ(std::count(seen.begin(), seen.end(), seen.back()), 1) << letter;
    }
    EXPECT_TRUE(drawn("\xE4") == drawn("ä"));
    scratch.write("Label – “final” ж.png", "");
    xdo("key ctrl+o");
    EXPECT_TRUE(shows("entry Label – “final” ж.png"));
    xdo("key Escape");
    drop({scratch.write("a.texwrap", "version = 1\ntitle = 'Țară 一'\n[[step]]\ntext = 'Việt → 二'")});
    EXPECT_NE(editor->lesson(), nullptr);
    ::setenv("TEXWRAP_SCALE", "1.5", 1);
    xdo("key g");
    EXPECT_EQ(space().widgets.points(100), 150);
}

TEST_F(WindowTest, EscapeClosesMenusAndLists) {
    for (const auto& [opener, item] : {std::pair{"menu File", "menu Quit"}, {"type", "type flat"}}) {
        click(opener);
        EXPECT_TRUE(shows(item));
        xdo("key Escape");
        EXPECT_FALSE(shows(item));
    }
}

TEST_F(WindowTest, KeysFollowTheKeyboardsLayout) {
    // X's codes for the keys that a US keyboard has as Q, A, 3, 4 and 1, and for Control and Shift.
    const auto press = [&](int modifier, int key) {
        xdo(fmt::format("keydown {0} key {1} keyup {0}", modifier, key));
    };
    constexpr int us_q = 24, us_a = 38, us_3 = 12, us_1 = 10, control = 37, shift = 50;
    ASSERT_EQ(shell(scratch.path(), "setxkbmap fr").status, 0);
    open_window({1280, 800});
    xdo("key space");
    for (const auto& [key, result] : {std::pair{us_a, 12}, {us_q, 2}}) {
        click("origin 0");
        xdo("key KP_1");
        press(control, key);
        xdo("key KP_2 Return");
        EXPECT_EQ(wrap().origin.x, result);
    }
    ASSERT_EQ(shell(scratch.path(), "setxkbmap cz").status, 0);
    editor->close();
    open_window({1280, 800});
    press(shift, us_3);
    EXPECT_EQ(scene().view.mode, ViewMode::uv);
    press(shift, us_1);
    EXPECT_TRUE(scene().view.mode == ViewMode::scene && scene().view.object_scale == 1);
}

TEST_F(WindowTest, ItAsksAboutAChangedFileALessonsEditsAndLostWork) {
    const std::string job = scratch.write("job.texwrap", "version = 1\n[view]\nturning = false");
    drop({job});
    enter("origin 1", "2");
    scratch.write("job.texwrap", "version = 1 # theirs");
    xdo("key ctrl+s");
    click("Cancel");
    EXPECT_TRUE(read_file(job).ends_with("theirs"));

    // As after a crash.
    open_window({1280, 800});
    click("Restore");
    EXPECT_EQ(wrap().origin.y, 2);
    xdo("key ctrl+s");
    click("Replace");
    xdo("key ctrl+s");
    EXPECT_TRUE(!space().dialogs.is_open() && mentions(read_file(job), "origin"));

    click("menu Lessons");
    click("menu The seam bug and its repair");
    enter("origin 1", "0.5");
    close_window();
    click("Cancel");
    EXPECT_TRUE(is_open && editor->lesson() != nullptr && wrap().origin.y == 0.5F);
    close_window();
    click("Don't save");
    EXPECT_TRUE(!is_open && std::filesystem::is_empty(scratch / "state/unsaved"));
}

TEST_F(WindowTest, ItNeverOffersToReplaceAnInput) {
    const std::string mesh = scratch.write("cube.x", read_file(sample("meshes/cube.x")));
    drop({mesh});
    click("Export...");
    enter(mesh);
    EXPECT_FALSE(space().dialogs.is_open());
    EXPECT_TRUE(mentions(editor->messages().at(0).text, "is an input"));
}

TEST_F(WindowTest, ItAsksBeforeReplacingAFileOrLosingChanges) {
    xdo("key space");
    const std::string old = scratch.write("out.ply", "old");
    click("Export...");
    enter(old);
    click("Cancel");
    EXPECT_EQ(read_file(old), "old");
    click("Export...");
    enter(old);
    click("Replace");
    EXPECT_TRUE(read_file(old).starts_with("ply"));

    enter("origin 1", "2");
    close_window();
    click("Cancel");
    EXPECT_TRUE(is_open);
    close_window();
    click("Save");
    enter(scratch / "job");
    EXPECT_FALSE(is_open);
    EXPECT_EQ(open_scene(std::array{(scratch / "job.texwrap").string()}).current().wrap.origin.y, 2);
}

TEST_F(WindowTest, ALessonPointsAtItsValueAndAFindingIsCuredByAClick) {
    click("menu Lessons");
    click("menu The seam bug and its repair");
    EXPECT_TRUE(shows("seams"));
    click("Inspector");
    EXPECT_GT(editor->live().inspection()->findings->smeared, 0U);
    click("Cure Smeared");
    EXPECT_EQ(editor->live().inspection()->findings->smeared, 0U);
    click("Next");
    EXPECT_EQ(scene().view.mode, ViewMode::uv);
    click("Leave");
    EXPECT_EQ(scene().mesh.source, "builtin:teapot");
}

TEST_F(WindowTest, ACallIsCopiedAndPasted) {
    xdo("key space");
    enter("origin 0", "1.5");
    xdo("key ctrl+c f");
    EXPECT_NE(wrap().origin.x, 1.5F);
    xdo("key ctrl+v");
    click("Apply");
    EXPECT_EQ(wrap().origin.x, 1.5F);
}

TEST_F(WindowTest, JobALabelOnAMug) {
    drop({sample("meshes/mug.x"), sample("bitmaps/label.png")});
    xdo("key Home");
    drag(pixel_of({0, 0, -2}), pixel_of({-1.2F, 0.5F, -1.6F}) - pixel_of({0, 0, -2}));
    enter("size 0", "3");
    const Mesh mug = exported("mug.glb");
    std::vector<glm::vec3> labelled;
    for (const Part& part : mug.parts) {
        for (std::uint32_t t = 0; mug.materials[part.material].texture && t < part.triangle_count; ++t) {
            for (int k = 0; k < 3; ++k) {
                labelled.push_back(mug.positions[mug.triangles[part.first_triangle + t][k]]);
            }
        }
    }
    // The bitmap is 3 by 2, and the wall's radius is 2. glTF has the front at +z.
    EXPECT_NEAR(bounds_of(labelled).size().y, 2, 0.02);
    EXPECT_NEAR(bounds_of(labelled).center().y, 0.5, 0.05);
    for (const glm::vec3 point : labelled) {
        ASSERT_NEAR(std::hypot(point.x, point.z), 2, 0.02);
        ASSERT_NEAR(std::atan2(point.x, point.z), std::atan2(-1.2, 1.6), 0.78);
    }
}

TEST_F(WindowTest, JobAWorldMapOnACoarseBall) {
    xdo("key space ctrl+o");
    enter(sample("meshes/ball.x"));
    click("bitmap");
    enter(sample("bitmaps/world.png"));
    click("Inspector");
    click("Cure Error");
    const Mesh globe = exported("globe.glb");
    for (const Triangle& triangle : globe.triangles) {
        const glm::vec3 middle = glm::normalize(corner_values(globe.positions, triangle) * glm::vec3(1));
        const glm::vec2 exact(0.5 + std::atan2(middle.x, middle.z) / glm::radians(360.0),
                              std::acos(middle.y) / glm::radians(180.0));
        const glm::vec2 off = corner_values(globe.uvs, triangle) * glm::vec3(1 / 3.0F) - exact;
        ASSERT_TRUE(std::abs(middle.y) > 0.999F ||
                    std::hypot(1024 * std::remainder(off.x, 1), 512 * off.y) <= 1.01);
    }
}

TEST_F(WindowTest, JobBricksAtARealSizeOnAHouse) {
    xdo("key space");
    drop({sample("meshes/house.x"), sample("bitmaps/bricks.png")});
    click("Placing");
    enter("size 0", "0.9");
    click("Keep aspect");
    click("Add a wrap");
    drop({sample("bitmaps/tiles.png")});
    enter("size 0", "2");
    click("Placing");
    click("Parts");
    click("part walls");
    const Mesh house = exported("house.glb");
    ASSERT_EQ(house.materials.size(), 2U);
    const Part& walls = house.parts.front();
    EXPECT_EQ(house.materials[walls.material].name, "bricks");
    int measured = 0;
    for (const Triangle& t : std::span(house.triangles).subspan(walls.first_triangle, walls.triangle_count)) {
        // A box gives a true size only on faces that look straight at it.
        for (int k = 1; k < 3 && std::abs(house.normals[t[0]].y) < 1e-4F; ++k, ++measured) {
            EXPECT_NEAR(glm::distance(house.positions[t[0]], house.positions[t[k]]) /
                            glm::distance(house.uvs[t[0]], house.uvs[t[k]]),
                        0.9, 1e-3);
        }
    }
    EXPECT_GE(measured, 16) << "four walls of two triangles";
}

}  // namespace
}  // namespace texwrap::test
