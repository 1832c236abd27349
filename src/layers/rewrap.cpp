#include <algorithm>
#include <tuple>

#include "layers/cutter.hpp"
#include "layers/steps.hpp"
#include "mesh/triangle.hpp"

namespace texwrap {
namespace {

/// Splits the edges that a patch has split on their other side.
void stitch(Cutter& cutter, std::span<const AddedVertex> added) {
    struct Stitch {
        EdgeKey edge;
        glm::vec3 point;
    };
    std::vector<Stitch> stitches;
    for (const AddedVertex& vertex : added) {
        // The corners with a share come first.
        if (vertex.weights.y == 0 || vertex.weights.z != 0) continue;
        const std::vector<glm::vec3>& positions = cutter.mesh().positions;
        stitches.push_back({{positions[vertex.corners.x], positions[vertex.corners.y]}, vertex.position});
    }
    const auto place = [](const Stitch& stitch) {
        const auto [from, to] = stitch.edge;
        return std::tuple(from.x, from.y, from.z, to.x, to.y, to.z,
                          glm::distance(glm::dvec3(from), glm::dvec3(stitch.point)));
    };
    std::stable_sort(stitches.begin(), stitches.end(),
                     [&](const Stitch& a, const Stitch& b) { return place(a) < place(b); });
    // Each round takes the first point of every edge, and leaves the others on the edge's rest.
    while (!stitches.empty()) {
        std::vector<Stitch> later;
        const Stitch* first = nullptr;
        for (const Stitch& stitch : stitches) {
            if (first == nullptr || first->edge != stitch.edge) {
                first = &stitch;
                cutter.mark(stitch.edge, stitch.point);
            } else if (stitch.point != first->point) {
                const EdgeKey& edge = stitch.edge;
                const bool is_ahead = glm::dot(glm::dvec3(stitch.point) - glm::dvec3(first->point),
                                               glm::dvec3(edge.to) - glm::dvec3(edge.from)) > 0;
                later.push_back({{first->point, is_ahead ? edge.to : edge.from}, stitch.point});
            }
        }
        cutter.split();
        stitches = std::move(later);
    }
}

}  // namespace

void group_by_side(Workpiece& workpiece, const Projection& projection) {
    const Mesh& mesh = *workpiece.mesh;
    std::vector<Group> groups = workpiece.triangle_groups();
    for (std::size_t t = 0; t < groups.size(); ++t) {
        if (groups[t] != 0) {
            groups[t] = 1 + projection.side(face_normal(corner_values(mesh.positions, mesh.triangles[t])));
        }
    }
    Cutter(workpiece).finish(workpiece, groups);
}

void rewrap(Workpiece& workpiece, const Projection& projection, glm::bvec2 cut_seam, bool whiten,
            const Phase& phase) {
    const Mesh& before = *workpiece.mesh;
    WrapOptions options{.cut_seam = cut_seam};
    for (const WorkpiecePart& part : workpiece.parts) options.parts.push_back(part.group != 0);
    Wrapping wrapping;
    wrap_mesh(before, projection, wrapping, options);
    phase.reach(0.3F);

    Cutter cutter(workpiece);
    Mesh& mesh = cutter.mesh();
    const std::vector<Group> groups = workpiece.triangle_groups();
    constexpr std::uint8_t left_alone = 1;
    constexpr std::uint8_t chosen = 2;
    std::vector<std::uint8_t> users(before.positions.size());
    for (std::size_t t = 0; t < groups.size(); ++t) {
        for (int k = 0; k < 3; ++k) users[before.triangles[t][k]] |= groups[t] != 0 ? chosen : left_alone;
    }
    // The patch's vertices come first, so they keep their numbers.
    whiten = whiten || before.colors.empty();
    for (const AddedVertex& added : wrapping.added_vertices) {
        cutter.add_vertex(added.position, added.normal, added.uv,
                          whiten ? Rgba(255) : color_of(added, before));
    }
    std::vector<std::uint32_t> rewrapped(users.size());
    for (std::size_t v = 0; v < users.size(); ++v) {
        rewrapped[v] = v;
        const Rgba color = whiten ? Rgba(255) : before.colors[v];
        if (users[v] == chosen) {
            mesh.uvs[v] = wrapping.uvs[v];
            if (!mesh.colors.empty()) mesh.colors[v] = color;
        } else if (users[v] == (chosen | left_alone)) {
            rewrapped[v] = cutter.add_vertex(before.positions[v], before.normals[v], wrapping.uvs[v], color);
        }
    }
    const auto renumbered = [&](Triangle corners) {
        for (int k = 0; k < 3; ++k) {
            if (corners[k] < rewrapped.size()) corners[k] = rewrapped[corners[k]];
        }
        return corners;
    };
    auto next = wrapping.added_triangles.begin();
    const auto is_next = [&](std::size_t t) {
        return next != wrapping.added_triangles.end() && next->source == t;
    };
    for (std::size_t t = 0; t < groups.size(); ++t) {
        if (groups[t] == 0) continue;
        mesh.triangles[t] = renumbered(is_next(t) ? next++->corners : before.triangles[t]);
        while (is_next(t)) cutter.add_triangle(renumbered(next++->corners), t);
    }
    phase.reach(0.6F);
    stitch(cutter, wrapping.added_vertices);
    std::move(cutter).finish(workpiece);
    phase.reach(1);
}

}  // namespace texwrap
