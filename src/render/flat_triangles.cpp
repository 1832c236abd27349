#include "render/flat_triangles.hpp"

#include "core/parallel.hpp"
#include "render/gpu_mesh.hpp"

namespace texwrap {

void FlatTriangles::set_shape(std::span<const glm::vec3> positions, std::span<const Triangle> triangles) {
    shared_vertices_ = positions.size();
    triangle_count_ = triangles.size();
    std::vector<glm::vec3> points(shared_vertices_ + triangle_count_);
    std::vector<Triangle> corners(triangle_count_);
    std::ranges::copy(positions, points.begin());
    parallel_for(triangle_count_, 1 << 16, [&](std::size_t t) {
        points[shared_vertices_ + t] = positions[triangles[t].z];
        corners[t] = {triangles[t].x, triangles[t].y, shared_vertices_ + t};
    });
    glBindVertexArray(array_);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, indices_);
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, std::span(corners).size_bytes(), corners.data(), GL_STATIC_DRAW);
    glBindBuffer(GL_ARRAY_BUFFER, positions_);
    glBufferData(GL_ARRAY_BUFFER, std::span(points).size_bytes(), points.data(), GL_STATIC_DRAW);
    glVertexAttribPointer(position_attribute, 3, GL_FLOAT, GL_FALSE, 0, nullptr);
    glBindBuffer(GL_ARRAY_BUFFER, colors_);
    glBufferData(GL_ARRAY_BUFFER, points.size() * sizeof(Rgba), nullptr, GL_DYNAMIC_DRAW);
    glVertexAttribPointer(color_attribute, 4, GL_UNSIGNED_BYTE, GL_TRUE, 0, nullptr);
    for (const GLuint attribute : {position_attribute, color_attribute}) glEnableVertexAttribArray(attribute);
}

void FlatTriangles::set_colors(std::span<const Rgba> colors) const {
    if (colors.empty()) return;
    glBindBuffer(GL_ARRAY_BUFFER, colors_);
    glBufferSubData(GL_ARRAY_BUFFER, shared_vertices_ * sizeof(Rgba), colors.size_bytes(), colors.data());
}

void FlatTriangles::draw() const {
    if (triangle_count_ == 0) return;
    glBindVertexArray(array_);
    glDrawElements(GL_TRIANGLES, static_cast<GLsizei>(3 * triangle_count_), GL_UNSIGNED_INT, nullptr);
}

}  // namespace texwrap
