#pragma once

#include <cstddef>

#include <texwrap/projection.hpp>

namespace texwrap {

/// True where the coordinates depend on which way a face looks: sheet, box and caps.
inline bool has_sides(const Wrap& wrap) {
    return wrap.type == WrapType::sheet || wrap.type == WrapType::box ||
           (wrap.type == WrapType::cylinder && wrap.caps);
}

inline bool needs_normals(const Wrap& wrap) {
    return has_sides(wrap) || follows_normals(wrap);
}

/// Projects `count` vertices with the widest vectors that this CPU has, taking each one's normal for its
/// face's. `normals` is read only if needs_normals().
void project_vertices(const Projection& projection, const glm::vec3* positions, const glm::vec3* normals,
                      glm::vec2* uvs, std::size_t count);

}  // namespace texwrap
