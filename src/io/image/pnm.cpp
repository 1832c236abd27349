#include <algorithm>
#include <charconv>
#include <cmath>
#include <string>
#include <vector>

#include <fmt/format.h>

#include "io/image/decode.hpp"

namespace texwrap::bitmap {
namespace {

bool is_space(char letter) {
    return letter == ' ' || (letter >= '\t' && letter <= '\r');
}

/// Steps through the words of a header or of a text raster, past comments.
class Words {
public:
    explicit Words(Bytes file) : text_(as_chars(file)) {}

    std::size_t position() const { return at_; }

    /// Empty at the end of the file.
    std::string_view next(std::size_t longest = 64) {
        while (at_ < text_.size() && ends_word(text_[at_])) {
            at_ = text_[at_] == '#' ? end_of_line() : at_ + 1;
        }
        const std::size_t start = at_;
        while (at_ < text_.size() && at_ - start < longest && !ends_word(text_[at_])) ++at_;
        return text_.substr(start, at_ - start);
    }

    std::uint32_t number(std::string_view what, std::uint32_t maximum, std::size_t longest = 64) {
        const std::string_view word = next(longest);
        if (word.empty()) fail(fmt::format("the file is cut off before a {}", what));
        const char* const first = word.data() + (word[0] == '+' ? 1 : 0);
        const char* const last = word.data() + word.size();
        std::uint32_t whole = 0;
        if (const auto read = std::from_chars(first, last, whole);
            read.ec == std::errc() && read.ptr == last && whole <= maximum) {
            return whole;
        }
        // Scripts print whole numbers as 255.0 or 2.55e+02 too.
        const double real = real_in<double>({first, last}).value_or(-1);
        if (real >= 0 && real <= maximum && real == std::floor(real)) {
            return static_cast<std::uint32_t>(real);
        }
        fail(fmt::format("the {} {:?} is not a whole number from 0 to {}", what, word, maximum));
    }

    void skip_comment() {
        if (at_ < text_.size() && text_[at_] == '#') skip_line();
    }
    void skip_line() { at_ = end_of_line(); }

    [[noreturn]] void fail(std::string_view cause) const {
        const std::string_view before = text_.substr(0, at_);
        const auto line_ends = std::max(std::ranges::count(before, '\n'), std::ranges::count(before, '\r'));
        throw Error(fmt::format("line {}: {}", line_ends + 1, cause));
    }

private:
    /// DOS editors end a text with Ctrl-Z.
    static bool ends_word(char letter) { return is_space(letter) || letter == '#' || letter == '\x1A'; }
    std::size_t end_of_line() const { return std::min(text_.find_first_of("\r\n", at_), text_.size()); }

    std::string_view text_;
    std::size_t at_ = 0;
};

struct PnmHeader {
    /// The digit after the P.
    int kind = 0;
    std::uint32_t width = 0;
    std::uint32_t height = 0;
    /// Grey, grey and alpha, RGB, or RGBA.
    std::uint32_t channels = 0;
    std::uint32_t maximum = 0;

