#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include <texwrap/mesh.hpp>

namespace texwrap {

class Adjacency;

struct Ray {
    glm::vec3 origin{0};
    glm::vec3 direction{0, 0, 1};
};

struct Hit {
    std::uint32_t triangle = 0;
    /// The share of each corner in the point.
    glm::vec3 weights{0};
    /// In lengths of the ray's direction.
    float distance = 0;
};

/// A tree over a mesh's triangles. Build it once to cast rays, or to rewrap a large mesh many times: a rewrap
/// then looks only at the triangles near its seams.
class MeshIndex {
public:
    /// What a group of triangles spans: its points, and its unit face and vertex normals.
    struct Span {
        Bounds points;
        Bounds normals;
    };
    using Filter = std::function<bool(const Span&)>;
    using Visitor = std::function<void(std::span<const std::uint32_t> triangles)>;

    /// Picks triangles by their numbers. An empty one picks all.
    using Choice = std::function<bool(std::uint32_t triangle)>;

    explicit MeshIndex(MeshPtr mesh);

    const MeshPtr& mesh() const { return mesh_; }
    const Bounds& bounds() const { return levels_.back().front().points; }
    glm::vec3 centroid() const { return centroid_; }
    /// For the library's own use. It is built when it is first asked for, from any thread.
    const Adjacency& adjacency() const;

    /// The tree divides into this many branches, which can be searched on separate threads.
    std::size_t branch_count() const { return levels_[branch_level_].size(); }
    /// Visits every small group of the branch that passes the filter, as do all groups above it.
    void search(std::size_t branch, const Filter& filter, const Visitor& visit) const {
        descend(branch_level_, branch, filter, visit);
    }

    /// The nearest face, front or back, ahead of the ray's origin.
    std::optional<Hit> cast(const Ray& ray, const Choice& counts = {}) const;
    /// The point of the surface that is nearest to this one. Its distance is in model units.
    std::optional<Hit> nearest(glm::vec3 point, const Choice& counts = {}) const;
    /// True if the ray meets some triangle that `blocks`. It stops at the first, however many lie in a row.
    bool is_blocked(const Ray& ray, const Choice& blocks) const;

private:
    void descend(std::size_t level, std::size_t node, const Filter& filter, const Visitor& visit) const;
    template <class Reach, class Test>
    void find_first(std::size_t level, std::size_t node, const Reach& reach, const Test& test,
                    const Choice& counts, std::optional<Hit>& first) const;

    struct LazyAdjacency;

    MeshPtr mesh_;
    std::shared_ptr<LazyAdjacency> adjacency_;
    glm::vec3 centroid_{0};
    /// Triangle numbers, with neighbours in space close together.
    std::vector<std::uint32_t> order_;
    /// From the leaves up to the one root.
    std::vector<std::vector<Span>> levels_;
    std::size_t branch_level_ = 0;
};

}  // namespace texwrap
