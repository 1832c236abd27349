#include "io/read/obj_lines.hpp"

#include <array>

#include <texwrap/limits.hpp>

#include "core/lists.hpp"

namespace texwrap::read {
namespace {

class Parser {
public:
    Parser(Words words, glm::dvec3 origin)
        : words_(words), origin_(origin), is_far_(origin != glm::dvec3(0)) {}

    ObjLines run() {
        for (words_.skip_space(); !words_.at_end(); words_.skip_space()) {
            if (words_.peek() == '#') {
                words_.rest_of_line();
                continue;
            }
            const std::string_view keyword =
                words_.take_while([](char letter) { return letter > ' ' && letter != '\\'; });
            if (!geometry(keyword)) other(keyword);
        }
        if (!out_.colors.empty()) out_.colors.resize(mesh().positions.size(), no_color);
        return std::move(out_);
    }

private:
    using Kind = ObjLines::Statement::Kind;
    static constexpr glm::vec4 no_color{-1};

    Mesh& mesh() { return out_.faces.mesh; }

    bool geometry(std::string_view keyword) {
        const auto is = [&](std::size_t at, char lower) { return (keyword[at] | 0x20) == lower; };
        if (keyword.size() == 1 && is(0, 'v')) {
            position();
        } else if (keyword.size() == 1 && is(0, 'f')) {
            face();
        } else if (keyword.size() == 2 && is(0, 'v') && is(1, 't')) {
            const std::size_t count = numbers(1);
            mesh().uvs.emplace_back(values_[0], 1 - (count > 1 ? values_[1] : 0));
        } else if (keyword.size() == 2 && is(0, 'v') && is(1, 'n')) {
            numbers(3);
            mesh().normals.emplace_back(values_[0], values_[1], values_[2]);
        } else {
            return false;
        }
        return true;
    }

    /// Moves to the next word of this statement, if it has one. A backslash carries it over a line break.
    [[gnu::always_inline]] bool more() {
        words_.skip_blanks();
        while (words_.peek() == '\\') {
            words_.skip(1);
            words_.skip_blanks();
            if (!is_line_break(words_.peek())) words_.expected("a line break after the backslash");
            words_.take('\r');
            words_.take('\n');
            words_.skip_blanks();
        }
        const char next = words_.peek();
        return !is_line_break(next) && next != '#';
    }

    void end_word() {
        const char next = words_.peek();
        if (!is_space(next) && next != '\\' && next != '#') words_.expected("the end of a number");
    }

    /// `count` of them have been read already.
    std::size_t numbers(std::size_t least, std::size_t count = 0) {
        for (; more(); ++count) {
            if (count == values_.size()) words_.expected("the end of the line");
            values_[count] = words_.real();
            end_word();
        }
        if (count < least) words_.expected("a number");
        return count;
    }

    /// Reads a position's numbers as doubles, and takes the origin off. Gives how many there were.
    std::size_t far_coordinates() {
        int axis = 0;
        for (; axis < 3 && more(); ++axis) {
            values_[axis] = static_cast<float>(words_.real<double>() - origin_[axis]);
            end_word();
        }
        return axis;
    }

    void position() {
        const std::size_t count = numbers(3, is_far_ ? far_coordinates() : 0);
        if (count >= 6) {
            out_.colors.resize(mesh().positions.size(), no_color);
            out_.colors.emplace_back(values_[3], values_[4], values_[5], count > 6 ? values_[6] : -1);
        }
        mesh().positions.emplace_back(values_[0], values_[1], values_[2]);
    }

    /// `so_far` counts the values of this kind in the stretch.
    std::uint32_t stored_index(std::int64_t index, std::size_t so_far) {
        constexpr auto most = static_cast<std::int64_t>(limits::vertices);
        if (index > 0) return index <= most ? index - 1 : no_index;
        if (index == 0 || index < -most) return no_index;
        out_.counts_back = true;
        return ObjLines::relative_zero + so_far + index;
    }

    void vertex_index() {
        const char* const place = words_.place();
        const std::int64_t index = words_.integer();
        const auto so_far = static_cast<std::int64_t>(mesh().positions.size());
        if (index > out_.highest.index) out_.highest = {index, place};
        if (index == 0) words_.fail("a face uses vertex 0, but vertices count from 1");
        if (index < 0 && so_far + index < out_.farthest_back.index) {
            out_.farthest_back = {so_far + index, place};
        }
        vertices_.push_back(stored_index(index, so_far));
    }

