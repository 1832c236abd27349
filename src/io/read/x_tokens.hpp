#pragma once

#include <cstdint>
#include <string_view>

#include "io/read/words.hpp"

namespace texwrap::read {

/// The tokens of a DirectX .x file, text or binary, packed or not. Separators and GUIDs are passed over:
/// exporters disagree on the former, and the templates that we read have fixed layouts.
class XTokens {
public:
    /// A text file's names and numbers are both words; a binary file's numbers are data.
    enum class Kind { word, string, data, open, close, end };

    /// Reads the header, and unpacks the source's content.
    explicit XTokens(Source& source);

    Kind peek();
    /// Takes the next token, and gives the text of a word or a string.
    std::string_view take();
    std::uint32_t integer();
    template <class Real = float>
    Real real();
    /// A count of items, each of so many numbers, that the rest of the file has room for.
    std::uint32_t count(std::size_t numbers_each);

    [[noreturn]] void fail(std::string_view cause) const;
    [[noreturn]] void expected(std::string_view what);

private:
    struct Layout {
        bool binary = false;
        std::size_t real_size = 4;
    };

    static Layout open(Source& source);
    Kind peek_text();
    Kind peek_binary();
    std::string_view take_text(Kind kind);
    std::string_view take_bytes(std::uint64_t size);
    template <class Number>
    Number take_number();
    double binary_number();
    void end_number();

    Source& source_;
    Layout layout_;
    Words words_;
    /// What is left of the binary list in hand.
    std::uint32_t list_left_ = 0;
    bool list_is_real_ = false;
};

}  // namespace texwrap::read
