#include <algorithm>
#include <atomic>
#include <map>
#include <vector>

#include <fmt/core.h>

#include "core/parallel.hpp"
#include "io/image/samples.hpp"

// The merged picture at the end of a Photoshop file. Its layers are not read.
namespace texwrap::bitmap {
namespace {

enum Mode {
    one_bit = 0,
    greyscale = 1,
    indexed = 2,
    rgb = 3,
    cmyk = 4,
    multichannel = 7,
    duotone = 8,
    lab = 9
};
enum Resource {
    resolution = 1005,
    channel_names = 1006,
    icc_profile = 1039,
    clear_index = 1047,
    channel_ids = 1053,
    version_info = 1057
};

struct PsdHeader {
    /// PSB, in which some lengths have twice the bytes.
    bool is_large = false;
    int channels = 0;
    std::uint32_t width = 0;
    std::uint32_t height = 0;
    SampleType type;
    std::uint32_t mode = 0;
    Bytes palette;
    std::map<std::uint32_t, Bytes> resources;
    int layer_count = 0;
    std::uint64_t pixels_at = 0;

    /// Empty if the file has none.
    Bytes resource(Resource id) const { return resources.contains(id) ? resources.at(id) : Bytes(); }
};

/// The bytes after a length of 4 or 8 bytes. Moves `at` past them.
Bytes take_section(Bytes file, std::uint64_t& at, int length_size, std::string_view part) {
    require_length(file, at + length_size, part);
    std::uint64_t length = big_endian(file, at + length_size - 4, 4);
    if (length_size == 8) length += std::uint64_t{std::min(big_endian(file, at, 4), 1U << 30)} << 32;
    at += length_size + length;
    require_length(file, at, part);
    return file.subspan(at - length, length);
}

std::map<std::uint32_t, Bytes> read_resources(Bytes section) {
    std::map<std::uint32_t, Bytes> resources;
    for (std::uint64_t at = 0; at + 12 <= section.size(); at += at % 2) {
        const std::uint32_t id = big_endian(section, at + 4, 2);
        at += 6 + (section[at + 6] + 2) / 2 * 2;
        if (at + 4 > section.size() || big_endian(section, at, 4) > section.size() - at - 4) {
            throw Error(fmt::format("header: the PSD's resource {} is damaged", id));
        }
        resources[id] = take_section(section, at, 4, "resources");
    }
    return resources;
}

PsdHeader read_header(Bytes file) {
    PsdHeader header{.is_large = big_endian(file, 4, 2) == 2,
                     .channels = static_cast<int>(big_endian(file, 12, 2)),
                     .width = big_endian(file, 18, 4),
                     .height = big_endian(file, 14, 4),
                     .mode = big_endian(file, 24, 2)};
    checked_area(header.width, header.height);
    const int bits = static_cast<int>(big_endian(file, 22, 2));
    if (bits != 1 && bits != 8 && bits != 16 && bits != 32) {
        throw Error(fmt::format("byte 22: a PSD of {} bits a channel is not supported", bits));
    }
    header.type = {bits, bits == 32, std::endian::big};
    std::uint64_t at = 26;
    header.palette = take_section(file, at, 4, "palette");
    header.resources = read_resources(take_section(file, at, 4, "resources"));
    const std::size_t length_size = header.is_large ? 8 : 4;
    const Bytes layers = take_section(file, at, static_cast<int>(length_size), "layers");
    if (layers.size() >= length_size + 2 && big_endian(layers, length_size - 4, 4) != 0) {
        header.layer_count = static_cast<std::int16_t>(big_endian(layers, length_size, 2));
    }
    header.pixels_at = at;
    return header;
}

ColorModel model_of(const PsdHeader& header) {
    const auto refusal = [](std::string_view mode) {
        return Error(fmt::format("byte 24: a PSD in {} mode is not supported; save it in RGB or CMYK", mode));
    };
    switch (header.mode) {
        case one_bit:
        case greyscale: return ColorModel::grey;
        case indexed:
        case rgb: return ColorModel::rgb;
        case cmyk: return ColorModel::inks;
        case multichannel: throw refusal("multichannel");
        case duotone: throw refusal("duotone");
        case lab: throw refusal("Lab");
        default: throw refusal("an unknown");
    }
}

/// Whether the channel after the colours is the picture's transparency, or a saved selection or a spot ink.
bool is_next_channel_alpha(const PsdHeader& header) {
    if (header.layer_count != 0) return header.layer_count < 0;
    // Deep files keep their layers elsewhere. Among the extra channels, only transparency has the number 0.
    const Bytes ids = header.resource(channel_ids);
    return ids.size() >= 4 ? big_endian(ids, 0, 4) == 0 : header.resource(channel_names).empty();
}

std::vector<DeepPixel> palette_of(const PsdHeader& header) {
    if (header.mode != indexed) return {};
    if (header.palette.size() < 3 * 256) throw Error("byte 26: the PSD's palette has fewer than 256 colours");
    std::vector<DeepPixel> palette(256, opaque_black);
    for (int i = 0; i < 3; ++i) read_samples(&header.palette[256 * i], {}, 0, 1, palette, i);
    const Bytes clear = header.resource(clear_index);
    if (clear.size() == 2 && clear[0] == 0) palette[clear[1]][deep_alpha] = 0;
    return palette;
}

/// The rows of the first channels, one channel after another, each plain or in PackBits runs.
class Rows {
public:
    Rows(Bytes file, const PsdHeader& header, int channels)
        : file_(file), row_size_(header.type.bytes_for(header.width)) {
        require_length(file, header.pixels_at + 2, "pixels");
        const std::uint32_t compression = big_endian(file, header.pixels_at, 2);
        if (compression > 1) {
            throw Error(fmt::format("byte {}: a PSD with compression {} is not supported", header.pixels_at,
                                    compression));
        }
        has_runs_ = compression == 1;
        const int count_size = !has_runs_ ? 0 : header.is_large ? 4 : 2;
        const std::uint64_t counts = header.pixels_at + 2;
        starts_.push_back(counts + std::uint64_t{header.height} * header.channels * count_size);
        require_length(file, starts_.back(), "pixels");
        for (std::uint64_t row = 0; row < std::uint64_t{header.height} * channels; ++row) {
            const std::uint64_t size =
                has_runs_ ? big_endian(file, counts + row * count_size, count_size) : row_size_;
            // Two bytes stand for at most 128.
            if (size * 64 < row_size_) fail(starts_.back());
            starts_.push_back(starts_.back() + size);
        }
        require_length(file, starts_.back(), "pixels");
    }

