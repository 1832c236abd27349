#include "explain/label_shape.hpp"

#include "mesh/patched_mesh.hpp"

namespace texwrap {
namespace {

constexpr float on_edge = 2e-3F;

/// `normals` look out of the label's side.
void add_triangle(const glm::mat3& positions, const glm::mat3x2& uvs, const glm::mat3& normals,
                  LabelShape& shape) {
    for (int k = 0; k < 3; ++k) {
        const int next = (k + 1) % 3;
        const glm::vec2 outward = glm::abs(uvs[k] + uvs[next] - 1.0F);
        if (std::max(outward.x, outward.y) > 1 - on_edge)
            shape.outline.push_back({positions[k], positions[next]});
    }
    const glm::ivec2 first(glm::ceil(2.0F * glm::min(glm::min(uvs[0], uvs[1]), uvs[2]) - 4 * on_edge));
    const glm::ivec2 last(2.0F * glm::max(glm::max(uvs[0], uvs[1]), uvs[2]) + 4 * on_edge);
    for (int row = std::max(first.y, 0); row <= std::min(last.y, 2); ++row) {
        for (int column = std::max(first.x, 0); column <= std::min(last.x, 2); ++column) {
            const glm::vec3 weights =
                weights_of(glm::clamp(glm::dvec2(column, row) / 2.0, 1e-3, 1 - 1e-3), FlatTriangle(uvs));
            if (std::min({weights.x, weights.y, weights.z}) >= -1e-3F)
                shape.marks[3 * row + column] = {positions * weights, normals * weights};
        }
    }
}

}  // namespace

LabelShape shape_of(const WrappedMesh& wrapped, int layer) {
    const PatchedMesh patched{*wrapped.mesh, wrapped.wrapping};
    LabelShape shape;
    for (const TriangleRun& run : wrapped.wrapping.runs) {
        const PartLook& look = wrapped.looks[run.group];
        const auto coat = std::ranges::find(look.beneath, layer, &Coat::layer);
        if (look.layer != layer && coat == look.beneath.end()) continue;
        // A label has only added triangles. The mesh's own are of a wrap that has since become one.
        if (run.first < patched.mesh.triangles.size()) return {};
        for (std::uint32_t t = run.first; t < run.first + run.count; ++t) {
            const Triangle at = patched.corners(t);
            add_triangle(patched.positions(at),
                         look.layer == layer ? patched.uvs(at) : patched.covered_uvs(at, coat->level),
                         look.is_on_back ? -patched.normals(at) : patched.normals(at), shape);
        }
    }
    return shape;
}

LabelShape shape_of(const LabelDraft& draft) {
    LabelShape shape;
    for (const Triangle at : triangles_of(draft)) {
        const auto of_sites = [&](glm::dvec3 Site::*member) {
            return glm::mat3((*draft.sites[at.x]).*member, (*draft.sites[at.y]).*member,
                             (*draft.sites[at.z]).*member);
        };
        add_triangle(of_sites(&Site::point), {draft_uv(at.x), draft_uv(at.y), draft_uv(at.z)},
                     of_sites(&Site::normal), shape);
    }
    return shape;
}

std::vector<Triangle> triangles_of(const LabelDraft& draft) {
    constexpr std::uint32_t side = LabelDraft::side;
    std::vector<Triangle> triangles;
    for (std::uint32_t site = 0; site + side < draft.sites.size(); ++site) {
        if (site % side == side - 1) continue;
        for (const Triangle at : {site + Triangle(0, side, side + 1), site + Triangle(0, side + 1, 1)}) {
            if (draft.sites[at.x] && draft.sites[at.y] && draft.sites[at.z]) triangles.push_back(at);
        }
    }
    return triangles;
}

glm::vec2 draft_uv(std::uint32_t site) {
    return glm::vec2(glm::uvec2(site % LabelDraft::side, site / LabelDraft::side)) /
           (LabelDraft::side - 1.0F);
}

}  // namespace texwrap
