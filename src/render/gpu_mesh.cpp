#include "render/gpu_mesh.hpp"

#include <functional>

#include "core/parallel.hpp"

namespace texwrap {
namespace {

template <class Item>
void write(GLuint buffer, std::size_t first, const std::vector<Item>& items) {
    if (items.empty()) return;
    glBindBuffer(GL_ARRAY_BUFFER, buffer);
    glBufferSubData(GL_ARRAY_BUFFER, static_cast<GLintptr>(first * sizeof(Item)),
                    static_cast<GLsizeiptr>(items.size() * sizeof(Item)), items.data());
}

/// Leaves the buffer bound as the array buffer.
template <class Item>
void allocate(GLuint buffer, std::size_t capacity, const std::vector<Item>& items) {
    glBindBuffer(GL_ARRAY_BUFFER, buffer);
    glBufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(capacity * sizeof(Item)), nullptr, GL_DYNAMIC_DRAW);
    write(buffer, 0, items);
}

/// Gives up the buffer's content for these items, on several threads. One alone copies slower than the bus
/// does.
void replace(GLuint buffer, std::size_t capacity, const std::vector<glm::vec2>& items) {
    glBindBuffer(GL_ARRAY_BUFFER, buffer);
    auto* const mapped = static_cast<glm::vec2*>(
        glMapBufferRange(GL_ARRAY_BUFFER, 0, static_cast<GLsizeiptr>(capacity * sizeof(glm::vec2)),
                         GL_MAP_WRITE_BIT | GL_MAP_INVALIDATE_BUFFER_BIT));
    if (mapped == nullptr) throw Error("the graphics driver has no room for this mesh");
    parallel_blocks(items.size(), 1 << 16, [&](std::size_t begin, std::size_t end) {
        std::copy_n(&items[begin], end - begin, mapped + begin);
    });
    glUnmapBuffer(GL_ARRAY_BUFFER);
}

template <class Source, class Field>
auto each_of(const std::vector<Source>& sources, const Field& field) {
    std::vector<std::decay_t<std::invoke_result_t<Field, Source>>> fields;
    fields.reserve(sources.size());
    for (const Source& source : sources) fields.push_back(std::invoke(field, source));
    return fields;
}

}  // namespace

void GpuMesh::Runs::add(std::size_t first_triangle, std::size_t end_triangle) {
    if (end_triangle <= first_triangle) return;
    counts.push_back(static_cast<GLsizei>(3 * (end_triangle - first_triangle)));
    offsets.push_back(gl_offset(first_triangle * sizeof(Triangle)));
}

void GpuMesh::update(const std::shared_ptr<const WrappedMesh>& wrapped) {
    if (wrapped == wrapped_) return;
    const Wrapping& wrapping = wrapped->wrapping;
    if (!wrapped_ || wrapped_->mesh != wrapped->mesh || wrapping.added_vertices.size() > spare_vertices_ ||
        wrapping.added_triangles.size() > spare_triangles_) {
        upload_mesh(*wrapped->mesh, wrapping);
    }
    upload_wrapping(*wrapped->mesh, wrapping);
    wrapped_ = wrapped;
}

void GpuMesh::upload_mesh(const Mesh& mesh, const Wrapping& wrapping) {
    spare_vertices_ = 2 * wrapping.added_vertices.size() + mesh.positions.size() / 64 + 1024;
    spare_triangles_ = 2 * wrapping.added_triangles.size() + mesh.triangles.size() / 64 + 1024;
    const std::size_t vertices = mesh.positions.size() + spare_vertices_;
    glBindVertexArray(array_);
    allocate(positions_, vertices, mesh.positions);
    glVertexAttribPointer(position_attribute, 3, GL_FLOAT, GL_FALSE, 0, nullptr);
    allocate(normals_, vertices, mesh.normals);
    glVertexAttribPointer(normal_attribute, 3, GL_FLOAT, GL_FALSE, 0, nullptr);
    allocate(uvs_, vertices, std::vector<glm::vec2>());
    glVertexAttribPointer(uv_attribute, 2, GL_FLOAT, GL_FALSE, 0, nullptr);
    allocate(colors_, mesh.colors.empty() ? 0 : vertices, mesh.colors);
    glVertexAttribPointer(color_attribute, 4, GL_UNSIGNED_BYTE, GL_TRUE, 0, nullptr);
    for (const GLuint attribute : {position_attribute, normal_attribute, uv_attribute}) {
        glEnableVertexAttribArray(attribute);
    }
    (mesh.colors.empty() ? glDisableVertexAttribArray : glEnableVertexAttribArray)(color_attribute);
    allocate(triangles_, mesh.triangles.size() + spare_triangles_, mesh.triangles);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, triangles_);
}

void GpuMesh::upload_wrapping(const Mesh& mesh, const Wrapping& wrapping) {
    const std::size_t own = mesh.positions.size();
    replace(uvs_, own + spare_vertices_, wrapping.uvs);
    write(uvs_, own, each_of(wrapping.added_vertices, &AddedVertex::uv));
    write(positions_, own, each_of(wrapping.added_vertices, &AddedVertex::position));
    write(normals_, own, each_of(wrapping.added_vertices, &AddedVertex::normal));
    if (!mesh.colors.empty()) {
        write(colors_, own, each_of(wrapping.added_vertices, [&](const AddedVertex& vertex) {
                  return color_of(vertex, mesh);
              }));
    }
    const std::vector<AddedTriangle>& added = wrapping.added_triangles;
    write(triangles_, mesh.triangles.size(), each_of(added, &AddedTriangle::corners));

    parts_.assign(mesh.parts.size(), {});
    std::size_t next = 0;
    for (std::size_t p = 0; p < parts_.size(); ++p) {
        const std::size_t first_added = next;
        const std::size_t end = mesh.parts[p].first_triangle + mesh.parts[p].triangle_count;
        std::size_t start = mesh.parts[p].first_triangle;
        for (; next < added.size() && added[next].source < end; ++next) {
            parts_[p].add(start, added[next].source);
            start = added[next].source + 1;
        }
        parts_[p].add(start, end);
        parts_[p].add(mesh.triangles.size() + first_added, mesh.triangles.size() + next);
    }
}

void GpuMesh::draw(const Runs& runs) const {
    glBindVertexArray(array_);
    glVertexAttrib4f(color_attribute, 1, 1, 1, 1);
    glMultiDrawElements(GL_TRIANGLES, runs.counts.data(), GL_UNSIGNED_INT, runs.offsets.data(),
                        static_cast<GLsizei>(runs.counts.size()));
}

void GpuMesh::draw_part(std::size_t part) const {
    draw(parts_[part]);
}

void GpuMesh::draw_sample(std::size_t part, std::uint32_t stride) const {
    if (stride <= 1) return draw_part(part);
    // A prime, so that the runs do not line up with the rows of a regular mesh.
    constexpr std::size_t length = 13;
    Runs sample;
    std::size_t skip = 0;
    for (std::size_t run = 0; run < parts_[part].counts.size(); ++run) {
        const std::size_t first = reinterpret_cast<std::size_t>(parts_[part].offsets[run]) / sizeof(Triangle);
        const std::size_t count = parts_[part].counts[run] / 3;
        for (; skip < count; skip += length * stride) {
            sample.add(first + skip, first + std::min(count, skip + length));
        }
        skip -= count;
    }
    draw(sample);
}

void GpuMesh::draw_numbered() const {
    Runs run;
    run.add(0, wrapped_->mesh->triangles.size() + wrapped_->wrapping.added_triangles.size());
    draw(run);
}

}  // namespace texwrap
