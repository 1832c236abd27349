#include <algorithm>
#include <atomic>
#include <optional>
#include <vector>

#include <fmt/core.h>

#include <texwrap/limits.hpp>

#include "core/parallel.hpp"
#include "io/image/orientation.hpp"
#include "io/image/samples.hpp"
#include "io/image/tiff_file.hpp"

// libtiff unpacks the strips and tiles. Its own RGBA reader premultiplies alpha, drops to 8 bits before a
// profile could act and cannot read floats, so it serves only for YCbCr. It also tints Lab yellow.
namespace texwrap::bitmap {
namespace {

using Short = std::uint16_t;
using Long = std::uint32_t;

/// Where the samples lie. A strip is a tile as wide as the picture.
struct Layout {
    Long width = 0;
    Long height = 0;
    Long tile_width = 0;
    Long tile_height = 0;
    SampleType type;
    int samples = 0;
    bool is_planar = false;

    Long tiles_across() const { return block_count(width, tile_width); }
    Long tiles_in_plane() const { return tiles_across() * block_count(height, tile_height); }
    int samples_side_by_side() const { return is_planar ? 1 : samples; }
    std::uint64_t row_size() const {
        return type.bytes_for(std::uint64_t{tile_width} * samples_side_by_side());
    }
};

/// What the samples mean.
struct Meaning {
    ColorModel model = ColorModel::rgb;
    bool is_inverted = false;
    std::vector<DeepPixel> palette;
    std::optional<int> alpha;
    bool is_premultiplied = false;

