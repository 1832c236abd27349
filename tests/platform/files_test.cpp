#include <gmock/gmock.h>

#include <texwrap/error.hpp>

#include "core/task.hpp"
#include "core/text.hpp"
#include "platform/desktop.hpp"
#include "platform/file_lock.hpp"
#include "platform/input_file.hpp"
#include "platform/staged_file.hpp"
#include "support/scratch.hpp"

namespace texwrap::test {
namespace {

using testing::HasSubstr;

void replace(const os::Path& path, std::string_view content) {
    os::StagedFile file(path);
    file.write(content);
    file.commit();
}

std::vector<std::string> names_in(const os::Path& folder) {
    std::vector<std::string> names;
    std::error_code error;
    for (const os::FolderEntry& entry : os::entries_of(folder, error)) names.push_back(to_utf8(entry.name));
    return names;
}

TEST(Files, MayHaveAnyLettersAndALongPath) {
    const Scratch scratch;
    os::Path folder = scratch.path();
    for (int level = 0; level < 8; ++level) folder /= from_utf8("Ordner für 茶壶 " + std::string(40, 'x'));
    os::make_folders(folder);
    const os::Path path = folder / from_utf8("чайник 🫖.obj");
    for (const char* content : {"old", "new\r\n\x1A\n"}) {
        replace(path, content);
        EXPECT_EQ(os::InputFile(path).read_text(), content);
    }
    EXPECT_THAT(names_in(folder), testing::ElementsAre("чайник 🫖.obj"));
    EXPECT_TRUE(os::is_same_file(path, folder / ".." / folder.filename() / path.filename()));
    EXPECT_TRUE(os::lies_within(path, scratch.path()));
    EXPECT_FALSE(os::lies_within(scratch.write("beside", ""), folder));
    os::remove_file(path);
    EXPECT_FALSE(os::is_there(path));
}

TEST(Files, AReplacementCanBeUndoneOrDroppedAndLeavesNothingBehind) {
    const Scratch scratch;
    const os::Path path = scratch.write("a", "old");
    {
        os::StagedFile dropped(path);
        dropped.write("dropped");
        os::StagedFile undone(path);
        undone.write("new");
        undone.commit_undoably();
        EXPECT_EQ(read_file(path), "new");
        undone.undo();
    }
    EXPECT_EQ(read_file(path), "old");
    EXPECT_THAT(names_in(scratch.path()), testing::ElementsAre("a"));
}

TEST(Files, WhatIsNoFileIsNamedAsSuch) {
    const Scratch scratch;
    EXPECT_THAT(failure_of([&] { os::InputFile file(scratch.path()); }), HasSubstr("it is a folder"));
    EXPECT_THAT(failure_of([&] { os::InputFile file(scratch / "gone"); }), HasSubstr("No such file"));
    EXPECT_THAT(failure_of([&] { replace(scratch / "gone/a", ""); }), HasSubstr("its folder does not exist"));
    const os::Path device = os::drives().empty() ? "/dev/null" : "NUL";
    EXPECT_THAT(failure_of([&] { replace(device, ""); }), HasSubstr("not a regular file"));
}

TEST(Files, ALockHasOneHolder) {
    const Scratch scratch;
    {
        const os::FileLock first(scratch / "lock");
        EXPECT_TRUE(first.is_held());
        EXPECT_FALSE(os::FileLock(scratch / "lock").is_held());
    }
    EXPECT_FALSE(os::is_there(scratch / "lock"));
    EXPECT_TRUE(os::FileLock(scratch / "lock").is_held());
}

#ifdef _WIN32
TEST(Windows, DrivesAndSharesKeepTheirNames) {
    EXPECT_THAT(os::drives(), testing::Contains(os::Path("C:\\")));
    EXPECT_EQ(to_utf8(os::joined("C:/work", from_utf8(R"(\\host\share\a.png)"))), "//host/share/a.png");
    EXPECT_EQ(to_utf8(os::way_from("c:/work/scenes", "C:/work/a.png")), "../a.png");
    EXPECT_EQ(to_utf8(os::way_from("//host/share/scenes", "//host/share/a.png")), "../a.png");
    EXPECT_EQ(os::way_from("C:/work", "D:/a.png"), "");
    EXPECT_EQ(os::way_from("//host/one", "//host/other/a.png"), "");
    EXPECT_EQ(to_utf8(from_utf8("T\xFCr")), "Tür");
}

TEST(Windows, AReadOnlyFileIsNotReplaced) {
    const Scratch scratch;
    std::filesystem::permissions(scratch.write("a", "old"), std::filesystem::perms::owner_read);
    EXPECT_THAT(failure_of([&] { replace(scratch / "a", "new"); }), HasSubstr("Permission denied"));
}

TEST(Windows, TextStaysTextInItsShells) {
    EXPECT_EQ(shell_word("C:/a/b.obj"), "C:/a/b.obj");
    EXPECT_EQ(shell_word("a & b,c"), "\"a & b,c\"");
    EXPECT_EQ(shell_word("$(x)'s ’"), "'$(x)''s ’’'");
}
#endif

}  // namespace
}  // namespace texwrap::test
