#pragma once

#include <atomic>
#include <cstdint>
#include <exception>
#include <string_view>
#include <type_traits>
#include <vector>

#include <fast_float/fast_float.h>

#include "core/parallel.hpp"
#include "io/read/source.hpp"

namespace texwrap::read {

inline bool is_blank(char letter) {
    return letter == ' ' || letter == '\t' || letter == '\f' || letter == '\v';
}

inline bool is_line_break(char letter) {
    return letter == '\n' || letter == '\r';
}

inline bool is_space(char letter) {
    return letter == ' ' || (letter >= '\t' && letter <= '\r');
}

inline bool is_digit(char letter) {
    return letter >= '0' && letter <= '9';
}

std::string_view trimmed(std::string_view text);
/// Compares without regard to case. `lower` is in lower case.
bool same_word(std::string_view word, std::string_view lower);

/// A place in a stretch of a text file, which moves on as words and numbers are taken. Lines end in LF, CR or
/// both.
class Words {
public:
    /// `text` lies in the source's content.
    Words(const Source& source, std::string_view text)
        : source_(source), at_(text.data()), end_(text.data() + text.size()) {}

    const char* place() const { return at_; }
    std::string_view rest() const { return {at_, end_}; }
    bool at_end() const { return at_ == end_; }
    /// A line break stands in for what lies past the end.
    char peek(std::ptrdiff_t ahead = 0) const { return ahead < end_ - at_ ? at_[ahead] : '\n'; }
    void skip(std::size_t count) { at_ += count; }

    bool take(char letter) {
        if (at_ == end_ || *at_ != letter) return false;
        ++at_;
        return true;
    }

    template <class Test>
    std::string_view take_while(Test test) {
        const char* const begin = at_;
        const char* stop = begin;
        while (stop != end_ && test(*stop)) ++stop;
        at_ = stop;
        return {begin, stop};
    }

    void skip_blanks() {
        take_while([](char letter) { return is_blank(letter); });
    }
    void skip_space() {
        take_while([](char letter) { return is_space(letter); });
    }

    /// The next word on this line, or nothing.
    std::string_view word() {
        skip_blanks();
        return take_while([](char letter) { return !is_space(letter); });
    }

    /// Trimmed. Stops before the line break.
    std::string_view rest_of_line() {
        return trimmed(take_while([](char letter) { return !is_line_break(letter); }));
    }

    /// A number that starts here. It may be infinite or NaN, as any C library spells those.
    template <class Real = float>
    [[gnu::always_inline]] Real real(bool decimal_comma = true) {
        Real value = 0;
        const auto [stop, error] = fast_float::from_chars(at_, end_, value);
        if (error != std::errc() || (stop != end_ && (*stop == '#' || (decimal_comma && *stop == ',')))) {
            return unusual_real<Real>(decimal_comma);
        }
        at_ = stop;
        return value;
    }

    /// A whole number that starts here.
    std::int64_t integer() {
        const bool negative = take('-');
        if (!negative) take('+');
        const char* const begin = at_;
        const char* stop = begin;
        std::uint64_t value = 0;
        for (; stop != end_ && is_digit(*stop); ++stop) value = 10 * value + (*stop - '0');
        if (stop == begin || stop - begin > 18) expected("a whole number");
        at_ = stop;
        return negative ? -static_cast<std::int64_t>(value) : static_cast<std::int64_t>(value);
    }

    /// Fails unless a word ends here.
    void end_number() const {
        if (!is_space(peek())) expected("the end of a number");
    }

    /// The next word, on whichever line, as a number.
    template <class Real = float>
    [[gnu::always_inline]] Real real_word() {
        skip_space();
        const Real value = real<Real>();
        end_number();
        return value;
    }

    [[noreturn]] void fail(std::string_view cause) const { source_.fail_at_line(at_, cause); }
    /// Fails, naming what stands here instead.
    [[noreturn]] void expected(std::string_view what) const;

private:
    template <class Real>
    Real unusual_real(bool decimal_comma);

    const Source& source_;
    const char* at_;
    const char* end_;
};

/// Cuts text into stretches of whole lines, to be parsed side by side. `may_end` is given each candidate
/// stretch.
std::vector<std::string_view> split_lines(std::string_view text, bool (*may_end)(std::string_view stretch));

/// Parses the stretches of a text file on several threads. Of several errors, the file's first comes out.
template <class Parse, class Result = std::invoke_result_t<Parse, Words>>
std::vector<Result> parse_stretches(Source& source, const Parse& parse,
                                    bool (*may_end)(std::string_view stretch)) {
    source.decode_text();
    const std::vector<std::string_view> stretches = split_lines(source.content(), may_end);
    std::vector<Result> results(stretches.size());
    std::vector<std::exception_ptr> errors(stretches.size());
    std::atomic<std::size_t> failed_at = stretches.size();
    parallel_each(stretches.size(), [&](std::size_t index) {
        if (index > failed_at) return;
        try {
            results[index] = parse(Words(source, stretches[index]));
        } catch (const Error&) {
            errors[index] = std::current_exception();
            failed_at = index;
        }
        source.advance(stretches[index].size());
    });
    for (const std::exception_ptr& error : errors) {
        if (error) std::rethrow_exception(error);
    }
    return results;
}

}  // namespace texwrap::read
