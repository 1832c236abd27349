#pragma once

#include <string_view>
#include <vector>

#include "io/read/faces.hpp"
#include "io/read/words.hpp"

namespace texwrap::read {

/// What a stretch of an OBJ file holds. Stretches are parsed side by side, so none knows what came before it.
struct ObjLines {
    /// An index that counts back is kept as this plus an offset, perhaps negative, from the stretch's first
    /// value.
    static constexpr std::uint32_t relative_zero = 0xA0000000;
    /// Indices below this count from the start of the file.
    static constexpr std::uint32_t first_relative = 0x60000000;

    /// A line that names something for the faces after it.
    struct Statement {
        enum class Kind { object, group, material, library, smoothing };
        Kind kind;
        std::uint32_t next_triangle;
        std::string_view text;
    };

    /// The corner whose vertex index is the first to fall outside the file's vertices, if any does.
    struct Extreme {
        std::int64_t index = 0;
        const char* place = nullptr;
    };

    /// Its corner lists are empty if no face has such indices, and colours are left to `colors`.
    Faces faces;
    /// Empty, or one for each position, as written. A channel that is not written is -1.
    std::vector<glm::vec4> colors;
    std::vector<Statement> statements;
    /// Counted from 1.
    Extreme highest;
    /// An offset from the stretch's first vertex.
    Extreme farthest_back;
    bool counts_back = false;
    bool has_lines_or_points = false;
    bool has_curves = false;
    std::string_view unknown_keyword;
};

/// Positions are measured from `origin`.
ObjLines parse_obj_lines(Words stretch, glm::dvec3 origin);

}  // namespace texwrap::read
