#pragma once

#include <texwrap/mesh.hpp>
#include <texwrap/wrap.hpp>

namespace texwrap {

class MeshIndex;

/// The wrap's unit axes X, Y, Z as columns, in the coordinates of its frame.
glm::dmat3 wrap_axes(const Wrap& wrap, Handedness mesh_handedness);

/// The wrap's origin in its frame as a Pose has it: measured from Mesh::origin, unless that is the camera's.
glm::dvec3 posed_origin(const Wrap& wrap, const Mesh& mesh);
void set_posed_origin(Wrap& wrap, glm::vec3 origin, const Mesh& mesh);

/// A wrap set against one mesh in one pose. Its functions take points as Mesh::positions has them, and give
/// to the bit what wrap_mesh gives.
struct Projection {
    Wrap wrap;
    /// Carries directions into wrap space. Its transpose carries them back.
    glm::mat3 basis{1};
    /// The point of the mesh's space that lies at the origin of wrap space.
    glm::vec3 origin{0};
    /// For a cylinder's label, its rotation. It acts on the coordinates that the functions here give.
    UvTransform turn{1};

    glm::vec3 to_wrap_space(glm::vec3 position) const;
    /// What the shape is fed, in wrap space: the position, or the unit vector of another source.
    glm::vec3 entity(glm::vec3 position, glm::vec3 normal) const;
    /// Which picture a face gets. Box and triplanar: 0 to 5 for -z, +z, +x, -x, +y, -y. Sheet: 1 at the back.
    /// Capped cylinder: 1 and 2 for the ends at +z and -z. Otherwise 0.
    int side(glm::vec3 face_normal) const;
    /// The pair (a, b) before scale and offset.
    glm::vec2 raw_pair(glm::vec3 entity, int side) const;
    glm::vec2 to_uv(glm::vec2 raw_pair, int side) const;
    /// The exact projection of one point of a face.
    glm::vec2 uv(glm::vec3 position, glm::vec3 normal, glm::vec3 face_normal) const;
    /// Triplanar's shares of the projections along x, y and z, at a point with this normal.
    glm::vec3 weights(glm::vec3 normal) const;
    /// True if Wrap::two_sided reverses the picture on a face, and the coordinates that it then has.
    bool is_reversed(glm::vec3 position, glm::vec3 face_normal) const;
    glm::vec2 reversed(glm::vec2 uv) const;

    bool operator==(const Projection&) const = default;
};

/// Throws Error where validate() would. An index only saves time.
Projection project(const Wrap& wrap, const Mesh& mesh, const Pose& pose = {},
                   const MeshIndex* index = nullptr);

}  // namespace texwrap
