#include "io/read/words.hpp"

#include <algorithm>
#include <limits>

#include <fmt/core.h>

namespace texwrap::read {

std::string_view trimmed(std::string_view text) {
    while (!text.empty() && is_space(text.front())) text.remove_prefix(1);
    while (!text.empty() && is_space(text.back())) text.remove_suffix(1);
    return text;
}

bool same_word(std::string_view word, std::string_view lower) {
    return std::equal(word.begin(), word.end(), lower.begin(), lower.end(), [](char letter, char wanted) {
        return letter == wanted || (letter >= 'A' && letter <= 'Z' && letter - 'A' + 'a' == wanted);
    });
}

void Words::expected(std::string_view what) const {
    if (trimmed(rest()).empty()) fail(fmt::format("the file is cut off where {} should be", what));
    const std::string_view found = Words(*this).word().substr(0, 24);
    fail(fmt::format("expected {}, found {}", what,
                     found.empty() ? "the end of the line" : quoted_text(found)));
}

template <class Real>
Real Words::unusual_real(bool decimal_comma) {
    const char* const begin = at_ + (peek() == '+' ? 1 : 0);
    Real value = 0;
    auto parsed = fast_float::from_chars(begin, end_, value);
    if (decimal_comma) {
        Real with_comma = 0;
        const auto other = fast_float::from_chars_advanced(
            begin, end_, with_comma, fast_float::parse_options(fast_float::chars_format::general, ','));
        if (other.ptr > parsed.ptr) {
            parsed = other;
            value = with_comma;
        }
    }
    if (parsed.ec == std::errc::invalid_argument) expected("a number");
    at_ = parsed.ptr;
    // Microsoft's C library writes 1.#INF00, -1.#IND00 and 1.#QNAN0.
    if (at_[-1] == '.' && take('#')) {
        take_while([](char letter) { return is_digit(letter) || letter >= 'A' || letter == '+'; });
        return std::numeric_limits<Real>::quiet_NaN();
    }
    return value;
}

template float Words::unusual_real(bool);
template double Words::unusual_real(bool);

std::vector<std::string_view> split_lines(std::string_view text, bool (*may_end)(std::string_view stretch)) {
    constexpr std::size_t least_size = 1 << 20;
    std::vector<std::string_view> stretches;
    while (!text.empty()) {
        std::size_t size = std::min(least_size, text.size());
        while (size < text.size() && (!is_line_break(text[size - 1]) || is_line_break(text[size]) ||
                                      !may_end(text.substr(0, size)))) {
            ++size;
        }
        stretches.push_back(text.substr(0, size));
        text.remove_prefix(size);
    }
    return stretches;
}

}  // namespace texwrap::read
