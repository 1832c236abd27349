#include "io/read/nodes.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <optional>

#include <glm/ext/matrix_transform.hpp>

#include <texwrap/limits.hpp>

#include "io/read/origin.hpp"

namespace texwrap::read {
namespace {

/// What a node and all below it come to.
struct Totals {
    std::uint64_t triangles = 0;
    std::uint64_t vertices = 0;
    std::uint64_t placements = 0;
    int height = 0;
};

template <class Value>
void append_or_fill(std::vector<Value>& whole, const std::vector<Value>& geometry, std::size_t first,
                    Value fill) {
    if (geometry.empty()) return;
    whole.resize(first, fill);
    whole.insert(whole.end(), geometry.begin(), geometry.end());
}

class Placer {
public:
    Placer(NodeGraph graph, Mesh& whole, Source& source)
        : graph_(std::move(graph)), whole_(whole), source_(source), totals_(graph_.nodes.size()) {}

    std::vector<Placement> run(std::uint32_t root) {
        total_ = count(root, 0);
        // A loop has no top, so it need not hang below the root.
        for (std::uint32_t node = 0; node < totals_.size(); ++node) count(node, 0);
        place(root, root, glm::dmat4(1), {});
        whole_.origin = origin_of_placed();
        for (std::size_t at = 0; at < placements_.size(); ++at) {
            Placement& placement = placements_[at];
            placement.transform[3] -= glm::dvec4(whole_.origin, 0);
            placement.first_triangle = whole_.triangles.size();
            append(graph_.geometries[placement.geometry], placement.transform, names_[at]);
            placement.triangle_count = whole_.triangles.size() - placement.first_triangle;
        }
        const std::size_t vertices = whole_.positions.size();
        if (!whole_.normals.empty()) whole_.normals.resize(vertices);
        if (!whole_.uvs.empty()) whole_.uvs.resize(vertices);
        if (!whole_.second_uvs.empty()) whole_.second_uvs.resize(vertices);
        if (!whole_.colors.empty()) whole_.colors.resize(vertices, Rgba(255));
        return std::move(placements_);
    }

private:
    /// Also prunes what holds no triangle, so that placing never walks it.
    Totals count(std::uint32_t index, int depth) {
        if (index >= totals_.size()) source_.fail("it refers to a node that it lacks");
        if (depth + (totals_[index] ? totals_[index]->height : 0) > limits::nesting) {
            source_.fail("its frames or nodes hold themselves, or nest past the limit of {} levels",
                         limits::nesting);
        }
        if (totals_[index]) return *totals_[index];
        Totals sum{.placements = 1};
        const auto add = [&](const Totals& more) {
            if (more.triangles == 0) return true;
            sum = {sum.triangles + more.triangles, sum.vertices + more.vertices,
                   sum.placements + more.placements, std::max(sum.height, more.height + 1)};
            source_.check_size(sum.triangles, sum.vertices);
            source_.check_limit(sum.placements, limits::placements, "placed nodes and parts");
            return false;
        };
        Node& node = graph_.nodes[index];
        std::erase_if(node.geometries, [&](std::uint32_t geometry) {
            if (geometry >= graph_.geometries.size()) source_.fail("it refers to a mesh that it lacks");
            const Mesh& mesh = graph_.geometries[geometry].mesh;
            return add({mesh.triangles.size(), mesh.positions.size(), mesh.parts.size(), -1});
        });
        std::vector<std::uint32_t> children;
        for (const std::uint32_t child : node.children) {
            if (!add(count(child, depth + 1))) children.push_back(child);
        }
        node.children = std::move(children);
        return *(totals_[index] = sum);
    }

    void place(std::uint32_t index, std::uint32_t holder, const glm::dmat4& parent, std::string_view name) {
        const Node& node = graph_.nodes[index];
        const glm::dmat4 transform = parent * node.transform;
        if (!node.name.empty()) name = node.name;
        for (const std::uint32_t geometry : node.geometries) {
            placements_.push_back(
                {0, 0, geometry, holder, glm::translate(transform, graph_.geometries[geometry].mesh.origin)});
            names_.push_back(name);
        }
        for (const std::uint32_t child : node.children) place(child, index, transform, name);
    }

    glm::dvec3 origin_of_placed() {
        glm::dvec3 min(std::numeric_limits<double>::infinity());
        glm::dvec3 max = -min;
        for (const Placement& placement : placements_) {
            source_.poll();
            for (const glm::vec3& position : graph_.geometries[placement.geometry].mesh.positions) {
                const glm::dvec3 point = placement.transform * glm::dvec4(position, 1);
                if (is_near_zero(point)) return glm::dvec3(0);
                min = glm::min(min, point);
                max = glm::max(max, point);
            }
        }
        return origin_for(min, max);
    }

