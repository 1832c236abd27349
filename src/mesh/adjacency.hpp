#pragma once

#include <cstdint>
#include <numeric>
#include <vector>

#include <texwrap/mesh.hpp>

#include "mesh/weld.hpp"

namespace texwrap {

/// Vertices at one position share a place, which is known by the first of them.
class Places {
public:
    explicit Places(const Mesh& mesh) : mesh_(mesh), firsts_(first_equal_points(mesh.positions)) {}

    std::uint32_t of_vertex(std::uint32_t vertex) const { return firsts_.empty() ? vertex : firsts_[vertex]; }
    Triangle of_triangle(std::size_t triangle) const {
        const Triangle& corners = mesh_.triangles[triangle];
        return {of_vertex(corners.x), of_vertex(corners.y), of_vertex(corners.z)};
    }

private:
    const Mesh& mesh_;
    std::vector<std::uint32_t> firsts_;
};

/// A list of corners (3 * triangle + 0, 1 or 2) for each place.
class CornerLists {
public:
    static constexpr std::uint32_t nowhere = ~0U;

    /// Corner k of a triangle with these places is listed at place_for(places, k), which may be nowhere.
    template <class PlaceFor>
    CornerLists(const Mesh& mesh, const Places& places, const PlaceFor& place_for)
        : starts_(mesh.positions.size() + 2) {
        const auto each_corner = [&](const auto& visit) {
            for (std::uint32_t triangle = 0; triangle < mesh.triangles.size(); ++triangle) {
                const Triangle at = places.of_triangle(triangle);
                const Triangle homes(place_for(at, 0), place_for(at, 1), place_for(at, 2));
                if (homes.x != nowhere) visit(homes.x, 3 * triangle);
                if (homes.y != nowhere) visit(homes.y, 3 * triangle + 1);
                if (homes.z != nowhere) visit(homes.z, 3 * triangle + 2);
            }
        };
        each_corner([&](std::uint32_t place, std::uint32_t) { ++starts_[place + 2]; });
        std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
        corners_.resize(starts_.back());
        each_corner(
            [&](std::uint32_t place, std::uint32_t corner) { corners_[starts_[place + 1]++] = corner; });
    }

    std::span<const std::uint32_t> at(std::size_t place) const { return from(place, place + 1); }
    /// The lists of the places in [begin, end), one after another.
    std::span<const std::uint32_t> from(std::size_t begin, std::size_t end) const {
        return std::span(corners_).subspan(starts_[begin], starts_[end] - starts_[begin]);
    }

private:
    std::vector<std::uint32_t> starts_;
    std::vector<std::uint32_t> corners_;
};

/// Which triangles share each edge. Edges are told by their ends' positions, so the seams of normals and
/// coordinates are no gaps. Half-edge 3 * t + k runs from corner k of triangle t to the next corner.
class Adjacency {
public:
    explicit Adjacency(const Mesh& mesh);

    /// The half-edges of one edge form a ring: one at a border, two inside a surface, more where sheets meet.
    std::uint32_t next_in_ring(std::uint32_t half_edge) const { return next_[half_edge]; }

private:
    std::vector<std::uint32_t> next_;
};

}  // namespace texwrap
