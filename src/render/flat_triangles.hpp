#pragma once

#include <span>

#include <texwrap/mesh.hpp>

#include "render/gl_handle.hpp"

namespace texwrap {

/// Triangles with a colour each, for marking.frag. WebGL cannot tell a fragment which triangle it is of, so
/// each has its own copy of its last corner, whose colour a flat input takes.
class FlatTriangles {
public:
    void set_shape(std::span<const glm::vec3> positions, std::span<const Triangle> triangles);
    /// One for each triangle.
    void set_colors(std::span<const Rgba> colors) const;
    void draw() const;

private:
    GlVertexArray array_;
    GlBuffer positions_;
    GlBuffer colors_;
    GlBuffer indices_;
    std::size_t shared_vertices_ = 0;
    std::size_t triangle_count_ = 0;
};

}  // namespace texwrap
