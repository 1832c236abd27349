#pragma once

#include <glm/glm.hpp>

#include <texwrap/error.hpp>

namespace texwrap {

/// The first six are Direct3D Retained Mode's, with its numbers. `mesh` takes the file's own coordinates.
/// A `sticker` has the values of `flat`, but its x and y are measured along the surface from the origin.
/// `triplanar` is three flat wraps that are blended at each point, so no coordinates stand for it.
enum class WrapType { flat, cylinder, sphere, chrome, sheet, box, torus, matcap, mesh, sticker, triplanar };
/// What origin, direction and up are measured in.
enum class Frame { object, world, camera };
/// What is fed to the shape. Chrome and matcap always take the reflection.
enum class Source { position, normal, centroid, reflection };
enum class Seams { repair, none };

/// A projector: the arguments of CreateWrap, and a few of ours.
struct Wrap {
    WrapType type = WrapType::flat;
    Frame frame = Frame::object;
    /// In the object and world frames it is in the file's coordinates, whatever Mesh::origin is.
    glm::vec3 origin{0};
    glm::vec3 direction{0, 0, 1};
    glm::vec3 up{0, 1, 0};
    /// With the type's raw pair (a, b): u = su * a - ou and v = sv * b - ov.
    glm::vec2 texture_origin{0};
    glm::vec2 texture_scale{1};

    Source source = Source::position;
    Seams seams = Seams::repair;
    /// Gives the faces of a cylinder that look along its axis a flat picture.
    bool caps = false;
    /// The torus's ring, and the circle that one picture covers on a cap.
    float radius = 1;
    /// What the floats of `origin` miss of a place far out on a map. See exact_origin.
    glm::dvec3 origin_remainder{0};
    /// Degrees that a label is turned about its centre, anticlockwise as seen from outside.
    float rotation = 0;
    /// How wide triplanar's blend is, from 0 for a sharp change to 1.
    float blend = 0.35F;
    /// Reverses the picture on faces that look toward a cylinder's axis or a sphere's centre, so that an
    /// inner wall reads forwards. Only apply_layers does this.
    bool two_sided = false;

    bool operator==(const Wrap&) const = default;
};

/// The origin with its remainder.
glm::dvec3 exact_origin(const Wrap& wrap);
/// Sets both. A coordinate nearer to zero than far_coordinate is only rounded to a float.
void set_exact_origin(Wrap& wrap, glm::dvec3 origin);

/// Where the object and the eye are, for wraps in the world and camera frames. Both maps are rigid. The world
/// has the mesh's handedness and the camera is left-handed (x right, y up, z forward), so for a right-handed
/// mesh world_to_camera also mirrors. Like Mesh::positions, the object and the world are measured from
/// Mesh::origin here.
struct Pose {
    glm::dmat4 object_to_world{1};
    glm::dmat4 world_to_camera{1};

    glm::dmat4 object_to(Frame frame) const;
    bool operator==(const Pose&) const = default;
};

/// No value of a wrap may be larger, so that no coordinate overflows.
inline constexpr float largest_wrap_value = 1e15F;

/// Throws Error for a zero direction, or a value that is not a number or is too large.
void validate(const Wrap& wrap);

/// True if `up` is zero or parallel to `direction`, so that another vector stands in for it.
bool up_is_replaced(const Wrap& wrap);

/// The source that is in force.
Source source_of(const Wrap& wrap);
/// True where the coordinates follow the normals. Such triangles are never split.
bool follows_normals(const Wrap& wrap);
/// For a and b: true where the value is an angle, which starts again at a seam.
glm::bvec2 seams_of(const Wrap& wrap);

}  // namespace texwrap
