#pragma once

#include <map>

#include <tiff.h>

#include "io/image/bitmaps.hpp"

/// Small files, laid out as their specifications say.
namespace texwrap::test {

/// Little-endian, with one strip.
struct Tiff {
    std::uint32_t width = 1;
    std::uint32_t height = 1;
    std::uint32_t photometric = PHOTOMETRIC_RGB;
    std::uint32_t channels = 3;
    std::uint32_t bits = 8;
    std::string samples;
    std::map<int, std::vector<std::uint32_t>> tags;
    std::string profile;

    std::string file() const {
        std::map<int, std::vector<std::uint32_t>> all = tags;
        all.insert({{TIFFTAG_IMAGEWIDTH, {width}},
                    {TIFFTAG_IMAGELENGTH, {height}},
                    {TIFFTAG_PHOTOMETRIC, {photometric}},
                    {TIFFTAG_SAMPLESPERPIXEL, {channels}},
                    {TIFFTAG_BITSPERSAMPLE, {bits}},
                    {TIFFTAG_STRIPOFFSETS, {8}},
                    {TIFFTAG_STRIPBYTECOUNTS, {static_cast<std::uint32_t>(samples.size())}}});
        std::string data = samples;
        std::string entries;
        const auto add = [&](int tag, int type, std::size_t count, const std::string& values) {
            entries += little(tag, 2) + little(type, 2) + little(count, 4);
            entries += values.size() == 4 ? values : little(8 + data.size(), 4);
            if (values.size() != 4) data += values;
        };
        for (const auto& [tag, values] : all) {
            std::string bytes;
            for (const std::uint32_t value : values) bytes += little(value, 4);
            add(tag, TIFF_LONG, values.size(), bytes);
        }
        if (!profile.empty()) add(TIFFTAG_ICCPROFILE, TIFF_UNDEFINED, profile.size(), profile);
        return "II" + little(42, 2) + little(8 + data.size(), 4) + data + little(entries.size() / 12, 2) +
               entries + little(0, 4);
    }
};

struct Psd {
    enum Mode { one_bit = 0, grey = 1, rgb = 3, cmyk = 4, lab = 9 };

    int width = 1;
    int height = 1;
    Mode mode = rgb;
    int channels = 3;
    int bits = 8;
    /// Negative if the first extra channel is transparency.
    int layer_count = 0;
    int compression = 0;
    /// One channel after another.
    std::string samples;
    std::map<int, std::string> resources;

    std::string file() const {
        const auto section = [](const std::string& bytes) { return big(bytes.size(), 4) + bytes; };
        std::string blocks;
        for (const auto& [id, data] : resources) {
            blocks += "8BIM" + big(id, 2) + big(0, 2) + section(data) + std::string(data.size() % 2, 0);
        }
        return "8BPS" + big(1, 2) + big(0, 6) + big(channels, 2) + big(height, 4) + big(width, 4) +
               big(bits, 2) + big(mode, 2) + section("") + section(blocks) +
               section(layer_count != 0 ? section(big(layer_count, 2)) : "") + big(compression, 2) + samples;
    }
};

}  // namespace texwrap::test
