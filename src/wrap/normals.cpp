// Normals are angle-weighted means of face normals. Most places are smooth, and two linear passes settle
// them; only at the rest are the faces gathered and sorted into smooth groups.

#include <cmath>
#include <numeric>
#include <tuple>
#include <utility>

#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>

#include <texwrap/mesh.hpp>

#include "wrap/parallel.hpp"
#include "wrap/weld.hpp"

namespace texwrap {
namespace {

constexpr std::size_t block_size = 32'768;
constexpr glm::vec3 zero{0};

/// In double precision, where no product of floats overflows or vanishes.
glm::vec3 unit_or_zero(const glm::dvec3& vector) {
    const double length = glm::length(vector);
    return length > 0 ? glm::vec3(vector * (1 / length)) : zero;
}

/// atan2(sine, cosine) to within 0.01, for sine > 0.
double rough_angle(double sine, double cosine) {
    const double ratio = (std::abs(cosine) - sine) / (std::abs(cosine) + sine);
    const double short_of_right = 0.7854 + (0.9817 - 0.1963 * ratio * ratio) * ratio;
    return 1.5709 - std::copysign(short_of_right, cosine);
}

struct Face {
    /// Of unit length, or zero for a face without area.
    glm::vec3 normal{0};
    /// At the three corners.
    glm::vec3 angles{0};
};

/// A mesh's triangles, and the places where they meet. A place is known by its first vertex.
class Surface {
public:
    explicit Surface(const Mesh& mesh) : mesh_(mesh), places_(first_equal_points(mesh.positions)) {
        if (mesh.polygons.empty()) return;
        polygon_normals_.resize(mesh.triangles.size());
        parallel_blocks(mesh.polygons.size(), block_size, [&](std::size_t begin, std::size_t end) {
            for (const Polygon& polygon : std::span(mesh.polygons).subspan(begin, end - begin)) {
                const std::uint32_t count = polygon.corner_count - 2;
                glm::dvec3 sum{0};
                for (std::uint32_t at = 0; at < count; ++at) sum += area_vector(polygon.first_triangle + at);
                std::fill_n(&polygon_normals_[polygon.first_triangle], count, unit_or_zero(sum));
            }
        });
    }

    bool shares_places() const { return !places_.empty(); }
    std::uint32_t place(std::uint32_t vertex) const { return places_.empty() ? vertex : places_[vertex]; }
    Triangle places(std::size_t triangle) const {
        const Triangle& corners = mesh_.triangles[triangle];
        return {place(corners.x), place(corners.y), place(corners.z)};
    }

    /// Along the face's normal, of any length. The triangles of a polygon share one, so it is never creased.
    glm::dvec3 direction(std::size_t triangle) const {
        return in_polygon(triangle) ? glm::dvec3(polygon_normals_[triangle]) : area_vector(triangle);
    }

    [[gnu::always_inline]] Face face(std::size_t triangle) const {
        const auto [ab, ac] = edges(triangle);
        const glm::dvec3 area = glm::cross(ab, ac);
        const double sine = glm::length(area);
        Face face;
        if (sine > 0) {
            const double cosine = glm::dot(ab, ac);
            face = {area * (1 / sine),
                    {rough_angle(sine, cosine), rough_angle(sine, glm::dot(ab, ab) - cosine),
                     rough_angle(sine, glm::dot(ac, ac) - cosine)}};
        }
        if (in_polygon(triangle)) face.normal = polygon_normals_[triangle];
        return face;
    }

private:
    bool in_polygon(std::size_t triangle) const {
        return !polygon_normals_.empty() && polygon_normals_[triangle] != zero;
    }

    std::pair<glm::dvec3, glm::dvec3> edges(std::size_t triangle) const {
        const Triangle& corners = mesh_.triangles[triangle];
        const glm::dvec3 first = mesh_.positions[corners.x];
        return {glm::dvec3(mesh_.positions[corners.y]) - first,
                glm::dvec3(mesh_.positions[corners.z]) - first};
    }

