#include "io/image/orientation.hpp"

#include <algorithm>
#include <memory>
#include <string>
#include <utility>

#include <libexif/exif-data.h>

#include "core/parallel.hpp"

namespace texwrap::bitmap {

Exif read_exif(Bytes exif) {
    std::string block(as_chars(exif));
    if (!block.starts_with("Exif")) block.insert(0, "Exif\0\0", 6);
    const std::unique_ptr<ExifData, void (*)(ExifData*)> data(exif_data_new(), exif_data_unref);
    if (!data) return {};
    // It would add a resolution of 72 dpi where the file has none.
    exif_data_unset_option(data.get(), EXIF_DATA_OPTION_FOLLOW_SPECIFICATION);
    exif_data_load_data(data.get(), as_bytes(block).data(), block.size());
    const ExifByteOrder order = exif_data_get_byte_order(data.get());
    const auto value_of = [&](ExifTag tag, ExifFormat format) -> const unsigned char* {
        const ExifEntry* const entry = exif_content_get_entry(data->ifd[EXIF_IFD_0], tag);
        return entry != nullptr && entry->format == format && entry->size >= exif_format_get_size(format)
                   ? entry->data
                   : nullptr;
    };
    const auto number = [&](ExifTag tag, int otherwise) {
        const unsigned char* const value = value_of(tag, EXIF_FORMAT_SHORT);
        return value != nullptr ? exif_get_short(value, order) : otherwise;
    };
    Exif facts{number(EXIF_TAG_ORIENTATION, 1)};
    if (facts.orientation < 1 || facts.orientation > 8) facts.orientation = 1;
    if (const unsigned char* const value = value_of(EXIF_TAG_X_RESOLUTION, EXIF_FORMAT_RATIONAL)) {
        const ExifRational pixels = exif_get_rational(value, order);
        const int unit = number(EXIF_TAG_RESOLUTION_UNIT, 2);
        facts.pixels_a_metre = (unit == 2   ? inches_a_metre
                                : unit == 3 ? 100
                                            : 0) *
                               pixels.numerator / std::max(pixels.denominator, 1U);
    }
    return facts;
}

void turn_upright(Image& image, int orientation) {
    if (orientation >= 5) {
        Image transposed = blank_image(image.height, image.width);
        parallel_blocks(image.width, 16, [&](int begin, int end) {
            for (int y = 0; y < image.height; ++y) {
                for (int x = begin; x < end; ++x) transposed.at(y, x) = image.at(x, y);
            }
        });
        image = std::move(transposed);
    }
    const int mirrors = (orientation - 1) % 4;
    if (mirrors == 1 || mirrors == 2) mirror_left_to_right(image);
    if (mirrors == 2 || mirrors == 3) flip_rows(image);
}

}  // namespace texwrap::bitmap
