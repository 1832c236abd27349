#include "io/read/xml.hpp"

#include <charconv>
#include <exception>
#include <map>
#include <memory>
#include <utility>

#include <expat.h>

#include <texwrap/limits.hpp>

#include "io/read/words.hpp"

namespace texwrap::read {

/// Resolves prefixes itself, as Expat would refuse an undeclared one, which real files have.
class XmlParser {
public:
    using Handle = std::function<void(const XmlElement&)>;

    XmlParser(const Source& source, std::string_view path, const Handle& handle)
        : source_(source), path_(path), handle_(handle) {
        if (!expat_) throw std::bad_alloc();
        XML_SetUserData(expat_.get(), this);
        XML_SetElementHandler(expat_.get(), guarded<&XmlParser::start>, guarded<&XmlParser::end>);
        XML_SetStartDoctypeDeclHandler(expat_.get(), guarded<&XmlParser::refuse_doctype>);
    }

    /// An empty piece ends the text.
    void feed(std::string_view piece) {
        // Expat holds an unfinished tag in memory, and may scan it again for each piece.
        constexpr std::int64_t longest_tag = 16 << 20;
        const bool is_last = piece.empty();
        if (XML_Parse(expat_.get(), piece.data(), static_cast<int>(piece.size()), is_last) != XML_STATUS_OK) {
            if (failure_) std::rethrow_exception(failure_);
            const XML_Error error = XML_GetErrorCode(expat_.get());
            if (error == XML_ERROR_NO_MEMORY) throw std::bad_alloc();
            const bool is_cut = error == XML_ERROR_NO_ELEMENTS || error == XML_ERROR_UNCLOSED_TOKEN;
            fail(is_cut ? "the XML is cut off"
                        : fmt::format("the XML is damaged: {}", XML_ErrorString(error)));
        }
        fed_ += std::ssize(piece);
        parsed_ = std::max<std::int64_t>(parsed_, XML_GetCurrentByteIndex(expat_.get()));
        if (fed_ - parsed_ > longest_tag)
            fail(fmt::format("a tag is past the limit of {} bytes", longest_tag));
    }

    std::string_view space_of(std::string_view prefix) const {
        const auto found = spaces_.find(prefix);
        return found == spaces_.end() ? std::string_view() : found->second;
    }

    void skip_content() { skipped_depth_ = depth_; }

    void read_text(std::function<void(std::string_view)> take) {
        take_text_ = std::move(take);
        skip_content();
        XML_SetCharacterDataHandler(expat_.get(), guarded<&XmlParser::add_text>);
    }

    [[noreturn]] void fail(std::string_view cause) const {
        source_.fail("{}, line {}: {}", quoted_text(path_), XML_GetCurrentLineNumber(expat_.get()), cause);
    }

private:
    /// What a prefix stood for before the element at `depth` declared it.
    struct Shadowed {
        int depth = 0;
        std::string prefix;
        std::string space;
    };

    /// Exceptions must not pass through Expat.
    template <auto member, class... Values>
    static void guarded(void* data, Values... values) {
        XmlParser& parser = *static_cast<XmlParser*>(data);
        if (parser.failure_) return;
        try {
            (parser.*member)(values...);
        } catch (...) {
            parser.failure_ = std::current_exception();
            XML_StopParser(parser.expat_.get(), XML_FALSE);
        }
    }

    void start(const char* full_name, const char** attributes) {
        if (++depth_ > limits::nesting) {
            fail(fmt::format("its elements nest past the limit of {} levels", limits::nesting));
        }
        if (skipped_depth_) return;
        for (const char** attribute = attributes; *attribute != nullptr; attribute += 2) {
            if ((*attribute)[0] == 'x' && (*attribute)[1] == 'm') declare(attribute[0], attribute[1]);
        }
        const std::string_view name = full_name;
        const std::size_t colon = name.find(':');
        const std::string_view prefix = name.substr(0, colon == std::string_view::npos ? 0 : colon);
        handle_({*this, space_of(prefix), name.substr(colon + 1), depth_, attributes});
    }

    void declare(std::string_view attribute, std::string_view space) {
        constexpr std::size_t most_declarations = 4096;
        if (attribute != "xmlns" && !attribute.starts_with("xmlns:")) return;
        if (shadowed_.size() == most_declarations) fail("it declares too many namespaces");
        const std::string prefix(attribute == "xmlns" ? "" : attribute.substr(6));
        shadowed_.push_back({depth_, prefix, std::exchange(spaces_[prefix], space)});
    }

    void end(const char* /*name*/) {
        for (; !shadowed_.empty() && shadowed_.back().depth == depth_; shadowed_.pop_back()) {
            Shadowed& old = shadowed_.back();
            spaces_.erase(old.prefix);
            if (!old.space.empty()) spaces_.emplace(std::move(old.prefix), std::move(old.space));
        }
        if (skipped_depth_ != depth_--) return;
        skipped_depth_.reset();
        if (!take_text_) return;
        XML_SetCharacterDataHandler(expat_.get(), nullptr);
        std::exchange(take_text_, {})(std::exchange(text_, {}));
    }

    void add_text(const char* text, int size) {
        constexpr std::size_t enough = 1 << 16;
        if (text_.size() < enough) text_.append(text, size);
    }

