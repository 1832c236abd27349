#include "io/read/faces.hpp"

#include <algorithm>
#include <atomic>
#include <cmath>
#include <numeric>
#include <utility>

#include <fmt/core.h>

#include "core/lists.hpp"
#include "core/parallel.hpp"
#include "io/read/triangulate.hpp"

namespace texwrap::read {
namespace {

constexpr std::size_t block_size = 65'536;

bool is_finite(const glm::vec3& point) {
    return point.x * 0 + point.y * 0 + point.z * 0 == 0;
}

void check_indices(const Mesh& mesh, const Source& source) {
    const auto highest = [&](std::size_t at) {
        return std::max({mesh.triangles[at].x, mesh.triangles[at].y, mesh.triangles[at].z});
    };
    const std::size_t vertices = mesh.positions.size();
    const auto bad = parallel_select(mesh.triangles.size(), block_size,
                                     [&](std::size_t at) { return highest(at) >= vertices; });
    if (bad.empty()) return;
    source.fail("triangle {} uses the vertex index {}, but there are {} vertices", bad[0] + 1,
                static_cast<std::int32_t>(highest(bad[0])), vertices);
}

/// A corner with no index at all is ordinary; one that points past the list is not.
void check_uvs(const Faces& faces, Source& source) {
    const std::vector<Triangle>& corners = faces.uv_corners.empty() ? faces.mesh.triangles : faces.uv_corners;
    const std::size_t listed = faces.mesh.uvs.size();
    if (listed == 0 || (faces.uv_corners.empty() && listed >= faces.mesh.positions.size())) return;
    // Adding 1 turns no_index into 0.
    const auto is_past = [&](std::size_t at) {
        return glm::any(glm::greaterThan(corners[at] + 1U, Triangle(listed)));
    };
    if (!parallel_select(corners.size(), block_size, is_past).empty()) {
        source.notice("some corners refer to texture coordinates that it lacks, and got (0, 0)");
    }
}

/// Gives every part its count, and leaves no triangle without a part and no part without a triangle.
void close_parts(Mesh& mesh) {
    if (mesh.parts.empty() || mesh.parts[0].first_triangle > 0) mesh.parts.insert(mesh.parts.begin(), Part());
    for (std::size_t at = 0; at < mesh.parts.size(); ++at) {
        const std::size_t end =
            at + 1 < mesh.parts.size() ? mesh.parts[at + 1].first_triangle : mesh.triangles.size();
        mesh.parts[at].triangle_count = end - mesh.parts[at].first_triangle;
    }
    std::erase_if(mesh.parts, [](const Part& part) { return part.triangle_count == 0; });
}

void clean_values(Mesh& mesh) {
    parallel_blocks(mesh.normals.size(), block_size, [&](std::size_t begin, std::size_t end) {
        for (glm::vec3& normal : std::span(mesh.normals).subspan(begin, end - begin)) {
            if (std::abs(glm::dot(normal, normal) - 1) < 1e-6F) continue;
            const bool usable = is_finite(normal) && normal != glm::vec3(0);
            normal = usable ? glm::vec3(glm::normalize(glm::dvec3(normal))) : glm::vec3(0);
        }
    });
    for (std::vector<glm::vec2>* uvs : {&mesh.uvs, &mesh.second_uvs}) {
        for (glm::vec2& uv : *uvs) {
            if (!is_finite({uv, 0})) uv = {0, 0};
        }
    }
}

/// Normals, coordinates or colours on their way from one for each corner to one for each vertex.
template <class Value>
class Attribute {
public:
    Attribute(std::vector<Value>& values, std::vector<Triangle> corners, const Mesh& mesh, Value none)
        : values_(values), corners_(std::move(corners)), none_(none) {
        if (values.empty() || corners_ == mesh.triangles) corners_ = std::vector<Triangle>();
        if (by_corner()) {
            corners_.resize(mesh.triangles.size(), Triangle(no_index));
            listed_.swap(values);
        }
        if (by_corner() || !values.empty()) values.resize(mesh.positions.size(), none);
    }

    bool by_corner() const { return !corners_.empty(); }

    Value of_corner(std::size_t triangle, int corner, std::uint32_t vertex) const {
        if (!by_corner()) return values_.empty() ? none_ : values_[vertex];
        const std::uint32_t index = corners_[triangle][corner];
        return index < listed_.size() ? listed_[index] : none_;
    }

    bool has(std::uint32_t vertex, const Value& value) const {
        return !by_corner() || values_[vertex] == value;
    }

    void set(std::uint32_t vertex, const Value& value) {
        if (by_corner()) values_[vertex] = value;
    }

