// Wavefront OBJ: the stretches that obj_lines.cpp parses are joined into one mesh.

#include <algorithm>
#include <map>
#include <utility>

#include <fmt/core.h>

#include "core/lists.hpp"
#include "io/read/mesh_formats.hpp"
#include "io/read/mtl.hpp"
#include "io/read/obj_lines.hpp"
#include "io/read/origin.hpp"
#include "io/read/words.hpp"
#include "platform/large_vector.hpp"

namespace texwrap::read {
namespace {

/// How much of each kind lies before a stretch.
struct Start {
    std::size_t position = 0;
    std::size_t uv = 0;
    std::size_t normal = 0;
    std::size_t triangle = 0;
};

std::vector<ObjLines> parse_lines(Source& source, glm::dvec3 origin) {
    return parse_stretches(
        source, [origin](Words stretch) { return parse_obj_lines(stretch, origin); },
        [](std::string_view text) { return !trimmed(text.substr(text.size() - 256)).ends_with('\\'); });
}

/// One for each stretch, and last the totals.
std::vector<Start> find_starts(std::span<const ObjLines> stretches) {
    std::vector<Start> starts(1);
    for (const ObjLines& lines : stretches) {
        const Mesh& mesh = lines.faces.mesh;
        const Start last = starts.back();
        starts.push_back({last.position + mesh.positions.size(), last.uv + mesh.uvs.size(),
                          last.normal + mesh.normals.size(), last.triangle + mesh.triangles.size()});
    }
    return starts;
}

void resolve_indices(ObjLines& lines, const Start& start, std::size_t vertices, const Source& source) {
    if (lines.highest.index > static_cast<std::int64_t>(vertices)) {
        source.fail_at_line(lines.highest.place, fmt::format("a face uses vertex {}, but the file has {}",
                                                             lines.highest.index, vertices));
    }
    if (-lines.farthest_back.index > static_cast<std::int64_t>(start.position)) {
        source.fail_at_line(lines.farthest_back.place, "a face counts back past the first vertex");
    }
    if (!lines.counts_back) return;
    const auto resolve = [](std::vector<Triangle>& list, std::size_t first) {
        for (Triangle& corners : list) {
            for (std::uint32_t* index : {&corners.x, &corners.y, &corners.z}) {
                if (*index >= ObjLines::first_relative && *index != no_index) {
                    *index += first - ObjLines::relative_zero;
                }
            }
        }
    };
    resolve(lines.faces.mesh.triangles, start.position);
    resolve(lines.faces.uv_corners, start.uv);
    resolve(lines.faces.normal_corners, start.normal);
}

template <class Value>
std::vector<Value> join(std::span<ObjLines> stretches, std::vector<Value> Mesh::*member, std::size_t total) {
    std::vector<Value> whole;
    os::reserve_large(whole, total);
    for (ObjLines& lines : stretches) {
        const std::vector<Value> values = std::move(lines.faces.mesh.*member);
        whole.insert(whole.end(), values.begin(), values.end());
    }
    return whole;
}

/// Joins the indices of coordinates or normals, unless they only repeat those of the positions. Clears the
/// values if no face uses them.
template <class Value>
std::vector<Triangle> join_corners(std::span<ObjLines> stretches, std::span<const Start> starts,
                                   std::vector<Triangle> Faces::*member, std::vector<Value>& values) {
    const auto all = [&](const auto& test) { return std::ranges::all_of(stretches, test); };
    if (all([&](const ObjLines& lines) { return (lines.faces.*member).empty(); })) {
        values = std::vector<Value>();
    }
    const bool needless = values.empty() || all([&](const ObjLines& lines) {
                              return lines.faces.*member == lines.faces.mesh.triangles;
                          });
    std::vector<Triangle> whole;
    if (!needless) os::reserve_large(whole, starts.back().triangle);
    for (std::size_t at = 0; at < stretches.size(); ++at) {
        const std::vector<Triangle> corners = std::move(stretches[at].faces.*member);
        if (needless) continue;
        whole.insert(whole.end(), corners.begin(), corners.end());
        whole.resize(starts[at + 1].triangle, Triangle(no_index));
    }
    return whole;
}

std::vector<Rgba> join_colors(std::span<ObjLines> stretches, std::span<const Start> starts) {
    std::vector<glm::vec4> colors;
    for (std::size_t at = 0; at < stretches.size(); ++at) {
        const std::vector<glm::vec4> more = std::move(stretches[at].colors);
        if (more.empty()) continue;
        colors.resize(starts.back().position, glm::vec4(-1));
        std::ranges::copy(more, &colors[starts[at].position]);
    }
    return to_rgba(colors);
}

void join_geometry(std::span<ObjLines> stretches, std::span<const Start> starts, Faces& faces) {
    Mesh& mesh = faces.mesh;
    mesh.colors = join_colors(stretches, starts);
    mesh.positions = join(stretches, &Mesh::positions, starts.back().position);
    mesh.uvs = join(stretches, &Mesh::uvs, starts.back().uv);
    mesh.normals = join(stretches, &Mesh::normals, starts.back().normal);
    faces.uv_corners = join_corners(stretches, starts, &Faces::uv_corners, mesh.uvs);
    faces.normal_corners = join_corners(stretches, starts, &Faces::normal_corners, mesh.normals);
    mesh.triangles = join(stretches, &Mesh::triangles, starts.back().triangle);
    for (std::size_t at = 0; at < stretches.size(); ++at) {
        for (Polygon& polygon : stretches[at].faces.mesh.polygons) {
            polygon.first_triangle += starts[at].triangle;
        }
    }
    mesh.polygons = join(stretches, &Mesh::polygons, 0);
}

/// Starts the parts, each named after its group or else its object, and gives the materials that they use.
std::vector<MtlMaterial> follow_statements(std::span<const ObjLines> stretches, std::span<const Start> starts,
                                           Mesh& mesh, Source& source) {
    using Kind = ObjLines::Statement::Kind;
    std::vector<std::string_view> libraries;
    std::vector<std::string_view> names;
    std::map<std::string_view, int> materials;
    std::string_view object;
    std::string_view group;
    int material = -1;
    for (std::size_t at = 0; at < stretches.size(); ++at) {
        for (const auto& [kind, next_triangle, text] : stretches[at].statements) {
            if (kind == Kind::smoothing) continue;
            if (kind == Kind::object) object = group = text;
            if (kind == Kind::group) {
                group = text.empty() || text == "default" || text == "(null)" ? object : text;
            }
            if (kind == Kind::library && !text.empty()) libraries.push_back(text);
            if (kind == Kind::material) {
                const bool none = text.empty() || text == "(null)";
                material = none ? -1 : materials.try_emplace(text, names.size()).first->second;
                if (materials.size() > names.size()) names.push_back(text);
            }
            start_part(mesh, starts[at].triangle + next_triangle, group, material);
        }
    }
    return read_mtl_materials(source, libraries, names);
}

/// Empty for a file with no `s` line.
std::vector<std::uint32_t> smoothing_groups(std::span<const ObjLines> stretches,
                                            std::span<const Start> starts) {
    std::vector<std::uint32_t> groups;
    std::map<std::string_view, std::uint32_t> numbers;
    std::uint32_t current = Smoothing::unstated;
    for (std::size_t at = 0; at < stretches.size(); ++at) {
        for (const auto& [kind, next_triangle, text] : stretches[at].statements) {
            if (kind != ObjLines::Statement::Kind::smoothing) continue;
            groups.resize(starts[at].triangle + next_triangle, current);
            const std::string_view word = text.substr(0, text.find_first_of(" \t#"));
            const std::string_view name = word.substr(std::min(word.find_first_not_of('0'), word.size()));
            const bool is_off = name.empty() || same_word(name, "off");
            current = is_off
                          ? Smoothing::flat
                          : numbers.try_emplace(name, Smoothing::first_group + numbers.size()).first->second;
        }
    }
    if (current != Smoothing::unstated) groups.resize(starts.back().triangle, current);
    return groups;
}

/// Gives the faces of each material that moves its texture their own, moved coordinates.
void transform_uvs(Faces& faces, std::span<const MtlMaterial> materials) {
    Mesh& mesh = faces.mesh;
    const std::size_t listed = mesh.uvs.size();
    for (std::size_t at = 0; listed > 0 && at < mesh.parts.size(); ++at) {
        const Part& part = mesh.parts[at];
        if (part.material < 0 || !materials[part.material].uv_transform) continue;
        const UvTransform transform = *materials[part.material].uv_transform;
        if (faces.uv_corners.empty()) faces.uv_corners = mesh.triangles;
        const std::size_t end =
            at + 1 < mesh.parts.size() ? mesh.parts[at + 1].first_triangle : mesh.triangles.size();
        for (Triangle& corners :
             std::span(faces.uv_corners).subspan(part.first_triangle, end - part.first_triangle)) {
            for (std::uint32_t* index : {&corners.x, &corners.y, &corners.z}) {
                const glm::vec2 uv =
                    *index < listed ? transform * glm::vec3(mesh.uvs[*index], 1) : glm::vec2(0);
                *index = mesh.uvs.size();
                mesh.uvs.push_back(uv);
            }
        }
    }
}

}  // namespace

Mesh read_obj(Source& source) {
    std::vector<ObjLines> stretches = parse_lines(source, glm::dvec3(0));
    const std::vector<Start> starts = find_starts(stretches);
    source.check_size(starts.back().triangle,
                      std::max({starts.back().position, starts.back().uv, starts.back().normal}));
    Faces faces;
    for (std::size_t at = 0; at < stretches.size(); ++at) {
        ObjLines& lines = stretches[at];
        resolve_indices(lines, starts[at], starts.back().position, source);
        if (lines.has_lines_or_points) add_once(faces.mesh.left_out, "lines and points");
        if (lines.has_curves) add_once(faces.mesh.left_out, "free-form curves and surfaces");
        if (!lines.unknown_keyword.empty()) {
            source.notice("lines that start with {} are not OBJ and were skipped",
                          quoted_text(lines.unknown_keyword));
        }
    }
    join_geometry(stretches, starts, faces);
    const std::vector<MtlMaterial> materials = follow_statements(stretches, starts, faces.mesh, source);
    faces.smoothing.groups = smoothing_groups(stretches, starts);
    transform_uvs(faces, materials);
    for (const MtlMaterial& each : materials) faces.mesh.materials.push_back(each.material);
    faces.mesh.origin = origin_for(faces.mesh);
    if (faces.mesh.origin != glm::dvec3(0)) {
        stretches = parse_lines(source, faces.mesh.origin);
        faces.mesh.positions = join(stretches, &Mesh::positions, starts.back().position);
        stretches.clear();
    }
    source.drop_content();
    return build_mesh(std::move(faces), source);
}

}  // namespace texwrap::read