    /// Its entities could stand for any amount of text.
    void refuse_doctype(const char* /*name*/, const char* /*system*/, const char* /*id*/,
                        int /*has_subset*/) {
        fail("the XML has a DOCTYPE, which this format forbids");
    }

    const Source& source_;
    std::string_view path_;
    const Handle& handle_;
    std::unique_ptr<XML_ParserStruct, void (*)(XML_Parser)> expat_{XML_ParserCreate(nullptr), XML_ParserFree};
    std::exception_ptr failure_;
    std::int64_t fed_ = 0;
    std::int64_t parsed_ = 0;
    int depth_ = -1;
    std::optional<int> skipped_depth_;
    std::map<std::string, std::string, std::less<>> spaces_;
    std::vector<Shadowed> shadowed_;
    std::function<void(std::string_view)> take_text_;
    std::string text_;
};

namespace {

bool spells(const char* text, std::string_view word) {
    for (const char letter : word) {
        if (*text++ != letter) return false;
    }
    return *text == '\0';
}

template <class Number>
bool parse_exactly(std::string_view word, Number& number, char point) {
    const char* const end = word.data() + word.size();
    const auto is_whole = [&](auto result) { return result.ec == std::errc() && result.ptr == end; };
    if constexpr (std::is_integral_v<Number>) {
        return is_whole(std::from_chars(word.data(), end, number));
    } else {
        const fast_float::parse_options options(fast_float::chars_format::general, point);
        return is_whole(fast_float::from_chars_advanced(word.data(), end, number, options));
    }
}

template <class Number>
Number parse(const XmlElement& element, std::string_view attribute, std::string_view word) {
    Number number{};
    if (parse_exactly(word, number, '.')) return number;
    std::string_view bare = trimmed(word);
    if (bare.starts_with('+')) bare.remove_prefix(1);
    // Some programs write numbers in their user's locale.
    if (parse_exactly(bare, number, '.') || parse_exactly(bare, number, ',')) return number;
    element.fail(fmt::format("expected {} for {} of <{}>, found {}",
                             std::is_integral_v<Number> ? "an index" : "a number", attribute, element.name,
                             quoted_text(word)));
}

template <class Number>
std::vector<Number> parse_list(const XmlElement& element, std::string_view attribute) {
    element.text(attribute);
    std::vector<Number> numbers;
    for (const std::string_view word : element.words(attribute)) {
        numbers.push_back(parse<Number>(element, attribute, word));
    }
    return numbers;
}

}  // namespace

std::optional<std::string_view> XmlElement::find(std::string_view attribute) const {
    for (const char** each = attributes; *each != nullptr; each += 2) {
        if (spells(each[0], attribute)) return each[1];
    }
    return std::nullopt;
}

std::optional<std::string_view> XmlElement::find(std::string_view attribute_space,
                                                 std::string_view attribute) const {
    for (const char** each = attributes; *each != nullptr; each += 2) {
        const std::string_view full_name = each[0];
        const std::size_t colon = full_name.find(':');
        if (colon != std::string_view::npos && full_name.substr(colon + 1) == attribute &&
            space_of(full_name.substr(0, colon)) == attribute_space) {
            return each[1];
        }
    }
    return std::nullopt;
}

std::string_view XmlElement::text(std::string_view attribute) const {
    const std::optional<std::string_view> value = find(attribute);
    if (!value) fail(fmt::format("<{}> lacks its {}", name, attribute));
    return *value;
}

std::uint32_t XmlElement::index(std::string_view attribute) const {
    return parse<std::uint32_t>(*this, attribute, text(attribute));
}

template <class Real>
Real XmlElement::real(std::string_view attribute) const {
    return parse<Real>(*this, attribute, text(attribute));
}

template float XmlElement::real(std::string_view) const;
template double XmlElement::real(std::string_view) const;

std::vector<std::uint32_t> XmlElement::indices(std::string_view attribute) const {
    return parse_list<std::uint32_t>(*this, attribute);
}

std::vector<double> XmlElement::reals(std::string_view attribute) const {
    return parse_list<double>(*this, attribute);
}

std::uint32_t XmlElement::index_or(std::string_view attribute, std::uint32_t otherwise) const {
    const std::optional<std::string_view> value = find(attribute);
    return value && !value->empty() ? parse<std::uint32_t>(*this, attribute, *value) : otherwise;
}

std::vector<std::string_view> XmlElement::words(std::string_view attribute) const {
    std::vector<std::string_view> list;
    // XML has turned line breaks and tabs into spaces.
    for (std::string_view rest = trimmed(find(attribute).value_or("")); !rest.empty();) {
        rest = trimmed(rest.substr(list.emplace_back(rest.substr(0, rest.find(' '))).size()));
    }
    return list;
}

std::string_view XmlElement::space_of(std::string_view prefix) const {
    return parser.space_of(prefix);
}

void XmlElement::skip_content() const {
    parser.skip_content();
}

void XmlElement::read_text(std::function<void(std::string_view)> take) const {
    parser.read_text(std::move(take));
}

void XmlElement::fail(std::string_view cause) const {
    parser.fail(cause);
}

void read_xml(ZipArchive& archive, std::string_view path, const XmlParser::Handle& handle) {
    XmlParser parser(archive.source(), path, handle);
    archive.unpack(path, [&](std::string_view piece) { parser.feed(piece); });
    parser.feed({});
}

}  // namespace texwrap::read
