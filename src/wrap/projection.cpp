#include <texwrap/projection.hpp>

#include <texwrap/mesh_index.hpp>

#include "core/expects.hpp"
#include "wrap/scalar_math.hpp"
#include "wrap/wrap_types.hpp"

namespace texwrap {

using scalar::Formula;
using scalar::from_glm;

glm::dmat3 wrap_axes(const Wrap& wrap, Handedness mesh_handedness) {
    Wrap usable = wrap;
    if (up_is_replaced(usable)) usable.up = {1, 0, 0};
    if (up_is_replaced(usable)) usable.up = {0, 1, 0};
    const glm::dvec3 up(usable.up);
    const glm::dvec3 z = glm::normalize(glm::dvec3(wrap.direction));
    const glm::dvec3 y = glm::normalize(up - glm::dot(up, z) * z);
    const bool left_handed = wrap.frame == Frame::camera || mesh_handedness == Handedness::left;
    return {left_handed ? glm::cross(y, z) : glm::cross(z, y), y, z};
}

glm::dvec3 posed_origin(const Wrap& wrap, const Mesh& mesh) {
    return wrap.frame == Frame::camera ? exact_origin(wrap) : exact_origin(wrap) - mesh.origin;
}

void set_posed_origin(Wrap& wrap, glm::vec3 origin, const Mesh& mesh) {
    const glm::dvec3 start = wrap.frame == Frame::camera ? glm::dvec3(0) : mesh.origin;
    set_exact_origin(wrap, start + glm::dvec3(origin));
}

Projection project(const Wrap& wrap, const Mesh& mesh, const Pose& pose, const MeshIndex* index) {
    validate(wrap);
    expects(index == nullptr || index->mesh().get() == &mesh, "the index is of another mesh");
    const glm::dmat4 to_frame = pose.object_to(wrap.frame);
    Projection projection{.wrap = wrap};
    projection.wrap.source = source_of(wrap);
    projection.wrap.caps = wrap.caps && row_of(wrap).takes_caps;
    projection.wrap.two_sided = wrap.two_sided && can_be_two_sided(wrap);
    projection.basis = glm::transpose(wrap_axes(wrap, mesh.handedness)) * glm::dmat3(to_frame);
    if (projection.wrap.source == Source::centroid) {
        projection.origin = index != nullptr ? index->centroid() : centroid_of(mesh);
    } else {
        projection.origin = glm::inverse(to_frame) * glm::dvec4(posed_origin(wrap, mesh), 1);
    }
    return projection;
}

glm::vec3 Projection::to_wrap_space(glm::vec3 position) const {
    return to_glm(Formula(*this).point(from_glm(position)));
}

glm::vec3 Projection::entity(glm::vec3 position, glm::vec3 normal) const {
    const Formula formula(*this);
    return to_glm(
        entity_of(formula.settings, formula.point(from_glm(position)), formula.direction(from_glm(normal))));
}

int Projection::side(glm::vec3 face_normal) const {
    const Formula formula(*this);
    return static_cast<int>(side_of(formula.settings, formula.direction(from_glm(face_normal))));
}

glm::vec2 Projection::raw_pair(glm::vec3 entity, int side) const {
    return to_glm(raw_pair_of(Formula(*this).settings, from_glm(entity), static_cast<float>(side)));
}

glm::vec2 Projection::to_uv(glm::vec2 raw_pair, int side) const {
    return to_glm(uv_of(Formula(*this).settings, from_glm(raw_pair), static_cast<float>(side)));
}

glm::vec2 Projection::uv(glm::vec3 position, glm::vec3 normal, glm::vec3 face_normal) const {
    const int face_side = side(face_normal);
    return to_uv(raw_pair(entity(position, normal), face_side), face_side);
}

glm::vec3 Projection::weights(glm::vec3 normal) const {
    return to_glm(blend_weights(from_glm(basis * normal), wrap.blend));
}

bool Projection::is_reversed(glm::vec3 position, glm::vec3 face_normal) const {
    if (!wrap.two_sided || side(face_normal) != 0) return false;
    glm::vec3 outward = to_wrap_space(position);
    if (emitter_of(wrap) == Emitter::axis) outward.z = 0;
    // A face that the beams run along stays as it is, whatever rounding says.
    return glm::dot(outward, basis * face_normal) < -1e-3F * glm::length(outward) * glm::length(face_normal);
}

glm::vec2 Projection::reversed(glm::vec2 uv) const {
    return {wrap.texture_scale.x - 2 * wrap.texture_origin.x - uv.x, uv.y};
}

}  // namespace texwrap
