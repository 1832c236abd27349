#include "io/image/bitmaps.hpp"

namespace texwrap::test {
namespace {

TEST(Resolution, GivesThePrintedWidthWhereTheFileStatesIt) {
    for (const char* name : {"300dpi.png", "300dpi.jpg", "300dpi.tif", "300dpi.bmp", "300dpi.psd"}) {
        EXPECT_NEAR(load_image(source_dir / "tests/data/resolution" / name).printed_width, 0.0254 * 6 / 300,
                    1e-7)
            << name;
    }
    for (const char* name : {"baseline.jpg", "binary.ppm", "turned.webp"}) {
        EXPECT_EQ(load_image(fixtures / name).printed_width, 0) << name;
    }
}

}  // namespace
}  // namespace texwrap::test
