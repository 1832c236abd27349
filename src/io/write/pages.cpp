#include "io/pages.hpp"

#include <memory>

#include <fmt/format.h>
#include <hpdf.h>

#include "core/text.hpp"
#include "io/image/encode.hpp"
#include "io/write/xml_text.hpp"
#include "io/write_file.hpp"

namespace texwrap {
namespace {

constexpr double points_a_millimetre = 72 / 25.4;

std::string base64(std::span<const std::uint8_t> bytes) {
    constexpr std::string_view digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    std::string text;
    for (std::size_t at = 0; at < bytes.size(); at += 3) {
        std::uint32_t bits = 0;
        for (std::size_t i = at; i < at + 3; ++i) bits = bits << 8 | (i < bytes.size() ? bytes[i] : 0);
        for (std::size_t i = 0; i < 4; ++i)
            text += at + i <= bytes.size() ? digits[bits >> (18 - 6 * i) & 63] : '=';
    }
    return text;
}

std::string svg_of(std::span<const Page> pages) {
    std::string body;
    const auto out = std::back_inserter(body);
    glm::dvec2 size(0);
    for (const Page& page : pages) {
        fmt::format_to(out, "<g transform=\"translate(0 {:.4f})\">\n", size.y);
        fmt::format_to(out,
                       "<image x=\"{:.4f}\" y=\"{:.4f}\" width=\"{:.4f}\" height=\"{:.4f}\" "
                       "preserveAspectRatio=\"none\" "
                       "xlink:href=\"data:image/png;base64,{}\"/>\n",
                       page.picture_start.x, page.picture_start.y, page.picture_size.x, page.picture_size.y,
                       base64(encode_png(page.picture)));
        for (const Page::CutLine& line : page.cut_lines) {
            body += R"(<path class="cut" fill="none" stroke="#ff00ff" d=")";
            for (const glm::dvec2& point : line)
                fmt::format_to(out, "{}{:.4f} {:.4f} ", &point == line.data() ? 'M' : 'L', point.x, point.y);
            body += "Z\"/>\n";
        }
        for (const auto& [from, to] : page.rules) {
            fmt::format_to(out, "<path stroke=\"#000\" d=\"M{:.4f} {:.4f} L{:.4f} {:.4f}\"/>\n", from.x,
                           from.y, to.x, to.y);
        }
        for (const auto& [start, words] : page.texts) {
            fmt::format_to(out, "<text x=\"{:.4f}\" y=\"{:.4f}\">{}</text>\n", start.x, start.y,
                           writing::xml_text(words));
        }
        body += "</g>\n";
        size = {std::max(size.x, page.size.x), size.y + page.size.y};
    }
    return fmt::format(R"(<?xml version="1.0" encoding="UTF-8"?>
<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" width="{0:.4f}mm" height="{1:.4f}mm"
 viewBox="0 0 {0:.4f} {1:.4f}" stroke-width="{2}" font-family="Helvetica, Arial, sans-serif" font-size="{3}">
{4}</svg>
)",
                       size.x, size.y, Page::line_width, Page::letter_size, body);
}

HPDF_Image add_picture(HPDF_Doc document, const Image& picture) {
    std::vector<std::uint8_t> colors;
    std::vector<std::uint8_t> alphas;
    colors.reserve(3 * picture.pixels.size());
    alphas.reserve(picture.pixels.size());
    for (const Rgba pixel : picture.pixels) {
        colors.insert(colors.end(), {pixel.r, pixel.g, pixel.b});
        alphas.push_back(pixel.a);
    }
    const auto add = [&](const std::vector<std::uint8_t>& samples, HPDF_ColorSpace space) {
        return HPDF_LoadRawImageFromMem(document, samples.data(), picture.width, picture.height, space, 8);
    };
    HPDF_Image image = add(colors, HPDF_CS_DEVICE_RGB);
    if (image != nullptr && has_transparency(picture))
        HPDF_Image_AddSMask(image, add(alphas, HPDF_CS_DEVICE_GRAY));
    return image;
}

void add_page(HPDF_Doc document, const Page& page) {
    const auto at = [&](glm::dvec2 point) {
        return glm::vec2(points_a_millimetre * glm::dvec2(point.x, page.size.y - point.y));
    };
    const glm::vec2 size = points_a_millimetre * page.size;
    if (std::max(size.x, size.y) > HPDF_MAX_PAGE_SIZE) {
        throw Error(
            fmt::format("a PDF's page may be at most 5 m long, and this one would be {:.3g} m; check the "
                        "mesh's unit, or write an .svg",
                        std::max(page.size.x, page.size.y) / 1000));
    }
    HPDF_Page sheet = HPDF_AddPage(document);
    HPDF_Image image = add_picture(document, page.picture);
    if (sheet == nullptr || image == nullptr) return;
    HPDF_Page_SetWidth(sheet, size.x);
    HPDF_Page_SetHeight(sheet, size.y);
    const glm::vec2 corner = at(page.picture_start + glm::dvec2(0, page.picture_size.y));
    const glm::vec2 extent = points_a_millimetre * page.picture_size;
    HPDF_Page_DrawImage(sheet, image, corner.x, corner.y, extent.x, extent.y);

    HPDF_Page_SetLineWidth(sheet, points_a_millimetre * Page::line_width);
    const auto trace = [&](std::span<const glm::dvec2> line) {
        for (const glm::dvec2& point : line)
            (&point == line.data() ? HPDF_Page_MoveTo : HPDF_Page_LineTo)(sheet, at(point).x, at(point).y);
    };
    for (const auto& [from, to] : page.rules) {
        trace(std::array{from, to});
        HPDF_Page_Stroke(sheet);
    }
    HPDF_Page_SetRGBStroke(sheet, 1, 0, 1);
    for (const Page::CutLine& line : page.cut_lines) {
        trace(line);
        HPDF_Page_ClosePathStroke(sheet);
    }
    HPDF_Page_BeginText(sheet);
    HPDF_Page_SetFontAndSize(sheet, HPDF_GetFont(document, "Helvetica", "WinAnsiEncoding"),
                             points_a_millimetre * Page::letter_size);
    for (const auto& [start, words] : page.texts)
        HPDF_Page_TextOut(sheet, at(start).x, at(start).y, words.c_str());
    HPDF_Page_EndText(sheet);
}

std::string pdf_of(std::span<const Page> pages, Progress* progress) {
    const std::unique_ptr<_HPDF_Doc_Rec, decltype(&HPDF_Free)> owner(HPDF_New(nullptr, nullptr), HPDF_Free);
    HPDF_Doc document = owner.get();
    if (document == nullptr) throw std::bad_alloc();
    HPDF_SetCompressionMode(document, HPDF_COMP_IMAGE);
    HPDF_SetViewerPreference(document, HPDF_PRINT_SCALING_NONE);
    for (const Page& page : pages) {
        report(progress, 0.9F);
        add_page(document, page);
    }
    // The library keeps its first error, and does nothing more after it.
    if (HPDF_GetError(document) != HPDF_OK || HPDF_SaveToStream(document) != HPDF_OK) {
        throw Error(
            fmt::format("the PDF could not be made (libharu's error {:#x})", HPDF_GetError(document)));
    }
    HPDF_UINT32 size = HPDF_GetStreamSize(document);
    std::string file(size, '\0');
    HPDF_ReadFromStream(document, reinterpret_cast<HPDF_BYTE*>(file.data()), &size);
    return file;
}

}  // namespace

void save_pages(std::span<const Page> pages, const std::filesystem::path& path, const SaveOptions& options) {
    std::string content;
    try {
        content = lower_extension(path) == ".svg" ? svg_of(pages) : pdf_of(pages, options.progress);
    } catch (const Error& error) {
        throw Error(fmt::format("{}: {}", to_utf8(path), error.what()));
    }
    write_file(path, content, options);
}

}  // namespace texwrap
