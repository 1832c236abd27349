#include "io/image/encode.hpp"

#include <cstdlib>
#include <memory>
#include <new>

#include <spng.h>

#include <texwrap/error.hpp>

namespace texwrap {

std::vector<std::uint8_t> encode_png(const Image& image) {
    if (image.width <= 0 || image.height <= 0 ||
        image.pixels.size() != static_cast<std::size_t>(image.width) * image.height) {
        throw Error("the bitmap '" + image.name + "' does not have the pixels that its size calls for");
    }
    const std::unique_ptr<spng_ctx, void (*)(spng_ctx*)> encoder(spng_ctx_new(SPNG_CTX_ENCODER),
                                                                 spng_ctx_free);
    spng_ihdr header{static_cast<std::uint32_t>(image.width), static_cast<std::uint32_t>(image.height), 8,
                     SPNG_COLOR_TYPE_TRUECOLOR_ALPHA};
    spng_set_option(encoder.get(), SPNG_ENCODE_TO_BUFFER, 1);
    // Trying every filter, or packing harder, saves little and costs most of the time.
    spng_set_option(encoder.get(), SPNG_IMG_COMPRESSION_LEVEL, 1);
    spng_set_option(encoder.get(), SPNG_FILTER_CHOICE, SPNG_FILTER_CHOICE_UP);
    // On an atlas, zlib's Z_RLE is a third faster, and packs nearly as well.
    constexpr int runs_only = 3;
    if (image.pixels.size() >= 1 << 22)
        spng_set_option(encoder.get(), SPNG_IMG_COMPRESSION_STRATEGY, runs_only);
    spng_set_ihdr(encoder.get(), &header);
    int status = spng_encode_image(encoder.get(), image.pixels.data(), image.pixels.size() * sizeof(Rgba),
                                   SPNG_FMT_PNG, SPNG_ENCODE_FINALIZE);
    std::size_t size = 0;
    const std::unique_ptr<void, void (*)(void*)> file(
        status == SPNG_OK ? spng_get_png_buffer(encoder.get(), &size, &status) : nullptr, std::free);
    // With a sound picture, only memory can run out.
    if (!file) throw std::bad_alloc();
    const auto* const bytes = static_cast<const std::uint8_t*>(file.get());
    return {bytes, bytes + size};
}

}  // namespace texwrap
