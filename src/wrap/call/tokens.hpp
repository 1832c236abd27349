#pragma once

#include <initializer_list>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/lists.hpp"

namespace texwrap::call {

struct Token {
    enum class Kind { name, number, symbol };

    Kind kind = Kind::symbol;
    /// In lower case, since Visual Basic and Delphi ignore case.
    std::string text;
    /// As it stands in the source, which must outlive the token.
    std::string_view written;

    bool is(std::initializer_list<std::string_view> choices) const { return contains(choices, text); }
};

using Tokens = std::span<const Token>;

/// Splits C, C++, Visual Basic or Delphi. Comments, strings and continuation marks are left out.
std::vector<Token> tokenize(std::string_view source);

/// The source of one or more tokens for a message: in quotes, on one line, and cut short if it is long.
std::string quoted(Tokens tokens);

struct Evaluated {
    double value = 0;
    /// True if it divides integers that leave a remainder, which C would drop.
    bool c_would_truncate = false;
};

/// Works out a constant expression, with real division. Throws Error with the cause.
Evaluated evaluate(Tokens tokens);

}  // namespace texwrap::call
