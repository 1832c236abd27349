// STL, text and binary. Its facet normals are often wrong and never smooth, so they are not read.

#include <algorithm>
#include <optional>

#include <fmt/core.h>

#include "io/read/faces.hpp"
#include "io/read/mesh_formats.hpp"
#include "io/read/numbers.hpp"
#include "io/read/origin.hpp"
#include "io/read/words.hpp"
#include "mesh/weld.hpp"
#include "platform/large_vector.hpp"

namespace texwrap::read {
namespace {

/// 80 free bytes and the count of triangles.
constexpr std::size_t stl_header_size = 84;
/// A normal, three corners and two spare bytes.
constexpr std::size_t record_size = 50;

std::uint64_t stated_count(std::string_view content) {
    return number_at<std::uint32_t>(content.data() + stl_header_size - 4);
}

/// A binary file may start with "solid" too.
bool is_text(std::string_view content) {
    if (content.size() < stl_header_size) return true;
    if (stl_header_size + record_size * stated_count(content) == content.size()) return false;

    const std::string_view start = content.substr(0, 512);
    if (is_utf16(start)) return true;
    return content.substr(0, stl_header_size + record_size).find('\0') == std::string_view::npos ||
           start.find("outer loop") != std::string_view::npos;
}

/// The spare bytes hold a colour of 5 bits a channel in one of two ways: that of Materialise, whose header
/// gives a default colour, and that of VisCAM and SolidView.
class FacetColors {
public:
    explicit FacetColors(std::string_view header) {
        const std::size_t at = header.substr(0, 76).find("COLOR=");
        if (at != std::string_view::npos) shared_ = Rgba(header[at + 6], header[at + 7], header[at + 8], 255);
    }

