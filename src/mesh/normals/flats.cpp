#include "mesh/normals/flats.hpp"

#include <algorithm>
#include <numeric>

#include "core/lists.hpp"
#include "core/parallel.hpp"

namespace texwrap::shading {
namespace {

constexpr std::size_t block_size = 32'768;
/// How many times as wide as its neighbour a plane must be, measured across their common edge. The facets of
/// one curved surface differ by less.
constexpr double least_width_ratio = 3;
/// Normals that differ by less, in radians, are of one plane. It allows for six printed digits.
constexpr float plane_tolerance = 0.002F;
/// Bounds the work where very many faces meet, as at the tip of a cone.
constexpr std::size_t most_planes_at_a_place = 16;

glm::vec3 squared_sides(const Mesh& mesh, std::size_t triangle) {
    const glm::mat3 corners = corner_values(mesh.positions, mesh.triangles[triangle]);
    const auto square = [](glm::vec3 side) { return glm::dot(side, side); };
    return {square(corners[1] - corners[0]), square(corners[2] - corners[1]),
            square(corners[0] - corners[2])};
}

/// The triangles around which to search: those with a side several times the usual short one. A dense, even
/// mesh such as a scan has none, and so costs only this look.
std::vector<std::uint32_t> long_triangles(const Mesh& mesh) {
    constexpr std::size_t sample_size = 1009;
    constexpr std::size_t few_triangles = 20'000;
    constexpr float times_usual = 6;
    const std::size_t count = mesh.triangles.size();
    float least = 0;
    if (count > few_triangles) {
        std::vector<float> shortest;
        for (std::size_t i = 0; i < sample_size; ++i) {
            const glm::vec3 sides = squared_sides(mesh, i * count / sample_size);
            shortest.push_back(std::min({sides.x, sides.y, sides.z}));
        }
        std::ranges::nth_element(shortest, shortest.begin() + sample_size / 2);
        least = times_usual * times_usual * shortest[sample_size / 2];
    }
    return parallel_select(count, block_size, [&](std::size_t triangle) {
        const glm::vec3 sides = squared_sides(mesh, triangle);
        return std::max({sides.x, sides.y, sides.z}) >= least;
    });
}

/// Triangles that touch and have one normal, with the moments of their area about a point of theirs.
struct Plane {
    glm::dvec3 start{0};
    std::uint32_t triangles = 0;
    double area = 0;
    glm::dvec3 first_moment{0};
    glm::dmat3 second_moment{0};

    void add(const glm::mat3& corners) {
        if (triangles++ == 0) start = corners[0];
        const glm::dmat3 points = glm::dmat3(corners) - glm::dmat3(start, start, start);
        const double own = glm::length(glm::cross(points[1] - points[0], points[2] - points[0])) / 2;
        const glm::dvec3 sum = points[0] + points[1] + points[2];
        area += own;
        first_moment += own / 3 * sum;
        second_moment += own / 12 * (points * glm::transpose(points) + glm::outerProduct(sum, sum));
    }

    /// The variance of its area along a vector, which grows as the square of its width that way.
    double spread_along(glm::dvec3 vector) const {
        const double mean = glm::dot(first_moment, vector) / area;
        return glm::dot(vector, second_moment * vector) / area - mean * mean;
    }
};

class FlatFinder {
public:
    FlatFinder(const Mesh& mesh, const FaceNormals& faces, const Smoothing& smoothing,
               const std::vector<std::uint8_t>& is_searched)
        : mesh_(mesh),
          smoothing_(smoothing),
          lists_(mesh, faces.places(),
                 [&](Triangle at, int k) { return is_searched[at[k]] != 0 ? at[k] : CornerLists::nowhere; }),
          normals_(mesh.triangles.size()),
          parents_(mesh.triangles.size()) {
        parallel_for(normals_.size(), block_size, [&](std::size_t triangle) {
            const Triangle at = faces.places().of_triangle(triangle);
            if (is_searched[at.x] + is_searched[at.y] + is_searched[at.z] == 0) return;
            const glm::vec3 normal = faces.face(triangle).normal;
            if (glm::dot(normal, normal) > 0.99F) normals_[triangle] = normal;
        });
        std::iota(parents_.begin(), parents_.end(), 0);
        for (std::size_t place = 0; place < mesh.positions.size(); ++place) join_planes(lists_.at(place));
        measure_planes();
    }

    std::vector<std::uint8_t> mark_corners(float crease_cosine) const {
        std::vector<std::uint8_t> marks(3 * mesh_.triangles.size());
        parallel_blocks(mesh_.positions.size(), block_size, [&](std::size_t begin, std::size_t end) {
            std::vector<std::uint32_t> flats;
            for (std::size_t place = begin; place < end; ++place) {
                list_flats(lists_.at(place), flats);
                for (const std::uint32_t corner : lists_.at(place)) {
                    marks[corner] =
                        static_cast<std::uint8_t>(std::ranges::any_of(flats, [&](std::uint32_t flat) {
                            return outweighs(flat, corner / 3, crease_cosine);
                        }));
                }
            }
        });
        return marks;
    }

private:
    static constexpr std::uint32_t alone = 0xFFFFFFFF;