    /// The samples, which may lie in `buffer`.
    const std::uint8_t* read(std::size_t row, std::vector<std::uint8_t>& buffer) const {
        std::uint64_t at = starts_[row];
        if (!has_runs_) return &file_[at];
        buffer.resize(row_size_);
        for (std::size_t done = 0; done < row_size_;) {
            if (at + 1 >= starts_[row + 1]) fail(at);
            const std::size_t code = file_[at++];
            if (code == 128) continue;
            const bool repeats = code > 128;
            const std::size_t count = repeats ? 257 - code : code + 1;
            const std::size_t stored = repeats ? 1 : count;
            if (done + count > row_size_ || at + stored > starts_[row + 1]) fail(at);
            if (repeats) {
                std::fill_n(&buffer[done], count, file_[at]);
            } else {
                std::copy_n(&file_[at], count, &buffer[done]);
            }
            at += stored;
            done += count;
        }
        return buffer.data();
    }

private:
    [[noreturn]] static void fail(std::uint64_t at) {
        throw Error(fmt::format("byte {}: the PSD's runs do not fit their row", at));
    }

    Bytes file_;
    std::uint64_t row_size_;
    bool has_runs_ = false;
    std::vector<std::uint64_t> starts_;
};

}  // namespace

bool is_psd(Bytes file) {
    using namespace std::string_view_literals;
    return as_chars(file).starts_with("8BPS\0\1"sv) || as_chars(file).starts_with("8BPS\0\2"sv);
}

Image decode_psd(Bytes file, Reading& reading) {
    const PsdHeader header = read_header(file);
    const ColorModel model = model_of(header);
    if (const Bytes version = header.resource(version_info); version.size() > 4 && version[4] == 0) {
        throw Error(
            "header: the PSD holds only its layers; save it with Maximize Compatibility, or as a PNG");
    }
    const std::vector<DeepPixel> palette = palette_of(header);
    const int colors = palette.empty() ? channel_count(model) : 1;
    if (header.channels < colors) {
        throw Error(fmt::format("byte 12: the PSD has {} of its {} channels", header.channels, colors));
    }
    const bool has_alpha = header.channels > colors && is_next_channel_alpha(header);
    const int channels = colors + (has_alpha ? 1 : 0);
    reading.notice_unused_channels(header.channels - channels);
    const Rows rows(file, header, channels);
    // Floats are amounts of light, whatever curve the profile has.
    const bool is_light = header.type.is_float;
    const ColorConverter converter({model, is_light ? Bytes() : header.resource(icc_profile), is_light},
                                   reading);

    Image image = blank_image(header.width, header.height);
    // Pixels to an inch, with 16 bits of fraction, whatever unit is shown.
    if (const Bytes stated = header.resource(resolution); stated.size() >= 4)
        set_resolution(image, big_endian(stated, 0, 4) / 65536.0 * inches_a_metre);
    std::atomic<bool> clipped = false;
    parallel_blocks(image.height, 32, [&](int begin, int end) {
        std::vector<std::uint8_t> buffer;
        std::vector<DeepPixel> pixels;
        for (int y = begin; y < end; ++y) {
            pixels.assign(image.width, opaque_black);
            for (int i = 0; i < channels; ++i) {
                const std::uint8_t* const row = rows.read(i * image.height + y, buffer);
                if (read_samples(row, header.type, 0, 1, pixels, i < colors ? i : deep_alpha)) clipped = true;
            }
            if (!palette.empty()) look_up_colors(pixels, palette);
            if (has_alpha) remove_matte(pixels, full_level);
            if (header.mode == cmyk || header.mode == one_bit) invert_colors(pixels);
            converter.convert(pixels, &image.at(0, y));
        }
    });
    if (clipped) reading.notice_clipping();
    return image;
}

}  // namespace texwrap::bitmap
