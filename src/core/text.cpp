#include "core/text.hpp"

#include <algorithm>
#include <charconv>
#include <iterator>
#include <numeric>
#include <utility>
#include <vector>

#include <fast_float/fast_float.h>
#include <fmt/core.h>
#include <utf8/checked.h>

#include "core/lists.hpp"

namespace texwrap {

bool is_utf16(std::string_view file) {
    return file.starts_with("\xFF\xFE") || file.starts_with("\xFE\xFF");
}

std::optional<std::string_view> text_of_file(std::string_view file, std::string& storage) try {
    if (!is_utf16(file)) return file.substr(utf8::starts_with_bom(file.begin(), file.end()) ? 3 : 0);
    if (file.size() % 2 != 0) return {};
    const Bytes bytes = as_bytes(file);
    const std::size_t high = bytes[0] == 0xFE ? 0 : 1;
    std::u16string units;
    for (std::size_t at = 2; at < bytes.size(); at += 2) {
        units += static_cast<char16_t>(bytes[at + high] << 8 | bytes[at + 1 - high]);
    }
    utf8::utf16to8(units.begin(), units.end(), std::back_inserter(storage));
    return storage;
} catch (const utf8::exception&) {
    return {};
}

std::string readable(std::string_view bytes) {
    std::string text;
    for (auto next = bytes.begin();;) {
        const auto stray = utf8::find_invalid(next, bytes.end());
        text.append(next, stray);
        if (stray == bytes.end()) return text;
        utf8::append(static_cast<unsigned char>(*stray), std::back_inserter(text));
        next = stray + 1;
    }
}

std::string printable(std::string_view bytes) {
    const std::string text = readable(bytes);
    std::string line;
    for (auto next = text.begin(); next != text.end();) {
        const auto start = next;
        const std::uint32_t letter = utf8::next(next, text.end());
        const auto is_in = [letter](std::uint32_t first, std::uint32_t last) {
            return letter >= first && letter <= last;
        };
        const bool is_control =
            letter < ' ' || is_in(0x7F, 0x9F) || is_in(0x2028, 0x202E) || is_in(0x2066, 0x2069);
        line += is_control ? fmt::format("\\u{:04x}", letter) : std::string(start, next);
    }
    return line;
}

std::string percent_encoded(std::string_view bytes, std::string_view signs) {
    std::string text;
    for (const unsigned char byte : bytes) {
        const bool is_plain =
            byte > ' ' && byte < 0x7F && byte != '%' && signs.find(byte) == std::string_view::npos;
        text += is_plain ? std::string(1, byte) : fmt::format("%{:02X}", byte);
    }
    return text;
}

std::string percent_decoded(std::string_view text) {
    std::string decoded;
    for (std::size_t at = 0; at < text.size(); ++at) {
        std::uint8_t byte = 0;
        const char* const digits = text.data() + at + 1;
        const bool escaped = text[at] == '%' && at + 2 < text.size() &&
                             std::from_chars(digits, digits + 2, byte, 16).ptr == digits + 2;
        decoded += escaped ? static_cast<char>(byte) : text[at];
        if (escaped) at += 2;
    }
    return decoded;
}

template <class Real>
std::optional<Real> real_in(std::string_view text) {
    Real value = 0;
    const auto [end, error] = fast_float::from_chars(text.data(), text.data() + text.size(), value);
    return error == std::errc() && end == text.data() + text.size() ? std::optional(value) : std::nullopt;
}
template std::optional<float> real_in(std::string_view text);
template std::optional<double> real_in(std::string_view text);

std::string rounded_text(float value) {
    return value < 10 ? fmt::format("{:.2g}", value) : fmt::format("{:.0f}", value);
}

std::string lower_case(std::string_view text) {
    std::string lowered(text);
    for (char& letter : lowered) {
        if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
    }
    return lowered;
}

std::string lower_extension(const std::filesystem::path& path) {
    return lower_case(to_utf8(path.extension()));
}

bool has_extension(const std::filesystem::path& path, std::span<const std::string_view> extensions) {
    return contains(extensions, lower_extension(path));
}

namespace {

std::size_t edit_distance(std::string_view from, std::string_view to) {
    std::vector<std::size_t> row(to.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (const char letter : from) {
        std::size_t diagonal = row[0]++;
        for (std::size_t i = 1; i < row.size(); ++i) {
            const std::size_t changed = diagonal + (letter == to[i - 1] ? 0 : 1);
            diagonal = std::exchange(row[i], std::min({changed, row[i] + 1, row[i - 1] + 1}));
        }
    }
    return row.back();
}

}  // namespace

std::string_view nearest_word(std::string_view word, std::span<const std::string_view> candidates) {
    word = word.substr(0, 64);
    return *std::ranges::min_element(candidates, [&](std::string_view a, std::string_view b) {
        return edit_distance(word, a) < edit_distance(word, b);
    });
}

}  // namespace texwrap