    glm::dvec3 area_vector(std::size_t triangle) const {
        const auto [ab, ac] = edges(triangle);
        return glm::cross(ab, ac);
    }

    const Mesh& mesh_;
    std::vector<std::uint32_t> places_;
    std::vector<glm::vec3> polygon_normals_;
};

/// The mean normal at each place. A thread owns a range of places, so every sum runs in triangle order.
std::vector<glm::vec3> mean_normals(const Mesh& mesh, const Surface& surface) {
    std::vector<glm::vec3> means(mesh.positions.size());
    const std::size_t range = block_count(means.size(), share_count(means.size()));
    parallel_blocks(means.size(), range, [&](std::size_t begin, std::size_t end) {
        const auto own = [begin, end](std::uint32_t place) { return place - begin < end - begin; };
        for (std::size_t triangle = 0; triangle < mesh.triangles.size(); ++triangle) {
            const Triangle places = surface.places(triangle);
            if (!own(places.x) && !own(places.y) && !own(places.z)) continue;
            const Face face = surface.face(triangle);
            if (own(places.x)) means[places.x] += face.normal * face.angles.x;
            if (own(places.y)) means[places.y] += face.normal * face.angles.y;
            if (own(places.z)) means[places.z] += face.normal * face.angles.z;
        }
        for (std::size_t place = begin; place < end; ++place) means[place] = unit_or_zero(means[place]);
    });
    return means;
}

/// Marks the places where a face lies more than half the crease angle from the mean; elsewhere no two faces
/// can form a crease. Empty where there is no such place.
std::vector<std::uint8_t> find_rough_places(const Mesh& mesh, const Surface& surface,
                                            std::span<const glm::vec3> means, float crease_angle) {
    const double least_cosine = std::cos(glm::radians(crease_angle) / 2);
    std::vector<std::vector<std::uint32_t>> found(block_count(mesh.triangles.size(), block_size));
    parallel_blocks(mesh.triangles.size(), block_size, [&](std::size_t begin, std::size_t end) {
        for (std::size_t triangle = begin; triangle < end; ++triangle) {
            const glm::dvec3 direction = surface.direction(triangle);
            const double least = least_cosine * glm::length(direction);
            const Triangle places = surface.places(triangle);
            for (const std::uint32_t place : {places.x, places.y, places.z}) {
                if (glm::dot(direction, glm::dvec3(means[place])) < least) {
                    found[begin / block_size].push_back(place);
                }
            }
        }
    });
    std::vector<std::uint8_t> rough;
    for (const auto& places : found) {
        if (!places.empty()) rough.resize(means.size());
        for (const std::uint32_t place : places) rough[place] = 1;
    }
    return rough;
}

/// The corners (3 * triangle + 0, 1 or 2) at each rough place.
struct CornerLists {
    std::vector<std::uint32_t> starts;
    std::vector<std::uint32_t> corners;

    CornerLists(const Mesh& mesh, const Surface& surface, std::span<const std::uint8_t> rough)
        : starts(rough.size() + 2) {
        const auto each_corner = [&](const auto& visit) {
            for (std::uint32_t triangle = 0; triangle < mesh.triangles.size(); ++triangle) {
                const Triangle places = surface.places(triangle);
                if (rough[places.x] != 0) visit(places.x, 3 * triangle);
                if (rough[places.y] != 0) visit(places.y, 3 * triangle + 1);
                if (rough[places.z] != 0) visit(places.z, 3 * triangle + 2);
            }
        };
        each_corner([&](std::uint32_t place, std::uint32_t) { ++starts[place + 2]; });
        std::partial_sum(starts.begin(), starts.end(), starts.begin());
        corners.resize(starts.back());
        each_corner(
            [&](std::uint32_t place, std::uint32_t corner) { corners[starts[place + 1]++] = corner; });
    }

