#include "explain/probe.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "core/expects.hpp"
#include "image/look.hpp"
#include "mesh/patched_mesh.hpp"
#include "scene/units.hpp"
#include "wrap/label.hpp"
#include "wrap/wrap_types.hpp"

namespace texwrap {
namespace {

/// The probe on one of the wrapped mesh's triangles, whose plane holds the position.
void settle_on(std::size_t triangle, const WrappedMesh& wrapped, Probe& probe) {
    const PatchedMesh patched{*wrapped.mesh, wrapped.wrapping};
    const Triangle corners = patched.corners(triangle);
    probe.triangle = triangle;
    probe.group = patched.group(triangle);
    probe.layer = wrapped.looks[probe.group].layer;
    probe.is_on_back = wrapped.looks[probe.group].is_on_back;
    for (int k = 0; k < 3; ++k) {
        probe.corner_positions[k] = patched.position(corners[k]);
        probe.corner_uvs[k] = patched.uv(corners[k]);
    }
    glm::dvec3 areas;
    for (int k = 0; k < 3; ++k) {
        const glm::dvec3 next(probe.corner_positions[(k + 1) % 3] - probe.position);
        const glm::dvec3 last(probe.corner_positions[(k + 2) % 3] - probe.position);
        areas[k] = glm::dot(glm::cross(next, last), glm::dvec3(probe.face_normal));
    }
    const double whole = areas.x + areas.y + areas.z;
    probe.weights = whole > 0 ? areas / whole : glm::dvec3(1, 0, 0);
    probe.normal = unit_or(patched.normals(corners) * probe.weights, probe.face_normal);
    probe.uv = glm::mat3x2(probe.corner_uvs[0], probe.corner_uvs[1], probe.corner_uvs[2]) * probe.weights;
    if (probe.layer < 0 || !is_blended(wrapped.projections[probe.layer].wrap)) return;
    const auto strongest = [&](glm::vec3 point) {
        return wrapped.projections[probe.layer].uv(point, probe.normal, probe.normal);
    };
    std::ranges::transform(probe.corner_positions, probe.corner_uvs.begin(), strongest);
    probe.uv = strongest(probe.position);
}

/// Without the noise of a value that is zero but for rounding.
float tidy(float value, float beside) {
    return std::abs(value) < 1e-5F * beside ? 0 : value;
}

}  // namespace

std::optional<Probe> probe_along(const Ray& ray, const WrappedMesh& wrapped, const MeshIndex& index) {
    expects(index.mesh() == wrapped.mesh, "the index is of another mesh");
    const std::optional<Hit> hit = index.cast(ray);
    if (!hit) return {};
    const Mesh& mesh = *wrapped.mesh;
    const glm::mat3 corners = corner_values(mesh.positions, mesh.triangles[hit->triangle]);
    Probe probe;
    probe.position = glm::dmat3(corners) * glm::dvec3(hit->weights) /
                     static_cast<double>(hit->weights.x + hit->weights.y + hit->weights.z);
    probe.face_normal = unit_or(face_normal(corners), -ray.direction);
    probe.from_behind = glm::dot(probe.face_normal, ray.direction) > 0;
    settle_on(hit->triangle, wrapped, probe);

    // Of the pieces that replace the triangle, the one that the point is deepest in.
    const std::vector<AddedTriangle>& added = wrapped.wrapping.added_triangles;
    float deepest = -1e30F;
    for (std::size_t i = 0; i < added.size(); ++i) {
        if (added[i].source != hit->triangle) continue;
        Probe candidate = probe;
        settle_on(mesh.triangles.size() + i, wrapped, candidate);
        const float depth = std::min({candidate.weights.x, candidate.weights.y, candidate.weights.z});
        if (depth <= deepest) continue;
        deepest = depth;
        probe = candidate;
    }
    return probe;
}

std::vector<std::string> formula_at(const Probe& probe, const Projection& projection, double unit) {
    const Wrap& wrap = projection.wrap;
    if (!projects(wrap)) return {"The coordinates are the file's own."};
    const glm::vec3 entity = is_laid(wrap) ? glm::vec3(raw_pair_at(projection, probe.uv), 0)
                                           : projection.entity(probe.position, probe.normal);
    const int side = projection.side(is_blended(wrap) ? probe.normal : probe.face_normal);
    const glm::vec2 raw = projection.raw_pair(entity, side);
    const glm::vec2 uv = projection.to_uv(raw, side);
    const float size = glm::length(entity);
    const auto [a, b, reversed] = row_of(wrap).terms(side);
    std::vector<std::string> lines{fmt::format("(x, y, z) = ({:.3g}, {:.3g}, {:.3g})", tidy(entity.x, size),
                                               tidy(entity.y, size), tidy(entity.z, size)),
                                   fmt::format("a = {} = {:.3g}", a, raw.x),
                                   fmt::format("b = {} = {:.3g}", b, raw.y)};
    if (wrap.source == Source::position) lines.front() += " " + unit_suffix(unit);
    if (is_laid(wrap)) {
        lines.erase(lines.begin());
        for (std::string& line : lines) line += " " + unit_suffix(unit);
    }
    for (int axis = 0; axis < 2; ++axis) {
        const bool is_cap = wrap.caps && side != 0;
        const float scale =
            is_cap ? std::max(std::abs(wrap.texture_scale.x), 1.0F) : wrap.texture_scale[axis];
        const float offset = is_cap ? -0.5F : wrap.texture_origin[axis];
        std::string terms = fmt::format("{:.3g} × {:.3g} {} {:.3g}", scale, raw[axis], offset < 0 ? '+' : '-',
                                        std::abs(offset));
        if (reversed[axis]) terms = fmt::format("1 - ({})", terms);
        lines.push_back(fmt::format("{} = {} = {:.3f}", axis == 0 ? 'u' : 'v', terms, uv[axis]));
    }
    if (is_blended(wrap)) {
        const glm::vec3 weights = 100.0F * projection.weights(probe.normal);
        lines.insert(lines.begin(), {fmt::format("Weights: x {:.0f}%, y {:.0f}%, z {:.0f}%", weights.x,
                                                 weights.y, weights.z)});
    }
    if (projection.is_reversed(probe.position, probe.face_normal)) {
        lines.push_back(fmt::format("Reversed on an inner wall: u = {:.3f}", projection.reversed(uv).x));
    }
    if (projection.turn != UvTransform(1))
        lines.push_back(fmt::format("Then turned by {:g} degrees.", wrap.rotation));
    return lines;
}

std::string cause_at(const Probe& probe, const Projection& projection, const TriangleFinding& finding) {
    const Wrap& wrap = projection.wrap;
    const bool from_file = !projects(wrap);
    if (finding.smeared) {
        return "Smeared: this triangle crosses the seam, so it runs back through the whole picture.";
    }
    if (finding.streaked) {
        if (from_file) return "Streaked: the file gives this triangle no area in the picture.";
        if (wrap.texture_scale.x == 0 || wrap.texture_scale.y == 0) {
            return "Streaked: a texture scale is zero.";
        }
        return follows_normals(wrap)
                   ? "Streaked: the corners' normals are alike, so they get the same texels."
                   : "Streaked: the beams run along this face, so one line of texels covers it.";
    }
    if (finding.mirrored) {
        if (from_file) return "Mirrored: the file's coordinates run backwards here.";
        if (is_laid(wrap)) return "Mirrored: the signs of the texture scale reverse the picture.";
        const bool is_round = seams_of(wrap).x;
        const glm::vec3 normal = projection.basis * probe.face_normal;
        glm::vec3 toward_picture = is_round ? projection.to_wrap_space(probe.position) : glm::vec3(0, 0, -1);
        if (emitter_of(wrap) == Emitter::axis) toward_picture.z = 0;
        const bool has_one_side = row_of(wrap).sides == 1 && emitter_of(wrap) != Emitter::ring;
        if (follows_normals(wrap)) {
            return "Mirrored: the normals sweep the picture in reverse, as a mirror does.";
        }
        return has_one_side && glm::dot(normal, toward_picture) < 0
                   ? "Mirrored: this face turns away from the projector."
                   : "Mirrored: the signs of the texture scale, or the order of the rows, reverse the "
                     "picture.";
    }
    if (finding.at_open_seam && !seams_of(wrap).x)
        return "At a tear: the next face looks at another projector.";
    if (finding.at_open_seam) return "At an open seam: the picture jumps here.";
    if (finding.error > 2) {
        return fmt::format(
            "Bent: the wrap is exact only at the corners, and up to {:.0f} texels off between them.",
            finding.error);
    }
    if (is_laid(wrap) && finding.stretch > 1.05F) {
        return fmt::format(
            "Stretched: a texel here is {:.2f} times as long as it is wide. Paper must give where a surface "
            "curves both ways.",
            finding.stretch);
    }
    if (finding.stretch > 2) {
        return fmt::format("Stretched: a texel here is {:.1f} times as long as it is wide.", finding.stretch);
    }
    return probe.from_behind != probe.is_on_back
               ? "This is the back of the face, so the picture reads backwards."
               : "";
}

Texel texel_at(const Image& image, const Sampling& sampling, glm::vec2 uv) {
    const glm::ivec2 size(image.width, image.height);
    const glm::ivec2 place =
        glm::clamp(glm::ivec2(fold(uv, sampling) * glm::vec2(size)), glm::ivec2(0), size - 1);
    return {place, image.at(place.x, place.y)};
}

}  // namespace texwrap
