#pragma once

#include <texwrap/save.hpp>

namespace texwrap {

/// Something to print. Lengths are in millimetres from the top left corner.
struct Page {
    /// In the colour that cutters take for their own, and closed.
    using CutLine = std::vector<glm::dvec2>;
    struct Rule {
        glm::dvec2 from;
        glm::dvec2 to;
    };
    struct Text {
        /// The left end of its baseline.
        glm::dvec2 start;
        /// ASCII.
        std::string words;
    };
    static constexpr double line_width = 0.15;
    static constexpr double letter_size = 3;

    glm::dvec2 size{0};
    Image picture;
    glm::dvec2 picture_start{0};
    glm::dvec2 picture_size{0};
    std::vector<CutLine> cut_lines;
    std::vector<Rule> rules;
    std::vector<Text> texts;
};

/// Writes a PDF or, with the pages one below the other, an SVG, atomically. Throws Error.
void save_pages(std::span<const Page> pages, const std::filesystem::path& path, const SaveOptions& options);

}  // namespace texwrap
