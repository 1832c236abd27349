#pragma once

#include <cstdint>
#include <vector>

#include "mesh/adjacency.hpp"
#include "mesh/triangle.hpp"

/// What normals.cpp needs to know about a mesh's faces.
namespace texwrap::shading {

/// The angles are zero for a triangle without area, and the normal is zero for a face without any.
struct Face {
    glm::vec3 normal;
    /// At the three corners, in radians.
    glm::vec3 angles;
};

/// The faces around each place, taken together.
struct Fans {
    /// The sum of their normals, each times its angle, and in w the sum of the angles.
    std::vector<glm::vec4> sums;
    /// 1 where they may form a crease. Elsewhere they surely form none.
    std::vector<std::uint8_t> rough;
};

/// The normals and angles of a mesh's triangles.
class FaceNormals {
public:
    explicit FaceNormals(const Mesh& mesh);

    const Places& places() const { return places_; }

    /// The triangles of a polygon share one normal, so that it is never creased.
    Face face(std::size_t triangle) const;
    Fans sum_fans(float crease_cosine) const;

private:
    glm::vec3 normal_of(std::size_t triangle, const glm::vec3& own) const;
    void sum_range(std::uint32_t begin, std::uint32_t end, float crease_cosine, Fans& fans) const;

    const Mesh& mesh_;
    Places places_;
    std::vector<glm::vec3> polygon_normals_;
};

}  // namespace texwrap::shading
