#pragma once

#include <array>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include <texwrap/progress.hpp>
#include <texwrap/wrapping.hpp>

namespace texwrap {

/// One wrap with its picture, on some of a mesh's parts.
struct Layer {
    Wrap wrap;
    /// The picture and how it is sampled. With no texture and a white colour, parts keep their own materials,
    /// but for the maps that this one has, and get new coordinates.
    Material material;
    /// For a box: a picture for each side, in the order of Projection::side. Null ones show the material's.
    std::array<ImagePtr, 6> sides;
    /// Names of parts. Empty means all.
    std::vector<std::string> parts;
    /// One copy of the picture, cut into the outer surface. A sticker is one whatever this says.
    bool label = false;
    /// The largest error allowed between vertices, in texels. 0 leaves the triangles as they are.
    float refine = 0;
    /// It covers nothing, but keeps its number among the layers.
    bool hidden = false;
    /// Where set, these take the place of the factors of whichever material shows, a part's own too.
    std::optional<float> roughness;
    std::optional<float> metallic;

    bool operator==(const Layer&) const = default;
};

bool is_label(const Layer& layer);
/// A layer's material as its label shows it.
Material as_label(Material material);

/// For a and b: true where the layer has a seam at which its picture does not carry on, so that the repeats
/// do not meet and the mesh is cut there.
glm::bvec2 open_seams_of(const Layer& layer);

/// Stands in for the size of a layer's bitmap where it has none.
inline constexpr glm::ivec2 default_texels{1024, 1024};

/// Something that shows through a label: the surface, or an earlier label.
struct Coat {
    Material material;
    /// As in PartLook.
    int layer = -1;
    /// The level of Wrapping::covered_uvs that has its coordinates.
    std::size_t level = 0;
};

/// How one group of a wrapped mesh's triangles looks, and why.
struct PartLook {
    /// Empty for a part that has no material.
    std::optional<Material> material;
    /// The layer that gave the part its coordinates, or -1 where they are the file's own.
    int layer = -1;
    /// The size of that layer's bitmap, in whose texels errors are measured.
    glm::ivec2 texels = default_texels;
    /// The mesh's part that the group is, or was cut out of.
    std::size_t part = 0;
    /// Under a label that is not opaque: the surface, and then the labels in between.
    std::vector<Coat> beneath;
    /// Under a label: other groups of it may lie before this one, as its projector sees them.
    bool may_be_behind = false;
    /// Under a label: its triangles are wound inward, so that it reads rightly from their backs.
    bool is_on_back = false;
    /// It is an inner wall of a two-sided wrap, and has the Projection::reversed coordinates.
    bool is_reversed = false;
};

/// What the window shows, exports write and findings judge.
struct WrappedMesh {
    /// The caller's, unchanged.
    MeshPtr mesh;
    Wrapping wrapping;
    /// One for each TriangleRun::group. They take the place of the mesh's materials.
    std::vector<PartLook> looks;
    /// One for each layer. That of a cylinder label is turned so that its seam lies opposite the label.
    std::vector<Projection> projections;
    Notices notices;
    /// Why labels were left out, under ApplyOptions::leaves_out_bad_labels.
    Notices failures;
};

struct ApplyOptions {
    Pose pose;
    /// Of the same mesh. Saves time; the result is the same without it.
    const MeshIndex* index = nullptr;
    Progress* progress = nullptr;
    /// A label that lands nowhere or does not fit is then no error.
    bool leaves_out_bad_labels = false;
};

/// True if the layers are one wrap over everything, which takes about a millisecond for a million vertices.
bool is_plain(std::span<const Layer> layers);

/// Applies the layers in order, later ones over earlier. `result` is overwritten; its memory is used again.
/// Throws Error for a bad value, an unknown part, a label of a type that cannot carry one, a label that lands
/// nowhere or does not fit, or refining that would add more than limits::refined_triangles.
void apply_layers(const MeshPtr& mesh, std::span<const Layer> layers, WrappedMesh& result,
                  const ApplyOptions& options = {});

/// With the patch worked in.
std::size_t triangle_count(const WrappedMesh& wrapped);

/// How a label that is not opaque becomes part of an ordinary mesh.
enum class ClearLabels {
    /// Its maps take in what lies beneath it, so a closed surface stays closed and needs no blending.
    cut_in,
    /// Likewise where that loses nothing. Otherwise the surface keeps its own material, and the label is a
    /// blended sheet just over it.
    exact
};

/// A look that no bitmap on coordinates gives: a solid in place of the bitmap, or the bitmap as bumps.
enum class Effect { none, marble, wood, bump };

enum class BakeTarget {
    /// One atlas for what no file can hold, which is a blend or an effect. The rest stays as it is.
    automatic,
    /// One atlas and one material for everything.
    texture,
    /// Vertex colours, on triangles that are split where the picture needs it.
    vertices
};

struct BakeOptions {
    ClearLabels labels = ClearLabels::cut_in;
    BakeTarget target = BakeTarget::automatic;
    /// Pixels along the atlas's side, from 64 to 8192. 0 takes what keeps the pictures' detail, up to 4096.
    int size = 0;
    Effect effect = Effect::none;
    /// The length that the effect is scaled to: the object's radius.
    float radius = 1;
    Progress* progress = nullptr;

    bool operator==(const BakeOptions&) const = default;
};

struct Atlas {
    /// Its colours. Null where nothing went into one.
    ImagePtr picture;
    /// The edges of its charts. Columns are their ends, as (u, v).
    std::vector<glm::mat2> outlines;
};

struct Baked {
    Mesh mesh;
    Atlas atlas;
    /// What was lost.
    Notices notices;
};

/// An ordinary mesh with the patch worked in and the looks as its materials, ready for save_mesh. A polygon
/// that needed no cut stays a polygon. The result does not depend on the number of threads. Throws Error if
/// the atlas is too small for the mesh's pieces.
Baked bake_with(const WrappedMesh& wrapped, const BakeOptions& options);
/// The same, for just the mesh.
Mesh bake(const WrappedMesh& wrapped, ClearLabels labels = ClearLabels::cut_in, Progress* progress = nullptr);
/// True if bake_with makes an atlas of the topmost looks.
bool has_atlas(const WrappedMesh& wrapped, const BakeOptions& options);

}  // namespace texwrap
