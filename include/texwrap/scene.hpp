#pragma once

#include <array>
#include <filesystem>
#include <functional>
#include <span>
#include <string>
#include <tuple>
#include <vector>

#include <texwrap/fit.hpp>
#include <texwrap/layer.hpp>
#include <texwrap/load.hpp>
#include <texwrap/mesh_index.hpp>
#include <texwrap/view.hpp>

namespace texwrap {

/// `stored` puts a file's first stored row at v = 0, as DirectX 3 did.
enum class Rows { upright, stored };
enum class Channels { rgba, rgb, luminance, luminance_alpha, red, green, blue };
/// To the power of two above or below.
enum class Resize { none, up, down };
/// `file` takes the format's own.
enum class UpAxisChoice { file, y, z };
/// `file` takes Mesh::unit.
enum class UnitChoice { file, mm, cm, m, in, ft };

/// A bitmap that a scene names. With a source and no image it is missing, or not yet read.
struct SceneBitmap {
    /// An absolute path in UTF-8, or "builtin:NAME". Empty for no bitmap.
    std::string source;
    ImagePtr image;

    bool operator==(const SceneBitmap&) const = default;
};

struct SceneMesh {
    /// As in SceneBitmap.
    std::string source;
    MeshPtr data;
    /// Optional; makes rewraps quick.
    std::shared_ptr<const MeshIndex> index;
    /// Every file that the mesh was read from.
    std::vector<std::filesystem::path> files;
    /// Of Mesh::positions.
    Bounds bounds;
    /// Of the smallest ball about the bounds' centre that holds the mesh. Never zero.
    double radius = 1;

    void build_index() {
        if (data && !index) index = std::make_shared<const MeshIndex>(data);
    }
    bool operator==(const SceneMesh& other) const { return source == other.source && data == other.data; }
};

/// Every member of Value.
const Values& all_values();

/// A layer as a scene keeps it: with its values still to be fitted, and its pictures named and not yet
/// treated. The layer's own pictures stay empty.
struct SceneWrap : Layer {
    /// What the user has set. A new mesh or type fits the rest again.
    Values given;
    /// What settle() still has to fit.
    Values unfitted = all_values();
    /// settle() still has to give a label the proportions of its new artwork.
    bool lacks_aspect = false;

    SceneBitmap bitmap;
    SceneBitmap back_bitmap;
    /// As Layer::sides.
    std::array<SceneBitmap, 6> side_bitmaps;
    /// For the normal, roughness, metallic and occlusion slots. A factor that is not set is 1 beside its map.
    BySlot<SceneBitmap> map_bitmaps{};
    Channels channels = Channels::rgba;
    Resize resize = Resize::none;

    bool operator==(const SceneWrap&) const = default;
};

/// All that a scene file holds. It is cheap to copy: meshes and bitmaps are shared.
struct Scene {
    SceneMesh mesh;
    UpAxisChoice up_axis = UpAxisChoice::file;
    /// What one unit of the mesh is. It changes no position and no value of a wrap.
    UnitChoice unit = UnitChoice::file;
    Rows rows = Rows::upright;
    /// Millimetres that the picture runs past the cut line in a template.
    float bleed = 2;
    /// What an export bakes, and the side of its atlas, as in BakeOptions.
    BakeTarget bake = BakeTarget::automatic;
    int bake_size = 0;
    /// Never empty. Later ones lie over earlier ones.
    std::vector<SceneWrap> wraps{1};
    /// A real .ppm to show beside the .bmp of the current wrap.
    SceneBitmap compare_with;
    View view;
    /// The file that it was read from, if any. That is no part of its value.
    std::filesystem::path file;

    /// The index of the wrap that View::wrap names, or of the nearest one.
    std::size_t current_index() const;
    SceneWrap& current() { return wraps[current_index()]; }
    const SceneWrap& current() const { return wraps[current_index()]; }

    bool operator==(const Scene& other) const {
        const auto value = [](const Scene& s) {
            return std::tie(s.mesh, s.up_axis, s.unit, s.rows, s.bleed, s.bake, s.bake_size, s.wraps,
                            s.compare_with, s.view);
        };
        return value(*this) == value(other);
    }
};

/// Opens meshes, bitmaps, a scene file, "builtin:NAME" and "lesson:NAME", in any order, and fits what they do
/// not set. Throws Error.
Scene open_scene(std::span<const std::string> sources, LoadLog* log = nullptr);
/// Writes a .texwrap file atomically, with relative paths. Throws Error.
void save_scene(const Scene& scene, const std::filesystem::path& path);

/// The length of one unit of the scene's mesh in metres, or 0 where that is unknown.
double unit_of(const Scene& scene);

/// True if the wrap names parts and the scene's mesh has none of them. It then covers nothing.
bool lacks_parts(const Scene& scene, const SceneWrap& wrap);
/// True if the mesh has textures or glTF materials, and the wrap is the first and has been given no picture,
/// colour or placement. Opening a mesh gives such a wrap WrapType::mesh, which lasts as long as this holds.
bool keeps_own_look(const Scene& scene, const SceneWrap& wrap);
/// Marks the values that the user has not set for fitting.
void refit(SceneWrap& wrap);
/// Leaves the choice of a projector to fitting, in the place of the mesh's own look too.
void ask_for_auto(SceneWrap& wrap);
/// Fits the values that are marked, if the scene has its mesh. Throws Error for a bad value.
void settle(Scene& scene);
/// What the wrap is fitted and placed on, seen as it is now. The scene must have its mesh.
Target target_of(const Scene& scene, const SceneWrap& wrap);
/// Takes the result of a placing step. The values that it changed count as set by the user.
void place(SceneWrap& wrap, const Wrap& placed);
/// Takes a step of placing.hpp. Under Auto, a flat or cylinder label that was exact and no longer is becomes
/// a sticker. The scene must have its mesh.
void place_by(const Scene& scene, SceneWrap& wrap,
              const std::function<Wrap(const Wrap&, const Target&)>& step);
/// Puts the picture's centre on a point of the surface, as placed_at does. Under Auto a label becomes a
/// sticker.
void slide_to(const Scene& scene, SceneWrap& wrap, glm::dvec3 point, glm::vec3 normal);
/// The same, for a new spot. A sticker's size is fitted to it unless the user has set that, and a cylinder's
/// label on a lid becomes flat.
void place_at(const Scene& scene, SceneWrap& wrap, glm::dvec3 point, glm::vec3 normal);

/// Applies the wraps. One with no bitmap shows the test grid, or else the mesh's own look. Throws Error.
WrappedMesh wrap_scene(const Scene& scene, Progress* progress = nullptr, bool grid_stands_in = true);
/// The scene's own, for a format that holds several materials.
BakeOptions bake_options_of(const Scene& scene, Progress* progress = nullptr);
/// Bakes and saves the wrapped scene, never over one of its own files. Returns what the user should know.
Notices export_scene(const Scene& scene, const WrappedMesh& wrapped, const std::filesystem::path& path,
                     Progress* progress = nullptr);

/// Writes the scene's labels, flat and at their true size, as a .pdf or .svg to print. Throws Error if it has
/// no label, or its unit is unknown.
Notices export_template(const Scene& scene, const std::filesystem::path& path, Progress* progress = nullptr);
/// In lower case, with the dot.
std::span<const std::string_view> template_extensions();

}  // namespace texwrap