    int colors() const { return palette.empty() ? channel_count(model) : 1; }
};

/// The directories that are pictures in their own right, not thumbnails or masks.
std::vector<toff_t> pages_of(Bytes file) {
    const TiffFile tiff(file);
    std::vector<toff_t> pages;
    do {
        const bool is_page =
            (tiff.field<Long>(TIFFTAG_SUBFILETYPE) & (FILETYPE_REDUCEDIMAGE | FILETYPE_MASK)) == 0;
        if (is_page) pages.push_back(TIFFCurrentDirOffset(tiff.get()));
    } while (TIFFReadDirectory(tiff.get()) != 0);
    tiff.check(true, "header");
    if (!pages.empty()) return pages;
    throw Error(
        "header: the TIFF lists only a thumbnail, as a camera's raw file does; save it as a JPEG or PNG");
}

/// Whether libjpeg is to turn the samples into RGB as it unpacks them.
bool is_jpeg_ycbcr(const TiffFile& tiff) {
    return tiff.field<Short>(TIFFTAG_COMPRESSION) == COMPRESSION_JPEG &&
           tiff.field<Short>(TIFFTAG_PHOTOMETRIC) == PHOTOMETRIC_YCBCR &&
           tiff.field<Short>(TIFFTAG_PLANARCONFIG) == PLANARCONFIG_CONTIG;
}

void turn_to(const TiffFile& tiff, toff_t page) {
    if (TIFFCurrentDirOffset(tiff.get()) != page)
        tiff.check(TIFFSetSubDirectory(tiff.get(), page) != 0, "header");
    if (is_jpeg_ycbcr(tiff)) TIFFSetField(tiff.get(), TIFFTAG_JPEGCOLORMODE, JPEGCOLORMODE_RGB);
}

Layout layout_of(const TiffFile& tiff) {
    const auto format = tiff.field<Short>(TIFFTAG_SAMPLEFORMAT);
    Layout layout{.width = tiff.field<Long>(TIFFTAG_IMAGEWIDTH),
                  .height = tiff.field<Long>(TIFFTAG_IMAGELENGTH),
                  .type = {tiff.field<Short>(TIFFTAG_BITSPERSAMPLE), format == SAMPLEFORMAT_IEEEFP},
                  .samples = tiff.field<Short>(TIFFTAG_SAMPLESPERPIXEL),
                  .is_planar = tiff.field<Short>(TIFFTAG_PLANARCONFIG) == PLANARCONFIG_SEPARATE};
    const bool is_tiled = TIFFIsTiled(tiff.get()) != 0;
    layout.tile_width = is_tiled ? tiff.field<Long>(TIFFTAG_TILEWIDTH) : layout.width;
    layout.tile_height = is_tiled ? tiff.field<Long>(TIFFTAG_TILELENGTH)
                                  : std::min(tiff.field<Long>(TIFFTAG_ROWSPERSTRIP), layout.height);
    return layout;
}

/// The most that one stored byte can unpack to.
std::uint64_t best_ratio_of(Short compression) {
    switch (compression) {
        case COMPRESSION_NONE: return 1;
        case COMPRESSION_PACKBITS: return 64;
        case COMPRESSION_LZW:
        case COMPRESSION_DEFLATE:
        case COMPRESSION_ADOBE_DEFLATE:
        case COMPRESSION_JPEG: return 2048;
        default: return 32768;
    }
}

void require_all_tiles(const TiffFile& tiff, const Layout& layout, Bytes file) {
    checked_area(layout.width, layout.height);
    const auto compression = tiff.field<Short>(TIFFTAG_COMPRESSION);
    if (TIFFIsCODECConfigured(compression) == 0) {
        throw Error(fmt::format("header: a TIFF with compression {} is not supported; save it with LZW",
                                compression));
    }
    // Subsampled colour halves the bits of a pixel at best.
    const std::uint64_t most_pixels =
        block_count(best_ratio_of(compression) * 16, layout.type.bits * layout.samples);
    require_packable(layout.width, layout.height, file, most_pixels);
    require_packable(layout.tile_width, layout.tile_height, file, most_pixels);
    if (layout.row_size() * layout.tile_height > limits::unpacked_bytes) {
        throw Error("header: one strip or tile of the TIFF is past the limit of 2 GiB");
    }
    const Long count = layout.tiles_in_plane() * (layout.is_planar ? layout.samples : 1);
    for (Long tile = 0; tile < count; ++tile) {
        const std::uint64_t start = TIFFGetStrileOffset(tiff.get(), tile);
        const std::uint64_t size = TIFFGetStrileByteCount(tiff.get(), tile);
        if (size == 0) throw Error(fmt::format("pixels: strip or tile {} of the TIFF is missing", tile));
        require_length(file, std::max({start, size, start + size}), "pixels");
    }
}

std::vector<DeepPixel> palette_of(const TiffFile& tiff, const SampleType& type) {
    std::array<const Short*, 3> map{};
    tiff.check(type.bits <= 16 && TIFFGetField(tiff.get(), TIFFTAG_COLORMAP, &map[0], &map[1], &map[2]) != 0,
               "palette");
    std::vector<DeepPixel> palette(std::size_t{1} << type.bits, opaque_black);
    // Some writers give levels of 8 bits, where 16 are due.
    const bool is_narrow = std::ranges::all_of(
        map, [&](const Short* levels) { return *std::max_element(levels, levels + palette.size()) < 256; });
    for (std::size_t i = 0; i < palette.size(); ++i) {
        for (int c = 0; c < 3; ++c) palette[i][c] = map[c][i] * (is_narrow ? 257 : 1);
    }
    return palette;
}

/// Nothing for YCbCr that is left to libtiff.
std::optional<Meaning> meaning_of(const TiffFile& tiff, const Layout& layout) {
    const Short fallback = layout.samples >= 3 ? PHOTOMETRIC_RGB : PHOTOMETRIC_MINISBLACK;
    const Short photometric =
        is_jpeg_ycbcr(tiff) ? PHOTOMETRIC_RGB : tiff.field(TIFFTAG_PHOTOMETRIC, fallback);
    Meaning meaning{.is_inverted = photometric == PHOTOMETRIC_MINISWHITE};
    switch (photometric) {
        case PHOTOMETRIC_MINISWHITE:
        case PHOTOMETRIC_MINISBLACK: meaning.model = ColorModel::grey; break;
        case PHOTOMETRIC_PALETTE: meaning.palette = palette_of(tiff, layout.type); break;
        case PHOTOMETRIC_RGB: break;
        case PHOTOMETRIC_SEPARATED: meaning.model = ColorModel::inks; break;
        case PHOTOMETRIC_YCBCR: return {};
        default:
            throw Error(fmt::format("header: a TIFF in {} is not supported; save it in RGB or CMYK",
                                    photometric >= PHOTOMETRIC_CIELAB && photometric <= PHOTOMETRIC_ITULAB
                                        ? "Lab"
                                        : fmt::format("colour space {}", photometric)));
    }
    const auto format = tiff.field<Short>(TIFFTAG_SAMPLEFORMAT);
    const bool is_signed =
        format != SAMPLEFORMAT_UINT && format != SAMPLEFORMAT_VOID && !layout.type.is_float;
    if (is_signed || !layout.type.is_supported()) {
        throw Error(fmt::format("header: a TIFF with {}samples of {} bits is not supported",
                                is_signed ? "signed or complex " : "", layout.type.bits));
    }
    if (layout.samples < meaning.colors()) {
        throw Error(
            fmt::format("header: the TIFF has {} of its {} channels", layout.samples, meaning.colors()));
    }
    if (meaning.model == ColorModel::inks && tiff.field<Short>(TIFFTAG_INKSET, INKSET_CMYK) != INKSET_CMYK) {
        throw Error("header: a TIFF with other inks than CMYK is not supported");
    }
    Short extra_count = 0;
    const Short* extras = nullptr;
    TIFFGetField(tiff.get(), TIFFTAG_EXTRASAMPLES, &extra_count, &extras);
    for (int i = 0; i < extra_count && !meaning.alpha; ++i) {
        const int sample = layout.samples - extra_count + i;
        if (extras[i] == EXTRASAMPLE_UNSPECIFIED || sample < meaning.colors()) continue;
        meaning.alpha = sample;
        meaning.is_premultiplied = extras[i] == EXTRASAMPLE_ASSOCALPHA;
    }
    return meaning;
}

Bytes profile_of(const TiffFile& tiff) {
    Long size = 0;
    const std::uint8_t* profile = nullptr;
    TIFFGetField(tiff.get(), TIFFTAG_ICCPROFILE, &size, &profile);
    return {profile, size};
}

/// Unpacks tiles into their place in the picture. Each thread needs its own.
class TileReader {
public:
    TileReader(Bytes file, toff_t page, const Layout& layout, const Meaning& meaning)
        : tiff_(file), layout_(layout), meaning_(meaning) {
        turn_to(tiff_, page);
        for (int i = 0; i < meaning.colors(); ++i) channels_.push_back({i, i});
        if (meaning.alpha) channels_.push_back({*meaning.alpha, deep_alpha});
        planes_.resize(layout.is_planar ? channels_.size() : 1);
    }

