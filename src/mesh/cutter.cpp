#include "mesh/cutter.hpp"

#include <algorithm>
#include <bit>
#include <tuple>

#include "core/expects.hpp"
#include "core/parallel.hpp"
#include "core/radix_sort.hpp"
#include "core/sparse_indices.hpp"
#include "image/color_space.hpp"

namespace texwrap {
namespace {

constexpr std::size_t cutting_block = 1 << 16;

/// Sorts the added triangles, and lists the runs: each part's triangles with their own pieces in their place,
/// and then the groups that were cut out.
void list_runs(const Mesh& mesh, Wrapping& patch) {
    std::vector<AddedTriangle>& added = patch.added_triangles;
    const auto add_run = [&runs = patch.runs](std::uint32_t first, std::uint32_t end, std::uint32_t group) {
        if (end <= first) return;
        if (runs.empty() || runs.back().group != group || runs.back().first + runs.back().count != first) {
            runs.push_back({first, 0, group});
        }
        runs.back().count += end - first;
    };
    sort_by(added, mesh.triangles.size(), [](const AddedTriangle& each) { return each.source; });
    std::uint32_t number = mesh.triangles.size();
    std::uint32_t last_group = 0;
    auto next = added.begin();
    for (std::uint32_t part = 0; part < mesh.parts.size(); ++part) {
        std::uint32_t first = mesh.parts[part].first_triangle;
        const std::uint32_t end = first + mesh.parts[part].triangle_count;
        for (; next != added.end() && next->source < end; first = next++->source + 1) {
            add_run(first, next->source, part);
            last_group = std::max(last_group, next->group);
            if (next->group == part) add_run(number, number + 1, part);
            number += next->group == part ? 1 : 0;
        }
        add_run(first, end, part);
    }
    if (last_group < mesh.parts.size()) return;
    sort_by(added, last_group, [](const AddedTriangle& each) { return each.group; });
    for (; number < mesh.triangles.size() + added.size(); ++number) {
        add_run(number, number + 1, added[number - mesh.triangles.size()].group);
    }
}

}  // namespace

Rgba color_of(const AddedVertex& vertex, const Mesh& mesh) {
    const ByteCodec& codec = ByteCodec::of(Encoding::color);
    glm::vec4 light(0);
    for (int k = 0; k < 3; ++k) light += codec.value(mesh.colors[vertex.corners[k]]) * vertex.weights[k];
    return codec.pixel(light);
}

EdgeKey::EdgeKey(glm::vec3 one, glm::vec3 other) : from(one), to(other) {
    if (std::tie(to.x, to.y, to.z) < std::tie(from.x, from.y, from.z)) std::swap(from, to);
}

Cutter::Cutter(const Mesh& mesh, Wrapping storage)
    : mesh_(&mesh), patch_(std::move(storage)), is_replaced_(mesh.triangles.size()) {
    const std::size_t vertices = mesh.positions.size();
    expects(mesh.normals.size() == vertices, "the mesh lacks normals; compute_missing_normals gives it some");
    expects((mesh.uvs.empty() || mesh.uvs.size() == vertices) &&
                (mesh.colors.empty() || mesh.colors.size() == vertices),
            "the mesh's coordinates and colours must be absent, or one for each position");
    const std::size_t in_parts =
        mesh.parts.empty() ? 0 : mesh.parts.back().first_triangle + mesh.parts.back().triangle_count;
    expects(in_parts == mesh.triangles.size(), "the mesh's parts must hold each triangle once");
    patch_.uvs.resize(mesh.positions.size(), glm::vec2(0));
    patch_.added_vertices.clear();
    patch_.covered_uvs.clear();
    patch_.added_triangles.clear();
    patch_.runs.clear();
}

TriangleList Cutter::triangles_in(const std::vector<bool>& chosen) const {
    TriangleList triangles;
    for (std::size_t part = 0; part < mesh_->parts.size(); ++part) {
        const Part& run = mesh_->parts[part];
        for (std::uint32_t t = run.first_triangle;
             chosen[part] && t < run.first_triangle + run.triangle_count; ++t) {
            if (!is_replaced_[t]) triangles.push_back(t);
        }
    }
    for (std::size_t i = 0; i < patch_.added_triangles.size(); ++i) {
        if (chosen[patch_.added_triangles[i].group]) triangles.push_back(mesh_->triangles.size() + i);
    }
    return triangles;
}

std::size_t Cutter::remember_uvs() {
    std::vector<glm::vec2>& level = patch_.covered_uvs.emplace_back(patch_.added_vertices.size());
    std::ranges::transform(patch_.added_vertices, level.begin(), &AddedVertex::uv);
    return patch_.covered_uvs.size() - 1;
}

std::uint32_t Cutter::add_vertex(const AddedVertex& vertex, Triangle vertices, glm::vec3 shares,
                                 Planes planes) {
    for (std::size_t level = 0; level < patch_.covered_uvs.size(); ++level) {
        patch_.covered_uvs[level].push_back(patched().covered_uvs(vertices, level) * shares);
    }
    patch_.added_vertices.push_back(vertex);
    planes_.push_back(planes);
    return patched().vertex_count() - 1;
}

std::uint32_t Cutter::copy_vertex(std::uint32_t vertex, glm::vec2 uv) {
    const AddedVertex* const added = patched().added_vertex(vertex);
    AddedVertex copy =
        added != nullptr
            ? *added
            : AddedVertex{mesh_->positions[vertex], mesh_->normals[vertex], uv, Triangle(vertex), {1, 0, 0}};
    copy.uv = uv;
    return add_vertex(copy, Triangle(vertex), {1, 0, 0}, planes(vertex));
}

/// A blend of some of a triangle's vertices. It is kept as one of its source's corners, so that repeated
/// splits follow the first blend of normals and colours.
std::uint32_t Cutter::add_blend(std::uint32_t triangle, Triangle vertices, glm::vec3 shares,
                                glm::vec3 position, Planes planes) {
    const PatchedMesh all = patched();
    AddedVertex blend{.position = position,
                      .uv = all.uvs(vertices) * shares,
                      .corners = mesh_->triangles[all.source(triangle)]};
    const auto add_share = [&](std::uint32_t own, float share) {
        blend.weights[own == blend.corners.x ? 0 : own == blend.corners.y ? 1 : 2] += share;
    };
    Planes shared = 0xFF;
    for (int k = 0; k < 3; ++k) {
        const AddedVertex* const added = all.added_vertex(vertices[k]);
        shared &= this->planes(vertices[k]);
        if (added == nullptr) {
            add_share(vertices[k], shares[k]);
            continue;
        }
        for (int i = 0; i < 3; ++i) add_share(added->corners[i], shares[k] * added->weights[i]);
    }
    blend.normal =
        unit_or(corner_values(mesh_->normals, blend.corners) * blend.weights, all.normal(vertices.x));
    has_split_ = true;
    return add_vertex(blend, vertices, shares, planes | shared);
}

void Cutter::change(std::uint32_t triangle, Triangle corners, std::uint32_t group) {
    const AddedTriangle changed{corners, patched().source(triangle), group};
    if (triangle >= mesh_->triangles.size()) {
        patch_.added_triangles[triangle - mesh_->triangles.size()] = changed;
    } else {
        is_replaced_[triangle] = true;
        ++replaced_count_;
        patch_.added_triangles.push_back(changed);
    }
}

void Cutter::add_piece(std::uint32_t triangle, Triangle corners) {
    patch_.added_triangles.push_back({corners, patched().source(triangle), patched().group(triangle)});
}

void Cutter::pierce(std::uint32_t triangle, glm::dvec3 shares, Planes planes) {
    const Triangle corners = patched().corners(triangle);
    const std::uint32_t middle =
        add_blend(triangle, corners, shares, glm::dmat3(patched().positions(corners)) * shares, planes);
    change(triangle, {corners.x, corners.y, middle}, patched().group(triangle));
    add_piece(triangle, {corners.y, corners.z, middle});
    add_piece(triangle, {corners.z, corners.x, middle});
}

void Cutter::mark(std::uint32_t triangle, const EdgeKey& edge, glm::vec3 point, Planes planes) {
    if (point == edge.from || point == edge.to) return;
    marks_.push_back({edge, point, planes});
    if (marked_.empty() || marked_.back() != patched().source(triangle)) {
        marked_.push_back(patched().source(triangle));
    }
}

void Cutter::mark_middle(std::uint32_t triangle, int corner) {
    const glm::dmat3 corners = patched().positions(patched().corners(triangle));
    const glm::dvec3 from = corners[corner];
    const glm::dvec3 to = corners[(corner + 1) % 3];
    if (glm::distance(from, to) > 1e-6 * glm::length(from)) mark(triangle, {from, to}, 0.5 * (from + to));
}

std::uint32_t& Cutter::slot_of(const EdgeKey& edge) {
    for (std::uint64_t at = (3 * hash_point(edge.from) + hash_point(edge.to)) >> 32;; ++at) {
        std::uint32_t& slot = slots_[at & (slots_.size() - 1)];
        if (slot == no_index || marks_[slot].edge == edge) return slot;
    }
}

TriangleList Cutter::triangles_near_marks(const Adjacency& adjacency) {
    // The mesh's own: the marked ones and their neighbours. A walk round an edge ends where another starts.
    std::vector<bool> is_marked(mesh_->triangles.size());
    std::erase_if(marked_, [&](std::uint32_t t) {
        const bool was_marked = is_marked[t];
        is_marked[t] = true;
        return was_marked;
    });
    TriangleList near = marked_;
    for (const std::uint32_t source : marked_) {
        for (std::uint32_t edge = 3 * source; edge < 3 * source + 3; ++edge) {
            for (auto other = adjacency.next_in_ring(edge); !is_marked[other / 3];
                 other = adjacency.next_in_ring(other)) {
                near.push_back(other / 3);
            }
        }
    }
    std::erase_if(near, [&](std::uint32_t t) { return is_replaced(t); });
    std::ranges::sort(near);
    near.erase(std::unique(near.begin(), near.end()), near.end());

    // The added ones: a sieve of the marked ends' positions spares nearly all a look into the table.
    std::vector<bool> sieve(std::bit_ceil(64 * marks_.size()));
    const auto slot = [&](glm::vec3 position) { return hash_point(position) >> 32 & (sieve.size() - 1); };
    for (const Mark& mark : marks_) sieve[slot(mark.edge.from)] = sieve[slot(mark.edge.to)] = true;
    const std::size_t own = mesh_->positions.size();
    std::vector<std::uint8_t> ends(patch_.added_vertices.size());
    parallel_blocks(ends.size(), cutting_block, [&](std::size_t begin, std::size_t end) {
        for (std::size_t v = begin; v < end; ++v) {
            ends[v] = sieve[slot(patch_.added_vertices[v].position)] ? 1 : 0;
        }
    });
    const auto is_end = [&](std::uint32_t v) {
        return v >= own ? ends[v - own] : static_cast<int>(sieve[slot(mesh_->positions[v])]);
    };
    for (const std::uint32_t added :
         parallel_select(patch_.added_triangles.size(), cutting_block, [&](std::size_t i) {
             const Triangle corners = patch_.added_triangles[i].corners;
             return is_end(corners.x) + is_end(corners.y) + is_end(corners.z) >= 2;
         })) {
        near.push_back(mesh_->triangles.size() + added);
    }
    return near;
}

std::uint32_t Cutter::vertex_between(std::uint32_t triangle, std::uint32_t one, std::uint32_t other) {
    const std::uint32_t found = slot_of({patched().position(one), patched().position(other)});
    if (found == no_index) return no_index;
    Mark& mark = marks_[found];
    const EdgeKey& edge = mark.edge;
    if (patched().position(one) != edge.from) std::swap(one, other);
    if (mark.ends == glm::uvec2(one, other)) return mark.vertex;
    const glm::dvec3 from(edge.from);
    const auto share = static_cast<float>(glm::distance(from, glm::dvec3(mark.point)) /
                                          glm::distance(from, glm::dvec3(edge.to)));
    mark.ends = {one, other};
    return mark.vertex =
               add_blend(triangle, {one, other, other}, {1 - share, share, 0}, mark.point, mark.planes);
}

/// `middles[k]` lies between corners k and k + 1, or is no_index. Two middles are always joined by an edge.
void Cutter::divide(std::uint32_t triangle, Triangle middles) {
    Triangle corners = patched().corners(triangle);
    const bool all = middles.x != no_index && middles.y != no_index && middles.z != no_index;
    while (!all && (middles.x == no_index || middles.z != no_index)) {
        corners = {corners.y, corners.z, corners.x};
        middles = {middles.y, middles.z, middles.x};
    }
    const auto add = [&](Triangle piece) { add_piece(triangle, piece); };
    const auto distance = [&](std::uint32_t p, std::uint32_t q) {
        return glm::distance(patched().position(p), patched().position(q));
    };
    change(triangle, {middles.x, corners.y, middles.y == no_index ? corners.z : middles.y},
           patched().group(triangle));
    if (all) {
        add({corners.x, middles.x, middles.z});
        add({middles.z, middles.y, corners.z});
        add(middles);
    } else if (middles.y == no_index) {
        add({corners.x, middles.x, corners.z});
    } else if (distance(corners.x, middles.y) < distance(middles.x, corners.z)) {
        add({corners.x, middles.x, middles.y});
        add({corners.x, middles.y, corners.z});
    } else {
        add({corners.x, middles.x, corners.z});
        add({middles.x, middles.y, corners.z});
    }
}

TriangleList Cutter::split(const Adjacency* adjacency, TriangleList& followed,
                           std::vector<std::uint32_t>* tags) {
    TriangleList changed;
    if (marks_.empty()) return changed;
    slots_.assign(std::bit_ceil(4 * marks_.size()), no_index);
    // Backwards, so that an edge's first mark holds.
    for (std::size_t mark = marks_.size(); mark-- > 0;) slot_of(marks_[mark].edge) = mark;
    const std::size_t first_new = patched().triangle_count();
    for (const std::uint32_t t :
         adjacency != nullptr ? triangles_near_marks(*adjacency) : TriangleList(followed)) {
        const Triangle corners = patched().corners(t);
        Triangle middles;
        for (int k = 0; k < 3; ++k) middles[k] = vertex_between(t, corners[k], corners[(k + 1) % 3]);
        if (middles == Triangle(no_index)) continue;
        std::size_t piece = patched().triangle_count();
        divide(t, middles);
        if (!is_replaced(t)) changed.push_back(t);
        const std::size_t place = std::ranges::lower_bound(followed, t) - followed.begin();
        if (place == followed.size() || followed[place] != t) continue;
        for (; piece < patched().triangle_count(); ++piece) followed.push_back(piece);
        if (tags != nullptr) tags->resize(followed.size(), std::uint32_t{(*tags)[place]});
    }
    std::size_t kept = 0;
    for (std::size_t place = 0; place < followed.size(); ++place) {
        if (is_replaced(followed[place])) continue;
        if (tags != nullptr) (*tags)[kept] = (*tags)[place];
        followed[kept++] = followed[place];
    }
    followed.resize(kept);
    if (tags != nullptr) tags->resize(kept);
    for (std::size_t t = first_new; t < patched().triangle_count(); ++t) changed.push_back(t);
    marks_.clear();
    marked_.clear();
    return changed;
}

void Cutter::drop_unused_vertices() {
    const std::uint32_t own = mesh_->positions.size();
    std::vector<std::uint32_t> numbers(patch_.added_vertices.size(), no_index);
    std::vector<std::uint32_t> used;
    for (AddedTriangle& triangle : patch_.added_triangles) {
        for (int k = 0; k < 3; ++k) {
            std::uint32_t& vertex = triangle.corners[k];
            if (vertex < own) continue;
            if (numbers[vertex - own] == no_index) {
                numbers[vertex - own] = own + used.size();
                used.push_back(vertex - own);
            }
            vertex = numbers[vertex - own];
        }
    }
    const auto keep_used = [&]<class Value>(std::vector<Value>& values) {
        std::vector<Value> kept(used.size());
        std::ranges::transform(used, kept.begin(), [&](std::uint32_t added) { return values[added]; });
        values = std::move(kept);
    };
    keep_used(patch_.added_vertices);
    std::ranges::for_each(patch_.covered_uvs, keep_used);
}

Wrapping Cutter::finish() && {
    list_runs(*mesh_, patch_);
    if (has_split_) drop_unused_vertices();
    return std::move(patch_);
}

}  // namespace texwrap