    std::span<const std::uint32_t> at(std::size_t place) const {
        return std::span(corners).subspan(starts[place], starts[place + 1] - starts[place]);
    }
};

/// Sorts the faces at one place into groups that are linked by steps within the crease angle.
class SmoothGroups {
public:
    explicit SmoothGroups(float crease_angle)
        : crease_cosine_(std::cos(glm::radians(crease_angle)) - 1e-6F),
          alike_cosine_(std::cos(glm::radians(crease_angle) / 4)) {}

    void sort(const Surface& surface, std::span<const std::uint32_t> corners) {
        members_.clear();
        samples_.clear();
        for (const std::uint32_t corner : corners) {
            const Face face = surface.face(corner / 3);
            const auto index = static_cast<std::uint32_t>(members_.size());
            members_.push_back({face.normal, face.normal * face.angles[static_cast<int>(corner % 3)], index});
            if (face.normal != zero) link(index);
        }
        for (std::uint32_t index = 0; index < members_.size(); ++index) {
            if (members_[index].normal == zero && !samples_.empty()) members_[index].parent = samples_[0];
            if (group(index) != index) members_[group(index)].sum += members_[index].sum;
        }
    }

    /// The group of corners[index].
    std::uint32_t group(std::uint32_t index) {
        while (members_[index].parent != index) {
            index = members_[index].parent = members_[members_[index].parent].parent;
        }
        return index;
    }

    glm::vec3 normal(std::uint32_t group) const {
        const glm::vec3 mean = unit_or_zero(members_[group].sum);
        return mean != zero ? mean : members_[group].normal;
    }

private:
    struct Member {
        glm::vec3 normal;
        glm::vec3 sum;
        std::uint32_t parent;
    };

    /// Where very many faces meet, as at the tip of a cone, only a spread of them is kept to compare with.
    void link(std::uint32_t index) {
        float nearest = -1;
        for (const std::uint32_t sample : samples_) {
            const float cosine = glm::dot(members_[sample].normal, members_[index].normal);
            if (cosine >= crease_cosine_) members_[group(index)].parent = group(sample);
            nearest = std::max(nearest, cosine);
        }
        if (samples_.size() < 32 || (nearest < alike_cosine_ && samples_.size() < 512))
            samples_.push_back(index);
    }