    void add(std::size_t triangle, std::uint16_t spare, Faces& faces) const {
        const bool flag = spare >= 0x8000;
        if (!shared_ && !flag) return;
        const auto channel = [spare](int shift) { return ((spare >> shift & 31) * 255 + 15) / 31; };
        const int red = shared_ ? 0 : 10;
        const Rgba own(channel(red), channel(5), channel(10 - red), 255);
        faces.color_corners.resize(faces.mesh.triangles.size(), Triangle(no_index));
        faces.color_corners[triangle] = Triangle(faces.mesh.colors.size());
        faces.mesh.colors.push_back(shared_ && (flag || spare == 0) ? *shared_ : own);
    }

private:
    std::optional<Rgba> shared_;
};

std::size_t binary_count(Source& source) {
    const std::string_view content = source.content();
    const std::uint64_t room = (content.size() - stl_header_size) / record_size;
    // A program that streams its triangles may never go back to count them.
    const std::uint64_t count = stated_count(content) == 0 ? room : stated_count(content);
    if (count > room) {
        source.fail_at_byte(
            content.data() + content.size(),
            fmt::format("the file is cut off or is not STL: it holds {} of {} triangles", room, count));
    }
    source.check_size(count, 0);
    if (count < room) source.notice("what follows its {} triangles was skipped", count);
    return count;
}

Faces read_binary(Source& source) {
    constexpr std::size_t batch = 1024;
    const std::size_t count = binary_count(source);
    const FacetColors colors(source.content());
    Faces faces;
    os::resize_large(faces.mesh.triangles, count);
    Welder welder(3 * count);
    std::vector<glm::vec3> corners;
    const char* record = source.content().data() + stl_header_size;
    for (std::size_t begin = 0; begin < count; begin += batch) {
        corners.resize(3 * std::min(batch, count - begin));
        for (std::size_t at = 0; 3 * at < corners.size(); ++at, record += record_size) {
            for (std::size_t corner = 0; corner < 3; ++corner) {
                corners[3 * at + corner] = number_at<glm::vec3>(record + 12 * (corner + 1));
            }
            colors.add(begin + at, number_at<std::uint16_t>(record + 48), faces);
        }
        welder.add(corners, &faces.mesh.triangles[begin].x);
        source.reached(record);
    }
    Mesh& mesh = faces.mesh;
    mesh.positions = welder.take();
    mesh.origin = origin_for(mesh);
    if (mesh.origin != glm::dvec3(0)) {
        for (glm::vec3& position : mesh.positions) position -= glm::vec3(mesh.origin);
    }
    return faces;
}

/// What a stretch of a text file holds.
struct Facets {
    std::vector<glm::vec3> corners;
    std::vector<std::uint32_t> sizes;
    /// The index of each solid's first triangle, and its name.
    std::vector<std::pair<std::size_t, std::string_view>> solids;
    bool ends_solid = false;
};

bool take_keyword(Words& words, std::string_view keyword) {
    words.skip_space();
    if (!same_word(words.rest().substr(0, keyword.size()), keyword)) return false;
    words.skip(keyword.size());
    return true;
}

/// Some programs write "end loop" and "end facet".
void expect(Words& words, std::string_view first, std::string_view second) {
    if (!take_keyword(words, first) || !take_keyword(words, second)) {
        words.expected(fmt::format("\"{}{}{}\"", first, first == "end" ? "" : " ", second));
    }
}

glm::vec3 read_corner(Words& words, const glm::dvec3& origin) {
    if (origin == glm::dvec3(0)) return {words.real_word(), words.real_word(), words.real_word()};
    return glm::dvec3{words.real_word<double>(), words.real_word<double>(), words.real_word<double>()} -
           origin;
}

void read_facet(Words& words, const glm::dvec3& origin, Facets& facets) {
    if (take_keyword(words, "normal")) {
        for (int axis = 0; axis < 3 && !same_word(Words(words).word(), "outer"); ++axis) words.word();
    }
    expect(words, "outer", "loop");
    std::uint32_t size = 0;
    for (; take_keyword(words, "vertex"); ++size) {
        facets.corners.push_back(read_corner(words, origin));
    }
    if (size < 3) words.expected("\"vertex\"");
    expect(words, "end", "loop");
    expect(words, "end", "facet");
    facets.sizes.push_back(size);
}

Facets read_facets(Words words, const glm::dvec3& origin) {
    Facets facets;
    for (words.skip_space(); !words.at_end() && trimmed(words.rest()) != "\x1A"; words.skip_space()) {
        facets.ends_solid = false;
        if (take_keyword(words, "facet")) {
            read_facet(words, origin, facets);
        } else if (take_keyword(words, "solid")) {
            facets.solids.emplace_back(facets.corners.size() - 2 * facets.sizes.size(), words.rest_of_line());
        } else if (take_keyword(words, "color")) {
            words.rest_of_line();
        } else if (take_keyword(words, "endsolid") || take_keyword(words, "end solid")) {
            words.rest_of_line();
            facets.ends_solid = true;
        } else {
            words.expected("\"solid\", \"facet\" or \"endsolid\"");
        }
    }
    return facets;
}

Faces read_text_from(Source& source, const glm::dvec3& origin) {
    const auto parse = [&](Words stretch) { return read_facets(stretch, origin); };
    std::vector<Facets> stretches = parse_stretches(source, parse, [](std::string_view text) {
        const std::string_view tail = trimmed(text.substr(text.size() - 64));
        return tail.ends_with("endfacet") || tail.ends_with("ENDFACET");
    });
    if (!stretches.empty() && !stretches.back().ends_solid) {
        source.notice("it ends without \"endsolid\", so it may be cut off");
    }

    std::size_t total = 0;
    for (const Facets& facets : stretches) total += facets.corners.size();
    source.check_size(total / 3, 0);
    Faces faces;
    os::reserve_large(faces.mesh.triangles, total / 3);
    Welder welder(total);
    for (Facets& stretch : stretches) {
        source.poll();
        const Facets facets = std::move(stretch);
        std::vector<std::uint32_t> numbers(facets.corners.size());
        welder.add(facets.corners, numbers.data());
        for (const auto& [first, name] : facets.solids) {
            start_part(faces.mesh, faces.mesh.triangles.size() + first, name, -1);
        }
        for (std::size_t corner = 0; const std::uint32_t size : facets.sizes) {
            add_face(faces.mesh, std::span(numbers).subspan(corner, size));
            corner += size;
        }
    }
    faces.mesh.positions = welder.take();
    faces.mesh.origin = origin;
    return faces;
}

Faces read_text(Source& source) {
    Faces faces = read_text_from(source, glm::dvec3(0));
    const glm::dvec3 origin = origin_for(faces.mesh);
    return origin == glm::dvec3(0) ? std::move(faces) : read_text_from(source, origin);
}

}  // namespace

void check_stl_start(Source& start, std::uint64_t size) {
    const std::uint64_t count = stated_count(start.content());
    const std::uint64_t room = (size - stl_header_size) / record_size;
    if (!is_text(start.content()) && count <= room) start.check_size(count == 0 ? room : count, 0);
}

Mesh read_stl(Source& source) {
    Faces faces = is_text(source.content()) ? read_text(source) : read_binary(source);
    source.drop_content();
    faces.mesh.up_axis = UpAxis::z;
    faces.mesh.unit = 0.001;
    faces.mesh.is_unit_assumed = true;
    return build_mesh(std::move(faces), source);
}

}  // namespace texwrap::read
