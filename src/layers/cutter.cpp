#include "layers/cutter.hpp"

#include <bit>
#include <numeric>
#include <tuple>

#include <glm/common.hpp>

#include "core/parallel.hpp"
#include "mesh/polygons.hpp"
#include "mesh/triangle.hpp"

namespace texwrap {
namespace {

constexpr std::uint32_t none = ~0U;
constexpr std::size_t cutting_block = 1 << 16;

std::uint64_t hash_of(glm::vec3 position, std::uint64_t hash = 0) {
    for (int axis = 0; axis < 3; ++axis) {
        // Adding zero turns -0 into 0.
        hash = (hash ^ std::bit_cast<std::uint32_t>(position[axis] + 0.0F)) * 0x9E3779B97F4A7C15ULL;
        hash ^= hash >> 32;
    }
    return hash;
}

/// The triangles in the order of their sources, and where the pieces of each source start in that order.
std::pair<std::vector<std::uint32_t>, std::vector<std::uint32_t>> by_source(
    std::span<const std::uint32_t> sources, std::size_t source_count) {
    std::vector<std::uint32_t> starts(source_count + 1);
    for (const std::uint32_t source : sources) ++starts[source];
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    std::vector<std::uint32_t> order(sources.size());
    for (std::size_t t = sources.size(); t-- > 0;) order[--starts[sources[t]]] = t;
    return {std::move(order), std::move(starts)};
}

}  // namespace

EdgeKey::EdgeKey(glm::vec3 one, glm::vec3 other) : from(one), to(other) {
    if (std::tie(to.x, to.y, to.z) < std::tie(from.x, from.y, from.z)) std::swap(from, to);
}

std::uint64_t EdgeKey::hash() const {
    return hash_of(to, hash_of(from));
}

Cutter::Cutter(const Workpiece& workpiece)
    : mesh_(*workpiece.mesh), sources_(mesh_.triangles.size()), normal_lengths_(mesh_.positions.size(), 1) {
    if (mesh_.normals.size() != mesh_.positions.size()) {
        throw Error("the mesh lacks normals; compute_missing_normals gives it some");
    }
    mesh_.uvs.resize(mesh_.positions.size(), glm::vec2(0));
    std::iota(sources_.begin(), sources_.end(), 0);
}

std::uint32_t Cutter::add_vertex(glm::vec3 position, glm::vec3 normal, glm::vec2 uv, Rgba color) {
    mesh_.positions.push_back(position);
    mesh_.normals.push_back(normal);
    mesh_.uvs.push_back(uv);
    if (!mesh_.colors.empty()) mesh_.colors.push_back(color);
    normal_lengths_.push_back(1);
    return mesh_.positions.size() - 1;
}

void Cutter::add_triangle(Triangle corners, std::uint32_t source) {
    mesh_.triangles.push_back(corners);
    sources_.push_back(source);
}

bool Cutter::mark(const EdgeKey& edge, glm::vec3 point) {
    if (point == edge.from || point == edge.to) return false;
    marks_.try_emplace(edge, Mark{point});
    return true;
}

/// A sieve of the marked ends' positions spares nearly all triangles a look into the table.
std::vector<std::uint32_t> Cutter::triangles_near_marks() const {
    std::vector<bool> sieve(std::bit_ceil(64 * marks_.size()));
    const auto slot = [&](glm::vec3 position) { return hash_of(position) & (sieve.size() - 1); };
    for (const auto& [edge, mark] : marks_) sieve[slot(edge.from)] = sieve[slot(edge.to)] = true;
    std::vector<std::uint8_t> near(mesh_.positions.size());
    parallel_blocks(near.size(), cutting_block, [&](std::size_t begin, std::size_t end) {
        for (std::size_t v = begin; v < end; ++v) near[v] = sieve[slot(mesh_.positions[v])] ? 1 : 0;
    });
    return parallel_select(mesh_.triangles.size(), cutting_block, [&](std::size_t t) {
        const Triangle corners = mesh_.triangles[t];
        return near[corners.x] + near[corners.y] + near[corners.z] >= 2;
    });
}

std::uint32_t Cutter::vertex_between(std::uint32_t one, std::uint32_t other) {
    const auto found = marks_.find({mesh_.positions[one], mesh_.positions[other]});
    if (found == marks_.end()) return none;
    Mark& mark = found->second;
    if (mesh_.positions[one] != found->first.from) std::swap(one, other);
    if (mark.ends == glm::uvec2(one, other)) return mark.vertex;

    const glm::dvec3 from(found->first.from);
    const auto share = static_cast<float>(glm::distance(from, glm::dvec3(mark.point)) /
                                          glm::distance(from, glm::dvec3(found->first.to)));
    const auto blend = [share](auto start, auto end) { return start + (end - start) * share; };
    const glm::vec3 normal =
        blend(mesh_.normals[one] * normal_lengths_[one], mesh_.normals[other] * normal_lengths_[other]);
    Rgba color(255);
    if (!mesh_.colors.empty()) {
        color = blend(glm::vec4(mesh_.colors[one]), glm::vec4(mesh_.colors[other])) + 0.5F;
    }
    mark.ends = {one, other};
    mark.vertex = add_vertex(mark.point, unit_or(normal, mesh_.normals[one]),
                             blend(mesh_.uvs[one], mesh_.uvs[other]), color);
    normal_lengths_.back() = glm::length(normal);
    return mark.vertex;
}

/// `middles[k]` lies between corners k and k + 1, or is none. Two middles are always joined by an edge.
void Cutter::divide(std::uint32_t triangle, Triangle middles) {
    Triangle corners = mesh_.triangles[triangle];
    const bool all = middles.x != none && middles.y != none && middles.z != none;
    while (!all && (middles.x == none || middles.z != none)) {
        corners = {corners.y, corners.z, corners.x};
        middles = {middles.y, middles.z, middles.x};
    }
    const auto add = [&](Triangle piece) { add_triangle(piece, sources_[triangle]); };
    const auto distance = [&](std::uint32_t p, std::uint32_t q) {
        return glm::distance(mesh_.positions[p], mesh_.positions[q]);
    };
    mesh_.triangles[triangle] = {middles.x, corners.y, middles.y == none ? corners.z : middles.y};
    if (all) {
        add({corners.x, middles.x, middles.z});
        add({middles.z, middles.y, corners.z});
        add(middles);
    } else if (middles.y == none) {
        add({corners.x, middles.x, corners.z});
    } else if (distance(corners.x, middles.y) < distance(middles.x, corners.z)) {
        add({corners.x, middles.x, middles.y});
        add({corners.x, middles.y, corners.z});
    } else {
        add({corners.x, middles.x, corners.z});
        add({middles.x, middles.y, corners.z});
    }
}

std::vector<std::uint32_t> Cutter::split() {
    std::vector<std::uint32_t> changed;
    if (marks_.empty()) return changed;
    const std::size_t first_new = mesh_.triangles.size();
    for (const std::uint32_t t : triangles_near_marks()) {
        const Triangle corners = mesh_.triangles[t];
        Triangle middles;
        for (int k = 0; k < 3; ++k) middles[k] = vertex_between(corners[k], corners[(k + 1) % 3]);
        if (middles == Triangle(none)) continue;
        divide(t, middles);
        changed.push_back(t);
    }
    for (std::size_t t = first_new; t < mesh_.triangles.size(); ++t) changed.push_back(t);
    marks_.clear();
    return changed;
}

void Cutter::finish(Workpiece& workpiece, std::span<const Group> groups) && {
    const Mesh& source = *workpiece.mesh;
    auto [order, starts] = by_source(sources_, source.triangles.size());
    if (!groups.empty()) mesh_.parts.clear();
    std::vector<WorkpiecePart> parts;
    for (std::size_t p = 0; p < source.parts.size(); ++p) {
        const Part& part = source.parts[p];
        auto first = order.begin() + starts[part.first_triangle];
        const auto last = order.begin() + starts[part.first_triangle + part.triangle_count];
        if (groups.empty()) {
            mesh_.parts[p].first_triangle = first - order.begin();
            mesh_.parts[p].triangle_count = last - first;
            continue;
        }
        for (Group group = 0; first != last; ++group) {
            const auto end = std::stable_partition(first, last, [&](auto t) { return groups[t] == group; });
            if (end == first) continue;
            mesh_.parts.push_back({part.name, static_cast<std::uint32_t>(first - order.begin()),
                                   static_cast<std::uint32_t>(end - first), part.material});
            parts.push_back({workpiece.parts[p].look, workpiece.parts[p].origin, group});
            first = end;
        }
    }
    std::vector<Triangle> triangles(order.size());
    for (std::size_t t = 0; t < order.size(); ++t) {
        triangles[t] = mesh_.triangles[order[t]];
        order[t] = sources_[order[t]];
    }
    mesh_.triangles = std::move(triangles);
    carry_polygons(source, order, mesh_);
    if (!groups.empty()) workpiece.parts = std::move(parts);
    workpiece.mesh = std::make_shared<Mesh>(std::move(mesh_));
}

}  // namespace texwrap