    void append(const Value& value) {
        if (!values_.empty()) values_.push_back(value);
    }

private:
    std::vector<Value>& values_;
    std::vector<Triangle> corners_;
    std::vector<Value> listed_;
    Value none_;
};

/// A position keeps its index for the first values that it is used with, and is copied for
/// others.
void unify_corners(Faces& faces, Source& source) {
    // Past this many copies of one position, making another is cheaper than finding its twin.
    constexpr int longest_search = 32;
    constexpr std::uint32_t unused = no_index - 1;
    Mesh& mesh = faces.mesh;
    Attribute uvs(mesh.uvs, std::move(faces.uv_corners), mesh, glm::vec2(0));
    Attribute normals(mesh.normals, std::move(faces.normal_corners), mesh, glm::vec3(0));
    Attribute colors(mesh.colors, std::move(faces.color_corners), mesh, Rgba(255));
    if (!uvs.by_corner() && !normals.by_corner() && !colors.by_corner()) return;

    std::vector<std::uint32_t>& listed_as = faces.smoothing.listed_as;
    std::vector<std::uint32_t> next_copy(mesh.positions.size(), unused);
    const auto vertex_for = [&](std::size_t triangle, int corner) {
        const std::uint32_t original = mesh.triangles[triangle][corner];
        const glm::vec2 uv = uvs.of_corner(triangle, corner, original);
        const glm::vec3 normal = normals.of_corner(triangle, corner, original);
        const Rgba color = colors.of_corner(triangle, corner, original);
        if (next_copy[original] == unused) {
            next_copy[original] = no_index;
            uvs.set(original, uv);
            normals.set(original, normal);
            colors.set(original, color);
            return original;
        }
        std::uint32_t vertex = original;
        for (int tried = 0; vertex != no_index && tried < longest_search;
             ++tried, vertex = next_copy[vertex]) {
            if (uvs.has(vertex, uv) && normals.has(vertex, normal) && colors.has(vertex, color)) {
                return vertex;
            }
        }
        mesh.positions.push_back(mesh.positions[original]);
        if (!listed_as.empty()) listed_as.push_back(original);
        colors.append(color);
        uvs.append(uv);
        normals.append(normal);
        next_copy.push_back(next_copy[original]);
        return next_copy[original] = next_copy.size() - 1;
    };
    for (std::size_t at = 0; at < mesh.triangles.size(); ++at) {
        if (at % block_size == 0) source.poll();
        for (int corner = 0; corner < 3; ++corner) mesh.triangles[at][corner] = vertex_for(at, corner);
    }
}

void drop_faces_not_finite(Faces& faces, Source& source) {
    Mesh& mesh = faces.mesh;
    const auto is_bad = [&](std::size_t vertex) { return !is_finite(mesh.positions[vertex]); };
    if (parallel_select(mesh.positions.size(), block_size, is_bad).empty()) return;

    const std::vector<Triangle> triangles = std::exchange(mesh.triangles, {});
    const std::vector<Polygon> polygons = std::exchange(mesh.polygons, {});
    const std::vector<std::uint32_t> groups = std::exchange(faces.smoothing.groups, {});
    auto polygon = polygons.begin();
    std::size_t dropped = 0;
    for (Part& part : mesh.parts) {
        std::uint32_t at = std::exchange(part.first_triangle, mesh.triangles.size());
        for (const std::uint32_t end = at + part.triangle_count; at < end;) {
            const bool is_polygon = polygon != polygons.end() && polygon->first_triangle == at;
            const std::uint32_t corners = is_polygon ? (polygon++)->corner_count : 3;
            const auto face = std::span(triangles).subspan(at, corners - 2);
            at += face.size();
            if (std::ranges::any_of(face, [&](const Triangle& triangle) {
                    return is_bad(triangle.x) || is_bad(triangle.y) || is_bad(triangle.z);
                })) {
                ++dropped;
                continue;
            }
            if (is_polygon) {
                mesh.polygons.push_back({static_cast<std::uint32_t>(mesh.triangles.size()), 0, corners});
            }
            mesh.triangles.insert(mesh.triangles.end(), face.begin(), face.end());
            if (!groups.empty()) faces.smoothing.groups.resize(mesh.triangles.size(), groups[at - 1]);
        }
    }
    close_parts(mesh);
    if (dropped > 0) {
        source.notice("{} dropped for a corner that is not a finite number",
                      dropped == 1 ? "1 face was" : fmt::format("{} faces were", dropped));
    }
}

void cut_polygons(Mesh& mesh, Source& source) {
    std::uint32_t corners = 0;
    for (Polygon& polygon : mesh.polygons) {
        polygon.first_corner = std::exchange(corners, corners + polygon.corner_count);
    }
    mesh.polygon_corners.resize(corners);
    std::atomic<bool> tangled = false;
    parallel_blocks(mesh.polygons.size(), 1024, [&](std::size_t begin, std::size_t end) {
        source.poll();
        for (const Polygon& polygon : std::span(mesh.polygons).subspan(begin, end - begin)) {
            const auto fan =
                std::span(mesh.triangles).subspan(polygon.first_triangle, polygon.corner_count - 2);
            const auto outline =
                std::span(mesh.polygon_corners).subspan(polygon.first_corner, polygon.corner_count);
            outline[0] = fan[0].x;
            outline[1] = fan[0].y;
            for (std::size_t at = 0; at < fan.size(); ++at) outline[at + 2] = fan[at].z;
            if (!triangulate(mesh.positions, outline, fan)) tangled = true;
        }
    });
    if (tangled) source.notice("a polygon is so tangled that its triangles may overlap");
}

void drop_unused_vertices(Faces& faces) {
    Mesh& mesh = faces.mesh;
    std::vector<std::uint8_t> used(mesh.positions.size());
    parallel_blocks(mesh.triangles.size(), block_size, [&](std::size_t begin, std::size_t end) {
        std::uint8_t* const flags = used.data();
        for (const Triangle triangle : std::span(mesh.triangles).subspan(begin, end - begin)) {
            for (const std::uint32_t vertex : {triangle.x, triangle.y, triangle.z}) {
                if (__atomic_load_n(flags + vertex, __ATOMIC_RELAXED) == 0) {
                    __atomic_store_n(flags + vertex, 1, __ATOMIC_RELAXED);
                }
            }
        }
    });
    if (!contains(used, 0)) return;

    std::vector<std::uint32_t> moved_to(used.size());
    std::exclusive_scan(used.begin(), used.end(), moved_to.begin(), 0U);
    const auto compact = [&](auto& values) {
        if (values.empty()) return;
        for (std::size_t vertex = 0; vertex < used.size(); ++vertex) {
            values[moved_to[vertex]] = values[vertex];
        }
        values.resize(moved_to.back() + used.back());
    };
    compact(mesh.positions);
    compact(mesh.normals);
    compact(mesh.uvs);
    compact(mesh.second_uvs);
    compact(mesh.colors);
    compact(faces.smoothing.listed_as);
    for (Triangle& corners : mesh.triangles) {
        corners = {moved_to[corners.x], moved_to[corners.y], moved_to[corners.z]};
    }
    for (std::uint32_t& vertex : mesh.polygon_corners) vertex = moved_to[vertex];
}

}  // namespace

void start_part(Mesh& mesh, std::size_t first_triangle, std::string_view name, int material) {
    // A name is copied for each of its runs and placements, so a huge one must not be kept.
    constexpr std::size_t longest_name = 256;
    name = name.substr(0, longest_name);
    if (!mesh.parts.empty() && mesh.parts.back().first_triangle == first_triangle) mesh.parts.pop_back();
    if (!mesh.parts.empty() && mesh.parts.back().name == name && mesh.parts.back().material == material) {
        return;
    }
    mesh.parts.push_back({std::string(name), static_cast<std::uint32_t>(first_triangle), 0, material});
}

Rgba to_rgba(const glm::vec4& color) {
    const auto byte = [](float value) { return value > 0 ? std::lrint(std::min(value, 1.0F) * 255) : 0; };
    return {byte(color.r), byte(color.g), byte(color.b), byte(color.a)};
}

std::vector<Rgba> to_rgba(std::span<const glm::vec4> colors) {
    const bool to_255 = std::ranges::any_of(colors, [](const glm::vec4& color) {
        return std::max({color.r, color.g, color.b}) > 2;
    });
    std::vector<Rgba> converted;
    converted.reserve(colors.size());
    for (const glm::vec4& color : colors) {
        const glm::bvec4 lacking = glm::equal(color, glm::vec4(-1));
        converted.push_back(to_rgba(glm::mix(to_255 ? color / 255.0F : color, glm::vec4(1), lacking)));
    }
    return converted;
}

Mesh build_mesh(Faces faces, Source& source) {
    Mesh& mesh = faces.mesh;
    source.check_size(mesh.triangles.size(), mesh.positions.size());
    check_indices(mesh, source);
    check_uvs(faces, source);
    close_parts(mesh);
    clean_values(mesh);
    if (!faces.smoothing.groups.empty()) {
        faces.smoothing.listed_as.resize(mesh.positions.size());
        std::iota(faces.smoothing.listed_as.begin(), faces.smoothing.listed_as.end(), 0);
    }
    unify_corners(faces, source);
    drop_faces_not_finite(faces, source);
    cut_polygons(mesh, source);
    drop_unused_vertices(faces);
    if (!faces.smoothing.groups.empty()) compute_missing_normals(mesh, faces.smoothing);
    return std::move(mesh);
}

}  // namespace texwrap::read
