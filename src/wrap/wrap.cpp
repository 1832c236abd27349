#include <texwrap/wrap.hpp>

#include <fmt/core.h>
#include <glm/ext/matrix_transform.hpp>

#include <texwrap/mesh.hpp>

#include "core/expects.hpp"
#include "wrap/wrap_types.hpp"

namespace texwrap {
namespace {

template <glm::length_t Size>
void require_in_range(const char* name, glm::vec<Size, float> value) {
    for (int i = 0; i < Size; ++i) {
        if (!(std::abs(value[i]) <= largest_wrap_value)) {
            throw Error(fmt::format("{} holds {}, but must be a number from -{} to {}", name, value[i],
                                    largest_wrap_value, largest_wrap_value));
        }
    }
}

}  // namespace

glm::dvec3 exact_origin(const Wrap& wrap) {
    const glm::dvec3 origin(wrap.origin);
    // Adding zero would turn -0 into 0.
    return wrap.origin_remainder == glm::dvec3(0) ? origin : origin + wrap.origin_remainder;
}

void set_exact_origin(Wrap& wrap, glm::dvec3 origin) {
    for (int i = 0; i < 3; ++i) {
        wrap.origin[i] = static_cast<float>(origin[i]);
        wrap.origin_remainder[i] = std::abs(origin[i]) < far_coordinate ? 0 : origin[i] - wrap.origin[i];
    }
}

glm::dmat4 Pose::object_to(Frame frame) const {
    if (frame == Frame::object) return glm::identity<glm::dmat4>();
    return frame == Frame::world ? object_to_world : world_to_camera * object_to_world;
}

void validate(const Wrap& wrap) {
    expects(static_cast<std::size_t>(wrap.type) < type_rows().size(), "there is no such type of wrap");
    require_in_range("origin", wrap.origin);
    require_in_range("origin", glm::vec3(wrap.origin_remainder));
    require_in_range("direction", wrap.direction);
    require_in_range("up", wrap.up);
    require_in_range("texture origin", wrap.texture_origin);
    require_in_range("texture scale", wrap.texture_scale);
    require_in_range("radius", glm::vec<1, float>(wrap.radius));
    require_in_range("rotate", glm::vec<1, float>(wrap.rotation));
    require_in_range("blend", glm::vec<1, float>(wrap.blend));
    if (wrap.direction == glm::vec3(0)) throw Error("direction is zero, so the wrap points nowhere");
}

bool up_is_replaced(const Wrap& wrap) {
    const glm::dvec3 direction(wrap.direction);
    const glm::dvec3 up(wrap.up);
    return glm::length(glm::cross(direction, up)) <= 1e-6 * glm::length(direction) * glm::length(up);
}

Source source_of(const Wrap& wrap) {
    if (row_of(wrap).reflection != 0) return Source::reflection;
    return has_formula(wrap) && !is_blended(wrap) ? wrap.source : Source::position;
}

bool follows_normals(const Wrap& wrap) {
    return source_of(wrap) == Source::normal || source_of(wrap) == Source::reflection;
}

glm::bvec2 seams_of(const Wrap& wrap) {
    const Emitter emitter = emitter_of(wrap);
    return {emitter == Emitter::axis || emitter == Emitter::point || emitter == Emitter::ring,
            emitter == Emitter::ring};
}

}  // namespace texwrap
