#include "io/read/x_tokens.hpp"

#include <algorithm>

#include <fmt/core.h>
#define ZLIB_CONST
#include <zlib.h>

#include <texwrap/limits.hpp>

#include "io/read/numbers.hpp"

namespace texwrap::read {
namespace {

constexpr std::size_t header_size = 16;

enum Token : std::uint16_t {
    name_token = 1,
    string_token = 2,
    integer_token = 3,
    guid_token = 5,
    integer_list_token = 6,
    real_list_token = 7,
    open_token = 10,
    close_token = 11,
    template_token = 31,
    last_token = 52,
};

/// Inflates one MSZIP block onto the end of `out`, whose last 32 KiB it may refer to.
bool inflate_block(std::string_view packed, std::size_t size, std::string& out) {
    const std::size_t before = out.size();
    const std::size_t history = std::min<std::size_t>(before - header_size, 32'768);
    out.resize(before + size);
    z_stream stream{};
    stream.next_in = as_bytes(packed).data();
    stream.avail_in = packed.size();
    stream.next_out = reinterpret_cast<Bytef*>(out.data() + before);
    stream.avail_out = size;
    if (inflateInit2(&stream, -MAX_WBITS) != Z_OK) throw std::bad_alloc();
    inflateSetDictionary(&stream, stream.next_out - history, history);
    const int status = inflate(&stream, Z_SYNC_FLUSH);
    inflateEnd(&stream);
    return (status == Z_STREAM_END || status == Z_OK) && stream.avail_out == 0;
}

/// After the header come the whole unpacked size, then blocks: unpacked size, packed size, "CK", deflated
/// bytes.
std::string unpacked(Source& source) {
    std::string_view rest = source.content().substr(header_size);
    if (rest.size() < 4) source.fail_at_byte(rest.data(), "the file is cut off in its header");
    const auto total = number_at<std::uint32_t>(rest.data());
    if (total > limits::unpacked_bytes) {
        source.fail("it unpacks to {} bytes, past the limit of {}", total, limits::unpacked_bytes);
    }
    rest.remove_prefix(4);
    std::string out(source.content().substr(0, header_size));
    while (out.size() < total) {
        source.poll();
        const std::size_t packed = rest.size() < 6 ? 2 : number_at<std::uint16_t>(rest.data() + 2);
        if (rest.size() < packed + 4) {
            source.fail_at_byte(rest.data(), "the file is cut off in its packed data");
        }
        if (packed < 2 || rest.substr(4, 2) != "CK" ||
            !inflate_block(rest.substr(6, packed - 2), number_at<std::uint16_t>(rest.data()), out)) {
            source.fail_at_byte(rest.data(), "a packed block is damaged");
        }
        rest.remove_prefix(packed + 4);
    }
    return out;
}

bool is_separator(char letter) {
    return is_space(letter) || letter == ',' || letter == ';';
}

bool ends_word(char letter) {
    return is_separator(letter) || letter == '{' || letter == '}' || letter == '"' || letter == '<';
}

}  // namespace

XTokens::Layout XTokens::open(Source& source) {
    source.decode_text();
    const std::string header(source.content().substr(0, header_size));
    if (!same_word(header.substr(0, 4), "xof ")) {
        source.fail("it does not start with \"xof\", as a DirectX file does");
    }
    if (header.size() < header_size) source.fail("the file is cut off in its header");
    const std::string format = header.substr(8, 4);
    const std::string bits = header.substr(12);
    const bool packed = format == "tzip" || format == "bzip";
    if ((!packed && format != "txt " && format != "bin ") || (bits != "0032" && bits != "0064")) {
        source.fail("its header {} names no known form of .x", quoted_text(header));
    }
    if (packed) source.replace_content(unpacked(source));
    return {format[0] == 'b', bits == "0064" ? 8U : 4U};
}

XTokens::XTokens(Source& source)
    : source_(source), layout_(open(source)), words_(source, source.content().substr(header_size)) {}

XTokens::Kind XTokens::peek() {
    source_.reached(words_.place());
    return layout_.binary ? peek_binary() : peek_text();
}

XTokens::Kind XTokens::peek_text() {
    for (;;) {
        words_.take_while([](char letter) { return is_separator(letter); });
        if (words_.at_end()) return Kind::end;
        const char next = words_.peek();
        if (next == '#' || (next == '/' && words_.peek(1) == '/')) {
            words_.rest_of_line();
        } else if (next == '<') {
            words_.take_while([](char letter) { return letter != '>' && !is_line_break(letter); });
            if (!words_.take('>')) words_.expected("the end of a GUID");
        } else if ((next == '\0' || next == '\x1A') && words_.rest().size() == 1) {
            words_.skip(1);
        } else {
            return next == '{'   ? Kind::open
                   : next == '}' ? Kind::close
                   : next == '"' ? Kind::string
                                 : Kind::word;
        }
    }
}

XTokens::Kind XTokens::peek_binary() {
    while (list_left_ == 0) {
        if (words_.at_end()) return Kind::end;
        if (words_.rest().size() < 2) take_bytes(2);
        const auto token = number_at<std::uint16_t>(words_.place());
        if (token == name_token || token == template_token) return Kind::word;
        if (token == string_token) return Kind::string;
        if (token == open_token) return Kind::open;
        if (token == close_token) return Kind::close;
        if (token > last_token) fail(fmt::format("{} is not a token of a binary .x file", token));
        words_.skip(2);
        list_is_real_ = token == real_list_token;
        if (token == guid_token) take_bytes(16);
        if (token == integer_token) list_left_ = 1;
        if (token == integer_list_token || token == real_list_token) {
            list_left_ = take_number<std::uint32_t>();
        }
    }
    return Kind::data;
}

std::string_view XTokens::take() {
    const Kind kind = peek();
    if (kind == Kind::end) expected("a closing brace");
    if (!layout_.binary) return take_text(kind);
    if (kind == Kind::data) {
        take_bytes(std::uint64_t{list_left_} * (list_is_real_ ? layout_.real_size : 4));
        list_left_ = 0;
        return {};
    }
    const auto token = take_number<std::uint16_t>();
    if (token == template_token) return "template";
    if (token != name_token && token != string_token) return {};
    const std::string_view text = take_bytes(take_number<std::uint32_t>());
    return text.substr(0, text.find('\0'));
}

std::string_view XTokens::take_text(Kind kind) {
    if (kind == Kind::word) return words_.take_while([](char letter) { return !ends_word(letter); });
    words_.skip(1);
    if (kind != Kind::string) return {};
    const std::string_view text = words_.take_while([](char letter) { return letter != '"'; });
    if (!words_.take('"')) words_.expected("a closing quote");
    return text;
}

std::string_view XTokens::take_bytes(std::uint64_t size) {
    if (size > words_.rest().size()) fail("the file is cut off");
    const std::string_view bytes = words_.rest().substr(0, size);
    words_.skip(size);
    return bytes;
}

template <class Number>
Number XTokens::take_number() {
    return number_at<Number>(take_bytes(sizeof(Number)).data());
}

double XTokens::binary_number() {
    --list_left_;
    if (!list_is_real_) return take_number<std::uint32_t>();
    return layout_.real_size == 4 ? take_number<float>() : take_number<double>();
}

void XTokens::end_number() {
    const char next = words_.peek();
    if (!ends_word(next) && next != '#' && next != '/') words_.expected("the end of a number");
}

std::uint32_t XTokens::integer() {
    const Kind kind = peek();
    if (kind == Kind::data && !list_is_real_) return static_cast<std::uint32_t>(binary_number());
    if (layout_.binary) expected("a whole number");
    const std::int64_t value = words_.integer();
    end_number();
    if (value < INT32_MIN || value > UINT32_MAX) fail(fmt::format("{} does not fit in 32 bits", value));
    return value;
}

template <class Real>
Real XTokens::real() {
    if (peek() == Kind::data) return static_cast<Real>(binary_number());
    if (layout_.binary) expected("a number");
    const Real value = words_.real<Real>(false);
    end_number();
    return value;
}

template float XTokens::real();
template double XTokens::real();

std::uint32_t XTokens::count(std::size_t numbers_each) {
    const std::uint32_t items = integer();
    if (std::uint64_t{items} * numbers_each * (layout_.binary ? 4 : 2) > words_.rest().size()) {
        fail(fmt::format("the file is cut off or damaged: it has no room for a list of {}", items));
    }
    return items;
}

void XTokens::fail(std::string_view cause) const {
    if (layout_.binary) source_.fail_at_byte(words_.place(), cause);
    words_.fail(cause);
}

void XTokens::expected(std::string_view what) {
    if (!layout_.binary) words_.expected(what);
    fail(words_.at_end() ? fmt::format("the file is cut off where {} should be", what)
                         : fmt::format("expected {}", what));
}

}  // namespace texwrap::read
