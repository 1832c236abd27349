// Normals are angle-weighted means of face normals (Thuermer and Wuethrich, 1998). Most places are smooth,
// and one pass settles them; only at the rest are the faces gathered and sorted into smooth groups.
// A facet beside a much wider flat face has no weight in the mean.

#include <cmath>
#include <tuple>
#include <utility>

#include <texwrap/mesh.hpp>

#include "core/lists.hpp"
#include "core/parallel.hpp"
#include "mesh/normals/fans.hpp"
#include "mesh/normals/flats.hpp"
#include "mesh/smoothing.hpp"
#include "platform/large_vector.hpp"

namespace texwrap {
namespace {

using namespace shading;

constexpr std::size_t block_size = 32'768;
constexpr glm::vec3 zero{0};

/// What decides which faces shade together, and how much each counts.
struct Rules {
    const Smoothing& smoothing;
    float crease_angle;
    /// From corners_beside_flats.
    std::vector<std::uint8_t> is_weightless;
};

/// Sorts the faces at one place into groups that are linked by smooth steps.
class SmoothGroups {
public:
    explicit SmoothGroups(const Rules& rules)
        : rules_(rules),
          crease_cosine_(std::cos(glm::radians(rules.crease_angle)) - 1e-6F),
          alike_cosine_(std::cos(glm::radians(rules.crease_angle) / 4)) {}

