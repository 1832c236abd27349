#include "io/image/orientation.hpp"

#include <memory>
#include <string>
#include <utility>

#include <libexif/exif-data.h>

#include "core/parallel.hpp"

namespace texwrap::bitmap {

int exif_orientation(Bytes exif) {
    std::string block(as_chars(exif));
    if (!block.starts_with("Exif")) block.insert(0, "Exif\0\0", 6);
    const std::unique_ptr<ExifData, void (*)(ExifData*)> data(
        exif_data_new_from_data(as_bytes(block).data(), block.size()), exif_data_unref);
    const ExifEntry* entry =
        data ? exif_content_get_entry(data->ifd[EXIF_IFD_0], EXIF_TAG_ORIENTATION) : nullptr;
    if (entry == nullptr || entry->format != EXIF_FORMAT_SHORT || entry->size < 2) return 1;
    const int orientation = exif_get_short(entry->data, exif_data_get_byte_order(data.get()));
    return orientation >= 1 && orientation <= 8 ? orientation : 1;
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
