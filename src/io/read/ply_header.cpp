#include "io/read/ply_header.hpp"

#include <fmt/core.h>

#include "core/lists.hpp"
#include "io/read/words.hpp"

namespace texwrap::read {
namespace {

Scalar read_type(Words& words) {
    constexpr std::array<std::string_view, 16> names{
        "char", "uchar", "short", "ushort", "int",   "uint",   "float",   "double",
        "int8", "uint8", "int16", "uint16", "int32", "uint32", "float32", "float64"};
    const auto index = index_in(names, lower_case(Words(words).word()));
    if (!index) words.expected("a type of number");
    words.word();
    return static_cast<Scalar>(*index % 8);
}

PlyProperty read_property(Words& words) {
    PlyProperty property;
    if (same_word(Words(words).word(), "list")) {
        words.word();
        property.count_type = read_type(words);
    }
    property.type = read_type(words);
    property.name = lower_case(words.word());
    return property;
}

PlyElement read_element(Words& words) {
    PlyElement element{lower_case(words.word())};
    words.skip_blanks();
    if (words.peek() == '-') words.expected("a count");
    element.count = words.integer();
    words.end_number();
    return element;
}

std::optional<std::endian> read_format(Words& words) {
    const std::string format = lower_case(Words(words).word());
    if (format == "binary_little_endian") return std::endian::little;
    if (format == "binary_big_endian") return std::endian::big;
    if (format != "ascii") words.expected("ascii, binary_little_endian or binary_big_endian");
    return std::nullopt;
}

void check_room(const PlyHeader& header, const Source& source) {
    // A last line may lack its break.
    std::uint64_t room = header.body.size() + (header.byte_order ? 0 : 1);
    for (const PlyElement& element : header.elements) {
        std::uint64_t least_size = 0;
        for (const PlyProperty& property : element.properties) {
            least_size += header.byte_order ? size_of(property.count_type.value_or(property.type)) : 2;
        }
        if (least_size > 0 && element.count > room / least_size) {
            source.fail_at_byte(header.body.data() + header.body.size(),
                                fmt::format("the file is cut off: it has no room for {} of the element {}",
                                            element.count, quoted_text(element.name)));
        }
        room -= element.count * least_size;
    }
}

}  // namespace

PlyHeader read_ply_header(const Source& source) {
    Words words(source, source.content());
    words.skip_space();
    if (!same_word(words.word(), "ply")) source.fail("it does not start with \"ply\", as a PLY file does");
    words.rest_of_line();
    const bool only_returns = words.peek() == '\r' && words.peek(1) != '\n';
    PlyHeader header;
    // Before the elements any other line is a comment, as old versions of Blender write one without its
    // keyword.
    constexpr std::array known{"format", "element", "property", "comment", "obj_info", "end_header"};
    for (std::string keyword; keyword != "end_header"; words.rest_of_line()) {
        words.skip_space();
        if (words.at_end()) words.expected("\"end_header\"");
        keyword = lower_case(words.word());
        if (!header.elements.empty() && !index_in(known, keyword)) {
            words.fail(
                fmt::format("the header is cut off or damaged: {} is not a keyword", quoted_text(keyword)));
        }
        if (keyword == "format") header.byte_order = read_format(words);
        if (keyword == "element") header.elements.push_back(read_element(words));
        if (keyword == "property") {
            if (header.elements.empty()) words.fail("a property comes before any element");
            header.elements.back().properties.push_back(read_property(words));
        }
        if (keyword == "comment" && same_word(words.word(), "texturefile")) {
            header.texture_files.push_back(words.rest_of_line());
        }
    }
    // Only the one line break belongs to the header: binary data may start with such a byte.
    if (!words.take('\r') || !only_returns) words.take('\n');
    header.body = words.rest();
    check_room(header, source);
    std::erase_if(header.elements, [](const PlyElement& element) { return element.properties.empty(); });
    return header;
}

}  // namespace texwrap::read
