// The Windows program under Wine, beside the Linux one.

#include <thread>

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <texwrap/load.hpp>

#include "support/shell.hpp"
#include "window/x11_messages.hpp"

namespace texwrap::test {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;

class Wine : public testing::Test {
protected:
    void SetUp() override {
        for (const char* folder :
             {"assets/meshes", "assets/bitmaps", "tests/data/meshes", "tests/data/bitmaps"}) {
            fs::copy(source_dir / folder, scratch.path());
        }
    }
    void TearDown() override { run("wine taskkill /f /im texwrap.exe"); }

    /// `windows` stands for the program under Wine.
    Outcome run(const std::string& commands) const {
        return shell(scratch.path(), "windows() { wine \"$TEXWRAP_EXE\" \"$@\"; }\n" + commands);
    }

    /// Starts the window, and gives it the keyboard.
    void open_window(const std::string& arguments) {
        window =
            std::stoul(run(fmt::format("windows {} >/dev/null 2>&1 &\n"
                                       "timeout 60 xdotool search --sync --onlyvisible --name ' - texwrap$'",
                                       arguments))
                           .out);
        xdo(fmt::format("windowfocus --sync {0} mousemove --window {0} 900 500 click 1", window));
    }
    std::string xdo(const std::string& arguments) const { return run("xdotool " + arguments).out; }

    /// Waits up to a minute.
    static bool eventually(const std::function<bool()>& holds) {
        for (int tries = 0; tries < 600 && !holds(); ++tries)
            std::this_thread::sleep_for(std::chrono::milliseconds(100));
        return holds();
    }
    bool title_becomes(const std::string& title) const {
        return eventually(
            [&] { return xdo(fmt::format("getwindowname {}", window)) == title + " - texwrap\n"; });
    }

    Scratch scratch;
    unsigned long window = 0;
};

TEST_F(Wine, ItNeedsOnlyWindowsOwnLibrariesAndHasAnIcon) {
    const std::string libraries =
        run("x86_64-w64-mingw32-objdump -p \"$TEXWRAP_EXE\" | sed -n 's/.*DLL Name: //p'").out;
    EXPECT_THAT(libraries,
                testing::MatchesRegex("((ADVAPI32|GDI32|IMM32|KERNEL32|SHELL32|USER32|msvcrt).dll\n)+"));
    EXPECT_THAT(run("x86_64-w64-mingw32-windres -J coff -O rc \"$TEXWRAP_EXE\"").out, HasSubstr("GLFW_ICON"));
}

TEST_F(Wine, CommandsPrintAndGiveTheirStatusAsOnLinux) {
    scratch.write("cut.fbx", read_file(scratch / "pyramid.fbx").substr(0, 3000));
    for (const char* arguments :
         {"info \"$PWD/vase.obj\" --json", "check builtin:cube --type flat --fail-on streaked", "info 茶.obj",
          "export --no-such-option", "info cut.fbx", "lessons"}) {
        const Outcome there = run(std::string("windows ") + arguments);
        const Outcome here = run(std::string("texwrap ") + arguments);
        EXPECT_EQ(there.status, here.status) << arguments;
        EXPECT_EQ(there.out, here.out) << arguments;
        EXPECT_EQ(there.err, here.err) << arguments;
    }
}

TEST_F(Wine, ACommandKeepsAConsoleThatItHasToItself) {
    const Outcome outcome =
        run("script --quiet --return --command 'wine \"$TEXWRAP_EXE\" info чайник.obj' /dev/null");
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.out, HasSubstr("чайник.obj"));
}

TEST_F(Wine, ExportsHaveTheSameBytes) {
    const std::vector<std::pair<std::string, std::string>> jobs{
        {"bottle.x label.png --label", "glb"},
        {"vase.obj baseline.jpg --type sphere --refine 1", "obj"},
        {"can.stl alpha_lossless.webp --label --degrees 100", "3mf"},
        {"builtin:teapot strips.tif --type chrome --steps 7", "x"},
        {"pyramid.fbx runs.psd", "ply"},
        {"pyramid.dae progressive.jpg", "gltf"},
        {"pyramid_draco.glb picture-bmp.bmp --rows stored", "glb"},
        {"builtin:mug bricks.png --and label.png --label", "texwrap"}};
    run("mkdir here there");
    for (std::size_t at = 0; at < jobs.size(); ++at) {
        const Outcome outcome =
            run(fmt::format("texwrap export {0} -o here/{1}.{2}; windows export {0} -o 'there\\{1}.{2}'",
                            jobs[at].first, at, jobs[at].second));
        EXPECT_EQ(outcome.status, 0) << outcome.err;
    }
    EXPECT_EQ(run("diff -rq here there").out, "");
}

TEST_F(Wine, AMeshFindsItsFilesAtTheEndOfALongPathInAnyLetters) {
    std::string folder = "Größe";
    while (folder.size() < 300) folder += "/茶壶 и чайник with a long name";
    ASSERT_EQ(run(fmt::format("mkdir -p '{0}'; windows export vase.obj world.png -o '{0}/ваза.obj'", folder))
                  .status,
              0);
    const Outcome outcome = run(fmt::format("windows info '{}/ваза.obj'", folder));
    EXPECT_THAT(outcome.out, HasSubstr("-world.png"));
    EXPECT_EQ(outcome.err, "");
}

TEST_F(Wine, RenderDrawsTheSamePicture) {
    const std::string job =
        "render builtin:mug bricks.png --and label.png --label --wireframe --gizmo --size 400x300";
    ASSERT_EQ(run(fmt::format("texwrap {0} -o here.png; windows {0} -o there.png", job)).status, 0);
    const Image here = load_image(scratch / "here.png");
    const Image there = load_image(scratch / "there.png");
    ASSERT_EQ(there.pixels.size(), here.pixels.size());
    std::size_t differing = 0;
    for (std::size_t at = 0; at < here.pixels.size(); ++at) {
        differing += glm::distance(glm::vec4(here.pixels[at]), glm::vec4(there.pixels[at])) > 8 ? 1 : 0;
    }
    EXPECT_LT(differing, here.pixels.size() / 1000);
}

TEST_F(Wine, TheWindowTakesADropKeysAndTheClipboard) {
    const fs::path state =
        run("winepath -u \"$(wine cmd /c echo %LOCALAPPDATA% | tr -d '\\r')\" | tr -d '\\n'").out +
        "/texwrap";
    fs::remove_all(state);
    open_window("--no-turning");
    fs::rename(scratch / "pyramid.dae", scratch / "пирамида.dae");
    ASSERT_TRUE(drop_files(window, {scratch / "пирамида.dae", scratch / "world.png"}));
    ASSERT_TRUE(title_becomes("пирамида.dae + world.png"));
    EXPECT_THAT(read_file(state / "recent"), HasSubstr("пирамида.dae"));

    xdo("key ctrl+e sleep 2 type --delay 30 out.glb");
    xdo("key Return");
    ASSERT_TRUE(eventually([&] { return fs::exists(scratch / "out.glb"); }));
    run("texwrap export пирамида.dae world.png -o here.glb");
    EXPECT_TRUE(read_file(scratch / "out.glb") == read_file(scratch / "here.glb"));

    xdo("sleep 1 key ctrl+c");
    EXPECT_TRUE(eventually(
        [&] { return run("xclip -o -selection clipboard").out.find("D3DRMWRAP_") != std::string::npos; }));
}

}  // namespace
}  // namespace texwrap::test
