#include <algorithm>
#include <array>
#include <csetjmp>
#include <cstdio>
#include <map>
#include <new>
#include <vector>

#include <fmt/core.h>
#include <jpeglib.h>
// This one needs jpeglib.h before it.
#include <jerror.h>

#include "io/image/color.hpp"
#include "io/image/orientation.hpp"

namespace texwrap::bitmap {
namespace {

constexpr int exif_marker = JPEG_APP0 + 1;
constexpr int profile_marker = JPEG_APP0 + 2;

/// libjpeg, with its failures as exceptions. It would paint on past missing data, so that is a failure too.
class Decoder {
public:
    jpeg_decompress_struct state{};

    explicit Decoder(Bytes file) : file_(file) {
        state.err = jpeg_std_error(&errors_);
        state.client_data = this;
        errors_.error_exit = fail;
        errors_.emit_message = [](j_common_ptr common, int level) {
            if (level < 0 && !is_harmless(common->err->msg_code)) fail(common);
        };
        // Each scan passes over the whole picture; real files have about ten.
        monitor_.progress_monitor = [](j_common_ptr common) {
            if (static_cast<Decoder*>(common->client_data)->state.input_scan_number <= 500) return;
            common->err->msg_code = JERR_BAD_SCAN_SCRIPT;
            fail(common);
        };
    }
    Decoder(const Decoder&) = delete;
    Decoder& operator=(const Decoder&) = delete;
    ~Decoder() { jpeg_destroy_decompress(&state); }

    /// Not part of the constructor, so that the destructor runs if it fails.
    void read_header() {
        run([&] {
            jpeg_create_decompress(&state);
            state.progress = &monitor_;
            jpeg_mem_src(&state, file_.data(), file_.size());
            jpeg_save_markers(&state, exif_marker, 0xFFFF);
            jpeg_save_markers(&state, profile_marker, 0xFFFF);
            jpeg_read_header(&state, TRUE);
        });
    }

    /// A failure jumps out of `calls`, which therefore must own nothing.
    template <class Calls>
    void run(const Calls& calls) {
        if (setjmp(failure_) != 0) throw_failure();
        calls();
    }

private:
    static bool is_harmless(int warning) {
        return warning == JWRN_EXTRANEOUS_DATA || warning == JWRN_JFIF_MAJOR || warning == JWRN_ADOBE_XFORM ||
               warning == JWRN_NOT_SEQUENTIAL;
    }

    [[noreturn]] static void fail(j_common_ptr common) {
        std::longjmp(static_cast<Decoder*>(common->client_data)->failure_, 1);
    }

    [[noreturn]] void throw_failure() {
        if (errors_.msg_code == JERR_OUT_OF_MEMORY) throw std::bad_alloc();
        if (errors_.msg_code == JWRN_JPEG_EOF) require_length(file_, file_.size() + 1, "JPEG data");
        std::array<char, JMSG_LENGTH_MAX> cause{};
        errors_.format_message(reinterpret_cast<j_common_ptr>(&state), cause.data());
        const std::size_t left = state.src != nullptr ? state.src->bytes_in_buffer : file_.size();
        throw Error(fmt::format("byte {}: the JPEG cannot be read ({})", file_.size() - left, cause.data()));
    }

