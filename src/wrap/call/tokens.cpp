#include "wrap/call/tokens.hpp"

#include <array>

#include "core/text.hpp"

namespace texwrap::call {
namespace {

constexpr std::size_t none = std::string_view::npos;
constexpr std::string_view line_ends = "\r\n";
/// A call that is copied from a web page or a book holds these.
constexpr std::string_view no_break_space = "\xC2\xA0";
constexpr std::array<std::string_view, 2> typeset_minuses{"\xE2\x88\x92", "\xE2\x80\x93"};

bool is_digit(char c) {
    return c >= '0' && c <= '9';
}
bool is_letter(char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
}
bool is_in_name(char c) {
    return is_letter(c) || is_digit(c) || c == '_';
}
bool continues_character(char c) {
    return (static_cast<unsigned char>(c) & 0xC0U) == 0x80;
}

class Scanner {
public:
    Scanner(std::string_view source, bool is_delphi)
        : source_(source),
          last_brace_(source.rfind('}')),
          last_star_(source.rfind("*)")),
          is_delphi_(is_delphi),
          has_arrow_(source.find("->") != none) {}

    std::vector<Token> tokens() {
        std::vector<Token> tokens;
        while (at_ < source_.size()) {
            if (skip_comment_or_space()) continue;
            Token token = next();
            if (token.is({"("})) ++depth_;
            if (token.is({")"}) && depth_ > 0) --depth_;
            if (token.is({"rem"})) {
                skip_past_any(line_ends);
            } else if (!token.is({"_"})) {
                tokens.push_back(std::move(token));
            }
        }
        return tokens;
    }

private:
    char peek(std::size_t ahead = 0) const {
        return at_ + ahead < source_.size() ? source_[at_ + ahead] : '\0';
    }

    bool take(std::string_view text) {
        if (!source_.substr(at_).starts_with(text)) return false;
        at_ += text.size();
        return true;
    }

    void skip_past(std::string_view end) {
        at_ = std::min(source_.find(end, at_), source_.size()) + end.size();
    }
    void skip_past_any(std::string_view ends) {
        at_ = std::min(source_.find_first_of(ends, at_), source_.size()) + 1;
    }
    bool is_ahead(std::size_t place) const { return place != none && place > at_; }

    bool skip_comment_or_space() {
        const auto is_space = [](char c) { return static_cast<unsigned char>(c) <= ' '; };
        // Delphi's comments open as C's blocks and its (*pointer) do.
        const bool braces_comment = (is_delphi_ || depth_ > 0) && is_ahead(last_brace_);
        const bool stars_comment = (is_delphi_ || !has_arrow_ || is_space(peek(2))) && is_ahead(last_star_);
        if (is_space(peek()) || (peek() == '\\' && is_space(peek(1)) && ends_line(at_ + 1))) {
            ++at_;
        } else if (take("//") || take("'")) {
            skip_past_any(line_ends);
        } else if (take("\"")) {
            skip_past_any("\"\r\n");
        } else if (take("/*")) {
            skip_past("*/");
        } else if (braces_comment && take("{")) {
            skip_past("}");
        } else if (stars_comment && take("(*")) {
            skip_past("*)");
        } else {
            return take(no_break_space);
        }
        return true;
    }

    bool ends_line(std::size_t from) const {
        const std::size_t next = source_.find_first_not_of(" \t", from);
        return next == none || line_ends.find(source_[next]) != none;
    }

    /// Takes all that may belong to a number, so that a bad one is reported whole.
    void skip_number() {
        const auto is_exponent_sign = [&] {
            return (peek() == '+' || peek() == '-') && lower_case(source_.substr(at_ - 1, 1)) == "e";
        };
        ++at_;
        while (is_digit(peek()) || is_letter(peek()) || peek() == '.' || is_exponent_sign()) ++at_;
        if (std::string_view("!#%&@").find(peek()) != none) ++at_;
    }

    Token next() {
        const std::size_t start = at_;
        Token token;
        if (is_digit(peek()) || (peek() == '.' && is_digit(peek(1)))) {
            token.kind = Token::Kind::number;
            skip_number();
        } else if (is_in_name(peek())) {
            token.kind = Token::Kind::name;
            while (is_in_name(peek())) ++at_;
        } else if (!take(":=") && !take("->")) {
            ++at_;
            while (continues_character(peek())) ++at_;
        }
        token.written = source_.substr(start, at_ - start);
        token.text = lower_case(token.written);
        if (token.is({typeset_minuses[0], typeset_minuses[1]})) token.text.assign(1, '-');
        return token;
    }

    std::string_view source_;
    std::size_t last_brace_;
    std::size_t last_star_;
    bool is_delphi_;
    bool has_arrow_;
    std::size_t at_ = 0;
    /// Of parentheses.
    std::size_t depth_ = 0;
};

}  // namespace

std::vector<Token> tokenize(std::string_view source) {
    std::vector<Token> tokens = Scanner(source, false).tokens();
    const auto shows_delphi = [](const Token& token) { return token.is({":=", "nil"}); };
    return std::ranges::any_of(tokens, shows_delphi) ? Scanner(source, true).tokens() : tokens;
}

std::string quoted(Tokens tokens) {
    constexpr std::size_t longest = 60;
    std::string text;
    const char* previous_end = tokens.front().written.data();
    for (const Token& token : tokens) {
        if (token.written.data() != previous_end) text += ' ';
        text += token.written;
        previous_end = token.written.data() + token.written.size();
    }
    if (text.size() > longest) {
        std::size_t end = longest;
        while (end > 0 && continues_character(text[end])) --end;
        text = text.substr(0, end) + "...";
    }
    return '"' + text + '"';
}

}  // namespace texwrap::call