    /// True if a float was clipped.
    bool read(Long tile, const ColorConverter& converter, Image& image) {
        const Long left = tile % layout_.tiles_across() * layout_.tile_width;
        const Long top = tile / layout_.tiles_across() * layout_.tile_height;
        const Long rows = std::min(layout_.tile_height, layout_.height - top);
        unpack(tile, rows);
        std::atomic<bool> clipped = false;
        parallel_blocks(rows, 256, [&](Long begin, Long end) {
            std::vector<DeepPixel> pixels(std::min(layout_.tile_width, layout_.width - left));
            for (Long y = begin; y < end; ++y) {
                if (read_row(y, pixels)) clipped = true;
                converter.convert(pixels, &image.at(left, top + y));
            }
        });
        return clipped;
    }

private:
    struct Channel {
        int sample = 0;
        int place_in_pixel = 0;
    };

    void unpack(Long tile, Long rows) {
        const bool is_tiled = TIFFIsTiled(tiff_.get()) != 0;
        const auto read_encoded = is_tiled ? TIFFReadEncodedTile : TIFFReadEncodedStrip;
        for (std::size_t i = 0; i < planes_.size(); ++i) {
            planes_[i].resize(layout_.row_size() * (is_tiled ? layout_.tile_height : rows));
            const Long index = channels_[i].sample * layout_.tiles_in_plane() + tile;
            const tmsize_t size = std::ssize(planes_[i]);
            tiff_.check(read_encoded(tiff_.get(), index, planes_[i].data(), size) == size, "pixels");
        }
    }

