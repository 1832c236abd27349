#include <sys/resource.h>

#include <array>
#include <cstring>

#include <gtest/gtest.h>
#include <rapidcheck.h>
#include <stb_image.h>

#include <texwrap/load.hpp>

#include "io/image/bitmaps.hpp"
#include "io/image/made_files.hpp"
#include "support/split.hpp"

namespace texwrap::test {
namespace {

using namespace std::string_literals;
namespace fs = std::filesystem;

Image decode_with_stb(const std::string& file) {
    Image image;
    stbi_uc* pixels =
        stbi_load_from_memory(reinterpret_cast<const stbi_uc*>(file.data()), static_cast<int>(file.size()),
                              &image.width, &image.height, nullptr, 4);
    if (pixels == nullptr) throw std::runtime_error(stbi_failure_reason());
    image.pixels.resize(static_cast<std::size_t>(image.width) * image.height);
    std::memcpy(&image.pixels[0].r, pixels, image.pixels.size() * 4);
    stbi_image_free(pixels);
    return image;
}

/// The picture that make.sh describes.
Image six_cells(bool alpha) {
    const std::array cells{red,  Rgba(0, 255, 0, alpha ? 128 : 255), blue, Rgba(255, 255, 0, 255), black,
                           white};
    Image image{.width = 21, .height = 16};
    for (int i = 0; i < 21 * 16; ++i) image.pixels.push_back(cells[i / 21 / 8 * 3 + i % 21 / 8]);
    return image;
}

/// Takes from `cells` the colour of the pixels that subsampling mixes with the next cell's.
void mend_cell_borders(Image& image, const Image& cells) {
    for (int y = 0; y < image.height; ++y) {
        for (int x = 0; x < image.width; ++x) {
            if ((x + 1) % 8 < 2 || (y + 1) % 8 < 2)
                image.at(x, y) = {glm::u8vec3(cells.at(x, y)), image.at(x, y).a};
        }
    }
}

std::vector<fs::path> fixture_files() {
    std::vector<fs::path> files;
    for (const fs::path& path : fs::directory_iterator(fixtures)) {
        if (path.extension() != ".sh") files.push_back(path);
    }
    return files;
}

/// With a palette of red and blue.
std::string bmp(int width, int height, int bits, int compression, const std::string& pixels) {
    return "BM" + little(0, 8) + little(62, 4) + little(40, 4) + little(width, 4) + little(height, 4) +
           little(1, 2) + little(bits, 2) + little(compression, 4) + std::string(20, 0) +
           "\0\0\xFF\0\xFF\0\0\0"s + pixels;
}

std::string tga(int type, int width, int height, int bits, int descriptor, const std::string& pixels) {
    return little(0, 2) + little(type, 2) + little(0, 8) + little(width, 2) + little(height, 2) +
           little(bits, 1) + little(descriptor, 1) + pixels;
}

std::string utf16(const std::string& ascii) {
    std::string text = "\xFF\xFE";
    for (const char letter : ascii) text += little(letter, 2);
    return text;
}

TEST(Bitmaps, EveryWayOfSavingGivesThePicture) {
    ASSERT_EQ(fixture_files().size(), 37U);
    for (const fs::path& path : fixture_files()) {
        SCOPED_TRACE(path);
        const std::string name = path.filename();
        Image image = load_image(path);
        const Image cells = six_cells(name.starts_with("alpha_"));
        const bool is_subsampled = name == "alpha_lossy.webp";
        if (is_subsampled) mend_cell_borders(image, cells);
        EXPECT_LE(difference(image, cells), name.ends_with(".jpg") || is_subsampled ? 4 : 0);
        EXPECT_EQ(image.name, name);
        EXPECT_EQ(image.stored_rows == RowOrder::bottom_up,
                  name.ends_with(".bmp") || name == "alpha_runs.tga");
        const bool reusable = name == "palette.png" || name == "alpha_rgba.png" || name == "baseline.jpg" ||
                              name == "progressive.jpg";
        EXPECT_EQ(!image.encoded.empty(), reusable);
        EXPECT_TRUE(!reusable || decode_image(image.encoded, name).pixels == image.pixels);
    }
}

TEST(Bitmaps, OnlyThePictureOfAPhotoIsKeptForExports) {
    const auto kept = [](const std::string& file) {
        const std::vector<std::uint8_t> bytes = decode(file).encoded;
        return std::string(bytes.begin(), bytes.end());
    };
    const auto segment = [](char marker, const std::string& data) {
        return "\xFF"s + marker + '\0' + static_cast<char>(data.size() + 2) + data;
    };
    for (const char* name : {"baseline.jpg", "progressive.jpg"}) {
        const std::string clean = read_file(fixtures / name);
        std::string photo = clean + "....ftypmp42 a video";
        photo.insert(photo.rfind("\xFF\xDA"), segment('\xFE', "a comment before the last scan"));
        photo.insert(2, segment('\xE1', "Exif\0\0GPS 51.5"s) + segment('\xED', "Photoshop 3.0 an author") +
                            segment('\xE0', "JFXX a thumbnail"));
        EXPECT_EQ(kept(photo), clean);
    }
    const std::string clean = kept(read_file(fixtures / "alpha_rgba.png"));
    // The checksum is that of "tEXtAuthor\0Anna".
    const std::string text = "\0\0\0\013tEXtAuthor\0Anna\xD8\xF5\x84\x54"s;
    EXPECT_EQ(
        kept(std::string(clean).insert(33, text).insert(clean.size() + text.size() - 12, text) + "a video"),
        clean);
    EXPECT_NE(read_file(fixtures / "alpha_rgba.png").find(clean.substr(clean.find("IDAT"), 20)),
              std::string::npos);
}

TEST(Bitmaps, ACutOffFileIsRefusedUnlessOnlyItsTrailerIsGone) {
    for (const fs::path& path : fixture_files()) {
        const std::string file = read_file(path);
        const Image whole = decode(file);
        // A text that is cut inside its last number looks whole.
        const std::size_t end = file.size() - (path.filename() == "text.ppm" ? 5 : 0);
        for (std::size_t size = 0; size < end; ++size) {
            const std::string message = refusal(file.substr(0, size));
            ASSERT_TRUE(message.empty() ? decode(file.substr(0, size)).pixels == whole.pixels
                                        : message.starts_with("made.img: "))
                << path << " cut to " << size;
        }
    }
}

TEST(Bitmaps, OddFormsAreRead) {
    const std::vector<Rgba> red_blue{red, blue};
    const std::vector<std::pair<std::string, std::vector<Rgba>>> cases{
        {bmp(1, -2, 1, 0, "\0\0\0\0\x80"s), red_blue},
        {bmp(1, 2, 32, 0, "\xFF\0\0\0\0\0\xFF\0"s), red_blue},
        {bmp(2, 1, 16, 0, "\0\x7C\x1F\0"s), red_blue},
        {bmp(3, 1, 4, 2, "\3\1\0\1"s), {red, blue, red}},
        {bmp(4, 1, 8, 1, "\0\2\1\0\0\3\1\0\1\0\0\1"s), {Rgba(0), blue, red, blue}},
        {bmp(2, 1, 0, 5, png_of({2, 1, red_blue})), red_blue},
        {tga(2, 2, 1, 24, 0x10, "\xFF\0\0\0\0\xFF"s), red_blue},
        {tga(2, 2, 1, 32, 0, "\0\0\xFF\0\xFF\0\0\0"s), red_blue},
        {tga(2, 1, 1, 32, 0, "\0\0\xFF\x40"s), {Rgba(255, 0, 0, 64)}},
        {tga(2, 1, 1, 32, 0, "\0\0\xFF\x40"s + std::string(495, 0) + little(22, 8) + "TRUEVISION-XFILE.\0"s),
         {red}},
        {utf16("P3\r\n2 1\r\n255\r\n255 0 0\r\n0 0 255\r\n"), red_blue},
        {"P1 2 1\n10", {black, white}},
        {"P4 1 2\n\x80\x7F", {black, white}},
        {"P2 2 1 15 5 15", {Rgba(85, 85, 85, 255), white}},
        {"P5 1 1 1000\n\x01\x90", {Rgba(102, 102, 102, 255)}},
        {"\xEF\xBB\xBFP3\r# one\r2\t1#two\r255\r+255 0 00 0.0 0 2.55e+02\r\x1A", red_blue},
        {"P5 2 1 255\r\n\n", {Rgba(10, 10, 10, 255), Rgba(10, 10, 10, 255)}},
        {"P5\r\n2 1\r\n255\r\n\0\xFF"s, {black, white}},
        {"P5\r\n2 1\r\n255\r\n\r\n\xFF", {Rgba(10, 10, 10, 255), white}},
    };
    for (std::size_t i = 0; i < cases.size(); ++i) {
        ASSERT_EQ(refusal(cases[i].first), "") << "case " << i;
        EXPECT_TRUE(decode(cases[i].first).pixels == cases[i].second) << "case " << i;
    }
}

TEST(Bitmaps, DamageIsNamed) {
    std::string flipped_bit = read_file(fixtures / "alpha_rgba.png");
    flipped_bit[flipped_bit.find("IDAT") + 20] ^= 1;
    const std::string jpeg = read_file(fixtures / "baseline.jpg");
    expect_refusals({
        {"", "empty"},
        {"BMW owners' club newsletter", "does not start as"},
        {flipped_bit, "the PNG is damaged"},
        {jpeg.substr(0, jpeg.size() - 12) + "\xFF\xD9", "premature end"},
        {bmp(0, 1, 24, 0, "abc"), "has no pixels"},
        {bmp(1, 1, 0, 4, ""), "the JPEG cannot be read"},
        {bmp(1, 1, 64, 0, "12345678"), "64 bits a pixel"},
        {bmp(1, 1, 8, 0, "\7"), "byte 62: colour 7 is not in the palette of 2"},
        {bmp(2, 2, 8, 1, "\x40\1\0\1"s), "a run leaves the picture"},
        {"P3\n1 1\n255\n1 256 3\n", "line 4: the sample \"256\" is not a whole number from 0 to 255"},
        {"P2 1 1 1 0.5", "\"0.5\" is not a whole number"},
        {utf16("P6 1 1 255 abc"), "saved as UTF-16"},
        {utf16("P3 1 1 255 1 2 3") + "x", "UTF-16 text is cut off"},
        {"P5 1 1 0 a", "at least 1"},
        {"P5 1 1 15 a", "the sample 97 is above the maximum of 15"},
    });
}

#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
#define TEXWRAP_SHADOW_MEMORY
#elif defined(__has_feature)
#if __has_feature(address_sanitizer) || __has_feature(thread_sanitizer)
#define TEXWRAP_SHADOW_MEMORY
#endif
#endif

TEST(Bitmaps, HugeSizesAreRefusedWithinAMemoryLimit) {
#ifdef TEXWRAP_SHADOW_MEMORY
    GTEST_SKIP() << "sanitizers reserve more address space than the limit";
#endif
    std::string jpeg = read_file(fixtures / "baseline.jpg");
    jpeg.replace(jpeg.find("\xFF\xC0") + 5, 4, "\x75\x30\x75\x30");
    // The header of a 30000 x 30000 picture, with its checksum from zlib.
    const std::string png =
        png_of({1, 1, {red}}).replace(16, 17, "\0\0\x75\x30\0\0\x75\x30\x08\x06\0\0\0\x66\x27\xF8\xBA"s);

    rlimit before{};
    getrlimit(RLIMIT_AS, &before);
    const rlimit limit{400U << 20, before.rlim_max};
    ASSERT_EQ(setrlimit(RLIMIT_AS, &limit), 0);
    expect_refusals({
        {bmp(32769, 1, 1, 0, ""), "past the limit of 32768"},
        {bmp(1, INT32_MIN, 1, 0, ""), "past the limit of 32768"},
        {"P6 4000000000 4000000000 255 ", "past the limit of 32768"},
        {tga(2, 65535, 65535, 24, 0, ""), "past the limit of 32768"},
        {bmp(30000, 30000, 24, 0, "abc"), "cut off"},
        {bmp(30000, 30000, 8, 1, "\0\1"s), "cannot hold 30000 x 30000"},
        {"P6 30000 30000 255 abc", "cut off"},
        {"P3 30000 30000 255 1 2 3", "cut off"},
        {tga(10, 30000, 30000, 24, 0, "\xFFrgb"), "cut off"},
        {jpeg, "cannot hold 30000 x 30000"},
        {png, "cannot hold 30000 x 30000"},
        {Tiff{.width = 40000, .samples = "abc"}.file(), "past the limit of 32768"},
        {Tiff{.width = 30000, .height = 30000, .samples = "abc"}.file(), "cannot hold 30000 x 30000"},
        {Tiff{.samples = "abc", .tags = {{TIFFTAG_TILEWIDTH, {30000}}, {TIFFTAG_TILELENGTH, {30000}}}}.file(),
         "cannot hold 30000 x 30000"},
        {Psd{.width = 40000}.file(), "past the limit of 32768"},
        {Psd{.width = 30000, .height = 30000, .samples = "abc"}.file(), "cut off"},
        {Psd{.width = 30000, .height = 30000, .compression = 1, .samples = std::string(200'000, 0)}.file(),
         "runs do not fit"},
        {"GIF89a" + little(30000, 2) + little(30000, 2) + "abc", "cannot hold 30000 x 30000"},
        {"#?RADIANCE\n\n-Y 30000 +X 30000\nrgbe", "cut off"},
        {"#?RADIANCE\n\n-Y 1 +X 9999999999\nrgbe", "past the limit of 32768"},
        {read_file(fixtures / "moving.webp").replace(24, 6, little(29999, 3) + little(29999, 3)),
         "cannot hold 30000 x 30000"},
        {bmp(20000, 20000, 8, 1, std::string(4'000'000, 0)), "not enough memory"},
    });
    setrlimit(RLIMIT_AS, &before);
}

TEST(Bitmaps, AFileIsKnownByItsContent) {
    const Scratch scratch;
    const fs::path path = scratch.write("纹理 é.OBJ", read_file(fixtures / "palette.png"));
    LoadLog log;
    EXPECT_TRUE(is_image_file(path));
    EXPECT_EQ(load_image(path, &log).format, ImageFormat::png);
    EXPECT_EQ(log.files, std::vector{path});
    EXPECT_FALSE(is_image_file(scratch.write("mesh.png", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n")));
    EXPECT_FALSE(is_image_file(scratch.write("binary.stl", std::string(84, 0))));
    EXPECT_FALSE(is_image_file(scratch / "missing.png"));
    EXPECT_FALSE(is_image_file(scratch.path()));
}

TEST(Bitmaps, AnEncodedPngReadsBackInAnotherDecoder) {
    EXPECT_TRUE(rc::check([] {
        Image image{.width = *rc::gen::inRange(1, 20), .height = *rc::gen::inRange(1, 20)};
        for (const std::uint32_t bits : *rc::gen::container<std::vector<std::uint32_t>>(
                 image.width * image.height, rc::gen::arbitrary<std::uint32_t>())) {
            image.pixels.emplace_back(bits, bits >> 8, bits >> 16, bits >> 24);
        }
        RC_ASSERT((decode_with_stb(png_of(image)).pixels == image.pixels) == true);
        RC_ASSERT((decode(png_of(image)).pixels == image.pixels) == true);
    }));
    EXPECT_THROW(encode_png({}), Error);
}

TEST(Bitmaps, EveryRowOfTheCorpusHolds) {
    const char* folder = std::getenv("TEXWRAP_CORPUS");
    if (folder == nullptr) GTEST_SKIP() << "TEXWRAP_CORPUS is not set";
    const fs::path corpus = folder;
    enum { path, kind, tier, width, height, references, tolerance, stored_rows };
    int read = 0;
    for (const std::string& line : split(read_file(corpus / "expected.tsv"), '\n')) {
        const std::vector<std::string> row = split(line, '\t');
        if (row.at(kind) == "mesh") {
            EXPECT_FALSE(is_image_file(corpus / row[path])) << row[path];
        }
        if (row[kind] != "image") continue;
        SCOPED_TRACE(row[path]);
        if (const std::string message = refusal(read_file(corpus / row[path])); !message.empty()) {
            EXPECT_EQ(row[tier], "optional") << message;
            continue;
        }
        const Image image = load_image(corpus / row[path]);
        int least = 256;
        for (const std::string& reference : split(row[references], '|')) {
            least = std::min(least, difference(image, decode_with_stb(read_file(corpus / reference))));
        }
        // This one's profile has a gamma of 2.2, which its reference takes for sRGB's curve.
        EXPECT_LE(least, row[path] == "bmp/q/rgb24prof2.bmp" ? 9 : std::stoi(row[tolerance]));
        EXPECT_EQ(image.stored_rows == RowOrder::bottom_up, row[stored_rows] == "bottom-up");
        ++read;
    }
    RecordProperty("read", read);
    EXPECT_GT(read, 0);
}

}  // namespace
}  // namespace texwrap::test
