#include "io/read/checks.hpp"
#include "support/split.hpp"

namespace texwrap::test {
namespace {

enum Column { path, kind, tier, triangles = 8, box = 9, how = 15 };

void expect_box(const Mesh& mesh, const std::vector<std::string>& row) {
    const Bounds bounds = bounds_of(mesh.positions);
    const float tolerance =
        glm::length(bounds.size()) * (contains(row[how], "allow 0.2%") ? 2e-3F : 2e-6F) + 1e-6F;
    for (int axis = 0; axis < 3; ++axis) {
        EXPECT_NEAR(bounds.min[axis], std::stod(row[box + axis]), tolerance);
        EXPECT_NEAR(bounds.max[axis], std::stod(row[box + 3 + axis]), tolerance);
    }
}

void expect_row(const Mesh& mesh, const LoadLog& log, const std::vector<std::string>& row) {
    EXPECT_NE(row[tier], "refuse");
    EXPECT_EQ(broken_promise(mesh), "");
    EXPECT_EQ(mesh.triangles.size(), std::stoul(row[triangles]));
    expect_box(mesh, row);
    EXPECT_EQ(mesh.handedness == Handedness::left, row[path].ends_with(".x"));
    EXPECT_TRUE(row[tier] != "warn" || !log.notices.empty());
    EXPECT_TRUE(!contains(row[how], "UVs all zero") || mesh.uvs.empty());
    if (const std::size_t at = row[how].find("must sum to "); at != std::string::npos) {
        EXPECT_NEAR(area(mesh), std::stod(row[how].substr(at + 12)), 1e-3);
    }
    if (contains(row[how], "texture should resolve") || contains(row[how], "%20")) {
        EXPECT_TRUE(mesh.materials.at(mesh.parts.at(0).material).texture);
    }
}

TEST(Meshes, EveryRowOfTheCorpusHolds) {
    const char* folder = std::getenv("TEXWRAP_CORPUS");
    if (folder == nullptr) GTEST_SKIP() << "TEXWRAP_CORPUS is not set";
    const std::filesystem::path corpus = folder;
    int loaded = 0;
    for (const std::string& line : split(read_file(corpus / "expected.tsv"), '\n')) {
        const std::vector<std::string> row = split(line, '\t');
        if (row.at(kind) != "mesh") continue;
        SCOPED_TRACE(row[path]);
        try {
            LoadLog log;
            const Mesh mesh = load_mesh(corpus / row[path], &log);
            expect_row(mesh, log, row);
            ++loaded;
        } catch (const Error& error) {
            EXPECT_NE(row[tier], "must") << error.what();
            EXPECT_HOLDS(error.what(), row[path]);
            EXPECT_EQ(contains(error.what(), "no faces"), row[tier] == "refuse") << error.what();
        }
    }
    EXPECT_GT(loaded, 0);
}

}  // namespace
}  // namespace texwrap::test
