#include "layers/labels/pieces.hpp"

#include "layers/labels/labels.hpp"

namespace texwrap {

void Pieces::keep(const std::function<bool(std::size_t)>& test) {
    Pieces kept;
    for (std::size_t i = 0; i < size(); ++i) {
        if (!test(i)) continue;
        kept.triangles.push_back(triangles[i]);
        kept.tags.push_back(tags[i]);
    }
    *this = std::move(kept);
}

void mark_crossings(Cutter& cutter, std::uint32_t triangle, const glm::dmat3& corners, glm::dvec3 values,
                    double slope, double span) {
    for (int k = 0; k < 3; ++k) {
        const EdgeKey edge(corners[k], corners[(k + 1) % 3]);
        double start = values[k];
        double end = values[(k + 1) % 3];
        if ((start < 0) == (end < 0)) continue;
        if (glm::dvec3(edge.from) != corners[k]) std::swap(start, end);
        const glm::dvec3 from(edge.from);
        const glm::dvec3 to(edge.to);
        const double near = 1e-5 * std::min(slope * glm::distance(from, to), span) +
                            2e-7 * slope * std::max(glm::length(from), glm::length(to));
        if (std::min(std::abs(start), std::abs(end)) <= near) continue;
        cutter.mark(triangle, edge, from + (to - from) * (start / (start - end)));
    }
}

void cut_along_picture(Cutter& cutter, const Adjacency& adjacency, Pieces& pieces, const PieceUvs& uvs_of) {
    const PatchedMesh patched = cutter.patched();
    for (int wall = 0; wall < 4; ++wall) {
        for (std::size_t i = 0; i < pieces.size(); ++i) {
            const std::uint32_t t = pieces.triangles[i];
            const std::optional<FlatTriangle> uvs = uvs_of(pieces.tags[i], t);
            if (!uvs || Rectangle().grown(glm::dvec2(-1e-6)).clip(*uvs).corners().empty()) continue;
            const glm::dmat3 corners = patched.positions(patched.corners(t));
            const glm::dvec3 values = glm::transpose(*uvs)[wall / 2] - static_cast<double>(wall % 2);
            double slope = 0;
            for (int k = 0; k < 3; ++k) {
                const double length = glm::distance(corners[k], corners[(k + 1) % 3]);
                if (length > 0) slope = std::max(slope, std::abs(values[k] - values[(k + 1) % 3]) / length);
            }
            mark_crossings(cutter, t, corners, values, slope, 1);
        }
        cutter.split(&adjacency, pieces.triangles, &pieces.tags);
    }
}

void group_label(LayerStack& stack, TriangleList& triangles, std::span<const int> kinds) {
    const std::vector<int> group_kinds = stack.regroup(triangles, kinds);
    for (std::size_t group = 0; group < group_kinds.size(); ++group) {
        if (!stack.chosen[group]) continue;
        stack.looks[group].may_be_behind = (group_kinds[group] & maybe_behind) != 0;
        stack.looks[group].is_on_back = (group_kinds[group] & on_back) != 0;
    }
}

}  // namespace texwrap
