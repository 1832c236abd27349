#include <gtest/gtest.h>
#include <nlohmann/json.hpp>

#include "support/shell.hpp"

namespace texwrap::test {
namespace {

using nlohmann::json;

json printed_by(const Scratch& scratch, const std::string& command) {
    const Outcome outcome = shell(scratch.path(), command);
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    return json::parse(outcome.out);
}

TEST(SizeAndPlace, InfoNamesTheUnitOfAMeshOrAScene) {
    const Scratch scratch;
    EXPECT_EQ(printed_by(scratch, "texwrap info builtin:can --json")["unit"], "mm");
    EXPECT_EQ(printed_by(scratch, "texwrap info builtin:cube --json")["unit"], "unknown");
    EXPECT_EQ(printed_by(
                  scratch,
                  "texwrap export builtin:can --unit in -o a.texwrap\ntexwrap info a.texwrap --json")["unit"],
              "in");
    EXPECT_EQ(shell(scratch.path(), "texwrap export builtin:can --unit mile -o a.obj").status, 2);
}

TEST(SizeAndPlace, ASavedLabelKeepsItsPlaceUnderANewTypeAndItsProportionsUnderNewArtwork) {
    const Scratch scratch;
    scratch.write("wide.ppm", "P3 3 1 1  1 0 0  0 1 0  0 0 1\n");
    const auto label_after = [&](const std::string& command) {
        return printed_by(scratch, command + " --json")["wraps"][0];
    };
    const json saved = label_after(
        "texwrap export builtin:bottle builtin:grid --type sticker -o a.texwrap\ntexwrap check a.texwrap");
    const json flat = label_after("texwrap check a.texwrap --type flat");
    EXPECT_EQ(flat["origin"], saved["origin"]);
    EXPECT_EQ(flat["texture-scale"], saved["texture-scale"]);
    const json scale = label_after("texwrap check a.texwrap wide.ppm")["texture-scale"];
    EXPECT_NEAR(scale[1].get<double>() / scale[0].get<double>(), -3, 1e-4);
}

TEST(SizeAndPlace, AStickersDegreesAreMeasuredAlongTheSurface) {
    // Half way round a can of radius 33.
    const json report =
        printed_by(Scratch(), "texwrap check builtin:can builtin:grid --type sticker --degrees 180 --json");
    EXPECT_NEAR(1 / report["wraps"][0]["texture-scale"][0].get<double>(), 103.67, 0.2);
}

TEST(SizeAndPlace, OptionsReportsAndExportsKeepMapCoordinates) {
    const Scratch scratch;
    scratch.write("sign.obj",
                  "v 512345.101 7 5412345.678\nv 512346.101 7 5412345.678\nv 512346.101 8 5412345.678\n"
                  "v 512345.101 8 5412345.678\nf 1 2 3 4\n");
    const json info = printed_by(
        scratch, "texwrap export sign.obj builtin:grid --label -o a.ply\ntexwrap info a.ply --json");
    EXPECT_EQ(info["min"], json({512345.101, 7, 5412345.678}));
    EXPECT_EQ(info["max"], json({512346.101, 8, 5412345.678}));

    const json point{512345.307, 7.5, 5412345.678};
    for (const std::string option : {"--origin", "--place"}) {
        const json report = printed_by(
            scratch, "texwrap check sign.obj --type flat --json " + option + " 512345.307,7.5,5412345.678");
        for (int i = 0; i < 3; ++i) EXPECT_NEAR(report["wraps"][0]["origin"][i], point[i], 1e-6) << option;
    }
}

}  // namespace
}  // namespace texwrap::test
