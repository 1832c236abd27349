#include "wrap/call/tokens.hpp"

#include <charconv>
#include <cmath>
#include <numbers>

#include <fmt/core.h>

#include <texwrap/error.hpp>

#include "core/text.hpp"

namespace texwrap::call {
namespace {

constexpr int deepest_nesting = 64;

struct Number {
    double value = 0;
    /// As C types it.
    bool is_integer = false;
};

/// Types, and the macros and functions that convert to them.
bool converts(const Token& token) {
    return token.is({"d3dval", "d3dvalue", "td3dvalue", "float", "double", "single", "csng", "cdbl",
                     "d3drmwraptype", "td3drmwraptype"});
}

bool read_hex(std::string_view text, unsigned& value) {
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value, 16);
    return error == std::errc() && end == text.data() + text.size();
}

Number literal(const Token& token) {
    const std::string_view text = token.text;
    const bool is_hex = text.starts_with("0x");
    const std::string_view digits = text.substr(0, text.find_last_not_of(is_hex ? "ul" : "ful!#%&@") + 1);
    if (unsigned whole = 0; is_hex && read_hex(digits.substr(2), whole)) return {1.0 * whole, true};
    // Rounding to a double first could end one step from the nearest float.
    const std::optional<double> value =
        text.ends_with('f') ? std::optional<double>(real_in<float>(digits)) : real_in<double>(digits);
    if (value && std::isfinite(*value)) return {*value, text.find_first_of(".ef!#@") == text.npos};
    throw Error(fmt::format("{} is not a usable number", quoted({&token, 1})));
}

/// Recursive descent, with a function for each level of precedence.
class Evaluator {
public:
    explicit Evaluator(Tokens tokens) : rest_(tokens) {}

    Evaluated all() {
        const double value = sum().value;
        if (!rest_.empty()) fail();
        return {value, c_would_truncate_};
    }

private:
    [[noreturn]] void fail() const {
        throw Error(rest_.empty() ? "a value is missing"
                                  : fmt::format("{} is out of place", quoted(rest_.first(1))));
    }

    bool take(std::string_view text) {
        if (rest_.empty() || rest_.front().text != text) return false;
        rest_ = rest_.subspan(1);
        return true;
    }

    void expect(std::string_view text) {
        if (!take(text)) fail();
    }

    /// Takes a type between the two marks.
    bool take_cast(std::string_view open, std::string_view close) {
        if (rest_.size() < 3 || rest_[0].text != open || !converts(rest_[1]) || rest_[2].text != close) {
            return false;
        }
        rest_ = rest_.subspan(3);
        return true;
    }

    static double divided(double dividend, double divisor) {
        if (divisor == 0) throw Error("it divides by zero");
        return dividend / divisor;
    }

    Number sum() {
        Number left = product();
        for (bool adds = take("+"); adds || take("-"); adds = take("+")) {
            const Number right = product();
            left = {adds ? left.value + right.value : left.value - right.value,
                    left.is_integer && right.is_integer};
        }
        return left;
    }

    Number product() {
        Number left = signed_factor();
        for (bool divides = take("/"); divides || take("*"); divides = take("/")) {
            const Number right = signed_factor();
            left = {divides ? divided(left.value, right.value) : left.value * right.value,
                    left.is_integer && right.is_integer};
            if (left.is_integer && left.value != std::trunc(left.value)) c_would_truncate_ = true;
        }
        return left;
    }

    /// Every nesting passes through here.
    Number signed_factor() {
        if (++depth_ > deepest_nesting) {
            throw Error(fmt::format("it is nested more than {} deep", deepest_nesting));
        }
        Number number;
        if (take("-")) {
            number = signed_factor();
            number.value = -number.value;
        } else if (take("+")) {
            number = signed_factor();
        } else if (take_cast("(", ")")) {
            number = {signed_factor().value};
        } else {
            number = power();
        }
        --depth_;
        return number;
    }

    /// Visual Basic's, which binds tighter than a sign and groups from the left.
    Number power() {
        Number base = primary();
        while (take("^")) base = {std::pow(base.value, take("-") ? -primary().value : primary().value)};
        return base;
    }

    Number in_parentheses() {
        expect("(");
        const Number number = sum();
        expect(")");
        return number;
    }

    Number primary() {
        if (rest_.empty() || rest_.front().kind == Token::Kind::symbol) return in_parentheses();
        const Token& token = rest_.front();
        rest_ = rest_.subspan(1);
        if (token.kind == Token::Kind::number) return literal(token);
        if (token.is({"pi", "m_pi"})) return {std::numbers::pi};
        if (converts(token) || (token.is({"static_cast"}) && take_cast("<", ">"))) {
            return {in_parentheses().value};
        }
        if (token.is({"d3ddivide", "d3dmultiply"})) {
            expect("(");
            const Number left = sum();
            expect(",");
            const Number right = sum();
            expect(")");
            return {token.is({"d3ddivide"}) ? divided(left.value, right.value) : left.value * right.value};
        }
        throw Error(fmt::format("{} has no known value; write a number in its place", quoted({&token, 1})));
    }

    Tokens rest_;
    int depth_ = 0;
    bool c_would_truncate_ = false;
};

}  // namespace

Evaluated evaluate(Tokens tokens) {
    return Evaluator(tokens).all();
}

}  // namespace texwrap::call