    /// Reads the index after a slash, if there is one.
    [[gnu::always_inline]] void further_index(std::vector<std::uint32_t>& corners, std::size_t so_far) {
        if (!words_.take('/') || (!is_digit(words_.peek()) && words_.peek() != '-' && words_.peek() != '+')) {
            return;
        }
        if (corners.size() + 1 < vertices_.size()) corners.resize(vertices_.size() - 1, no_index);
        corners.push_back(stored_index(words_.integer(), so_far));
    }

    void face() {
        vertices_.clear();
        uvs_.clear();
        normals_.clear();
        while (more()) {
            vertex_index();
            if (words_.peek() == '/') {
                further_index(uvs_, mesh().uvs.size());
                further_index(normals_, mesh().normals.size());
            }
            end_word();
        }
        const auto lacks_last = [&](const auto& corners) {
            return !corners.empty() && corners.size() < vertices_.size();
        };
        if (words_.at_end() && (vertices_.size() < 3 || lacks_last(uvs_) || lacks_last(normals_))) {
            words_.expected("the rest of a face");
        }
        out_.has_lines_or_points |= vertices_.size() < 3;
        add_corners(out_.faces.uv_corners, uvs_);
        add_corners(out_.faces.normal_corners, normals_);
        add_face(mesh(), vertices_);
    }

    void add_corners(std::vector<Triangle>& list, std::vector<std::uint32_t>& corners) {
        if (corners.empty()) return;
        if (list.size() < mesh().triangles.size()) list.resize(mesh().triangles.size(), Triangle(no_index));
        if (corners.size() < vertices_.size()) corners.resize(vertices_.size(), no_index);
        add_fan(list, corners);
    }

    void other(std::string_view keyword) {
        constexpr std::array<std::string_view, 5> naming{"o", "g", "usemtl", "mtllib", "s"};
        constexpr std::array<std::string_view, 14> curved{"vp",   "cstype", "deg",  "bmat", "step",
                                                          "curv", "curv2",  "surf", "parm", "trim",
                                                          "hole", "scrv",   "sp",   "end"};
        constexpr std::array<std::string_view, 12> idle{"mg",       "con",    "bevel",      "c_interp",
                                                        "d_interp", "lod",    "ctech",      "stech",
                                                        "usemap",   "maplib", "shadow_obj", "trace_obj"};
        const std::string lower = lower_case(keyword);
        if (keyword.empty() || !is_space(words_.peek())) skip_end_mark();
        std::string_view text = words_.rest_of_line();
        if (const auto kind = index_in(naming, lower)) {
            if (text.starts_with("# ")) text = {};
            text = trimmed(text.substr(0, text.find(" # ")));
            out_.statements.push_back(
                {static_cast<Kind>(*kind), static_cast<std::uint32_t>(mesh().triangles.size()), text});
            return;
        }
        if (lower == "l" || lower == "p") {
            out_.has_lines_or_points = true;
        } else if (index_in(curved, lower)) {
            out_.has_curves = true;
        } else if (!index_in(idle, lower) && out_.unknown_keyword.empty()) {
            out_.unknown_keyword = keyword;
        }
        while (text.ends_with('\\')) {
            words_.take('\r');
            words_.take('\n');
            text = words_.rest_of_line();
        }
    }

    /// DOS editors end a file with Ctrl-Z, and some exporters with a zero. Anywhere else such a byte is
    /// damage.
    void skip_end_mark() {
        const std::string_view rest = trimmed(words_.rest());
        if (rest.size() != 1 || (rest[0] != '\x1A' && rest[0] != '\0')) words_.expected("an OBJ statement");
    }

    Words words_;
    glm::dvec3 origin_;
    bool is_far_;
    ObjLines out_;
    std::array<float, 16> values_{};
    /// The corners of the face in hand.
    std::vector<std::uint32_t> vertices_;
    std::vector<std::uint32_t> uvs_;
    std::vector<std::uint32_t> normals_;
};

}  // namespace

ObjLines parse_obj_lines(Words stretch, glm::dvec3 origin) {
    return Parser(stretch, origin).run();
}

}  // namespace texwrap::read
