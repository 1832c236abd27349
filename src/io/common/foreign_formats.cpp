#include "io/common/foreign_formats.hpp"

#include <algorithm>
#include <array>

#include <fmt/core.h>

#include "core/lists.hpp"

namespace texwrap {
namespace {

using namespace std::string_view_literals;

constexpr std::string_view draw = "export it as a PNG, at the size in pixels that you need";
constexpr std::string_view convert = "save it as a PNG or JPEG";
constexpr std::string_view tessellate = "export it from a CAD program as a mesh: STL, 3MF, OBJ or glTF";
constexpr std::string_view export_mesh = "export it as glTF or OBJ";

/// The brand of an ISO media file, which may be among those that follow the main one.
bool has_brand(std::string_view start, std::string_view brand) {
    return start.size() > 12 && start.substr(4, 4) == "ftyp" &&
           start.substr(8, 32).find(brand) != std::string_view::npos;
}

bool is_svg(std::string_view start) {
    const std::size_t first = start.find_first_not_of("\xEF\xBB\xBF \t\r\n");
    return start.find('<') == first && start.find("<svg") < start.find("<html");
}

/// Every line has 80 columns, and ends with its section's letter and its number.
bool is_iges(std::string_view start) {
    return start.size() >= 80 && (start.substr(72, 8) == "S      1" || start.substr(72, 8) == "S0000001");
}

struct ForeignFormat {
    std::string_view name;
    std::string_view advice;
    std::array<std::string_view, 4> extensions;
    std::array<std::string_view, 2> signatures;
    bool (*recognizes)(std::string_view start) = nullptr;

    bool has_start(std::string_view start) const {
        const auto leads = [&](std::string_view bytes) { return !bytes.empty() && start.starts_with(bytes); };
        return std::ranges::any_of(signatures, leads) || (recognizes != nullptr && recognizes(start));
    }
};

constexpr std::array formats{
    ForeignFormat{"an SVG drawing", draw, {".svg", ".svgz"}, {}, is_svg},
    ForeignFormat{"a PDF document", draw, {".pdf"}, {"%PDF-"}},
    ForeignFormat{"an EPS or PostScript drawing", draw, {".eps", ".ps"}, {"%!PS", "\xC5\xD0\xD3\xC6"}},
    ForeignFormat{"an Illustrator drawing", draw, {".ai"}, {"%PDF-", "%!PS"}},
    ForeignFormat{"an AVIF picture",
                  convert,
                  {".avif"},
                  {},
                  [](std::string_view start) { return has_brand(start, "avi"); }},
    ForeignFormat{"a HEIC picture",
                  convert,
                  {".heic", ".heif", ".hif"},
                  {},
                  [](std::string_view start) { return has_brand(start, "hei") || has_brand(start, "mif1"); }},
    ForeignFormat{"a JPEG XL picture", convert, {".jxl"}, {"\xFF\x0A", "\0\0\0\x0CJXL "sv}},
    ForeignFormat{"a JPEG 2000 picture", convert, {".jp2", ".j2k"}, {"\0\0\0\x0CjP  "sv}},
    ForeignFormat{"an OpenEXR picture", convert, {".exr"}, {"v/1\x01"}},
    ForeignFormat{"a GIMP picture", convert, {".xcf"}, {"gimp xcf"}},
    ForeignFormat{"a DDS texture", convert, {".dds"}, {"DDS |"}},
    ForeignFormat{"a KTX texture", convert, {".ktx", ".ktx2"}, {"\xABKTX "}},
    ForeignFormat{"a STEP model", tessellate, {".step", ".stp", ".p21"}, {"ISO-10303-21"}},
    ForeignFormat{"an IGES model", tessellate, {".iges", ".igs"}, {}, is_iges},
    ForeignFormat{"a Blender file", export_mesh, {".blend"}, {"BLENDER"}},
    ForeignFormat{"a USD scene", export_mesh, {".usd", ".usda", ".usdc", ".usdz"}, {"#usda", "PXR-USDC"}},
};

}  // namespace

std::optional<std::string> foreign_format_advice(Bytes start, const std::filesystem::path& path) {
    const std::string_view text = as_chars(start).substr(0, 4096);
    const std::string extension = lower_extension(path);
    // The content counts for more than the name, which still tells apart formats that start alike.
    const auto evidence = [&](const ForeignFormat& format) {
        return (format.has_start(text) ? 2 : 0) +
               (!extension.empty() && contains(format.extensions, extension));
    };
    const ForeignFormat& format = *std::ranges::max_element(formats, {}, evidence);
    if (evidence(format) == 0) return {};
    return fmt::format("it is {}, which texwrap does not read; {}", format.name, format.advice);
}

}  // namespace texwrap
