#include "layers/labels/labels.hpp"

#include <fmt/core.h>

#include "core/radix_sort.hpp"
#include "core/sparse_indices.hpp"
#include "layers/labels/pieces.hpp"
#include "wrap/label.hpp"

namespace texwrap {
namespace {

/// Where a sticker must stretch, no edge under it may be longer than this share of its size. Longer ones
/// would decide where the error goes.
constexpr double longest_edge = 0.2;
constexpr std::size_t most_refined = 20'000;

/// A stuck face as a map from space to the picture.
struct Leaf {
    std::uint32_t triangle;
    bool is_back;
    /// As the triangle is wound.
    glm::mat3 corners;
    FlatTriangle uvs;

    glm::dvec2 uv_at(glm::vec3 point) const {
        int base = 0;
        const auto length_of = [&](int k) { return glm::distance(corners[k], corners[(k + 1) % 3]); };
        for (int k = 0; k < 3; ++k) {
            if (point == corners[k]) return uvs[k];
            if (length_of(k) > length_of(base)) base = k;
        }
        const glm::dmat3 exact(corners);
        const double length = length_of(base);
        if (glm::length(glm::cross(exact[1] - exact[0], exact[2] - exact[0])) > 1e-5 * length * length)
            return uvs * weights_of(point, exact);
        return glm::mix(uvs[base], uvs[(base + 1) % 3],
                        nearest_share(glm::dvec3(point), exact[base], exact[(base + 1) % 3]));
    }

    FlatTriangle uvs_of(const PatchedMesh& patched, std::uint32_t piece) const {
        const glm::mat3 at = patched.positions(patched.corners(piece));
        return {uv_at(at[0]), uv_at(at[1]), uv_at(at[2])};
    }
};

/// A stuck sticker, and the pieces that its triangles are cut into. A piece's tag is its triangle's first
/// leaf.
class Leaves {
public:
    Leaves(Cutter& cutter, const Adjacency& adjacency, const Projection& sticker,
           std::vector<StuckFace> faces)
        : cutter_(cutter), patched_(cutter.patched()), adjacency_(adjacency) {
        sort_by(faces, patched_.triangle_count(), [](const StuckFace& each) { return each.face.triangle; });
        const glm::dvec2 scale = paper_signs(sticker) * glm::dvec2(sticker.wrap.texture_scale);
        leaves_.reserve(faces.size());
        for (const auto& [face, on_paper] : faces) {
            if (leaves_.empty() || leaves_.back().triangle != face.triangle) {
                pieces_.triangles.push_back(face.triangle);
                pieces_.tags.push_back(leaves_.size());
            }
            most_copies_ = std::max(most_copies_, leaves_.size() + 1 - pieces_.tags.back());
            Leaf& leaf = leaves_.emplace_back(
                Leaf{face.triangle, face.is_back, patched_.positions(patched_.corners(face.triangle))});
            for (int k = 0; k < 3; ++k) {
                leaf.uvs[face.is_back ? (3 - k) % 3 : k] =
                    scale * on_paper[k] - glm::dvec2(sticker.wrap.texture_origin);
            }
        }
    }

    /// Halves the edges under the picture until none is longer than `limit`. False if none was.
    bool split_long_edges(double limit) {
        bool has_split = false;
        for (int round = 0; round < 64 && pieces_.size() < most_refined; ++round) {
            for (std::size_t i = 0; i < pieces_.size(); ++i) {
                const glm::dmat3 corners = patched_.positions(patched_.corners(pieces_.triangles[i]));
                const auto length_of = [&](int k) { return glm::distance(corners[k], corners[(k + 1) % 3]); };
                const int k = std::ranges::max(std::array{0, 1, 2}, {}, length_of);
                if (length_of(k) <= limit || !meets_picture(i)) continue;
                cutter_.mark(pieces_.triangles[i], {corners[k], corners[(k + 1) % 3]},
                             0.5 * (corners[k] + corners[(k + 1) % 3]));
            }
            if (cutter_.split(&adjacency_, pieces_.triangles, &pieces_.tags).empty()) break;
            has_split = true;
        }
        return has_split;
    }