    bool is_text() const { return kind <= 3; }
    /// One bit a pixel, and 1 is black.
    bool is_ink() const { return kind == 1 || kind == 4; }
    std::uint64_t samples() const { return checked_area(width, height) * channels; }
};

void read_pam_fields(Words& words, PnmHeader& header) {
    for (std::string_view key = words.next(); key != "ENDHDR"; key = words.next()) {
        if (key == "WIDTH") {
            header.width = words.number("width", UINT32_MAX);
        } else if (key == "HEIGHT") {
            header.height = words.number("height", UINT32_MAX);
        } else if (key == "DEPTH") {
            header.channels = words.number("depth", 4);
        } else if (key == "MAXVAL") {
            header.maximum = words.number("maximum", 65535);
        } else if (key == "TUPLTYPE") {
            if (words.next().starts_with("CMYK")) words.fail("a CMYK PAM is not supported");
            words.skip_line();
        } else {
            words.fail(key.empty() ? "the file is cut off in its header"
                                   : fmt::format("unknown field {:?}", key));
        }
    }
}

PnmHeader read_header(Words& words) {
    PnmHeader header;
    header.kind = words.next()[1] - '0';
    if (header.kind == 7) {
        read_pam_fields(words, header);
    } else {
        header.width = words.number("width", UINT32_MAX);
        header.height = words.number("height", UINT32_MAX);
        header.channels = header.kind % 3 == 0 ? 3 : 1;
        header.maximum = header.is_ink() ? 1 : words.number("maximum", 65535);
    }
    if (header.maximum == 0 || header.channels == 0) {
        words.fail("the maximum and the depth must be at least 1");
    }
    words.skip_comment();
    return header;
}

/// `sample` gives the raster's numbers in turn, none above the maximum.
template <class Sample>
Image read_samples(const PnmHeader& header, Sample sample) {
    std::vector<std::uint8_t> levels(header.maximum + 1);
    for (std::uint32_t i = 0; i <= header.maximum; ++i) levels[i] = to_byte(i, header.maximum);
    if (header.is_ink()) std::ranges::reverse(levels);
    Image image = blank_image(header.width, header.height);
    for (Rgba& pixel : image.pixels) {
        pixel.r = levels[sample()];
        pixel.g = header.channels >= 3 ? levels[sample()] : pixel.r;
        pixel.b = header.channels >= 3 ? levels[sample()] : pixel.r;
        pixel.a = header.channels % 2 == 0 ? levels[sample()] : 255;
    }
    return image;
}

/// The `size` bytes after the space at `start`. A program that opened the file in text mode on Windows has
/// put CR before every LF, among the pixels too; `mended` then holds them as they were meant.
Bytes binary_raster(Bytes file, std::size_t start, std::uint64_t size, std::vector<std::uint8_t>& mended) {
    const bool crlf = as_chars(file).substr(start, 2) == "\r\n";
    const bool crlf_before = as_chars(file).substr(0, start).find("\r\n") != std::string_view::npos;
    start += crlf && (crlf_before || file.size() > start + 1 + size) ? 2 : 1;
    require_length(file, start + size, "pixels");
    if (crlf && file.size() > start + size) {
        for (std::size_t i = start; i < file.size(); ++i) {
            if (as_chars(file).substr(i, 2) != "\r\n") mended.push_back(file[i]);
        }
        if (mended.size() == size) return mended;
    }
    return file.subspan(start, size);
}

Image read_binary(Bytes file, std::size_t start, const PnmHeader& header) {
    const int sample_size = header.maximum > 255 ? 2 : 1;
    const std::uint64_t samples = header.samples();
    const std::uint64_t ink_stride = (header.width + 7) / 8;
    std::vector<std::uint8_t> mended;
    const Bytes raster = binary_raster(
        file, start, header.is_ink() ? ink_stride * header.height : samples * sample_size, mended);
    if (header.is_ink()) {
        return read_samples(header, [&, i = std::size_t{0}]() mutable {
            const std::size_t x = i % header.width;
            return raster[i++ / header.width * ink_stride + x / 8] >> (7 - x % 8) & 1;
        });
    }
    return read_samples(header, [&, at = std::size_t{0}]() mutable {
        std::uint32_t value = raster[at++];
        if (sample_size == 2) value = value << 8 | raster[at++];
        if (value <= header.maximum) return value;
        throw Error(fmt::format("byte {}: the sample {} is above the maximum of {}", start + at, value,
                                header.maximum));
    });
}

}  // namespace

bool is_pnm(Bytes file) {
    std::string recoded;
    // Whole letters of UTF-16.
    const std::size_t size = std::min<std::size_t>(file.size() / 2 * 2, 1024);
    const std::string_view start = text_of_file(as_chars(file.first(size)), recoded).value_or("");
    const std::string_view magic = Words(as_bytes(start)).next();
    return magic.size() == 2 && magic[0] == 'P' && magic[1] >= '1' && magic[1] <= '7';
}

Image decode_pnm(Bytes file, Reading&) {
    std::string recoded;
    const std::optional<std::string_view> text = text_of_file(as_chars(file), recoded);
    if (!text) throw Error("its UTF-16 text is cut off or damaged");
    file = as_bytes(*text);
    Words words(file);
    const PnmHeader header = read_header(words);
    if (!recoded.empty() && !header.is_text()) {
        words.fail("a binary bitmap was saved as UTF-16 text, which ruins its pixels");
    }
    if (!header.is_text()) return read_binary(file, words.position(), header);
    // The digits of a PBM need no space between them.
    const std::size_t longest = header.is_ink() ? 1 : 64;
    require_length(file, words.position() + header.samples() * (header.is_ink() ? 1 : 2), "pixels");
    return read_samples(header, [&] { return words.number("sample", header.maximum, longest); });
}

}  // namespace texwrap::bitmap
