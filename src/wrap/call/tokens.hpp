#pragma once

#include <algorithm>
#include <initializer_list>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace texwrap::call {

struct Token {
    enum class Kind { name, number, symbol };

    Kind kind = Kind::symbol;
    /// In lower case, since Visual Basic and Delphi ignore case.
    std::string text;
    /// As it stands in the source, which must outlive the token.
    std::string_view written;

    bool is(std::initializer_list<std::string_view> choices) const {
        return std::find(choices.begin(), choices.end(), text) != choices.end();
    }
};

using Tokens = std::span<const Token>;

/// Splits C, C++, Visual Basic or Delphi. Comments, strings and continuation marks are left out.
std::vector<Token> tokenize(std::string_view source);

/// The source of one or more tokens for a message: in quotes, on one line, and cut short if it is long.
std::string quoted(Tokens tokens);

}  // namespace texwrap::call