    bool has_normal(std::uint32_t triangle) const { return normals_[triangle] != glm::vec3(0); }

    std::uint32_t root_of(std::uint32_t triangle) {
        while (parents_[triangle] != triangle) triangle = parents_[triangle] = parents_[parents_[triangle]];
        return triangle;
    }

    void join_planes(std::span<const std::uint32_t> corners) {
        seen_.clear();
        for (const std::uint32_t corner : corners) {
            const std::uint32_t triangle = corner / 3;
            if (!has_normal(triangle)) continue;
            const auto twin = std::ranges::find_if(seen_, [&](std::uint32_t other) {
                const glm::vec3 step = normals_[other] - normals_[triangle];
                return glm::dot(step, step) < plane_tolerance * plane_tolerance;
            });
            if (twin != seen_.end()) {
                const std::uint32_t root = root_of(*twin);
                parents_[root_of(triangle)] = root;
            } else if (seen_.size() < most_planes_at_a_place) {
                seen_.push_back(triangle);
            }
        }
    }

    void measure_planes() {
        plane_of_.assign(parents_.size(), alone);
        for (std::uint32_t triangle = 0; triangle < parents_.size(); ++triangle) {
            const std::uint32_t root = root_of(triangle);
            if (root == triangle) continue;
            if (plane_of_[root] == alone) {
                plane_of_[root] = planes_.size();
                planes_.emplace_back().add(corners_of(root));
            }
            plane_of_[triangle] = plane_of_[root];
            planes_[plane_of_[root]].add(corners_of(triangle));
        }
    }

    glm::mat3 corners_of(std::uint32_t triangle) const {
        return corner_values(mesh_.positions, mesh_.triangles[triangle]);
    }

    /// A triangle of each plane at a place. A lone triangle is no flat face, or a scan would be full of them.
    void list_flats(std::span<const std::uint32_t> corners, std::vector<std::uint32_t>& flats) const {
        flats.clear();
        for (const std::uint32_t corner : corners) {
            const std::uint32_t plane = plane_of_[corner / 3];
            if (plane == alone || flats.size() == most_planes_at_a_place) continue;
            if (std::ranges::none_of(flats, [&](std::uint32_t flat) { return plane_of_[flat] == plane; })) {
                flats.push_back(corner / 3);
            }
        }
    }

    bool outweighs(std::uint32_t flat, std::uint32_t triangle, float crease_cosine) const {
        if (plane_of_[flat] == plane_of_[triangle] || !has_normal(triangle) ||
            glm::dot(normals_[flat], normals_[triangle]) < crease_cosine ||
            smoothing_.group_of(flat) != smoothing_.group_of(triangle) ||
            smoothing_.group_of(flat) == Smoothing::flat) {
            return false;
        }
        Plane lone;
        if (plane_of_[triangle] == alone) lone.add(corners_of(triangle));
        const Plane& narrow = plane_of_[triangle] == alone ? lone : planes_[plane_of_[triangle]];
        const Plane& wide = planes_[plane_of_[flat]];
        // The normal turns across the common edge. The largest plane at a place always keeps its say.
        const glm::dvec3 across = normals_[triangle] - normals_[flat];
        return wide.area > narrow.area && wide.spread_along(across) > least_width_ratio * least_width_ratio *
                                                                          narrow.spread_along(across);
    }

    const Mesh& mesh_;
    const Smoothing& smoothing_;
    CornerLists lists_;
    /// Zero for a triangle that is not searched, or is too thin to measure.
    std::vector<glm::vec3> normals_;
    std::vector<std::uint32_t> parents_;
    std::vector<std::uint32_t> seen_;
    std::vector<std::uint32_t> plane_of_;
    std::vector<Plane> planes_;
};

}  // namespace

std::vector<std::uint8_t> corners_beside_flats(const Mesh& mesh, const FaceNormals& faces,
                                               const Smoothing& smoothing, float crease_cosine) {
    const std::vector<std::uint32_t> seeds = long_triangles(mesh);
    if (seeds.empty()) return {};
    std::vector<std::uint8_t> is_searched(mesh.positions.size());
    for (const std::uint32_t triangle : seeds) {
        const Triangle at = faces.places().of_triangle(triangle);
        is_searched[at.x] = is_searched[at.y] = is_searched[at.z] = 1;
    }
    std::vector<std::uint8_t> marks =
        FlatFinder(mesh, faces, smoothing, is_searched).mark_corners(crease_cosine);
    if (!contains(marks, 1)) return {};
    return marks;
}

}  // namespace texwrap::shading
