#include <bit>

#include <gmock/gmock.h>
#include <tiffio.h>

#include "io/image/made_files.hpp"

namespace texwrap::test {
namespace {

using namespace std::string_literals;
using testing::HasSubstr;

Rgba grey(int level, int alpha = 255) {
    return {level, level, level, alpha};
}

std::int32_t bits_of(float value) {
    return std::bit_cast<std::int32_t>(value);
}

void expect_rows(const std::vector<std::pair<std::string, std::vector<Rgba>>>& cases) {
    for (std::size_t i = 0; i < cases.size(); ++i) {
        ASSERT_EQ(refusal(cases[i].first), "") << "case " << i;
        EXPECT_EQ(difference(decode(cases[i].first), cases[i].second), 0) << "case " << i;
    }
}

Tiff grey_tiff(std::uint32_t width, std::uint32_t bits, const std::string& samples,
               std::uint32_t format = SAMPLEFORMAT_UINT) {
    return {width, 1, PHOTOMETRIC_MINISBLACK, 1, bits, samples, {{TIFFTAG_SAMPLEFORMAT, {format}}}};
}

Tiff tiff_with_extra(std::uint32_t kind, const std::string& samples) {
    return {.channels = 4, .samples = samples, .tags = {{TIFFTAG_EXTRASAMPLES, {kind}}}};
}

/// 64 x 32 pixels of one colour, as libtiff packs them.
std::string jpeg_tiff(Rgba color) {
    const Scratch scratch;
    TIFF* const tiff = TIFFOpen((scratch / "a.tif").string().c_str(), "w");
    for (const auto& [tag, value] :
         std::vector<std::pair<int, int>>{{TIFFTAG_IMAGEWIDTH, 64},
                                          {TIFFTAG_IMAGELENGTH, 32},
                                          {TIFFTAG_SAMPLESPERPIXEL, 3},
                                          {TIFFTAG_BITSPERSAMPLE, 8},
                                          {TIFFTAG_ROWSPERSTRIP, 16},
                                          {TIFFTAG_COMPRESSION, COMPRESSION_JPEG},
                                          {TIFFTAG_PHOTOMETRIC, PHOTOMETRIC_YCBCR},
                                          {TIFFTAG_JPEGCOLORMODE, JPEGCOLORMODE_RGB}}) {
        TIFFSetField(tiff, tag, value);
    }
    std::vector<glm::u8vec3> row(64, color);
    for (int y = 0; y < 32; ++y) TIFFWriteScanline(tiff, row.data(), y, 0);
    TIFFClose(tiff);
    return read_file(scratch / "a.tif");
}

/// A screen of 3 x 1 with red, blue and two blacks, whose background is blue. `codes` have 3 bits each.
std::string gif(int left, int width, const std::vector<int>& codes, const std::string& extension = "") {
    std::int64_t packed = 0;
    for (std::size_t i = 0; i < codes.size(); ++i) packed |= codes[i] << 3 * i;
    return "GIF89a\3\0\1\0\x81\1\0\xFF\0\0\0\0\xFF\0\0\0\0\0\0"s + extension + "," + little(left, 4) +
           little(width, 2) + "\1\0\0\2\2"s + little(packed, 2) + "\0;"s;
}

TEST(Tiff, EveryDepthIsScaled) {
    expect_rows({
        {grey_tiff(3, 1, "\xA0").file(), {white, black, white}},
        {Tiff{2, 1, PHOTOMETRIC_MINISWHITE, 1, 1, "\x80"}.file(), {black, white}},
        {grey_tiff(3, 2, "\x6C").file(), {grey(85), grey(170), white}},
        {grey_tiff(3, 4, "\x15\xF0").file(), {grey(17), grey(85), white}},
        {grey_tiff(2, 12, "\x33\x3C\xCC").file(), {grey(51), grey(204)}},
        {grey_tiff(1, 16, little(0x80FF, 2)).file(), {grey(128)}},
        {grey_tiff(1, 32, little(0x40404040, 4)).file(), {grey(64)}},
    });
}

// sRGB codes a half of the light as 187.5, and a quarter as 137.0.
TEST(Tiff, FloatsAreLightUnlessTheyAreData) {
    const std::string floats = grey_tiff(4, 32,
                                         little(bits_of(0.25F), 4) + little(bits_of(7), 4) +
                                             little(bits_of(-1), 4) + little(bits_of(NAN), 4),
                                         SAMPLEFORMAT_IEEEFP)
                                   .file();
    expect_rows({
        {floats, {grey(137), white, black, black}},
        {grey_tiff(1, 16, little(0x3400, 2), SAMPLEFORMAT_IEEEFP).file(), {grey(137)}},
        {grey_tiff(1, 64, little(std::bit_cast<std::int64_t>(0.25), 8), SAMPLEFORMAT_IEEEFP).file(),
         {grey(137)}},
    });
    EXPECT_TRUE(decode(floats, Profile::ignore).pixels[0] == grey(64));
    EXPECT_THAT(notices_of(floats), HasSubstr("clipped"));
}

TEST(Tiff, AlphaComesOutStraight) {
    const std::string unmarked = tiff_with_extra(EXTRASAMPLE_UNSPECIFIED, "\xFF\0\0\x33"s).file();
    expect_rows({
        {tiff_with_extra(EXTRASAMPLE_UNASSALPHA, "\xC8\x64\x0A\x03").file(), {Rgba(200, 100, 10, 3)}},
        {tiff_with_extra(EXTRASAMPLE_ASSOCALPHA, "\x33\x14\0\x33"s).file(), {Rgba(255, 100, 0, 51)}},
        {unmarked, {red}},
        {Tiff{1,
              1,
              PHOTOMETRIC_MINISBLACK,
              3,
              8,
              "\x40\x11\x80",
              {{TIFFTAG_EXTRASAMPLES, {EXTRASAMPLE_UNSPECIFIED, EXTRASAMPLE_UNASSALPHA}}}}
             .file(),
         {grey(64, 128)}},
        {Tiff{1,
              1,
              PHOTOMETRIC_SEPARATED,
              5,
              8,
              "\xFF\0\0\0\x80"s,
              {{TIFFTAG_EXTRASAMPLES, {EXTRASAMPLE_UNASSALPHA}}}}
             .file(),
         {Rgba(0, 255, 255, 128)}},
    });
    EXPECT_THAT(notices_of(unmarked), HasSubstr("made.img: a channel was left out"));
}

TEST(Tiff, EveryOrientationIsTurnedUpright) {
    // The upright picture is "abc" above "def". TIFF 6.0 names the sides on which row 0 and column 0 lie.
    const std::array stored{"abcdef", "cbafed", "fedcba", "defabc", "adbecf", "cfbead", "fcebda", "daebfc"};
    Image upright{3, 2};
    for (const char level : "abcdef"s) upright.pixels.push_back(grey(level));
    for (std::uint32_t i = 0; i < stored.size(); ++i) {
        const Tiff tiff{i < 4 ? 3U : 2U,
                        i < 4 ? 2U : 3U,
                        PHOTOMETRIC_MINISBLACK,
                        1,
                        8,
                        stored[i],
                        {{TIFFTAG_ORIENTATION, {i + 1}}}};
        EXPECT_EQ(difference(decode(tiff.file()), upright), 0) << i + 1;
    }
}

TEST(Tiff, OtherCodingsOfColourAreRead) {
    expect_rows({
        {Tiff{2, 1, PHOTOMETRIC_PALETTE, 1, 1, "\x40", {{TIFFTAG_COLORMAP, {255, 0, 0, 0, 0, 255}}}}.file(),
         {red, blue}},
        {Tiff{.width = 2,
              .photometric = PHOTOMETRIC_YCBCR,
              .samples = "\x40\x80\x80\xFF\x80\x80",
              .tags = {{TIFFTAG_YCBCRSUBSAMPLING, {1, 1}}, {TIFFTAG_ORIENTATION, {ORIENTATION_TOPRIGHT}}}}
             .file(),
         {white, grey(64)}},
    });
    const Rgba orange(230, 120, 20, 255);
    EXPECT_LE(difference(decode(jpeg_tiff(orange)), {64, 32, std::vector(64 * 32, orange)}), 2);
}

TEST(Tiff, DamageIsNamedAndNothingIsPrinted) {
    std::string lzw = read_file(fixtures / "strips.tif");
    std::string jpeg = jpeg_tiff(red);
    testing::internal::CaptureStderr();
    expect_refusals({
        {lzw.replace(8, 12, 12, '\xFF'), "pixels: the TIFF cannot be read"},
        {jpeg.replace(jpeg.find("\xFF\xDA") + 16, 2, "\xFF\xD9"), "premature end"},
        {Tiff{.samples = "abc", .tags = {{TIFFTAG_STRIPOFFSETS, {9000}}}}.file(), "cut off in its pixels"},
        {Tiff{.samples = "abc", .tags = {{TIFFTAG_COMPRESSION, {12345}}}}.file(), "compression 12345"},
        {Tiff{.samples = "abc", .tags = {{TIFFTAG_SUBFILETYPE, {FILETYPE_REDUCEDIMAGE}}}}.file(),
         "only a thumbnail"},
        {Tiff{.photometric = PHOTOMETRIC_CIELAB, .samples = "abc"}.file(), "in Lab"},
        {Tiff{.channels = 2, .samples = "ab"}.file(), "2 of its 3 channels"},
        {grey_tiff(1, 16, "ab", SAMPLEFORMAT_INT).file(), "signed"},
    });
    EXPECT_EQ(refusal(Tiff{.samples = "abc", .tags = {{60000, {1}}}}.file()), "");
    EXPECT_EQ(testing::internal::GetCapturedStderr(), "");
}

TEST(Psd, EveryModeAndDepthIsRead) {
    expect_rows({
        {Psd{2, 1, Psd::one_bit, 1, 1, 0, 0, "\x80"}.file(), {black, white}},
        {Psd{1, 1, Psd::grey, 1, 16, 0, 0, "\x80\xFF"}.file(), {grey(128)}},
        {Psd{1, 1, Psd::grey, 1, 32, 0, 0, big(bits_of(0.25F), 4)}.file(), {grey(137)}},
        {Psd{4, 1, Psd::grey, 1, 8, 0, 1, big(5, 2) + "\xFE\x10\x80\0\x20"s}.file(),
         {grey(16), grey(16), grey(16), grey(32)}},
    });
}

TEST(Psd, OnlyTransparencyIsAlpha) {
    // Red at 20%, as Photoshop stores it: blended over white.
    const auto with = [](int layer_count, const std::map<int, std::string>& resources) {
        return Psd{
            .channels = 4, .layer_count = layer_count, .samples = "\xFF\xCC\xCC\x33", .resources = resources}
            .file();
    };
    const Rgba clear_red(255, 0, 0, 51);
    const Rgba pink(255, 204, 204, 255);
    expect_rows({
        {with(-1, {}), {clear_red}},
        {with(0, {{1006, "\14Transparency"}, {1053, big(0, 4)}}), {clear_red}},
        {with(1, {}), {pink}},
        {with(0, {{1053, big(3, 4)}}), {pink}},
        {with(0, {{1006, "\4gold"}}), {pink}},
    });
    EXPECT_THAT(notices_of(with(1, {})), HasSubstr("a channel was left out"));
}

TEST(Psd, WhatWouldBeMisreadIsRefused) {
    expect_refusals({
        {Psd{.mode = Psd::lab, .samples = "abc"}.file(), "Lab mode"},
        {Psd{.samples = "abc", .resources = {{1057, big(1, 4) + big(0, 1)}}}.file(),
         "Maximize Compatibility"},
        {Psd{.channels = 2, .samples = "abc"}.file(), "2 of its 3 channels"},
        {Psd{.compression = 2, .samples = "abc"}.file(), "compression 2"},
        {Psd{2, 1, Psd::grey, 1, 8, 0, 1, big(2, 2) + "\xF0\x10"}.file(), "runs do not fit"},
        {Psd{2, 1, Psd::grey, 1, 8, 0, 1, big(2, 2) + "\1ab"}.file(), "runs do not fit"},
    });
}

TEST(Gif, WhatTheFrameDoesNotPaintIsClear) {
    constexpr int clear = 4;
    constexpr int end = 5;
    expect_rows({
        {gif(1, 2, {clear, 0, 1, end}), {Rgba(0), red, blue}},
        {gif(0, 2, {clear, 0, 1, end}, "!\xF9\4\1\0\0\1\0"s), {red, Rgba(0), Rgba(0)}},
    });
    expect_refusals({
        {gif(0, 3, {clear, 0, 1, end}), "pixels end too soon"},
        {gif(2, 2, {clear, 0, 1, end}), "leaves its picture"},
        {gif(0, 2, {clear, 7}), "the GIF cannot be unpacked"},
    });
}

TEST(Hdr, LightIsCodedAsSrgbAndClipped) {
    // A mantissa m and an exponent e stand for m * 2^(e - 136).
    const std::string rows = "\x80\x80\x80\x7F\x80\0\0\x84"s;
    const std::string file = "#?RADIANCE\n# a comment\nFORMAT=32-bit_rle_rgbe\n\n-Y 1 +X 2\n" + rows;
    expect_rows({{file, {grey(137), red}}});
    EXPECT_THAT(notices_of(file), HasSubstr("clipped"));
    EXPECT_EQ(notices_of(read_file(fixtures / "runs.hdr")), "");
    EXPECT_TRUE(decode(file, Profile::ignore).pixels[0] == grey(64));
    EXPECT_EQ(difference(decode("#?RGBE\n\n+Y 2 +X 1\n" + rows), {1, 2, {red, grey(137)}}), 0);
    expect_refusals({
        {"#?RADIANCE\nFORMAT=32-bit_rle_xyze\n\n-Y 1 +X 2\n" + rows, "in XYZ"},
        {"#?RADIANCE\n\n+X 2 -Y 1\n" + rows, "size is not given as"},
        {"#?RADIANCE\n\n-Y 1 +X 8\n\2\2\0\x08\x89\1"s, "runs are damaged"},
    });
}

TEST(Webp, DamageIsNamed) {
    std::string file = read_file(fixtures / "alpha_lossless.webp");
    expect_refusals({{file.substr(0, 40), "byte 40: the file is cut off"}});
    expect_refusals({{file.replace(25, 8, 8, '\xFF'), "pixels: the WebP is damaged"}});
}

TEST(Bitmaps, FramesThatAreLeftOutGetANotice) {
    for (const char* name : {"moving.gif", "moving.webp"}) {
        EXPECT_EQ(notices_of(read_file(fixtures / name)),
                  "made.img: only the first of its 2 frames is used\n");
    }
    EXPECT_EQ(notices_of(read_file(fixtures / "interlaced.gif")), "");
}

TEST(ForeignFormats, AreNamedWithWhatToSaveThemAs) {
    struct Case {
        std::string name, content, kind, advice;
    };
    const std::string svg = "\xEF\xBB\xBF<?xml version=\"1.0\"?>\n<!-- a logo -->\n<svg/>";
    const std::vector<Case> cases{
        {"logo.svg", svg, "an SVG", "PNG"},
        {"logo.png", svg, "an SVG", "PNG"},
        {"logo.SVGZ", "\x1F\x8B", "an SVG", "PNG"},
        {"label", "%PDF-1.7\n", "a PDF", "PNG"},
        {"label.ai", "%PDF-1.7\n", "an Illustrator", "PNG"},
        {"label.eps", "%!PS-Adobe-3.0 EPSF-3.0\n", "an EPS", "PNG"},
        {"photo.jpg", big(24, 4) + "ftypheic" + big(0, 4) + "mif1heic", "a HEIC", "JPEG"},
        {"photo", big(24, 4) + "ftypavif" + big(0, 4) + "mif1miaf", "an AVIF", "JPEG"},
        {"part.txt", "ISO-10303-21;\nHEADER;\n", "a STEP", "STL"},
        {"part.stp", "/* a comment */ ISO-10303-21;\n", "a STEP", "STL"},
        {"part", std::string(72, ' ') + "S      1\n", "an IGES", "STL"},
    };
    const Scratch scratch;
    for (const Case& each : cases) {
        const std::filesystem::path path = scratch.write(each.name, each.content);
        const auto is_advised = testing::ThrowsMessage<Error>(
            testing::AllOf(HasSubstr(each.name + ": it is " + each.kind), HasSubstr(each.advice)));
        EXPECT_THAT([&] { load_mesh(path); }, is_advised);
        EXPECT_THAT([&] { load_image(path); }, is_advised);
    }
    EXPECT_THAT([&] { load_mesh(scratch.write("page", "<html><svg/></html>")); },
                testing::ThrowsMessage<Error>(HasSubstr("none of the mesh formats")));
}

}  // namespace
}  // namespace texwrap::test
