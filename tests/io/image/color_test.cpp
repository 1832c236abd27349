#include <cmath>

#include <gmock/gmock.h>
#include <lcms2.h>
#include <zlib.h>

#include "io/image/made_files.hpp"

namespace texwrap::test {
namespace {

using namespace std::string_literals;
using testing::HasSubstr;

constexpr cmsCIExyYTRIPLE srgb_primaries{{0.64, 0.33, 1}, {0.30, 0.60, 1}, {0.15, 0.06, 1}};
constexpr cmsCIExyYTRIPLE p3_primaries{{0.68, 0.32, 1}, {0.265, 0.69, 1}, {0.15, 0.06, 1}};
constexpr cmsCIExyYTRIPLE adobe_primaries{{0.64, 0.33, 1}, {0.21, 0.71, 1}, {0.15, 0.06, 1}};

double light_of(double level) {
    return level <= 0.04045 ? level / 12.92 : std::pow((level + 0.055) / 1.055, 2.4);
}

int srgb_of(double light) {
    light = std::clamp(light, 0.0, 1.0);
    return std::lround(255 * (light <= 0.0031308 ? 12.92 * light : 1.055 * std::pow(light, 1 / 2.4) - 0.055));
}

/// By the matrix from Display P3 to sRGB that follows from their primaries.
Image from_p3(Image image) {
    for (Rgba& pixel : image.pixels) {
        const double r = light_of(pixel.r / 255.0);
        const double g = light_of(pixel.g / 255.0);
        const double b = light_of(pixel.b / 255.0);
        pixel = {srgb_of(1.22494 * r - 0.22494 * g), srgb_of(-0.04206 * r + 1.04206 * g),
                 srgb_of(-0.01964 * r - 0.07864 * g + 1.09827 * b), pixel.a};
    }
    return image;
}

std::string saved(cmsHPROFILE profile) {
    cmsUInt32Number size = 0;
    cmsSaveProfileToMem(profile, nullptr, &size);
    std::string bytes(size, 0);
    cmsSaveProfileToMem(profile, bytes.data(), &size);
    cmsCloseProfile(profile);
    return bytes;
}

/// As a table, which is how older profiles hold it.
cmsToneCurve* srgb_curve() {
    std::vector<cmsUInt16Number> table(1024);
    for (int i = 0; i < 1024; ++i) table[i] = std::lround(65535 * light_of(i / 1023.0));
    return cmsBuildTabulatedToneCurve16(nullptr, table.size(), table.data());
}

/// This and the next free the curve.
std::string rgb_profile(const cmsCIExyYTRIPLE& primaries, cmsToneCurve* curve) {
    const cmsCIExyY d65{0.3127, 0.3290, 1};
    const std::array curves{curve, curve, curve};
    auto* const profile = cmsCreateRGBProfile(&d65, &primaries, curves.data());
    cmsFreeToneCurve(curve);
    return saved(profile);
}

std::string grey_profile(cmsToneCurve* curve) {
    auto* const profile = cmsCreateGrayProfile(cmsD50_xyY(), curve);
    cmsFreeToneCurve(curve);
    return saved(profile);
}

/// A press on which any solid ink prints black, except cyan alone, which prints a lightness of 50.
std::string press_profile() {
    auto* const profile = cmsCreateProfilePlaceholder(nullptr);
    cmsSetProfileVersion(profile, 2.1);
    cmsSetDeviceClass(profile, cmsSigInputClass);
    cmsSetColorSpace(profile, cmsSigCmykData);
    cmsSetPCS(profile, cmsSigLabData);
    std::vector<cmsUInt16Number> corners;
    for (int i = 0; i < 16; ++i) {
        const cmsUInt16Number lightness = i == 0 ? 0xFF00 : i == 8 ? 0x7F80 : 0;
        corners.insert(corners.end(), {lightness, 0x8000, 0x8000});
    }
    cmsPipeline* const table = cmsPipelineAlloc(nullptr, 4, 3);
    cmsPipelineInsertStage(table, cmsAT_END, cmsStageAllocCLut16bit(nullptr, 2, 4, 3, corners.data()));
    cmsWriteTag(profile, cmsSigAToB0Tag, table);
    cmsPipelineFree(table);
    return saved(profile);
}

std::string deflated(const std::string& data) {
    uLongf size = compressBound(data.size());
    std::string packed(size, 0);
    compress(reinterpret_cast<Bytef*>(packed.data()), &size, reinterpret_cast<const Bytef*>(data.data()),
             data.size());
    return packed.substr(0, size);
}

std::string png_chunk(const std::string& type, const std::string& data) {
    const std::string body = type + data;
    return big(data.size(), 4) + body +
           big(crc32(0, reinterpret_cast<const Bytef*>(body.data()), body.size()), 4);
}

std::string png_with(std::string png, const std::string& profile) {
    return png.insert(33, png_chunk("iCCP", "name\0\0"s + deflated(profile)));
}

std::string png_row(int width, int bits, int color_type, const std::string& samples) {
    return "\x89PNG\r\n\x1A\n" +
           png_chunk("IHDR", big(width, 4) + big(1, 4) + big(bits, 1) + big(color_type, 1) + big(0, 3)) +
           png_chunk("IDAT", deflated('\0' + samples)) + png_chunk("IEND", "");
}

/// In two pieces, the second first.
std::string jpeg_with(std::string jpeg, const std::string& profile) {
    const auto piece = [](char number, const std::string& data) {
        return "\xFF\xE2" + big(data.size() + 16, 2) + "ICC_PROFILE\0"s + number + '\2' + data;
    };
    return jpeg.insert(2, piece(2, profile.substr(100)) + piece(1, profile.substr(0, 100)));
}

const std::string p3 = rgb_profile(p3_primaries, srgb_curve());

TEST(Profiles, WideColoursComeOutAsTheyLook) {
    const std::vector<Rgba> looks{{220, 30, 41, 255}, {0, 150, 70, 255}, {20, 70, 160, 128}};
    const Image adobe{3, 1, {{189, 35, 45, 255}, {83, 149, 77, 255}, {46, 72, 157, 128}}};
    const std::string adobe_profile = rgb_profile(adobe_primaries, cmsBuildGamma(nullptr, 563 / 256.0));
    EXPECT_LE(difference(decode(png_with(png_of(adobe), adobe_profile)), looks), 1);

    Image grid{52, 52 * 52};
    for (int i = 0; i < 52 * 52 * 52; ++i)
        grid.pixels.emplace_back(i % 52 * 5, i / 52 % 52 * 5, i / 52 / 52 * 5, 255);
    EXPECT_LE(difference(decode(png_with(png_of(grid), p3)), from_p3(grid)), 1);
}

TEST(Profiles, EveryFormatAppliesItsOwnUnlessAskedNotTo) {
    const std::string lossless = read_file(fixtures / "alpha_lossless.webp").substr(12);
    // Red and blue trade places, which shows even on the fixtures' pure colours.
    const std::string swapped =
        rgb_profile({srgb_primaries.Blue, srgb_primaries.Green, srgb_primaries.Red}, srgb_curve());
    const std::string webp = "WEBPVP8X" + little(10, 4) + little(0x30, 4) + little(20, 3) + little(15, 3) +
                             "ICCP" + little(swapped.size(), 4) + swapped + lossless;
    std::string bmp = read_file(fixtures / "alpha_v5.bmp");
    bmp.replace(70, 4, "DEBM").replace(126, 8, little(bmp.size() - 14, 4) + little(swapped.size(), 4));
    for (const std::string& file :
         {jpeg_with(read_file(fixtures / "baseline.jpg"), swapped),
          png_with(read_file(fixtures / "palette.png"), swapped), "RIFF" + little(webp.size(), 4) + webp,
          bmp + swapped, Tiff{.samples = "\xFF\0\0"s, .profile = swapped}.file(),
          Psd{.samples = "\xFF\0\0"s, .resources = {{1039, swapped}}}.file()}) {
        SCOPED_TRACE(file.substr(0, 4));
        Image stored = decode(file, Profile::ignore);
        EXPECT_GE(stored.pixels[0].r, 251);
        EXPECT_EQ(stored.encoded.empty(),
                  stored.format != ImageFormat::png && stored.format != ImageFormat::jpeg);
        for (Rgba& pixel : stored.pixels) std::swap(pixel.r, pixel.b);
        EXPECT_LE(difference(decode(file), stored), 1);
        EXPECT_TRUE(decode(file).encoded.empty());
        EXPECT_EQ(notices_of(file), "");
    }
}

TEST(Profiles, SrgbKeepsThePixelsAndTheFile) {
    for (const std::string& profile :
         {rgb_profile(srgb_primaries, srgb_curve()), saved(cmsCreate_sRGBProfile())}) {
        const std::string jpeg = read_file(fixtures / "baseline.jpg");
        const std::string png = read_file(fixtures / "alpha_rgba.png");
        for (const auto& [tagged, plain] :
             {std::pair(jpeg_with(jpeg, profile), jpeg), {png_with(png, profile), png}}) {
            EXPECT_TRUE(decode(tagged).pixels == decode(plain).pixels);
            EXPECT_FALSE(decode(tagged).encoded.empty());
            EXPECT_EQ(decode(tagged).encoded, decode(plain).encoded);
        }
    }
    EXPECT_FALSE(decode(png_with(png_row(1, 8, 0, "a"), grey_profile(srgb_curve()))).encoded.empty());
    // A plain gamma of 2.2 is darker in the shadows: (16 / 255)^2.2 is 7.5 / 255 / 12.92.
    const std::string gamma = rgb_profile(srgb_primaries, cmsBuildGamma(nullptr, 2.2));
    EXPECT_EQ(decode(png_with(png_row(1, 8, 2, "\x10\x10\x10"), gamma)).pixels[0].r, 7);
}

TEST(Profiles, DeepShadowsSurviveALinearProfile) {
    const std::string linear_rgb = rgb_profile(srgb_primaries, cmsBuildGamma(nullptr, 1));
    const std::string linear_grey = grey_profile(cmsBuildGamma(nullptr, 1));
    for (const int level : {20, 100, 400, 30000}) {
        const int shown = srgb_of(level / 65535.0);
        for (const std::string& file :
             {png_with(png_row(1, 16, 2, big(level, 2) + big(level, 2) + big(level, 2)), linear_rgb),
              png_with(png_row(1, 16, 0, big(level, 2)), linear_grey),
              Tiff{1, 1, PHOTOMETRIC_MINISBLACK, 1, 16, little(level, 2), {}, linear_grey}.file()}) {
            EXPECT_EQ(difference(decode(file), {Rgba(shown, shown, shown, 255)}), 0) << level;
        }
    }
}

TEST(Profiles, ABadOneIsPassedOverWithANotice) {
    const Image picture{1, 1, {{202, 54, 52, 255}}};
    const std::array<cmsUInt16Number, 2> flat{0, 0};
    const std::vector<std::pair<std::string, std::string>> cases{
        {std::string(300, 'x'), "it is damaged"},
        {p3.substr(0, p3.size() / 2), "it is damaged"},
        {rgb_profile(p3_primaries, cmsBuildTabulatedToneCurve16(nullptr, 2, flat.data())), "it is damaged"},
        {grey_profile(srgb_curve()), "it is not for RGB pixels"},
        {press_profile(), "it is not for RGB pixels"},
    };
    for (const auto& [profile, cause] : cases) {
        const std::string file = png_with(png_of(picture), profile);
        EXPECT_TRUE(decode(file).pixels == picture.pixels);
        EXPECT_EQ(notices_of(file), "made.img: its colour profile was passed over, as " + cause + "\n");
    }
    const std::string unpackable = png_of(picture).insert(33, png_chunk("iCCP", "name\0\0not deflated"s));
    EXPECT_TRUE(decode(unpackable).pixels == picture.pixels);
}

TEST(Profiles, PngGammaIsNeitherAppliedNorExported) {
    const std::string plain = png_row(1, 8, 0, "a");
    const Image image = decode(std::string(plain).insert(33, png_chunk("gAMA", big(100'000, 4))));
    EXPECT_EQ(image.pixels[0].r, 'a');
    EXPECT_EQ(std::string(image.encoded.begin(), image.encoded.end()), plain);
}

TEST(Inks, TheEmbeddedProfileDecides) {
    const std::string tiff =
        Tiff{3, 1, PHOTOMETRIC_SEPARATED, 4, 8, "\0\0\0\0\xFF\0\0\0\0\xFF\0\0"s, {}, press_profile()}.file();
    // A lightness of 50 is (66 / 116)^3 of the light.
    const int middle = srgb_of(std::pow(66.0 / 116, 3));
    EXPECT_LE(difference(decode(tiff), {white, Rgba(middle, middle, middle, 255), black}), 1);
    EXPECT_EQ(notices_of(tiff), "");
    const Image jpeg = decode(jpeg_with(read_file(fixtures / "inks.jpg"), press_profile()));
    EXPECT_LE(difference({2, 1, {jpeg.at(0, 0), jpeg.at(20, 15)}}, {black, white}), 4);
}

TEST(Inks, WithoutAProfileEachTakesAwayItsOwnChannel) {
    const std::string file = Tiff{2, 1, PHOTOMETRIC_SEPARATED, 4, 8, "\xFF\0\0\0\0\x33\0\x33"s}.file();
    EXPECT_EQ(difference(decode(file), {Rgba(0, 255, 255, 255), Rgba(204, 163, 204, 255)}), 0);
    for (const char* name : {"inks.jpg", "inks.tif", "inks.psd"}) {
        EXPECT_THAT(notices_of(read_file(fixtures / name)), HasSubstr("no profile")) << name;
    }
}

}  // namespace
}  // namespace texwrap::test
