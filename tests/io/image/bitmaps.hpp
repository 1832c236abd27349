#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include <gtest/gtest.h>

#include <texwrap/load.hpp>

#include "io/image/encode.hpp"
#include "support/scratch.hpp"

namespace texwrap::test {

inline const std::filesystem::path fixtures = source_dir / "tests/data/bitmaps";
inline const Rgba black(0, 0, 0, 255);
inline const Rgba white(255, 255, 255, 255);
inline const Rgba red(255, 0, 0, 255);
inline const Rgba blue(0, 0, 255, 255);

inline Image decode(const std::string& file, Profile profile = Profile::apply) {
    return decode_image(std::vector<std::uint8_t>(file.begin(), file.end()), "made.img", profile);
}

/// One a line.
inline std::string notices_of(const std::string& file) {
    const Scratch scratch;
    LoadLog log;
    load_image(scratch.write("made.img", file), &log);
    std::string lines;
    for (const std::string& notice : log.notices) lines += notice + "\n";
    return lines;
}

/// Empty if the file is read.
inline std::string refusal(const std::string& file) {
    try {
        decode(file);
        return "";
    } catch (const Error& error) {
        return error.what();
    }
}

/// The largest difference in a channel. Colour does not count where `expected` is transparent.
inline int difference(const Image& image, const Image& expected) {
    if (image.width != expected.width || image.height != expected.height) return 256;
    int largest = 0;
    for (std::size_t i = 0; i < image.pixels.size(); ++i) {
        for (int c = expected.pixels[i].a == 0 ? 3 : 0; c < 4; ++c) {
            largest = std::max(largest, std::abs(image.pixels[i][c] - expected.pixels[i][c]));
        }
    }
    return largest;
}

inline std::string little(std::int64_t value, int size) {
    std::string bytes;
    for (int i = 0; i < size; ++i) bytes += static_cast<char>(value >> (8 * i));
    return bytes;
}

inline std::string big(std::int64_t value, int size) {
    const std::string bytes = little(value, size);
    return {bytes.rbegin(), bytes.rend()};
}

inline std::string png_of(const Image& image) {
    const std::vector<std::uint8_t> file = encode_png(image);
    return {file.begin(), file.end()};
}

/// The difference from a picture of one row.
inline int difference(const Image& image, const std::vector<Rgba>& row) {
    return difference(image, Image{static_cast<int>(row.size()), 1, row});
}

inline void expect_refusals(const std::vector<std::pair<std::string, std::string>>& cases) {
    for (const auto& [file, cause] : cases) {
        const std::string message = refusal(file);
        EXPECT_NE(message.find(cause), std::string::npos) << "'" << message << "' lacks '" << cause << "'";
    }
}

}  // namespace texwrap::test