    /// Fills in the triangles, their coordinates and their kinds.
    void cut_out(CutSticker& sticker, std::vector<int>& kinds) {
        for (std::size_t copy = 0; copy < most_copies_; ++copy) {
            cut_along_picture(cutter_, adjacency_, pieces_, [&](std::uint32_t tag, std::uint32_t piece) {
                const std::span<const Leaf> copies = copies_at(tag);
                const bool needs_cut = copy < copies.size() && !Rectangle().holds(copies[copy].uvs);
                return needs_cut ? std::optional(copies[copy].uvs_of(patched_, piece)) : std::nullopt;
            });
        }
        for (std::size_t i = 0; i < pieces_.size(); ++i) {
            for (const Leaf& leaf : copies_at(pieces_.tags[i])) {
                const FlatTriangle uvs = leaf.uvs_of(patched_, pieces_.triangles[i]);
                if (!Rectangle().holds(middle_of(uvs))) continue;
                sticker.triangles.push_back(pieces_.triangles[i]);
                sticker.uvs.emplace_back(uvs);
                kinds.push_back(leaf.is_back ? on_back : 0);
                break;
            }
        }
    }

private:
    std::span<const Leaf> copies_at(std::uint32_t tag) const {
        std::size_t end = tag + 1;
        while (most_copies_ > 1 && end < leaves_.size() && leaves_[end].triangle == leaves_[tag].triangle)
            ++end;
        return std::span(leaves_).subspan(tag, end - tag);
    }

    bool meets_picture(std::size_t piece) const {
        return std::ranges::any_of(copies_at(pieces_.tags[piece]), [&](const Leaf& leaf) {
            return !Rectangle()
                        .grown(glm::dvec2(0.1))
                        .clip(leaf.uvs_of(patched_, pieces_.triangles[piece]))
                        .corners()
                        .empty();
        });
    }

    Cutter& cutter_;
    PatchedMesh patched_;
    const Adjacency& adjacency_;
    /// Ordered by triangle.
    std::vector<Leaf> leaves_;
    std::size_t most_copies_ = 1;
    Pieces pieces_;
};

}  // namespace

CutSticker cut_sticker(LayerStack& stack, const Projection& sticker, const SiteFinder& sites,
                       const Phase& phase) {
    const std::optional<Site> center = center_site(sticker, sites);
    if (!center) throw Error("lands nowhere: its origin is far from the surface");
    const Sticking sticking = sticking_of(sticker, *center);
    const glm::dvec2 size = sticking.paper.size();
    if (std::min(size.x, size.y) < 1e-5 * glm::length(center->point)) {
        throw Error("lands nowhere: it is too small for the digits of the mesh's coordinates");
    }
    CutSticker result;
    const auto lay = [&](const Phase& part) {
        try {
            Stuck stuck = stick(stack.cutter, stack.chosen, sites, sticking, part);
            result = {.error = stuck.error, .coverage = stuck.coverage};
            return std::make_unique<Leaves>(stack.cutter, stack.adjacency(), sticker, std::move(stuck.faces));
        } catch (const Error& cause) {
            throw Error(fmt::format("does not fit at {:.4g} x {:.4g}: {}. Make it smaller, or move it",
                                    size.x, size.y, cause.what()));
        }
    };
    std::unique_ptr<Leaves> leaves = lay(phase.part(0, 0.7F));
    if (result.error > 2e-3 && leaves->split_long_edges(longest_edge * std::sqrt(sticking.paper.area()))) {
        leaves = lay(phase.part(0.7F, 0.9F));
    }
    std::vector<int> kinds;
    leaves->cut_out(result, kinds);
    if (result.triangles.empty()) throw Error("lands nowhere: its texture origin slides it off the surface");
    group_label(stack, result.triangles, kinds);
    return result;
}

void apply_sticker(Cutter& cutter, const CutSticker& sticker) {
    const PatchedMesh patched = cutter.patched();
    // The last copy of each vertex. It needs a second where the sticker's ends meet.
    SparseIndices copies;
    for (std::size_t i = 0; i < sticker.triangles.size(); ++i) {
        Triangle corners = patched.corners(sticker.triangles[i]);
        for (int k = 0; k < 3; ++k) {
            const glm::vec2 uv = glm::clamp(sticker.uvs[i][k], -1e-3F, 1.001F);
            std::uint32_t& copy = copies[corners[k]];
            if (copy == no_index || glm::distance(patched.uv(copy), uv) > 1e-5F)
                copy = cutter.copy_vertex(corners[k], uv);
            corners[k] = copy;
        }
        cutter.change(sticker.triangles[i], corners, patched.group(sticker.triangles[i]));
    }
}

}  // namespace texwrap