    Bytes file_;
    jpeg_error_mgr errors_{};
    jpeg_progress_mgr monitor_{};
    std::jmp_buf failure_{};
};

Exif exif_in(jpeg_saved_marker_ptr marker) {
    for (; marker != nullptr; marker = marker->next) {
        const Bytes data(marker->data, marker->data_length);
        if (marker->marker == exif_marker && as_chars(data).starts_with("Exif")) return read_exif(data);
    }
    return {};
}

/// Joins the numbered pieces. jpeg_read_icc_profile would give nothing where they are misnumbered.
std::vector<std::uint8_t> profile_in(jpeg_saved_marker_ptr marker) {
    constexpr std::size_t number = 12;
    constexpr std::size_t start = 14;
    std::multimap<int, Bytes> pieces;
    for (; marker != nullptr; marker = marker->next) {
        const Bytes data(marker->data, marker->data_length);
        if (marker->marker == profile_marker && data.size() > start &&
            as_chars(data).starts_with("ICC_PROFILE")) {
            pieces.emplace(data[number], data.subspan(start));
        }
    }
    std::vector<std::uint8_t> profile;
    for (const auto& [place, piece] : pieces) profile.insert(profile.end(), piece.begin(), piece.end());
    return profile;
}

/// Where the coded data that starts here ends: at the first marker that is no stuffed byte and no restart.
std::size_t end_of_scan(std::string_view file, std::size_t at) {
    for (; (at = file.find('\xFF', at)) < file.size() - 1; at += 2) {
        const auto next = static_cast<std::uint8_t>(file[at + 1]);
        if (next != 0 && (next & 0xF8) != JPEG_RST0) return at;
    }
    return file.size();
}

/// The file's coded picture alone. Applications' segments, comments and whatever follows the end can hold a
/// place, a name, thumbnails or a video. Nothing, if the file's markers do not lead to an end.
std::vector<std::uint8_t> picture_segments(Bytes file) {
    constexpr std::uint8_t start_of_scan = 0xDA;
    std::vector<std::uint8_t> picture{0xFF, 0xD8};
    picture.reserve(file.size());
    const auto keep = [&](Bytes bytes) { picture.insert(picture.end(), bytes.begin(), bytes.end()); };
    for (std::size_t at = 2; (at = as_chars(file).find('\xFF', at)) < file.size() - 1;) {
        const std::uint8_t marker = file[at + 1];
        if (marker == JPEG_EOI) {
            keep(file.subspan(at, 2));
            return picture;
        }
        // Padding, and markers without a segment.
        if (marker == 0xFF || marker <= 1 || (marker & 0xF8) == JPEG_RST0) {
            ++at;
            continue;
        }
        std::size_t end = std::min<std::size_t>(at + 2 + big_endian(file, at + 2, 2), file.size());
        if (marker == start_of_scan) end = end_of_scan(as_chars(file), end);
        const Bytes segment = file.subspan(at, end - at);
        const auto is = [&](int application, std::string_view name, std::size_t size) {
            return marker == JPEG_APP0 + application && segment.size() >= size &&
                   as_chars(segment).substr(4).starts_with(name);
        };
        // The fixed fields of JFIF and Adobe say how the colours are coded.
        if (is(0, "JFIF", 18)) {
            picture.insert(picture.end(), {0xFF, marker, 0, 16});
            keep(segment.subspan(4, 12));
            picture.insert(picture.end(), {0, 0});
        } else if (is(14, "Adobe", 16)) {
            picture.insert(picture.end(), {0xFF, marker, 0, 14});
            keep(segment.subspan(4, 12));
        } else if (marker < JPEG_APP0) {
            keep(segment);
        }
        at = end;
    }
    return {};
}

}  // namespace

bool is_jpeg(Bytes file) {
    return as_chars(file).starts_with("\xFF\xD8\xFF");
}

Image decode_jpeg(Bytes file, Reading& reading) {
    Decoder decoder(file);
    jpeg_decompress_struct& jpeg = decoder.state;
    decoder.read_header();
    // A block of 8 x 8 pixels takes at least one bit.
    require_packable(jpeg.image_width, jpeg.image_height, file, 8 * 64);
    const auto [orientation, pixels_a_metre] = exif_in(jpeg.marker_list);
    const bool inks = jpeg.num_components == 4;
    const ColorModel model = inks                       ? ColorModel::inks
                             : jpeg.num_components == 1 ? ColorModel::grey
                                                        : ColorModel::rgb;
    const ColorConverter converter({model, profile_in(jpeg.marker_list)}, reading);
    const bool plain = orientation == 1 && converter.keeps_levels() && jpeg.arith_code == FALSE;
    jpeg.out_color_space = inks ? JCS_CMYK : JCS_EXT_RGBA;

    Image image = blank_image(jpeg.image_width, jpeg.image_height);
    decoder.run([&] {
        jpeg_start_decompress(&jpeg);
        while (jpeg.output_scanline < jpeg.output_height) {
            auto* row = reinterpret_cast<JSAMPROW>(&image.at(0, static_cast<int>(jpeg.output_scanline)));
            jpeg_read_scanlines(&jpeg, &row, 1);
        }
        jpeg_finish_decompress(&jpeg);
    });
    // JPEG files store inks as Photoshop does, with 255 for none.
    if (inks) {
        for (Rgba& pixel : image.pixels) pixel = Rgba(255) - pixel;
    }
    converter.convert(image);
    turn_upright(image, orientation);
    set_resolution(image, jpeg.density_unit == 0
                              ? pixels_a_metre
                              : jpeg.X_density * (jpeg.density_unit == 1 ? inches_a_metre : 100));
    if (plain) image.encoded = picture_segments(file);
    return image;
}

}  // namespace texwrap::bitmap