    void append(Geometry& geometry, const glm::dmat4& transform, std::string_view name) {
        source_.poll();
        const std::size_t first_vertex = whole_.positions.size();
        const std::size_t first_triangle = whole_.triangles.size();
        const std::size_t first_polygon = whole_.polygons.size();
        for (const Part& part : geometry.mesh.parts) {
            start_part(whole_, first_triangle + part.first_triangle, part.name.empty() ? name : part.name,
                       part.material);
            whole_.parts.back().triangle_count += part.triangle_count;
        }
        if (geometry.mesh.triangles.size() == total_.triangles) {
            take_geometry(geometry.mesh);
        } else {
            copy_geometry(geometry.mesh);
        }
        if (transform == glm::dmat4(1)) return;
        const bool mirrored = glm::determinant(glm::dmat3(transform)) < 0;
        move_vertices(first_vertex, transform, mirrored);
        if (mirrored && !geometry.wound_for_mirror) reverse_faces(first_triangle, first_polygon);
    }

    void take_geometry(Mesh& only) {
        whole_.positions = std::move(only.positions);
        whole_.normals = std::move(only.normals);
        whole_.uvs = std::move(only.uvs);
        whole_.second_uvs = std::move(only.second_uvs);
        whole_.colors = std::move(only.colors);
        whole_.triangles = std::move(only.triangles);
        whole_.polygons = std::move(only.polygons);
        whole_.polygon_corners = std::move(only.polygon_corners);
    }

    void copy_geometry(const Mesh& geometry) {
        whole_.positions.reserve(total_.vertices);
        whole_.triangles.reserve(total_.triangles);
        const auto first = static_cast<std::uint32_t>(whole_.positions.size());
        append_or_fill(whole_.positions, geometry.positions, first, glm::vec3(0));
        append_or_fill(whole_.normals, geometry.normals, first, glm::vec3(0));
        append_or_fill(whole_.uvs, geometry.uvs, first, glm::vec2(0));
        append_or_fill(whole_.second_uvs, geometry.second_uvs, first, glm::vec2(0));
        append_or_fill(whole_.colors, geometry.colors, first, Rgba(255));
        for (Polygon polygon : geometry.polygons) {
            polygon.first_triangle += whole_.triangles.size();
            polygon.first_corner += whole_.polygon_corners.size();
            whole_.polygons.push_back(polygon);
        }
        for (const std::uint32_t vertex : geometry.polygon_corners) {
            whole_.polygon_corners.push_back(first + vertex);
        }
        for (const Triangle& corners : geometry.triangles) whole_.triangles.push_back(corners + first);
    }

    void move_vertices(std::size_t first, const glm::dmat4& transform, bool mirrored) {
        for (glm::vec3& position : std::span(whole_.positions).subspan(first)) {
            position = transform * glm::dvec4(position, 1);
            if (!std::isfinite(position.x) || !std::isfinite(position.y) || !std::isfinite(position.z)) {
                source_.fail("a transform takes a vertex past the finite numbers");
            }
        }
        // The inverse transpose but for its scale, which also serves a transform that flattens.
        const glm::dmat3 axes(transform);
        const glm::dmat3 cofactors =
            (mirrored ? -1.0 : 1.0) * glm::dmat3(glm::cross(axes[1], axes[2]), glm::cross(axes[2], axes[0]),
                                                 glm::cross(axes[0], axes[1]));
        for (std::size_t vertex = first; vertex < whole_.normals.size(); ++vertex) {
            const glm::dvec3 normal = cofactors * glm::dvec3(whole_.normals[vertex]);
            const double square = glm::dot(normal, normal);
            whole_.normals[vertex] = std::isnormal(square) ? normal / std::sqrt(square) : glm::dvec3(0);
        }
    }

    void reverse_faces(std::size_t first_triangle, std::size_t first_polygon) {
        for (Triangle& corners : std::span(whole_.triangles).subspan(first_triangle)) {
            std::swap(corners.y, corners.z);
        }
        for (const Polygon& polygon : std::span(whole_.polygons).subspan(first_polygon)) {
            const auto outline = whole_.polygon_corners.begin() + polygon.first_corner;
            std::reverse(outline + 1, outline + polygon.corner_count);
        }
    }

    NodeGraph graph_;
    Mesh& whole_;
    Source& source_;
    std::vector<std::optional<Totals>> totals_;
    Totals total_;
    std::vector<Placement> placements_;
    /// For each placement, the name of its nearest named node.
    std::vector<std::string_view> names_;
};

}  // namespace

std::vector<Placement> place_instances(NodeGraph graph, std::uint32_t root, Mesh& whole, Source& source) {
    return Placer(std::move(graph), whole, source).run(root);
}

}  // namespace texwrap::read
