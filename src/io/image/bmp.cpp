#include <algorithm>
#include <array>
#include <bit>
#include <cstdlib>
#include <vector>

#include <fmt/core.h>

#include "io/image/color.hpp"

namespace texwrap::bitmap {
namespace {

/// Where the information header starts, after the file header.
constexpr std::uint32_t info = 14;
constexpr std::uint32_t os2_v1_size = 12;
constexpr std::uint32_t os2_v2_size = 64;
constexpr std::uint32_t windows_v3_size = 40;
constexpr std::uint32_t windows_v5_size = 124;

enum class Coding { plain, masks, run_length, jpeg, png };

struct BmpHeader {
    std::uint32_t size = 0;
    std::uint32_t pixel_offset = 0;
    std::int64_t width = 0;
    std::int64_t height = 0;
    bool top_down = false;
    std::uint32_t bits = 0;
    std::uint32_t compression = 0;
    Coding coding = Coding::plain;
};

Coding coding_of(const BmpHeader& header) {
    const std::uint32_t bits = header.bits;
    const bool has_masks = bits == 16 || bits == 32;
    switch (header.compression) {
        case 0:
            if (has_masks || bits == 24 || (bits <= 8 && std::has_single_bit(bits))) return Coding::plain;
            break;
        case 1:
        case 2:
            if (bits == 8 / header.compression) return Coding::run_length;
            break;
        case 3:
        case 6:
            if (has_masks) return Coding::masks;
            break;
        case 4: return header.size == os2_v2_size && bits == 24 ? Coding::run_length : Coding::jpeg;
        case 5: return Coding::png;
        default: break;
    }
    throw Error(fmt::format("header: a BMP of {} bits a pixel with compression {} is not supported", bits,
                            header.compression));
}

BmpHeader read_header(Bytes file) {
    BmpHeader header;
    header.pixel_offset = little_endian(file, 10, 4);
    header.size = little_endian(file, info, 4);
    if (header.size == os2_v1_size) {
        header.width = little_endian(file, info + 4, 2);
        header.height = little_endian(file, info + 6, 2);
        header.bits = little_endian(file, info + 10, 2);
    } else {
        header.width = static_cast<std::int32_t>(little_endian(file, info + 4, 4));
        const std::int64_t height = static_cast<std::int32_t>(little_endian(file, info + 8, 4));
        header.height = std::abs(height);
        header.top_down = height < 0;
        header.bits = little_endian(file, info + 14, 2);
        if (header.size >= 20) header.compression = little_endian(file, info + 16, 4);
    }
    checked_area(header.width, header.height);
    header.coding = coding_of(header);
    if (header.pixel_offset < info + header.size) throw Error("byte 10: the pixels start inside the header");
    require_length(file, header.pixel_offset, "header or palette");
    return header;
}

/// Empty if none is embedded. One that the file only names is not looked for.
Bytes embedded_profile(Bytes file, const BmpHeader& header) {
    if (header.size < windows_v5_size || as_chars(file).substr(info + 56, 4) != "DEBM") return {};
    const std::uint64_t start = std::uint64_t{info} + little_endian(file, info + 112, 4);
    const std::uint64_t size = little_endian(file, info + 116, 4);
    if (size == 0) return {};
    require_length(file, start + size, "colour profile");
    return file.subspan(start, size);
}

class Palette {
public:
    Palette(Bytes file, const BmpHeader& header) {
        if (header.bits > 8) return;
        // Writers disagree on the count in the header, so take what lies before the pixels.
        const std::size_t entry_size = header.size == os2_v1_size ? 3 : 4;
        for (std::size_t at = info + header.size;
             at + entry_size <= header.pixel_offset && colors_.size() < 256; at += entry_size) {
            colors_.emplace_back(file[at + 2], file[at + 1], file[at], 255);
        }
    }

    /// Pixel `x` of those that start at file[start]. Up to 8 bits they are indices, packed from the high bit
    /// down; above that they are blue, green and red.
    Rgba pixel(Bytes file, std::size_t start, std::size_t x, std::uint32_t bits) const {
        const std::size_t at = start + x * bits / 8;
        if (bits > 8) return {file[at + 2], file[at + 1], file[at], 255};
        const std::size_t index = file[at] >> (8 - bits - x * bits % 8) & ((1U << bits) - 1);
        if (index < colors_.size()) return colors_[index];
        throw Error(fmt::format("byte {}: colour {} is not in the palette of {}", at, index, colors_.size()));
    }

private:
    std::vector<Rgba> colors_;
};

/// Which bits of a 16- or 32-bit pixel hold red, green, blue and alpha.
class Masks {
public:
    Masks(Bytes file, const BmpHeader& header) {
        if (header.coding == Coding::masks) {
            const int count = header.compression == 6 || header.size >= 56 ? 4 : 3;
            for (int i = 0; i < count; ++i) {
                masks_[i] = little_endian(file, info + windows_v3_size + 4 * i, 4);
            }
            if ((masks_[0] | masks_[1] | masks_[2]) == 0) throw Error("byte 54: the colour masks are empty");
        } else if (header.bits == 16) {
            masks_ = {0x7C00, 0x3E0, 0x1F, 0};
        } else {
            masks_ = {0xFF0000, 0xFF00, 0xFF, 0xFF000000};
        }
    }

