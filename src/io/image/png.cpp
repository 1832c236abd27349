#include <algorithm>
#include <array>
#include <memory>
#include <new>
#include <vector>

#include <fmt/core.h>
#include <spng.h>

#include "core/lists.hpp"
#include "core/parallel.hpp"
#include "io/image/color.hpp"

namespace texwrap::bitmap {
namespace {

constexpr std::string_view signature = "\x89PNG\r\n\x1A\n";

/// Whether a chunk makes some viewers turn, stretch or animate the picture.
bool alters_display(std::string_view type, Bytes data) {
    if (type == "pHYs") return data.size() != 9 || big_endian(data, 0, 4) != big_endian(data, 4, 4);
    return type == "eXIf" || type == "acTL";
}

/// Walks to the closing chunk, which a cut-off file lacks. Gives the file with only the chunks that make the
/// picture and none that recolours it, or nothing where some viewer would not show the stored pixels.
std::vector<std::uint8_t> picture_chunks(Bytes file) {
    constexpr std::array kept{"IHDR", "PLTE", "tRNS", "sRGB", "pHYs", "IDAT", "IEND"};
    std::vector<std::uint8_t> picture(signature.begin(), signature.end());
    picture.reserve(file.size());
    bool plain = true;
    std::string_view type;
    for (std::uint64_t at = signature.size(); type != "IEND";) {
        require_length(file, at + 12, "chunks");
        const std::uint64_t size = big_endian(file, at, 4);
        require_length(file, at + 12 + size, "chunks");
        type = as_chars(file).substr(at + 4, 4);
        if (alters_display(type, file.subspan(at + 8, size))) plain = false;
        const Bytes chunk = file.subspan(at, 12 + size);
        if (contains(kept, type)) picture.insert(picture.end(), chunk.begin(), chunk.end());
        at += chunk.size();
    }
    if (!plain) return {};
    return picture;
}

void check(int status, std::string_view place) {
    if (status == SPNG_EMEM) throw std::bad_alloc();
    if (status != SPNG_OK) {
        throw Error(fmt::format("{}: the PNG is damaged ({})", place, spng_strerror(status)));
    }
}

/// Empty if there is none. It lasts as long as the decoder.
Bytes profile_of(spng_ctx* decoder) {
    spng_iccp chunk{};
    if (spng_get_iccp(decoder, &chunk) != SPNG_OK) return {};
    return as_bytes({chunk.profile, chunk.profile_len});
}

/// Converts all 16 bits: 8 are too few for the shadows of a linear profile.
void decode_deep(spng_ctx* decoder, const ColorConverter& converter, Image& image) {
    std::vector<glm::u16vec4> samples(image.pixels.size());
    check(spng_decode_image(decoder, samples.data(), samples.size() * sizeof(samples[0]), SPNG_FMT_RGBA16,
                            SPNG_DECODE_TRNS),
          "pixels");
    parallel_blocks(samples.size(), 8192, [&](std::size_t begin, std::size_t end) {
        std::vector<DeepPixel> pixels(end - begin);
        std::transform(samples.data() + begin, samples.data() + end, pixels.begin(), [](glm::u16vec4 stored) {
            return DeepPixel{stored.r, stored.g, stored.b, 0, stored.a};
        });
        converter.convert(pixels, &image.pixels[begin]);
    });
}

}  // namespace

bool is_png(Bytes file) {
    return as_chars(file).starts_with(signature);
}

Image decode_png(Bytes file, Reading& reading) {
    std::vector<std::uint8_t> picture = picture_chunks(file);
    const std::unique_ptr<spng_ctx, void (*)(spng_ctx*)> decoder(spng_ctx_new(0), spng_ctx_free);
    if (!decoder) throw std::bad_alloc();
    spng_ihdr header{};
    check(spng_set_png_buffer(decoder.get(), file.data(), file.size()), "header");
    check(spng_set_chunk_limits(decoder.get(), 64U << 20, 256U << 20), "header");
    check(spng_get_ihdr(decoder.get(), &header), "header");
    constexpr int best_deflate_ratio = 1032;
    require_packable(header.width, header.height, file, best_deflate_ratio * 8 / header.bit_depth);

    const bool is_grey = header.color_type == SPNG_COLOR_TYPE_GRAYSCALE ||
                         header.color_type == SPNG_COLOR_TYPE_GRAYSCALE_ALPHA;
    const ColorConverter converter({is_grey ? ColorModel::grey : ColorModel::rgb, profile_of(decoder.get())},
                                   reading);
    Image image = blank_image(header.width, header.height);
    if (spng_phys pixels{}; spng_get_phys(decoder.get(), &pixels) == SPNG_OK && pixels.unit_specifier == 1) {
        set_resolution(image, pixels.ppu_x);
    }
    if (header.bit_depth == 16 && !converter.keeps_levels()) {
        decode_deep(decoder.get(), converter, image);
        return image;
    }
    check(spng_decode_image(decoder.get(), image.pixels.data(), image.pixels.size() * sizeof(Rgba),
                            SPNG_FMT_RGBA8, SPNG_DECODE_TRNS),
          "pixels");
    // Some 3D viewers show 16-bit textures in false colours.
    if (header.bit_depth <= 8) image.encoded = std::move(picture);
    converter.convert(image);
    return image;
}

}  // namespace texwrap::bitmap