    void sort(const Mesh& mesh, const FaceNormals& faces, std::span<const std::uint32_t> corners) {
        members_.clear();
        samples_.clear();
        for (const std::uint32_t corner : corners) {
            const Face face = faces.face(corner / 3);
            const auto index = static_cast<std::uint32_t>(members_.size());
            const int k = static_cast<int>(corner % 3);
            const bool counts = rules_.is_weightless.empty() || rules_.is_weightless[corner] == 0;
            const std::uint32_t stated = rules_.smoothing.group_of(corner / 3);
            members_.push_back({face.normal, counts ? face.normal * face.angles[k] : zero, index, stated,
                                stated < Smoothing::first_group
                                    ? 0
                                    : rules_.smoothing.listed_as[mesh.triangles[corner / 3][k]]});
            // A sliver too thin to measure has a short normal, and joins any group like a face without area.
            if (glm::dot(face.normal, face.normal) < 0.99F) members_.back().normal = zero;
            if (members_.back().normal != zero) link(index);
        }
        for (std::uint32_t index = 0; index < members_.size(); ++index) {
            if (members_[index].normal == zero) members_[index].parent = samples_.empty() ? 0 : samples_[0];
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
        const glm::vec3 mean = unit(members_[group].sum);
        return mean != zero ? mean : members_[group].normal;
    }

private:
    struct Member {
        glm::vec3 normal;
        glm::vec3 sum;
        std::uint32_t parent;
        /// As in Smoothing.
        std::uint32_t stated_group;
        std::uint32_t listed_as;
    };

    bool is_smooth_step(const Member& from, const Member& to, float cosine) const {
        // The two sides of a sheet would cancel each other.
        constexpr float back_to_back = -0.95F;
        constexpr float coplanar = 1 - 1e-6F;
        if (from.stated_group == Smoothing::flat) return cosine >= coplanar || from.normal == to.normal;
        const bool is_stated = from.stated_group != Smoothing::unstated && from.listed_as == to.listed_as;
        return cosine >= (is_stated ? back_to_back : crease_cosine_);
    }

    /// Where very many faces meet, as at the tip of a cone, only a spread of them is kept to compare with.
    void link(std::uint32_t index) {
        float nearest = -1;
        const auto compare_with = [&](std::uint32_t other) {
            if (members_[other].stated_group != members_[index].stated_group) return;
            const float cosine = glm::dot(members_[other].normal, members_[index].normal);
            if (is_smooth_step(members_[other], members_[index], cosine))
                members_[group(index)].parent = group(other);
            nearest = std::max(nearest, cosine);
        };
        for (const std::uint32_t sample : samples_) compare_with(sample);
        // The triangles of a polygon follow each other, and must stay together.
        if (index > 0 && members_[index - 1].normal == members_[index].normal) compare_with(index - 1);
        if (samples_.size() < 32 || (nearest < alike_cosine_ && samples_.size() < 512)) {
            samples_.push_back(index);
        }
    }

    const Rules& rules_;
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
Splits settle_places(Mesh& mesh, const FaceNormals& faces, const CornerLists& lists, std::size_t begin,
                     std::size_t end, const Rules& rules) {
    Splits splits;
    SmoothGroups groups(rules);
    std::vector<std::tuple<std::uint32_t, std::uint32_t, std::uint32_t>> uses;
    for (std::size_t place = begin; place < end; ++place) {
        const auto corners = lists.at(place);
        if (corners.empty()) continue;
        groups.sort(mesh, faces, corners);
        uses.clear();
        for (std::uint32_t at = 0; at < corners.size(); ++at) {
            const std::uint32_t vertex = mesh.triangles[corners[at] / 3][static_cast<int>(corners[at] % 3)];
            if (mesh.normals[vertex] == zero) uses.emplace_back(vertex, groups.group(at), corners[at]);
        }
        std::ranges::sort(uses);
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
    extend(mesh.second_uvs);
    extend(mesh.colors);
    mesh.normals.reserve(mesh.positions.size());
    for (const Splits& splits : blocks) {
        for (const Splits::Copy& copy : splits.copies) mesh.normals.push_back(copy.normal);
    }
    if (!mesh.polygons.empty()) follow_copies(mesh, originals);
}

/// Marks the places whose faces do not all count alike in one smooth group.
void mark_ruled_places(const Mesh& mesh, const Places& places, const Rules& rules,
                       std::vector<std::uint8_t>& rough) {
    for (std::size_t corner = 0; corner < rules.is_weightless.size(); ++corner) {
        if (rules.is_weightless[corner] != 0)
            rough[places.of_triangle(corner / 3)[static_cast<int>(corner % 3)]] = 1;
    }
    const std::vector<std::uint32_t>& groups = rules.smoothing.groups;
    if (std::ranges::all_of(
            groups, [&](std::uint32_t group) { return group == groups[0] && group != Smoothing::flat; }))
        return;
    constexpr std::uint32_t unseen = 0xFFFFFFFF;
    std::vector<std::uint32_t> group_at(mesh.positions.size(), unseen);
    for (std::size_t triangle = 0; triangle < groups.size(); ++triangle) {
        const Triangle at = places.of_triangle(triangle);
        const std::uint32_t group = groups[triangle];
        for (const std::uint32_t place : {at.x, at.y, at.z}) {
            const std::uint32_t before = std::exchange(group_at[place], group);
            if (group == Smoothing::flat || (before != unseen && before != group)) rough[place] = 1;
        }
    }
}

/// Sets the missing normals at smooth places. Gives the marks of the rough ones, or nothing where there is
/// none.
std::vector<std::uint8_t> settle_smooth_places(Mesh& mesh, const FaceNormals& faces, const Rules& rules) {
    Fans fans = faces.sum_fans(std::cos(glm::radians(rules.crease_angle)));
    mark_ruled_places(mesh, faces.places(), rules, fans.rough);
    os::resize_large(mesh.normals, mesh.positions.size());
    parallel_for(mesh.normals.size(), block_size, [&](std::size_t vertex) {
        const std::uint32_t place = faces.places().of_vertex(vertex);
        if (mesh.normals[vertex] == zero && fans.rough[place] == 0) {
            mesh.normals[vertex] = unit(glm::dvec3(fans.sums[place]));
        }
    });
    if (!contains(fans.rough, 1)) return {};
    return std::move(fans.rough);
}

}  // namespace

void compute_missing_normals(Mesh& mesh, float crease_angle) {
    compute_missing_normals(mesh, Smoothing(), crease_angle);
}

void compute_missing_normals(Mesh& mesh, const Smoothing& smoothing, float crease_angle) {
    if (mesh.positions.empty()) return;
    if (!mesh.normals.empty() && !contains(mesh.normals, zero)) {
        return;
    }
    crease_angle = std::clamp(crease_angle, 0.0F, 180.0F);
    const FaceNormals faces(mesh);
    const Rules rules{smoothing, crease_angle,
                      corners_beside_flats(mesh, faces, smoothing, std::cos(glm::radians(crease_angle)))};
    const std::vector<std::uint8_t> rough = settle_smooth_places(mesh, faces, rules);
    if (!rough.empty()) {
        const CornerLists lists(mesh, faces.places(), [&](Triangle at, int k) {
            return rough[at[k]] != 0 ? at[k] : CornerLists::nowhere;
        });
        std::vector<Splits> splits(block_count(rough.size(), block_size));
        parallel_blocks(rough.size(), block_size, [&](std::size_t begin, std::size_t end) {
            splits[begin / block_size] = settle_places(mesh, faces, lists, begin, end, rules);
        });
        append_copies(mesh, splits);
    }
    // What is left touches no face with an area.
    std::ranges::replace(mesh.normals, zero, glm::vec3(0, 1, 0));
}

}  // namespace texwrap
