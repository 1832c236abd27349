#include "render/gpu_mesh.hpp"

#include <algorithm>
#include <functional>
#include <utility>

#include "core/parallel.hpp"

namespace texwrap {
namespace {

/// WebGL keeps a buffer to its first use.
template <class Item>
constexpr GLenum target_for = std::is_same_v<Item, Triangle> ? GL_ELEMENT_ARRAY_BUFFER : GL_ARRAY_BUFFER;

template <class Item>
void write(GLuint buffer, std::size_t first, const std::vector<Item>& items) {
    if (items.empty()) return;
    glBindBuffer(target_for<Item>, buffer);
    glBufferSubData(target_for<Item>, static_cast<GLintptr>(first * sizeof(Item)),
                    static_cast<GLsizeiptr>(items.size() * sizeof(Item)), items.data());
}

/// Leaves the buffer bound.
template <class Item>
void allocate(GLuint buffer, std::size_t capacity, const std::vector<Item>& items) {
    glBindBuffer(target_for<Item>, buffer);
    glBufferData(target_for<Item>, static_cast<GLsizeiptr>(capacity * sizeof(Item)), nullptr,
                 GL_DYNAMIC_DRAW);
    write(buffer, 0, items);
}

/// Gives up the buffer's content for these items, on several threads. One alone copies slower than the bus
/// does.
void replace(GLuint buffer, std::size_t capacity, const std::vector<glm::vec2>& items) {
    if (is_embedded_gl()) return write(buffer, 0, items);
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

/// Three edges take the room of two triangles.
void add_edges(Triangle corners, std::vector<Triangle>& ends) {
    ends.emplace_back(corners.x, corners.y, corners.y);
    ends.emplace_back(corners.z, corners.z, corners.x);
}

std::vector<TriangleRun> by_group(std::vector<TriangleRun> runs) {
    if (!std::ranges::is_sorted(runs, {}, &TriangleRun::group))
        std::ranges::stable_sort(runs, {}, &TriangleRun::group);
    return runs;
}

}  // namespace

void GpuMesh::Runs::add(std::size_t first_triangle, std::size_t end_triangle) {
    const bool carries_on = !counts.empty() && gl_offset(first_triangle * sizeof(Triangle) -
                                                         counts.back() * sizeof(GLuint)) == offsets.back();
    if (carries_on) return void(counts.back() += static_cast<GLsizei>(3 * (end_triangle - first_triangle)));
    counts.push_back(static_cast<GLsizei>(3 * (end_triangle - first_triangle)));
    offsets.push_back(gl_offset(first_triangle * sizeof(Triangle)));
}

void GpuMesh::update(const std::shared_ptr<const WrappedMesh>& wrapped) {
    if (wrapped == wrapped_) return;
    const Wrapping& wrapping = wrapped->wrapping;
    glBindVertexArray(array_);
    edge_stride_ = 0;
    if (!wrapped_ || wrapped_->mesh != wrapped->mesh || wrapping.added_vertices.size() > spare_vertices_ ||
        wrapping.added_triangles.size() > spare_triangles_) {
        upload_mesh(*wrapped->mesh, wrapping);
    }
    upload_wrapping(*wrapped->mesh, wrapping);
    list_groups({*wrapped->mesh, wrapping}, wrapped->looks.size());
    wrapped_ = wrapped;
}

void GpuMesh::upload_mesh(const Mesh& mesh, const Wrapping& wrapping) {
    spare_vertices_ = 2 * wrapping.added_vertices.size() + mesh.positions.size() / 64 + 1024;
    spare_triangles_ = 2 * wrapping.added_triangles.size() + mesh.triangles.size() / 64 + 1024;
    const std::size_t vertices = mesh.positions.size() + spare_vertices_;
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
    has_vertex_alpha_ = std::ranges::any_of(mesh.colors, [](Rgba color) { return color.a != 255; });
    allocate(second_uvs_, mesh.second_uvs.empty() ? 0 : vertices, mesh.second_uvs);
    glVertexAttribPointer(second_uv_attribute, 2, GL_FLOAT, GL_FALSE, 0, nullptr);
    (mesh.second_uvs.empty() ? glDisableVertexAttribArray : glEnableVertexAttribArray)(second_uv_attribute);
    covered_uvs_.clear();
    has_own_edges_ = false;
    allocate(triangles_, mesh.triangles.size() + spare_triangles_, mesh.triangles);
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
    if (!mesh.second_uvs.empty()) {
        write(second_uvs_, own, each_of(wrapping.added_vertices, [&](const AddedVertex& vertex) {
                  return PatchedMesh{mesh, wrapping}.second_uv(own +
                                                               (&vertex - wrapping.added_vertices.data()));
              }));
    }
    for (std::size_t level = 0; level < wrapping.covered_uvs.size(); ++level) {
        if (level == covered_uvs_.size()) {
            allocate(covered_uvs_.emplace_back(), own + spare_vertices_, std::vector<glm::vec2>());
        }
        write(covered_uvs_[level], own, wrapping.covered_uvs[level]);
    }
    write(triangles_, mesh.triangles.size(), each_of(wrapping.added_triangles, &AddedTriangle::corners));
}

void GpuMesh::list_groups(const PatchedMesh& patched, std::size_t count) {
    // WebGL takes a call for each run.
    const std::size_t most_runs = is_embedded_gl() ? 200 : 200'000;
    const std::vector<TriangleRun>& runs = patched.patch.runs;
    groups_.assign(count, {});
    is_gathered_ = runs.size() > most_runs;
    if (!is_gathered_) {
        // The added triangles go last, where those of a group join into one run.
        for (const bool added : {false, true}) {
            for (const TriangleRun& run : runs) {
                if ((run.first >= patched.mesh.triangles.size()) == added) {
                    groups_[run.group].add(run.first, run.first + run.count);
                }
            }
        }
        return;
    }
    std::vector<Triangle> triangles;
    for (const TriangleRun& run : by_group(runs)) {
        groups_[run.group].add(triangles.size(), triangles.size() + run.count);
        for (std::size_t t = run.first; t < run.first + run.count; ++t) {
            triangles.push_back(patched.corners(t));
        }
    }
    allocate(gathered_, triangles.size(), triangles);
}

void GpuMesh::upload_all_edges() {
    const std::vector<Triangle>& own = wrapped_->mesh->triangles;
    std::vector<Triangle> ends;
    if (!std::exchange(has_own_edges_, true)) {
        ends.reserve(2 * own.size());
        for (const Triangle corners : own) add_edges(corners, ends);
        allocate(all_edges_, 2 * (own.size() + spare_triangles_), ends);
        ends.clear();
    }
    for (const AddedTriangle& added : wrapped_->wrapping.added_triangles) add_edges(added.corners, ends);
    write(all_edges_, 2 * own.size(), ends);
    edge_groups_ = groups_;
    for (Runs& runs : edge_groups_) {
        for (GLsizei& count : runs.counts) count *= 2;
        for (const void*& offset : runs.offsets)
            offset = gl_offset(2 * reinterpret_cast<std::size_t>(offset));
    }
}

void GpuMesh::gather_edges(std::uint32_t stride) {
    // A sample takes so many triangles in a row: a prime, so that they do not line up with the rows of a
    // regular mesh.
    constexpr std::size_t length = 13;
    const PatchedMesh patched{*wrapped_->mesh, wrapped_->wrapping};
    std::vector<Triangle> ends;
    ends.reserve(2 * (triangle_count(*wrapped_) / stride + length));
    edge_groups_.assign(groups_.size(), {});
    // Into the pattern of taking and skipping, which starts anew with each group.
    std::size_t place = 0;
    for (const TriangleRun& run : by_group(patched.patch.runs)) {
        if (edge_groups_[run.group].counts.empty()) place = 0;
        const std::size_t first = ends.size();
        for (std::size_t done = 0; done < run.count;) {
            const std::size_t step =
                std::min<std::size_t>(run.count - done, (place < length ? length : length * stride) - place);
            for (std::size_t t = run.first + done; place < length && t < run.first + done + step; ++t) {
                add_edges(patched.corners(t), ends);
            }
            done += step;
            place = (place + step) % (length * stride);
        }
        edge_groups_[run.group].add(first, ends.size());
    }
    allocate(gathered_edges_, ends.size(), ends);
}

void GpuMesh::draw(GLenum shape, const Runs& runs, GLuint indices) const {
    glBindVertexArray(array_);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, indices);
    glVertexAttrib4f(color_attribute, 1, 1, 1, 1);
    if (!is_embedded_gl()) {
        return glMultiDrawElements(shape, runs.counts.data(), GL_UNSIGNED_INT, runs.offsets.data(),
                                   static_cast<GLsizei>(runs.counts.size()));
    }
    for (std::size_t run = 0; run < runs.counts.size(); ++run)
        glDrawElements(shape, runs.counts[run], GL_UNSIGNED_INT, runs.offsets[run]);
}

void GpuMesh::draw_group(std::size_t group) const {
    draw(GL_TRIANGLES, groups_[group], is_gathered_ ? gathered_ : triangles_);
}

void GpuMesh::draw_edges(std::size_t group, std::uint32_t stride) {
    const bool gathers = stride > 1 || is_gathered_;
    if (std::exchange(edge_stride_, stride) != stride) {
        glBindVertexArray(array_);
        gathers ? gather_edges(stride) : upload_all_edges();
    }
    draw(GL_LINES, edge_groups_[group], gathers ? gathered_edges_ : all_edges_);
}

void GpuMesh::draw_covered(std::size_t group, std::size_t level) const {
    const auto take_uvs_from = [&](GLuint buffer) {
        glBindVertexArray(array_);
        glBindBuffer(GL_ARRAY_BUFFER, buffer);
        glVertexAttribPointer(uv_attribute, 2, GL_FLOAT, GL_FALSE, 0, nullptr);
    };
    take_uvs_from(covered_uvs_[level]);
    draw_group(group);
    take_uvs_from(uvs_);
}

}  // namespace texwrap
