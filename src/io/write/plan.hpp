#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <texwrap/error.hpp>
#include <texwrap/mesh.hpp>
#include <texwrap/progress.hpp>

#include "io/write/solids.hpp"

namespace texwrap::writing {

struct Plan;
class GltfDocument;
class Stream;

/// What a file format can say, and its writer.
struct Format {
    /// Where the texture's edges can be other than Edge::repeat.
    enum class Edges { never, both_clamped, always };

    std::string_view extension;
    /// As notices name it.
    std::string_view label;
    /// `companion` is null unless the format has a companion_extension and the plan needs the file.
    void (*write)(const Plan& plan, Stream& out, Stream* companion) = nullptr;
    std::string_view companion_extension;
    /// The companion holds only materials, so a mesh without any needs none.
    bool companion_is_for_materials = false;
    Handedness handedness = Handedness::right;
    bool embeds_bitmaps = false;
    /// Without them, the whole mesh has one bitmap.
    bool has_parts_and_materials = true;
    bool has_vertex_alpha = true;
    bool has_filters = false;
    bool has_unlit = false;
    Edges edges = Edges::never;
    /// Some viewers drop an OBJ's clamped bitmap, and a label does without.
    bool clamps_labels = false;
    std::span<const Slot> slots;
    /// It has glTF's materials: one picture for metallic and roughness, alpha modes, and maps that turn or
    /// lie on a second set of coordinates.
    bool has_gltf_materials = false;
    bool has_opacity_map = false;
    bool has_copyright = false;
    /// It holds solids, in a unit of length. A face has either a colour or an opaque bitmap, with one filter.
    bool is_for_printing = false;
};

struct Bitmap {
    ImagePtr image;
    bool transparent = false;
    /// Beside the output. Empty where the format embeds it.
    std::string file_name;

    bool is_jpeg() const { return !image->encoded.empty() && image->encoded[0] == 0xFF; }
    /// The PNG or JPEG file.
    std::vector<std::uint8_t> encode() const;
};

/// A material as the format can hold it. `bitmap` times `material.color` is the picture in every Combine
/// mode.
struct PlannedMaterial {
    /// Its pictures are not to be used; the numbers below stand for them. It has no map that the format
    /// cannot hold, nor that map's factor.
    Material material;
    /// Indices into Plan::bitmaps, or -1 for none.
    int bitmap = -1;
    BySlot<int> maps{};
    /// The colour's alpha as a picture of its own, in OBJ.
    int opacity = -1;
    /// The slots whose maps were left out.
    std::vector<Slot> dropped;
    bool unlit = false;
    /// For printing, the bitmap was laid over the colour.
    bool was_made_opaque = false;
};

/// A mesh made ready for one format, without a copy of its geometry.
struct Plan {
    /// Throws Error if the mesh breaks its own rules.
    Plan(const Mesh& source, const Format& target);

    const Mesh& mesh;
    const Format& format;
    /// The format has the other handedness.
    bool mirrored = false;
    /// The parts that have triangles. Each `material` is an index into `materials`.
    std::vector<Part> parts;
    std::vector<PlannedMaterial> materials;
    /// Whether some part has a material of its own, and not just the default one.
    bool has_materials = false;
    /// All different.
    std::vector<Bitmap> bitmaps;
    std::string companion_name;
    /// Of `parts`, for printing.
    Solids solids;
    Progress* progress = nullptr;
    /// As in Mesh, for this export.
    std::vector<std::string> left_out;
    /// Set from glTF to glTF. The parts and materials are then only those that the file did not have.
    std::shared_ptr<const GltfDocument> document;

    /// In the format's handedness. Subtracting from zero leaves no "-0".
    glm::vec3 convert(glm::vec3 vector) const {
        return {vector.x, vector.y, mirrored ? 0 - vector.z : vector.z};
    }
    glm::vec3 position(std::size_t vertex) const { return convert(mesh.positions[vertex]); }
    glm::vec3 normal(std::size_t vertex) const { return convert(mesh.normals[vertex]); }
    /// With v = 0 at the bottom, as OBJ and PLY have it.
    glm::vec2 upward_uv(std::size_t vertex) const { return {mesh.uvs[vertex].x, 1 - mesh.uvs[vertex].y}; }

    /// Corner `i` of a face in the format's winding. The first stays first, so that fans stay the same.
    std::uint32_t corner(std::span<const std::uint32_t> face, std::size_t i) const {
        return face[mirrored && i > 0 ? face.size() - i : i];
    }
    std::span<const std::uint32_t> triangle(std::size_t index) const { return {&mesh.triangles[index].x, 3}; }

    /// Calls visit(corners, first_triangle) for each polygon or lone triangle that starts in [begin, end).
    template <class Visit>
    void each_face(std::size_t begin, std::size_t end, const Visit& visit) const {
        auto polygon = std::ranges::partition_point(
            mesh.polygons, [&](const Polygon& p) { return p.first_triangle + p.corner_count - 2 <= begin; });
        for (std::size_t i = begin; i < end;) {
            if (polygon == mesh.polygons.end() || polygon->first_triangle > i) {
                visit(triangle(i), i);
                ++i;
                continue;
            }
            if (polygon->first_triangle == i) {
                visit(std::span(mesh.polygon_corners).subspan(polygon->first_corner, polygon->corner_count),
                      i);
            }
            i = polygon->first_triangle + polygon->corner_count - 2;
            ++polygon;
        }
    }
};

/// Fills the plan's materials and bitmaps, and points its parts at those.
void plan_materials(Plan& plan);

/// True if some vertex of the run has a colour other than white.
bool has_vertex_colors(const Mesh& mesh, const Part& run);

/// Throws Error unless the arrays of the mesh agree with each other, so that writers need not check.
void check_mesh(const Mesh& mesh);

/// One sentence for each thing of the plan's mesh that its format cannot carry.
Notices losses_of(const Plan& plan);

/// For each vertex, in the format's handedness: the unit direction of growing u, across the normal, and in w
/// the sign that turns normal x tangent toward the top of the bitmap. The mesh must have normals and uvs.
std::vector<glm::vec4> tangents_of(const Plan& plan);

/// Returns the name of each of the plan's materials.
std::vector<std::string> write_mtl(const Plan& plan, Stream& mtl);
void write_obj(const Plan& plan, Stream& out, Stream* mtl);
void write_ply(const Plan& plan, Stream& out, Stream* unused);
void write_x(const Plan& plan, Stream& out, Stream* unused);
void write_3mf(const Plan& plan, Stream& out, Stream* unused);
/// A .glb without `bin`, else a .gltf.
void write_gltf(const Plan& plan, Stream& out, Stream* bin);

}  // namespace texwrap::writing