    Rgba pixel(std::uint32_t value) const {
        Rgba color(0, 0, 0, 255);
        for (int i = 0; i < 4; ++i) {
            if (masks_[i] == 0) continue;
            const int shift = std::countr_zero(masks_[i]);
            const std::uint32_t maximum = masks_[i] >> shift;
            const std::uint32_t level = value >> shift & maximum;
            color[i] = maximum == 255 ? level : to_byte(level, maximum);
        }
        return color;
    }

private:
    std::array<std::uint32_t, 4> masks_{};
};

/// Like read_runs, gives the rows in their stored order.
Image read_rows(Bytes file, const BmpHeader& header) {
    const std::uint64_t row_bits = header.width * header.bits;
    const std::uint64_t stride = (row_bits + 31) / 32 * 4;
    // Some writers leave out the padding of the last row.
    require_length(file, header.pixel_offset + stride * (header.height - 1) + (row_bits + 7) / 8, "pixels");
    const Palette palette(file, header);
    const Masks masks(file, header);
    const int masked_size = header.bits % 16 == 0 ? static_cast<int>(header.bits / 8) : 0;
    Image image = blank_image(header.width, header.height);
    for (int y = 0; y < image.height; ++y) {
        const std::size_t row = header.pixel_offset + stride * y;
        for (int x = 0; x < image.width; ++x) {
            image.at(x, y) = masked_size > 0
                                 ? masks.pixel(little_endian(file, row + x * masked_size, masked_size))
                                 : palette.pixel(file, row, x, header.bits);
        }
    }
    make_opaque_if_invisible(image.pixels);
    return image;
}

/// Pixels that the runs skip stay transparent.
Image read_runs(Bytes file, const BmpHeader& header) {
    enum Escape { end_of_row, end_of_picture, jump };
    require_packable(header.width, header.height, file, 128);
    const Palette palette(file, header);
    Image image = blank_image(header.width, header.height);
    std::size_t at = header.pixel_offset;
    const auto take = [&](std::size_t count) {
        require_length(file, at + count, "pixels");
        at += count;
        return at - count;
    };
    int x = 0;
    int y = 0;
    // Paints `count` pixels that repeat after `period`. Some writers let runs reach into the row's padding.
    const auto paint = [&](std::size_t start, int count, int period) {
        if (x + count > image.width + 8) throw Error(fmt::format("byte {}: a run leaves the picture", start));
        for (int i = 0; i < count; ++i, ++x) {
            if (x < image.width) image.at(x, y) = palette.pixel(file, start, i % period, header.bits);
        }
    };
    while (y < image.height && (y < image.height - 1 || x < image.width)) {
        if (const int count = file[take(1)]; count > 0) {
            paint(take((header.bits + 7) / 8), count, header.bits == 4 ? 2 : 1);
        } else if (const int code = file[take(1)]; code == end_of_row) {
            x = 0;
            ++y;
        } else if (code == end_of_picture) {
            break;
        } else if (code == jump) {
            x = std::min(x + file[take(1)], image.width);
            y += file[take(1)];
        } else {
            paint(take((code * header.bits + 15) / 16 * 2), code, code);
        }
    }
    return image;
}

}  // namespace

bool is_bmp(Bytes file) {
    if (!as_chars(file).starts_with("BM")) return false;
    // The header's size tells a bitmap from a text that starts with the same letters.
    if (file.size() < info + 4) return true;
    const std::uint32_t size = little_endian(file, info, 4);
    return size == os2_v1_size || (size >= 16 && size <= windows_v5_size);
}

Image decode_bmp(Bytes file, Reading& reading) {
    const BmpHeader header = read_header(file);
    if (header.coding == Coding::jpeg) return decode_jpeg(file.subspan(header.pixel_offset), reading);
    if (header.coding == Coding::png) return decode_png(file.subspan(header.pixel_offset), reading);
    Image image = header.coding == Coding::run_length ? read_runs(file, header) : read_rows(file, header);
    ColorConverter({.profile = embedded_profile(file, header)}, reading).convert(image);
    if (header.size >= windows_v3_size) set_resolution(image, little_endian(file, info + 24, 4));
    if (!header.top_down) {
        flip_rows(image);
        image.stored_rows = RowOrder::bottom_up;
    }
    return image;
}

}  // namespace texwrap::bitmap
