#include "flatten/charts/pieces.hpp"

#include <atomic>
#include <utility>

#include "core/parallel.hpp"
#include "core/sparse_indices.hpp"

namespace texwrap {
namespace {

/// Of 75 degrees.
constexpr double crease_cosine = 0.26;

}  // namespace

JoinedSurface::JoinedSurface(const Mesh& mesh)
    : mesh_(mesh),
      places_(mesh),
      neighbours_(mesh.triangles.size(), Triangle(no_index)),
      is_flipped_(mesh.triangles.size()),
      sides_(mesh.triangles.size()),
      is_taken_(mesh.triangles.size()) {
    const Adjacency adjacency(mesh);
    std::vector<glm::vec3> normals(mesh.triangles.size());
    parallel_for(normals.size(), 1 << 14, [&](std::size_t t) { normals[t] = unit(normal(t)); });
    std::atomic<bool> is_mixed = false;
    parallel_for(normals.size(), 1 << 14, [&](std::uint32_t t) {
        const Part& part = mesh.parts[part_of(mesh, t)];
        for (std::uint32_t edge = 3 * t; edge < 3 * t + 3; ++edge) {
            const std::uint32_t other = adjacency.next_in_ring(edge);
            if (other / 3 == t || adjacency.next_in_ring(other) != edge ||
                other / 3 - part.first_triangle >= part.triangle_count) {
                continue;
            }
            const bool is_opposed =
                places_.of_triangle(t)[edge % 3] == places_.of_triangle(other / 3)[other % 3];
            const float cosine = glm::dot(normals[t], normals[other / 3]) * (is_opposed ? -1.0F : 1.0F);
            const bool has_no_area = normals[t] == glm::vec3(0) || normals[other / 3] == glm::vec3(0);
            if (cosine < crease_cosine && (is_opposed || !has_no_area)) continue;
            neighbours_[t][edge % 3] = other / 3;
            if (is_opposed) is_mixed = true;
        }
    });
    if (is_mixed) wind_alike();
}

void JoinedSurface::wind_alike() {
    std::vector<bool> is_seen(neighbours_.size());
    std::vector<std::uint32_t> waiting;
    for (std::uint32_t first = 0; first < is_seen.size(); ++first) {
        if (!is_seen[first]) waiting.push_back(first);
        is_seen[first] = true;
        while (!waiting.empty()) {
            const std::uint32_t t = waiting.back();
            waiting.pop_back();
            for (int k = 0; k < 3; ++k) {
                const std::uint32_t other = neighbours_[t][k];
                if (other == no_index || is_seen[other]) continue;
                const int back = neighbours_[other].x == t ? 0 : neighbours_[other].y == t ? 1 : 2;
                is_flipped_[other] =
                    is_flipped_[t] != (places_.of_triangle(t)[k] == places_.of_triangle(other)[back]);
                is_seen[other] = true;
                waiting.push_back(other);
            }
        }
    }
}

bool JoinedSurface::is_rim(std::uint32_t triangle, int k) const {
    return neighbours_[triangle][k] == no_index;
}

std::vector<Piece> JoinedSurface::islands_of(const Piece& piece) {
    for (const std::uint32_t t : piece.triangles) is_taken_[t] = 0;
    std::vector<Piece> islands;
    for (const std::uint32_t first : piece.triangles) {
        if (std::exchange(is_taken_[first], 1) != 0) continue;
        std::vector<std::uint32_t>& found = islands.emplace_back(Piece{{first}, piece.wish}).triangles;
        for (std::size_t next = 0; next < found.size(); ++next) {
            const Triangle around = neighbours_[found[next]];
            for (const std::uint32_t other : {around.x, around.y, around.z}) {
                if (other != no_index && sides_[other] == sides_[first] &&
                    std::exchange(is_taken_[other], 1) == 0)
                    found.push_back(other);
            }
        }
    }
    return islands;
}

/// A triangle changes sides wherever that makes the border shorter.
void JoinedSurface::straighten_border(const Piece& piece) {
    const auto faces_other_side = [&](std::uint32_t t, int k) {
        return neighbours_[t][k] != no_index && sides_[neighbours_[t][k]] != sides_[t];
    };
    std::vector<std::uint32_t> waiting;
    std::ranges::copy_if(piece.triangles, std::back_inserter(waiting), [&](std::uint32_t t) {
        return faces_other_side(t, 0) || faces_other_side(t, 1) || faces_other_side(t, 2);
    });
    for (std::size_t next = 0; next < waiting.size(); ++next) {
        const std::uint32_t t = waiting[next];
        const glm::dmat3 corners = corner_values(mesh_.positions, mesh_.triangles[t]);
        double gain = 0;
        for (int k = 0; k < 3; ++k) {
            if (neighbours_[t][k] != no_index)
                gain +=
                    glm::distance(corners[k], corners[(k + 1) % 3]) * (faces_other_side(t, k) ? 1 : -1.001);
        }
        if (gain <= 0) continue;
        sides_[t] ^= 1;
        for (int k = 0; k < 3; ++k) {
            if (faces_other_side(t, k)) waiting.push_back(neighbours_[t][k]);
        }
    }
}

std::vector<Piece> JoinedSurface::split(const Piece& piece, const std::vector<bool>& sides,
                                        double least_share) {
    for (std::size_t at = 0; at < sides.size(); ++at) sides_[piece.triangles[at]] = sides[at] ? 1 : 0;
    if (least_share > 0) straighten_border(piece);
    std::vector<Piece> islands = islands_of(piece);
    if (least_share > 0 && islands.size() > 2) {
        std::vector<double> areas;
        for (const Piece& island : islands) {
            double& area = areas.emplace_back();
            for (const std::uint32_t t : island.triangles) area += glm::length(normal(t));
        }
        const double least = least_share * std::accumulate(areas.begin(), areas.end(), 0.0);
        for (std::size_t at = 0; at < islands.size(); ++at) {
            for (const std::uint32_t t : islands[at].triangles) sides_[t] ^= areas[at] < least ? 1 : 0;
        }
        islands = islands_of(piece);
    }
    for (const std::uint32_t t : piece.triangles) {
        for (int k = 0; k < 3; ++k) {
            std::uint32_t& other = neighbours_[t][k];
            if (other != no_index && sides_[other] != sides_[t]) other = no_index;
        }
    }
    return islands;
}

}  // namespace texwrap