    bool read_row(Long y, std::span<DeepPixel> pixels) const {
        std::ranges::fill(pixels, opaque_black);
        bool clipped = false;
        for (std::size_t i = 0; i < channels_.size(); ++i) {
            const std::uint8_t* const row = &planes_[layout_.is_planar ? i : 0][y * layout_.row_size()];
            clipped |= read_samples(row, layout_.type, layout_.is_planar ? 0 : channels_[i].sample,
                                    layout_.samples_side_by_side(), pixels, channels_[i].place_in_pixel);
        }
        if (!meaning_.palette.empty()) look_up_colors(pixels, meaning_.palette);
        if (meaning_.is_premultiplied) remove_matte(pixels, 0);
        if (meaning_.is_inverted) invert_colors(pixels);
        return clipped;
    }

    TiffFile tiff_;
    const Layout& layout_;
    const Meaning& meaning_;
    std::vector<Channel> channels_;
    std::vector<std::vector<std::uint8_t>> planes_;
};

Image read_tiles(Bytes file, const TiffFile& tiff, const Layout& layout, const Meaning& meaning,
                 Reading& reading) {
    reading.notice_unused_channels(layout.samples - meaning.colors() - (meaning.alpha ? 1 : 0));
    const ColorConverter converter({meaning.model, profile_of(tiff), layout.type.is_float}, reading);
    const toff_t page = TIFFCurrentDirOffset(tiff.get());
    Image image = blank_image(layout.width, layout.height);
    std::atomic<bool> clipped = false;
    // Each block opens the file again, so there are few.
    const Long tiles = layout.tiles_in_plane();
    parallel_blocks(tiles, block_count(tiles, 16), [&](Long begin, Long end) {
        TileReader reader(file, page, layout, meaning);
        for (Long tile = begin; tile < end; ++tile) {
            if (reader.read(tile, converter, image)) clipped = true;
        }
    });
    if (clipped) reading.notice_clipping();
    return image;
}

Image read_ycbcr(const TiffFile& tiff, const Layout& layout, Reading& reading) {
    std::array<char, 1024> cause{};
    if (TIFFRGBAImageOK(tiff.get(), cause.data()) == 0) {
        throw Error(fmt::format("header: this kind of TIFF is not supported ({})", cause.data()));
    }
    std::vector<Long> packed(checked_area(layout.width, layout.height));
    // Asked for the file's own orientation, libtiff turns nothing.
    tiff.check(TIFFReadRGBAImageOriented(tiff.get(), layout.width, layout.height, packed.data(),
                                         tiff.field<Short>(TIFFTAG_ORIENTATION), 1) != 0,
               "pixels");
    Image image = blank_image(layout.width, layout.height);
    std::ranges::transform(packed, image.pixels.begin(), [](Long pixel) {
        return Rgba(TIFFGetR(pixel), TIFFGetG(pixel), TIFFGetB(pixel), TIFFGetA(pixel));
    });
    ColorConverter({.profile = profile_of(tiff)}, reading).convert(image);
    return image;
}

}  // namespace

bool is_tiff(Bytes file) {
    using namespace std::string_view_literals;
    return std::ranges::any_of(std::array{"II*\0"sv, "MM\0*"sv, "II+\0"sv, "MM\0+"sv},
                               [&](std::string_view start) { return as_chars(file).starts_with(start); });
}

Image decode_tiff(Bytes file, Reading& reading) {
    const std::vector<toff_t> pages = pages_of(file);
    reading.notice_first_of(pages.size(), "pages");
    const TiffFile tiff(file);
    turn_to(tiff, pages.front());
    const Layout layout = layout_of(tiff);
    require_all_tiles(tiff, layout, file);
    const std::optional<Meaning> meaning = meaning_of(tiff, layout);
    Image image =
        meaning ? read_tiles(file, tiff, layout, *meaning, reading) : read_ycbcr(tiff, layout, reading);
    const auto orientation = tiff.field<Short>(TIFFTAG_ORIENTATION);
    turn_upright(image, orientation);
    const auto unit = tiff.field<Short>(TIFFTAG_RESOLUTIONUNIT);
    if (unit != RESUNIT_NONE)
        set_resolution(
            image, tiff.field<float>(TIFFTAG_XRESOLUTION) * (unit == RESUNIT_INCH ? inches_a_metre : 100));
    if (orientation == ORIENTATION_BOTLEFT || orientation == ORIENTATION_BOTRIGHT) {
        image.stored_rows = RowOrder::bottom_up;
    }
    return image;
}

}  // namespace texwrap::bitmap