    float crease_cosine_;
    float alike_cosine_;
    std::vector<Member> members_;
    std::vector<std::uint32_t> samples_;
};

/// The vertices to append for one block of places.
struct Splits {
    struct Copy {
        std::uint32_t original;
        glm::vec3 normal;
    };
    std::vector<Copy> copies;
    /// A corner, and the copy that it moves to.
    std::vector<std::pair<std::uint32_t, std::uint32_t>> moves;
};

/// A vertex takes the normal of one of its groups, and gets a copy for each of the others.
Splits settle_places(Mesh& mesh, const Surface& surface, const CornerLists& lists, std::size_t begin,
                     std::size_t end, float crease_angle) {
    Splits splits;
    SmoothGroups groups(crease_angle);
    std::vector<std::tuple<std::uint32_t, std::uint32_t, std::uint32_t>> uses;
    for (std::size_t place = begin; place < end; ++place) {
        const auto corners = lists.at(place);
        if (corners.empty()) continue;
        groups.sort(surface, corners);
        uses.clear();
        for (std::uint32_t at = 0; at < corners.size(); ++at) {
            const std::uint32_t vertex = mesh.triangles[corners[at] / 3][static_cast<int>(corners[at] % 3)];
            if (mesh.normals[vertex] == zero) uses.emplace_back(vertex, groups.group(at), corners[at]);
        }
        std::sort(uses.begin(), uses.end());
        bool copied = false;
        for (std::size_t at = 0; at < uses.size(); ++at) {
            const auto [vertex, group, corner] = uses[at];
            if (at == 0 || vertex != std::get<0>(uses[at - 1])) {
                mesh.normals[vertex] = groups.normal(group);
                copied = false;
            } else if (group != std::get<1>(uses[at - 1])) {
                splits.copies.push_back({vertex, groups.normal(group)});
                copied = true;
            }
            if (copied) splits.moves.emplace_back(corner, splits.copies.size() - 1);
        }
    }
    return splits;
}

/// Points each outline at the copies that its polygon's triangles now use.
void follow_copies(Mesh& mesh, std::span<const std::uint32_t> originals) {
    const std::size_t first_copy = mesh.positions.size() - originals.size();
    std::vector<std::uint32_t> used_for(first_copy);
    for (const Polygon& polygon : mesh.polygons) {
        for (const Triangle& corners :
             std::span(mesh.triangles).subspan(polygon.first_triangle, polygon.corner_count - 2)) {
            for (const std::uint32_t vertex : {corners.x, corners.y, corners.z}) {
                used_for[vertex < first_copy ? vertex : originals[vertex - first_copy]] = vertex;
            }
        }
        for (auto& vertex :
             std::span(mesh.polygon_corners).subspan(polygon.first_corner, polygon.corner_count)) {
            vertex = used_for[vertex];
        }
    }
}

void append_copies(Mesh& mesh, std::span<const Splits> blocks) {
    std::vector<std::uint32_t> originals;
    for (const Splits& splits : blocks) {
        for (const auto& [corner, copy] : splits.moves) {
            mesh.triangles[corner / 3][static_cast<int>(corner % 3)] =
                mesh.positions.size() + originals.size() + copy;
        }
        for (const Splits::Copy& copy : splits.copies) originals.push_back(copy.original);
    }
    if (originals.empty()) return;

    const auto extend = [&](auto& values) {
        if (values.empty()) return;
        values.reserve(values.size() + originals.size());
        for (const std::uint32_t original : originals) values.push_back(values[original]);
    };
    extend(mesh.positions);
    extend(mesh.uvs);
    extend(mesh.colors);
    mesh.normals.reserve(mesh.positions.size());
    for (const Splits& splits : blocks) {
        for (const Splits::Copy& copy : splits.copies) mesh.normals.push_back(copy.normal);
    }
    if (!mesh.polygons.empty()) follow_copies(mesh, originals);
}

/// Sets the missing normals at smooth places, and leaves those at rough ones zero.
void take_means(Mesh& mesh, const Surface& surface, std::vector<glm::vec3> means,
                std::span<const std::uint8_t> rough) {
    for (std::size_t place = 0; place < rough.size(); ++place) {
        if (rough[place] != 0) means[place] = zero;
    }
    if (mesh.normals.empty()) {
        for (std::size_t vertex = 0; surface.shares_places() && vertex < means.size(); ++vertex) {
            means[vertex] = means[surface.place(vertex)];
        }
        mesh.normals = std::move(means);
        return;
    }
    for (std::size_t vertex = 0; vertex < means.size(); ++vertex) {
        if (mesh.normals[vertex] == zero) mesh.normals[vertex] = means[surface.place(vertex)];
    }
}

}  // namespace

void compute_missing_normals(Mesh& mesh, float crease_angle) {
    if (mesh.positions.empty()) return;
    if (!mesh.normals.empty() &&
        std::find(mesh.normals.begin(), mesh.normals.end(), zero) == mesh.normals.end()) {
        return;
    }
    crease_angle = std::clamp(crease_angle, 0.0F, 180.0F);
    const Surface surface(mesh);
    std::vector<glm::vec3> means = mean_normals(mesh, surface);
    const std::vector<std::uint8_t> rough = find_rough_places(mesh, surface, means, crease_angle);
    take_means(mesh, surface, std::move(means), rough);
    if (!rough.empty()) {
        const CornerLists lists(mesh, surface, rough);
        std::vector<Splits> splits(block_count(rough.size(), block_size));
        parallel_blocks(rough.size(), block_size, [&](std::size_t begin, std::size_t end) {
            splits[begin / block_size] = settle_places(mesh, surface, lists, begin, end, crease_angle);
        });
        append_copies(mesh, splits);
    }
    // What is left touches no face with an area.
    std::replace(mesh.normals.begin(), mesh.normals.end(), zero, glm::vec3(0, 1, 0));
}

}  // namespace texwrap
