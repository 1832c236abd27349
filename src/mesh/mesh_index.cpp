#include <texwrap/mesh_index.hpp>

#include <mutex>

#include <glm/gtc/bitfield.hpp>

#include "core/expects.hpp"
#include "core/parallel.hpp"
#include "core/radix_sort.hpp"
#include "mesh/adjacency.hpp"
#include "mesh/triangle.hpp"

namespace texwrap {
namespace {

constexpr std::size_t leaf_size = 16;
constexpr std::size_t fan_out = 4;
constexpr std::size_t indexing_block = 1 << 14;
constexpr Bounds nothing{glm::vec3(infinity), glm::vec3(-infinity)};

void include(Bounds& bounds, glm::vec3 low, glm::vec3 high) {
    bounds.min = glm::min(bounds.min, low);
    bounds.max = glm::max(bounds.max, high);
}

/// Triangle numbers along a Morton curve through their centres, 10 bits to an axis.
std::vector<std::uint32_t> spatial_order(const Mesh& mesh) {
    constexpr int bits = 10;
    constexpr std::uint32_t cells = 1U << bits;
    const Bounds bounds = bounds_of(mesh.positions);
    const glm::dvec3 size = glm::dvec3(bounds.max) - glm::dvec3(bounds.min);
    const double per_unit = (cells - 1) / std::max({size.x, size.y, size.z, 1e-30});
    // The code is in the upper half and the triangle's number in the lower.
    std::vector<std::uint64_t> keys(mesh.triangles.size());
    parallel_for(keys.size(), indexing_block, [&](std::size_t t) {
        const glm::dvec3 centre =
            glm::dmat3(corner_values(mesh.positions, mesh.triangles[t])) * glm::dvec3(1 / 3.0);
        const glm::u16vec3 cell(glm::clamp((centre - glm::dvec3(bounds.min)) * per_unit, 0.0, cells - 1.0));
        keys[t] = glm::bitfieldInterleave(cell.x, cell.y, cell.z) << 32 | t;
    });
    radix_sort(keys, 32, 3 * bits);
    return {keys.begin(), keys.end()};
}

MeshIndex::Span span_of(const Mesh& mesh, std::span<const std::uint32_t> triangles) {
    MeshIndex::Span span{nothing, nothing};
    for (const std::uint32_t t : triangles) {
        const glm::mat3 points = corner_values(mesh.positions, mesh.triangles[t]);
        const glm::mat3 normals = corner_values(mesh.normals, mesh.triangles[t]);
        for (int k = 0; k < 3; ++k) {
            include(span.points, points[k], points[k]);
            include(span.normals, normals[k], normals[k]);
        }
        const glm::vec3 face = unit_or(face_normal(points), glm::vec3(0));
        include(span.normals, face, face);
    }
    return span;
}

std::vector<MeshIndex::Span> parents_of(const std::vector<MeshIndex::Span>& children) {
    std::vector<MeshIndex::Span> parents(block_count(children.size(), fan_out), {nothing, nothing});
    for (std::size_t child = 0; child < children.size(); ++child) {
        MeshIndex::Span& parent = parents[child / fan_out];
        include(parent.points, children[child].points.min, children[child].points.max);
        include(parent.normals, children[child].normals.min, children[child].normals.max);
    }
    return parents;
}

/// How far along the ray it enters the box, or infinity.
double entry_of(const Ray& ray, const Bounds& box) {
    double enter = 0;
    double leave = infinity;
    for (int axis = 0; axis < 3; ++axis) {
        const double low = static_cast<double>(box.min[axis]) - ray.origin[axis];
        const double high = static_cast<double>(box.max[axis]) - ray.origin[axis];
        const double speed = ray.direction[axis];
        if (speed == 0) {
            if (low > 0 || high < 0) return infinity;
            continue;
        }
        enter = std::max(enter, (speed > 0 ? low : high) / speed);
        leave = std::min(leave, (speed > 0 ? high : low) / speed);
    }
    return enter <= leave * (1 + 1e-9) ? enter : infinity;
}

/// Moeller and Trumbore's test (1997), a little wide so that no ray slips between two faces.
std::optional<Hit> intersect(const Ray& ray, const glm::dmat3& corners) {
    const glm::dvec3 direction(ray.direction);
    const glm::dvec3 first = corners[1] - corners[0];
    const glm::dvec3 second = corners[2] - corners[0];
    const glm::dvec3 across = glm::cross(direction, second);
    const double volume = glm::dot(first, across);
    if (volume == 0) return {};
    const glm::dvec3 offset = glm::dvec3(ray.origin) - corners[0];
    const glm::dvec3 lifted = glm::cross(offset, first);
    const double u = glm::dot(offset, across) / volume;
    const double v = glm::dot(direction, lifted) / volume;
    const double distance = glm::dot(second, lifted) / volume;
    if (std::min({u, v, 1 - u - v}) < -1e-9 || distance <= 0) return {};
    return Hit{.weights = {1 - u - v, u, v}, .distance = static_cast<float>(distance)};
}

/// Empty for a triangle with no area.
std::optional<Hit> nearest_on(const glm::dmat3& corners, glm::dvec3 point) {
    const glm::dvec3 normal = glm::cross(corners[1] - corners[0], corners[2] - corners[0]);
    if (normal == glm::dvec3(0)) return {};
    const glm::dvec3 within = weights_of(point, corners);
    const auto hit_at = [&](glm::dvec3 weights) {
        return Hit{.weights = weights,
                   .distance = static_cast<float>(glm::distance(point, corners * weights))};
    };
    std::optional<Hit> best;
    for (int k = 0; k < 3; ++k) {
        if (within[(k + 2) % 3] >= 0) continue;
        glm::dvec3 weights(0);
        weights[(k + 1) % 3] = nearest_share(point, corners[k], corners[(k + 1) % 3]);
        weights[k] = 1 - weights[(k + 1) % 3];
        const Hit hit = hit_at(weights);
        if (!best || hit.distance < best->distance) best = hit;
    }
    return best ? best : hit_at(within);
}

}  // namespace

struct MeshIndex::LazyAdjacency {
    std::mutex mutex;
    std::optional<Adjacency> adjacency;
};

const Adjacency& MeshIndex::adjacency() const {
    const std::lock_guard lock(adjacency_->mutex);
    if (!adjacency_->adjacency) adjacency_->adjacency.emplace(*mesh_);
    return *adjacency_->adjacency;
}

MeshIndex::MeshIndex(MeshPtr mesh) : mesh_(std::move(mesh)), adjacency_(std::make_shared<LazyAdjacency>()) {
    expects(mesh_ && mesh_->normals.size() == mesh_->positions.size(), "an index needs a mesh with normals");
    centroid_ = centroid_of(*mesh_);
    order_ = spatial_order(*mesh_);
    std::vector<Span> leaves(std::max<std::size_t>(1, block_count(order_.size(), leaf_size)));
    parallel_blocks(order_.size(), indexing_block, [&](std::size_t begin, std::size_t end) {
        for (std::size_t first = begin; first < end; first += leaf_size) {
            leaves[first / leaf_size] =
                span_of(*mesh_, std::span(order_).subspan(first, std::min(leaf_size, end - first)));
        }
    });
    levels_.push_back(std::move(leaves));
    while (levels_.back().size() > 1) levels_.push_back(parents_of(levels_.back()));
    // 65,536 triangles to a branch.
    branch_level_ = std::min<std::size_t>(6, levels_.size() - 1);
}

void MeshIndex::descend(std::size_t level, std::size_t node, const Filter& filter,
                        const Visitor& visit) const {
    if (!filter(levels_[level][node])) return;
    if (level == 0) {
        const std::size_t first = node * leaf_size;
        return visit(std::span(order_).subspan(first, std::min(leaf_size, order_.size() - first)));
    }
    const std::size_t end = std::min((node + 1) * fan_out, levels_[level - 1].size());
    for (std::size_t child = node * fan_out; child < end; ++child) descend(level - 1, child, filter, visit);
}

/// Branch and bound, nearer boxes first. `reach` gives the least distance that a box can hold.
template <class Reach, class Test>
void MeshIndex::find_first(std::size_t level, std::size_t node, const Reach& reach, const Test& test,
                           const Choice& counts, std::optional<Hit>& first) const {
    if (level == 0) {
        for (std::size_t i = node * leaf_size; i < std::min(order_.size(), (node + 1) * leaf_size); ++i) {
            const std::uint32_t t = order_[i];
            const std::optional<Hit> hit = test(corner_values(mesh_->positions, mesh_->triangles[t]));
            if (!hit || (first && first->distance <= hit->distance) || (counts && !counts(t))) continue;
            first = hit;
            first->triangle = t;
        }
        return;
    }
    std::array<std::pair<double, std::size_t>, fan_out> children;
    for (std::size_t i = 0; i < fan_out; ++i) {
        const std::size_t child = node * fan_out + i;
        children[i] = {child < levels_[level - 1].size() ? reach(levels_[level - 1][child].points) : infinity,
                       child};
    }
    std::ranges::sort(children);
    for (const auto& [distance, child] : children) {
        if (distance < (first ? first->distance : infinity))
            find_first(level - 1, child, reach, test, counts, first);
    }
}

std::optional<Hit> MeshIndex::cast(const Ray& ray, const Choice& counts) const {
    std::optional<Hit> first;
    find_first(
        levels_.size() - 1, 0, [&](const Bounds& box) { return entry_of(ray, box); },
        [&](const glm::mat3& corners) { return intersect(ray, corners); }, counts, first);
    return first;
}

std::optional<Hit> MeshIndex::nearest(glm::vec3 point, const Choice& counts) const {
    std::optional<Hit> first;
    find_first(
        levels_.size() - 1, 0, [&](const Bounds& box) { return distance_to(box, point); },
        [&](const glm::mat3& corners) { return nearest_on(corners, point); }, counts, first);
    return first;
}

bool MeshIndex::is_blocked(const Ray& ray, const Choice& blocks) const {
    bool found = false;
    const auto is_in_the_way = [&](std::uint32_t t) {
        return intersect(ray, glm::dmat3(corner_values(mesh_->positions, mesh_->triangles[t]))) && blocks(t);
    };
    // Where many boxes overlap, as in a stack of sheets, the tree may offer every miss before the first hit.
    // So for each triangle that it offers one more is drawn from the whole mesh, by steps of the golden
    // ratio, which finds one of k among n in about n / k draws.
    std::uint32_t draw = 0;
    const auto drawn = [&] { return std::uint64_t{draw += 0x9E3779B9} * order_.size() >> 32; };
    descend(
        levels_.size() - 1, 0,
        [&](const Span& span) { return !found && entry_of(ray, span.points) < infinity; },
        [&](std::span<const std::uint32_t> triangles) {
            found = std::ranges::any_of(
                triangles, [&](std::uint32_t t) { return is_in_the_way(t) || is_in_the_way(drawn()); });
        });
    return found;
}

}  // namespace texwrap
