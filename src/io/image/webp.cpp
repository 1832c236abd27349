#include <memory>
#include <new>

#include <fmt/core.h>
#include <webp/decode.h>
#include <webp/demux.h>

#include "io/image/color.hpp"
#include "io/image/orientation.hpp"

namespace texwrap::bitmap {
namespace {

/// Empty if the file has none.
Bytes chunk_of(const WebPDemuxer* demuxer, const char* name) {
    WebPChunkIterator found{};
    WebPDemuxGetChunk(demuxer, name, 1, &found);
    const Bytes chunk(found.chunk.bytes, found.chunk.size);
    WebPDemuxReleaseChunkIterator(&found);
    return chunk;
}

void check(VP8StatusCode status, std::string_view place) {
    if (status == VP8_STATUS_OUT_OF_MEMORY) throw std::bad_alloc();
    if (status != VP8_STATUS_OK) throw Error(fmt::format("{}: the WebP is damaged", place));
}

/// What the frame does not cover stays clear, as in browsers.
Image first_frame(const WebPDemuxer* demuxer, Bytes file) {
    WebPIterator frame{};
    if (WebPDemuxGetFrame(demuxer, 1, &frame) == 0) throw Error("header: the WebP has no picture");
    const std::unique_ptr<WebPIterator, void (*)(WebPIterator*)> release(&frame, WebPDemuxReleaseIterator);
    WebPDecoderConfig config;
    WebPInitDecoderConfig(&config);
    check(WebPGetFeatures(frame.fragment.bytes, frame.fragment.size, &config.input), "header");
    const std::int64_t width = WebPDemuxGetI(demuxer, WEBP_FF_CANVAS_WIDTH);
    const std::int64_t height = WebPDemuxGetI(demuxer, WEBP_FF_CANVAS_HEIGHT);
    // A lossless picture of one colour takes a few bytes at any size.
    constexpr int lossless = 2;
    if (config.input.format != lossless || frame.width != width || frame.height != height) {
        require_packable(width, height, file, 16384);
    }

    Image image = blank_image(width, height);
    Rgba* const corner = &image.at(frame.x_offset, frame.y_offset);
    config.options.use_threads = 1;
    config.output.colorspace = MODE_RGBA;
    config.output.is_external_memory = 1;
    config.output.u.RGBA = {&corner->r, static_cast<int>(width * sizeof(Rgba)),
                            (image.pixels.data() + image.pixels.size() - corner) * sizeof(Rgba)};
    check(WebPDecode(frame.fragment.bytes, frame.fragment.size, &config), "pixels");
    return image;
}

}  // namespace

bool is_webp(Bytes file) {
    return file.size() >= 12 && as_chars(file).starts_with("RIFF") && as_chars(file).substr(8, 4) == "WEBP";
}

Image decode_webp(Bytes file, Reading& reading) {
    require_length(file, std::uint64_t{8} + little_endian(file, 4, 4), "chunks");
    const WebPData data{file.data(), file.size()};
    const std::unique_ptr<WebPDemuxer, void (*)(WebPDemuxer*)> demuxer(WebPDemux(&data), WebPDemuxDelete);
    if (!demuxer) throw Error("header: the WebP is damaged");
    Image image = first_frame(demuxer.get(), file);
    reading.notice_first_of(WebPDemuxGetI(demuxer.get(), WEBP_FF_FRAME_COUNT), "frames");
    ColorConverter({.profile = chunk_of(demuxer.get(), "ICCP")}, reading).convert(image);
    const Exif exif = read_exif(chunk_of(demuxer.get(), "EXIF"));
    turn_upright(image, exif.orientation);
    set_resolution(image, exif.pixels_a_metre);
    return image;
}

}  // namespace texwrap::bitmap
