#pragma once

#include <texwrap/mesh_index.hpp>

namespace texwrap {

/// A point of a surface, seen from one side. Points are as in Mesh::positions.
struct Site {
    std::uint32_t triangle = 0;
    /// The share of each corner.
    glm::dvec3 weights{0};
    glm::dvec3 point{0};
    /// Unit vectors out of that side: the triangle's own, and the one that it is shaded with.
    glm::dvec3 face_normal{0};
    glm::dvec3 normal{0};
    /// That side is the back, going by the triangle's winding.
    bool is_back = false;
};

/// Finds sites on some of a mesh's parts, whichever way their triangles are wound.
class SiteFinder {
public:
    /// No names choose all parts. It builds an index if it is given none.
    SiteFinder(const Mesh& mesh, const MeshIndex* index, std::span<const std::string> parts);

    const Mesh& mesh() const { return *index_->mesh(); }
    const MeshIndex& index() const { return *index_; }
    /// The diagonal of the mesh's box.
    double reach() const { return glm::length(glm::dvec3(index_->bounds().size())); }
    /// A distance that is surely more than rounding, at this point.
    double hair_at(glm::dvec3 point) const { return 1e-5 * reach() + 4e-7 * glm::length(point); }

    std::optional<Site> first_along(const Ray& ray) const;
    /// What one sees first along a line, coming from outside the mesh. `direction` is of unit length.
    std::optional<Site> seen_along(glm::dvec3 through, glm::dvec3 direction) const;
    /// The nearest one, on the side that the point is on.
    std::optional<Site> facing(glm::dvec3 point) const;
    /// The nearest one, on the outside. Where both sides are open to view, as on a sheet, it is the side that
    /// `outward` points out of or, if that is zero, the front.
    std::optional<Site> outside_near(glm::dvec3 point, glm::dvec3 outward) const;
    /// True if a ray that leaves the side with this unit normal meets the surface again.
    bool is_blocked(glm::dvec3 point, glm::dvec3 normal, glm::dvec3 direction) const;

private:
    /// `toward` picks the side; zero is the front.
    Site site_of(const Hit& hit, glm::dvec3 toward) const;
    double openness(glm::dvec3 point, glm::dvec3 normal) const;

    std::shared_ptr<const MeshIndex> own_index_;
    const MeshIndex* index_;
    MeshIndex::Choice counts_;
};

}  // namespace texwrap
